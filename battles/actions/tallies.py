from typing import Any

from django import forms

from battles.access import require_on_side, require_player_of, sides_held
from battles.actions.base import (
    ENGAGEMENT,
    BattleAction,
    TopicAction,
    side_field,
)
from battles.actions.self_play import ChoosesWhoRolls
from battles.models import Command, Dispute, Engagement, Modifier
from battles.rules.sides import SIDES
from battles.selectors.eligibility import characters_near, coin_answer_of
from battles.services import coin_answers, enlisting, tallies
from battles.services.engagements import require_before_first_die
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer, require_staff
from warroom.web.actions import Action, Done, StaffAction
from warroom.web.fields import Line, Name, Number, Pick, Reason, Seen, offer, phrase_field


class ConfirmTally(ChoosesWhoRolls):
    """This also says that your own commanders on that side will face the God's Coin."""

    route = ENGAGEMENT + "confirm/"
    heading = "Confirm the tally"
    button = "Confirm the tally"

    field_order = ["side", "phrase"]

    version = Seen()
    phrase = phrase_field()

    def perform(self, data: dict[str, Any]) -> Done:
        require_before_first_die(self.subject, data["version"])
        self.choose_who_rolls(data)
        tallies.confirm_tally(actor=self.actor, battle=self.subject, **data)
        return self.done("The tally is confirmed.")


class DisputeTally(BattleAction):
    """No die is rolled until staff have changed the tally or answered you."""

    route = ENGAGEMENT + "dispute/"
    heading = "Dispute the tally"
    button = "Dispute the tally"

    side = side_field()
    version = Seen()
    note = Line(label="What is wrong?", max_length=1000, widget=forms.Textarea(attrs={"rows": 3}))

    def permit(self) -> None:
        require_on_side(self.actor, self.topic)

    def prepare(self) -> None:
        super().prepare()
        self.offer_sides(SIDES if self.actor.is_staff else sides_held(self.actor, self.topic))

    def perform(self, data: dict[str, Any]) -> Done:
        tallies.dispute_tally(actor=self.actor, battle=self.subject, **data)
        return self.done("Staff have your dispute.")


class AnswerDispute(StaffAction[Dispute], TopicAction[Dispute]):
    """Use this if the tally is right. If it is wrong, mend the ledger or the line-up instead."""

    route = "disputes/<int:pk>/answer/"
    model = Dispute
    heading = "Answer {subject}"
    button = "The tally stands"

    reason = Reason(label="Why the tally stands")

    def perform(self, data: dict[str, Any]) -> Done:
        tallies.answer_dispute(actor=self.actor, dispute=self.subject, **data)
        return self.done("Answered. That side can now confirm.")


class AnswerForCommander(TopicAction[Command]):
    """A commander adds to the score. After the battle the God's Coin kills half who flip it."""

    route = "commands/<int:pk>/answer/"
    model = Command
    heading = "Will {subject} command?"
    button = "Answer"

    consents = forms.BooleanField(label="Yes, and face the God's Coin", required=False)

    def permit(self) -> None:
        require_player_of(self.actor, self.subject.character)

    def perform(self, data: dict[str, Any]) -> Done:
        tallies.answer_for_commander(actor=self.actor, command=self.subject, **data)
        return self.done(f"{self.subject} {'commands' if data['consents'] else 'stays out of it'}.")


class AnswerForGood(Action[Character]):
    """A commander adds to the score. After a battle the God's Coin kills half who flip it."""

    route = "characters/<int:pk>/gods-coin/"
    model = Character
    heading = "Will {subject} face the God's Coin?"
    consents = {"ask": None, "always": True, "never": False}

    answer = forms.ChoiceField(
        label="When named a commander",
        choices=[
            ("ask", "Ask me each time"),
            ("always", "Always command, and face the coin"),
            ("never", "Never command"),
        ],
        widget=forms.RadioSelect,
    )

    def is_visible(self) -> bool:
        return listed_characters(Viewer(self.actor)).contains(self.subject)

    def permit(self) -> None:
        coin_answers.require_own_character(self.actor, self.subject)

    def prepare(self) -> None:
        given = coin_answer_of(self.subject)
        self.initial["answer"] = next(word for word, it in self.consents.items() if it is given)

    def perform(self, data: dict[str, Any]) -> Done:
        consents = self.consents[data["answer"]]
        coin_answers.answer_for_good(actor=self.actor, character=self.subject, consents=consents)
        return Done(f"Your answer for {self.subject} is saved.", self.back_url())


class TakeCommand(BattleAction):
    """A commander adds to the score, but half of those who then flip the God's Coin die."""

    route = ENGAGEMENT + "commanders/new/"
    heading = "Add a commander"
    button = "Take command"

    side = side_field()
    character = Pick(Character.objects.all())

    def permit(self) -> None:
        present = characters_near(self.topic.place)
        if not any(character.player == self.actor for character in present):
            require_staff(self.actor)

    def prepare(self) -> None:
        self.offer_sides(SIDES)
        present = characters_near(self.topic.place)
        own = [it for it in present if it.player == self.actor or self.actor.is_staff]
        offer(self.fields["character"], [it for it in own if it.is_free and not it.claim])

    def perform(self, data: dict[str, Any]) -> Done:
        enlisting.take_command(actor=self.actor, battle=self.subject, **data)
        return self.done(f"{data['character']} is in the tally.")


class AddModifier(StaffAction[Engagement], BattleAction):
    """It is added to that side's score in every turn. Both sides must then confirm again."""

    route = ENGAGEMENT + "modifiers/new/"
    heading = "Add a modifier"

    side = side_field()
    name = Name(help_text="Such as Ambush.")
    amount = Number(min_value=-1000, max_value=1000, help_text="Such as 3, or -2.")
    reason = Reason()

    def prepare(self) -> None:
        self.offer_sides(SIDES)

    def perform(self, data: dict[str, Any]) -> Done:
        modifier = tallies.add_modifier(actor=self.actor, battle=self.subject, **data)
        return Done.at(modifier, f"{modifier} is in the tally.")


class RemoveModifier(StaffAction[Modifier], TopicAction[Modifier]):
    route = "modifiers/<int:pk>/remove/"
    model = Modifier
    heading = "Remove {subject}"
    button = "Remove"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        tallies.remove_modifier(actor=self.actor, modifier=self.subject, **data)
        return self.done("The modifier is gone.")
