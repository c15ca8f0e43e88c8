"""The generated realm's battles, sieges and wars, through the services."""

from itertools import cycle

from battles.models import Engagement, Topic
from battles.rules.corrections import Correction
from battles.rules.sides import SIDES
from battles.services import corrections, declarations, lineups, sieges, tallies, turns, wars
from ledgers.models import Force, Movement, Resource
from ledgers.parts import Part
from ledgers.services import movements
from ledgers.services.adjustments import open_adjustment
from warroom.accounts.models import Member
from warroom.core.rulings import Rulings
from warroom.ops.generating.houses import ARMY, Seat
from warroom.world.services import set_house_rules

TURNS = 5
HOUSES_AN_OPEN_SIEGE = 100
GREAT_WAR_PERCENT = 9  # of the Houses, and so of the topics


class Campaign:
    """Neighbours pair off, and the pairs take it in turn to fight."""

    def __init__(self, staff: Member, seats: list[Seat]) -> None:
        self._staff, self._seats = staff, seats
        self._feuds = cycle(zip(seats[::2], seats[1::2], strict=True))

    def fight(self, count: int) -> None:
        """The attacker retreats home, and both armies are made whole for their next battle."""
        for _ in range(count):
            attacker, defender = next(self._feuds)
            battle = self._last = self._begin(attacker, defender)
            turns.leave_field(
                actor=attacker.holder, battle=battle, side="attacker", turn=TURNS + 1, how="retreat"
            )
            movements.land(attacker.army.movements.get(state=Movement.State.ACCEPTED))
            journal = open_adjustment(self._staff, f"Fresh levies after {battle.topic}")
            for army in (attacker.army, defender.army):
                journal.change(army, Resource.MEN, ARMY - army.men)

    def correct_the_last(self) -> None:
        """It changes no result."""
        corrections.correct(
            actor=self._staff,
            battle=self._last,
            revision=1,
            turn=TURNS + 1,
            mending=Correction(homeland=5),
            reason="The homeland was wrong",
            commit=True,
        )

    def record_war(self) -> None:
        _save_war(self._staff, f"The feud of {self._seats[-1].house}", self._seats[-2:])

    def leave_open(self) -> None:
        """It has a small unit, so that it lasts through a benchmark."""
        self._set_unit(1)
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


def besiege(staff: Member, attacker: Seat, defender: Seat) -> Topic:
    camps = {"attacker": [_send(staff, attacker, defender)], "defender": []}
    return sieges.open_siege(
        actor=staff,
        place=defender.castle.place,
        lineups={side: lineups.Lineup(camps[side]) for side in SIDES},
    )


def lift(staff: Member, siege: Topic) -> None:
    sieges.give_up(actor=staff, topic=siege, side="attacker")


def lay_sieges(staff: Member, seats: list[Seat]) -> None:
    for at in range(0, len(seats), HOUSES_AN_OPEN_SIEGE):
        besiege(staff, seats[at + 4], seats[at + 5])


def declare(staff: Member, seats: list[Seat]) -> None:
    """Two declarations are withdrawn, and the third waits for staff."""
    attacker, defender = seats[6:8]
    army = _send(staff, attacker, defender)
    for _ in range(2):
        declared = declarations.besiege(actor=attacker.holder, force=army)
        declarations.withdraw_declaration(actor=attacker.holder, declaration=declared)
    declarations.besiege(actor=attacker.holder, force=army)


def declare_the_great_war(staff: Member, seats: list[Seat]) -> None:
    _save_war(staff, "The Great War", seats[: max(2, len(seats) * GREAT_WAR_PERCENT // 100)])


def _save_war(staff: Member, name: str, seats: list[Seat]) -> None:
    houses = [it.house for it in seats]
    wars.save_war(
        actor=staff,
        name=name,
        first_camp="The rebels",
        first_houses=houses[::2],
        second_camp="The loyal",
        second_houses=houses[1::2],
        topics=Topic.objects.filter(parties__house__in=houses[::2]),
    )


def _send(staff: Member, attacker: Seat, defender: Seat) -> Force:
    """A part of one's garrison, to the walls of the other's."""
    march = movements.request_movement(
        actor=attacker.holder,
        force=attacker.castle.garrison,
        destination=defender.castle.place,
        part=Part(men=2_000),
    )
    movements.accept_movement(actor=staff, movement=march, arrives_at=movements.after_days(0))
    return march.force
