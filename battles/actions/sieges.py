from typing import Any

from django import forms

from battles.access import require_captain
from battles.actions.base import CaptainAction, TopicAction
from battles.models import Topic
from battles.rules.sides import Side
from battles.selectors.eligibility import candidates
from battles.selectors.sieges import Siege
from battles.services import assaults, sieges
from ledgers.actions.fields import force_label, pick_house, pick_member
from ledgers.models import Force
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import PickMany, Reason, offer, phrase_field

SIEGE = "topics/<int:pk>/"


class SiegeMove(TopicAction[Topic]):
    """A move that belongs to one side's captain."""

    model = Topic
    by: Side

    def permit(self) -> None:
        require_captain(self.actor, self.topic, self.by)


class Assault(SiegeMove):
    """The defender rolls and adds the Siege Level. You roll and add your engines. A tie holds."""

    route = SIEGE + "assault/"
    heading = "Assault the wall"
    button = "Assault"
    by = "attacker"

    phrase = phrase_field()

    def perform(self, data: dict[str, Any]) -> Done:
        blow = assaults.assault(actor=self.actor, topic=self.topic, **data)
        return Done(blow.outcome, self.back_url(), blow.number)


class LooseDragons(CaptainAction[Topic]):
    """Once a day your dragons may burn the enemy, whose scorpions then shoot at them."""

    route = SIEGE + "raid/"
    model = Topic
    heading = "Loose the dragons"
    button = "Loose them"

    phrase = phrase_field()

    def perform(self, data: dict[str, Any]) -> Done:
        blow = assaults.loose_dragons(actor=self.actor, topic=self.topic, **data)
        return Done(blow.outcome, self.back_url(), blow.number)


class CallArchers(SiegeMove):
    """Your archers fight the besiegers' archers alone. Either side may break off between turns."""

    route = SIEGE + "archers/"
    heading = "Call out the archers"
    button = "Draw up the tally"
    by = "defender"

    def perform(self, data: dict[str, Any]) -> Done:
        battle = assaults.call_archers(actor=self.actor, topic=self.topic)
        return Done("", battle.get_absolute_url(), battle.number)


class Sally(SiegeMove):
    """The whole garrison fights in the open. Winning breaks the siege; retreating goes inside."""

    route = SIEGE + "sally/"
    heading = "Sally out"
    button = "Draw up the tally"
    by = "defender"

    def perform(self, data: dict[str, Any]) -> Done:
        battle = assaults.sally(actor=self.actor, topic=self.topic)
        return Done("", battle.get_absolute_url(), battle.number)


class LiftSiege(SiegeMove):
    """The siege ends, the castle's generator starts again, and your forces are free to march."""

    route = SIEGE + "lift/"
    heading = "Lift the siege?"
    button = "Lift the siege"
    by: Side = "attacker"

    def perform(self, data: dict[str, Any]) -> Done:
        sieges.give_up(actor=self.actor, topic=self.topic, side=self.by)
        return self.done()


class YieldCastle(LiftSiege):
    """The castle passes to the enemy with its stores, and everyone inside becomes a captive."""

    route = SIEGE + "yield/"
    heading = "Yield the castle?"
    button = "Yield the castle"
    by = "defender"


class SetPhrase(CaptainAction[Topic]):
    """The enemy can call an assault or a raid while you are away. This phrase is in its dice."""

    route = SIEGE + "phrase/"
    model = Topic
    heading = "Your phrase for the dice"

    phrase = phrase_field()

    def perform(self, data: dict[str, Any]) -> Done:
        sieges.set_standing_phrase(actor=self.actor, topic=self.topic, **data)
        return self.done("The phrase is saved.")


class StaffSiegeAction(StaffAction[Topic], TopicAction[Topic]):
    model = Topic

    def offer_arrived(self, name: str) -> None:
        able = [it.force for it in candidates(self.topic.place, self.topic.kind) if not it.why_not]
        offer(self.fields[name], able, force_label)


class Relieve(StaffSiegeAction):
    """The relief army fights the besiegers in the open. If it wins, the siege is broken."""

    route = SIEGE + "relieve/"
    heading = "Bring a relief army"
    button = "Draw up the tally"

    forces = PickMany(Force.objects.all(), required=True, help_text="Those that have arrived.")
    with_sally = forms.BooleanField(label="The garrison sallies out to join it", required=False)
    captain = pick_member(required=False, empty_label="The castle's captain")

    def prepare(self) -> None:
        self.offer_arrived("forces")

    def perform(self, data: dict[str, Any]) -> Done:
        battle = assaults.relieve(actor=self.actor, topic=self.topic, **data)
        return Done("", battle.get_absolute_url(), battle.number)


class ChangeBesiegers(StaffSiegeAction):
    """A force can join once its movement has arrived."""

    route = SIEGE + "besiegers/"
    heading = "Change the besiegers"

    join = PickMany(Force.objects.all(), label="Reinforcements")
    leave = PickMany(Force.objects.all(), label="Leaving")
    reason = Reason()

    def prepare(self) -> None:
        self.offer_arrived("join")
        offer(self.fields["leave"], self.topic.forces_on("attacker"), force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        sieges.change_besiegers(actor=self.actor, topic=self.topic, **data)
        return self.done()


class RuleOnSiege(StaffSiegeAction):
    """While it is paused, the castle's days do not count and nobody can strike."""

    route = SIEGE + "ruling/"
    heading = "Pause, or name the heir"

    is_paused = forms.BooleanField(label="The siege is paused", required=False)
    prize_to = pick_house(
        label="If the castle falls, it passes to",
        required=False,
        empty_label="The attacker's leading House",
    )
    reason = Reason()

    def prepare(self) -> None:
        self.initial["prize_to"] = self.topic.prize_to
        if self.topic.is_siege and not self.topic.is_over:
            self.initial["is_paused"] = Siege(self.topic).blockade.is_paused

    def perform(self, data: dict[str, Any]) -> Done:
        sieges.rule_on_siege(actor=self.actor, topic=self.topic, **data)
        return self.done("Saved.")
