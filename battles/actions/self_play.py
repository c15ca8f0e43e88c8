"""Letting a battle go on without its captains."""

from datetime import timedelta
from typing import Any

from django import forms

from battles.access import require_on_side
from battles.actions.base import ENGAGEMENT, BattleAction, CaptainAction
from battles.actions.turns import CaptainsMove
from battles.models import Engagement
from battles.options.pauses import pause_choices
from battles.selectors.allies import allies_ordered_by
from battles.selectors.pace import Pace
from battles.services import ally_orders, deadlines, self_play
from ledgers.actions.fields import pick_house
from warroom.accounts.viewer import Viewer
from warroom.web.actions import Done
from warroom.web.fields import Number, Seen, offer


class ChoosesWhoRolls(BattleAction, CaptainAction[Engagement]):
    rolls_for_me = forms.BooleanField(
        label="Roll for me",
        required=False,
        help_text="The dice are the same either way, and you can take them back at any turn.",
    )
    pause_seconds = forms.IntegerField(
        label="Pause between turns",
        required=False,
        min_value=0,
        max_value=int(self_play.LONGEST_PAUSE.total_seconds()),
        widget=forms.Select,
        help_text="If both captains choose one, the longer counts.",
    )

    def prepare(self) -> None:
        super().prepare()
        given = Pace(self.subject).of.get(self.initial.get("side", ""))
        pause = given.pause if given else None
        self.fields["pause_seconds"].widget.choices = pause_choices(pause)
        self.initial.setdefault("rolls_for_me", pause is not None)
        self.initial.setdefault("pause_seconds", int(pause.total_seconds()) if pause else 0)

    def choose_who_rolls(self, data: dict[str, Any]) -> None:
        """Takes its own fields out of `data`."""
        pause = timedelta(seconds=data.pop("pause_seconds") or 0)
        self_play.choose_who_rolls(
            actor=self.actor,
            battle=self.subject,
            side=data["side"],
            pause=pause if data.pop("rolls_for_me") else None,
        )


class ChooseWhoRolls(ChoosesWhoRolls):
    """The site can roll for your side. It retreats only on your standing order."""

    route = ENGAGEMENT + "who-rolls/"
    heading = "Who rolls?"

    def perform(self, data: dict[str, Any]) -> Done:
        said = "The site rolls for you." if data["rolls_for_me"] else "The dice are yours."
        self.choose_who_rolls(data)
        return self.done(said)


class FightOn(CaptainsMove):
    """Lets a battle go on that has stopped to ask you."""

    route = ENGAGEMENT + "fight-on/"
    heading = "Fight on?"
    button = "Fight on"

    def perform(self, data: dict[str, Any]) -> Done:
        self_play.fight_on(actor=self.actor, battle=self.subject, **data)
        return self.done()


class HaveItRolled(CaptainsMove):
    """The other captain is past the deadline, so the site makes that one roll for them."""

    route = ENGAGEMENT + "late-roll/"
    heading = "Have the late roll made?"
    button = "Have it rolled"

    def perform(self, data: dict[str, Any]) -> Done:
        deadlines.have_it_rolled(actor=self.actor, battle=self.subject, **data)
        return self.done()


class OrderAlly(BattleAction):
    """It is checked after each turn. Only this House's men retreat. The battle then waits until
    both captains confirm a new tally, and a captain whose men have all left is replaced."""

    route = ENGAGEMENT + "ally-order/"
    heading = "Withdraw your own men at a number"
    button = "Seal the order"

    turn = Seen(help_text="The turn that is next.")
    house = pick_house()
    withdraw_at = Number(
        label="Withdraw at or below",
        min_value=0,
        required=False,
        help_text="Your House's own men, or its ships at sea. Empty lifts the order.",
    )

    def permit(self) -> None:
        require_on_side(self.actor, self.topic)

    def prepare(self) -> None:
        super().prepare()
        allies = allies_ordered_by(Viewer(self.actor), self.subject)
        offer(self.fields["house"], [ally.house for ally in allies])
        for ally in allies:
            if len(allies) == 1 or self.initial.get("house") == ally.house.slug:
                self.initial |= {"house": ally.house.slug, "withdraw_at": ally.withdraw_at}

    def perform(self, data: dict[str, Any]) -> Done:
        ally_orders.set_ally_order(actor=self.actor, battle=self.subject, **data)
        return self.done("The order is sealed." if data["withdraw_at"] else "The order is lifted.")
