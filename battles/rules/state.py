"""Where a battle stands between two turns."""

from pydantic import Field

from battles.rules.sides import SIDES, Ending, Side
from battles.rules.tally import Tally
from battles.rules.variants import VARIANTS
from warroom.core.errors import Refusal
from warroom.core.values import Value


class HostState(Value):
    troops: dict[str, int]  # by House: men, ships or archers, as the variant counts
    men: dict[str, int]  # by House: everyone alive, in the fight or not
    hits: tuple[int, ...]  # taken by each dragon, in the tally's order

    @property
    def standing(self) -> int:
        return sum(self.troops.values())

    @property
    def all_men(self) -> int:
        return sum(self.men.values())


class State(Value):
    turns_played: int
    hosts: dict[Side, HostState]
    ending: Ending | None = None
    morale: dict[Side, int] | None = Field(None, exclude_if=lambda it: it is None)

    @property
    def standing(self) -> dict[Side, int]:
        return {side: self.hosts[side].standing for side in SIDES}


def start(tally: Tally, *, turns_played: int = 0) -> State:
    variant = VARIANTS[tally.kind]
    hosts: dict[Side, HostState] = {}
    for side in SIDES:
        host = tally.host(side)
        hosts[side] = HostState(
            troops=variant.line_up(host, tally.rulings),
            men={force.house: force.men for force in host.forces},
            hits=tuple(dragon.hits for dragon in host.dragons),
        )
        if not hosts[side].standing:
            raise Refusal(
                "empty_side", f"The {side} has no {variant.troops}, so there is no fight."
            )
    return State(turns_played=turns_played, hosts=hosts)
