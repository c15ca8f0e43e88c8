"""The forces behind a tally's numbers, and how a House's losses fall on them."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import Field

from battles.rules.shares import share_proportionally
from battles.rules.sides import SIDES, Side
from battles.rules.state import State
from battles.rules.tally import Count, Tally
from warroom.core.values import Value


class RosterLine(Value):
    force_id: int
    force: str
    house_id: int
    house: str
    fights_under: str  # its own House; at sea, the House whose ships carry it
    men: Count
    ships: Count


class SideRoster(Value):
    forces: tuple[RosterLine, ...]
    dragon_ids: tuple[int, ...]  # in the tally's order, as are the commanders
    commander_ids: tuple[int, ...]


class Baggage(Value):
    """The forces' goods that a bonus could count, or that share their losses."""

    held: dict[int, dict[str, int]] = Field({})  # by force, then by slug
    sharing: tuple[str, ...] = ()


class Roster(Value):
    """Which rows of the ledgers a tally's names and numbers came from."""

    sides: dict[Side, SideRoster]
    # Stored apart and never published, since a ledger may be hidden.
    baggage: Baggage = Field(Baggage(), exclude=True)


@dataclass(frozen=True)
class ForceLosses:
    men: dict[int, int]  # by force
    ships: dict[int, int]


def losses_by_force(tally: Tally, roster: Roster, state: State, side: Side) -> ForceLosses:
    """A House's forces share its losses proportionally, and its ships' passengers the drowned."""
    left, lines = state.hosts[side], roster.sides[side].forces
    losses = ForceLosses({}, {})
    for contingent in tally.host(side).forces:
        own = [line for line in lines if line.fights_under == contingent.house]
        losses.men.update(_share(contingent.men - left.men[contingent.house], own, "men"))
        if tally.kind == "naval":
            losses.ships.update(
                _share(contingent.ships - left.troops[contingent.house], own, "ships")
            )
    return losses


def _share(loss: int, lines: Sequence[RosterLine], of: str) -> dict[int, int]:
    return share_proportionally(loss, {line.force_id: getattr(line, of) for line in lines})


def survivors_by_force(tally: Tally, roster: Roster, state: State) -> dict[int, tuple[int, int]]:
    """The men and ships that each force has left."""
    left = {}
    for side in SIDES:
        lost = losses_by_force(tally, roster, state, side)
        for line in roster.sides[side].forces:
            pk = line.force_id
            left[pk] = (line.men - lost.men[pk], line.ships - lost.ships.get(pk, 0))
    return left
