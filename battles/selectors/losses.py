"""From a battle's losses by House to each force's own."""

from collections.abc import Sequence
from dataclasses import dataclass

from battles.models import TallyVersion
from battles.models.tallies import RosterLine
from battles.rules.shares import share_proportionally
from battles.rules.sides import Side
from battles.rules.state import State


@dataclass(frozen=True)
class ForceLosses:
    men: dict[int, int]  # by force
    ships: dict[int, int]


def losses_by_force(sheet: TallyVersion, state: State, side: Side) -> ForceLosses:
    """A House's forces share its losses proportionally, and its ships' passengers the drowned."""
    left, lines = state.hosts[side], sheet.roster.sides[side].forces
    losses = ForceLosses({}, {})
    for contingent in sheet.tally.host(side).forces:
        own = [line for line in lines if line.fights_under == contingent.house]
        losses.men.update(_share(contingent.men - left.men[contingent.house], own, "men"))
        if sheet.tally.kind == "naval":
            losses.ships.update(
                _share(contingent.ships - left.troops[contingent.house], own, "ships")
            )
    return losses


def _share(loss: int, lines: Sequence[RosterLine], of: str) -> dict[int, int]:
    return share_proportionally(loss, {line.force_id: getattr(line, of) for line in lines})
