"""The generated realm's battles, fought through the services."""

from itertools import cycle

from battles.models import Engagement
from battles.rules.sides import SIDES
from battles.services import lineups, tallies, turns
from ledgers.models import Movement, Resource
from ledgers.services import movements
from ledgers.services.adjustments import open_adjustment
from warroom.accounts.models import Member
from warroom.core.rulings import Rulings
from warroom.ops.generating.houses import ARMY, Seat
from warroom.world.services import set_house_rules

TURNS = 5


class Campaign:
    """Neighbours pair off, and the pairs take it in turn to fight."""

    def __init__(self, staff: Member, seats: list[Seat]) -> None:
        self._staff = staff
        self._feuds = cycle(zip(seats[::2], seats[1::2], strict=True))

    def fight(self, count: int) -> None:
        """The attacker retreats home, and both armies are made whole for their next battle."""
        for _ in range(count):
            attacker, defender = next(self._feuds)
            battle = self._begin(attacker, defender)
            turns.leave_field(
                actor=attacker.holder, battle=battle, side="attacker", turn=TURNS + 1, how="retreat"
            )
            movements.land(attacker.army.movements.get(state=Movement.State.ACCEPTED))
            journal = open_adjustment(self._staff, "Fresh levies")
            for army in (attacker.army, defender.army):
                journal.change(army, Resource.MEN, ARMY - army.men)

    def leave_open(self, count: int) -> None:
        """These have a small unit, so that they last through a benchmark."""
        self._set_unit(1)
        for _ in range(count):
            self._begin(*next(self._feuds))
        self._set_unit(Rulings().unit_percent)

    def _set_unit(self, percent: int) -> None:
        changes = {"unit_percent": percent}
        set_house_rules(actor=self._staff, changes=changes, reason="For the open battles")

    def _begin(self, attacker: Seat, defender: Seat) -> Engagement:
        staff, sides = self._staff, dict(zip(SIDES, (attacker, defender), strict=True))
        march = movements.request_movement(
            actor=attacker.holder, force=attacker.army, destination=defender.field
        )
        movements.accept_movement(actor=staff, movement=march, arrives_at=movements.after_days(0))
        topic = lineups.open_topic(
            actor=staff,
            place=defender.field,
            lineups={side: lineups.Lineup([seat.army]) for side, seat in sides.items()},
        )
        battle = topic.engagements.get()
        for side, seat in sides.items():
            tallies.confirm_tally(actor=seat.holder, battle=battle, side=side, version=1)
        for turn in range(1, TURNS + 1):
            turns.play_turns(actor=staff, battle=battle, turn=turn)
        return battle
