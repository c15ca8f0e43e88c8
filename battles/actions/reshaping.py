from typing import Any

from battles.actions.base import ENGAGEMENT, BattleAction, side_field
from battles.models import Engagement
from battles.rules.sides import SIDES
from battles.selectors.eligibility import candidates
from battles.services import reshaping
from ledgers.actions.fields import force_label, pick_house
from ledgers.models import Force, House
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import PickMany, Reason, Seen, offer


class Reshaping(StaffAction[Engagement], BattleAction):
    button = "Draw up the tally again"
    field_order = ["side", "forces", "house"]

    turn = Seen(help_text="The turn that is next.")
    reason = Reason()


class Reinforce(Reshaping):
    """The tally is drawn up again from the men standing, and both sides confirm it."""

    route = ENGAGEMENT + "reinforce/"
    heading = "Bring in reinforcements"

    side = side_field()
    forces = PickMany(Force.objects.all(), required=True, help_text="Those that have arrived.")

    def prepare(self) -> None:
        super().prepare()
        self.offer_sides(SIDES)
        able = [it for it in candidates(self.topic.place, self.topic.kind) if not it.why_not]
        offer(self.fields["forces"], [it.force for it in able if not it.movement], force_label)

    def perform(self, data: dict[str, Any]) -> Done:
        reshaping.reinforce(actor=self.actor, battle=self.subject, **data)
        return self.done()


class WithdrawForces(Reshaping):
    """They retreat with the men that they have left. A side left empty has lost."""

    route = ENGAGEMENT + "withdraw/"
    heading = "Withdraw an ally"

    forces = PickMany(Force.objects.all(), required=True)

    def prepare(self) -> None:
        super().prepare()
        offer(self.fields["forces"], self.subject.forces.active().filter(aboard=None))

    def perform(self, data: dict[str, Any]) -> Done:
        reshaping.withdraw(actor=self.actor, battle=self.subject, **data)
        return self.done()


class TurnCloak(Reshaping):
    """All of its forces and commanders cross to the other side. A side left empty has lost."""

    route = ENGAGEMENT + "turn-cloak/"
    heading = "A House turns its cloak"

    house = pick_house()

    def prepare(self) -> None:
        super().prepare()
        offer(
            self.fields["house"],
            House.objects.filter(forces__in=self.subject.forces.all()).distinct(),
        )

    def perform(self, data: dict[str, Any]) -> Done:
        reshaping.turn_cloak(actor=self.actor, battle=self.subject, **data)
        return self.done()
