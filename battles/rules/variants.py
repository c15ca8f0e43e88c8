"""What sets the kinds of battle apart. The engine counts *troops*: men, ships or archers."""

from battles.rules.shares import share_proportionally
from battles.rules.sides import SIDES, Side
from battles.rules.tally import BattleKind, Contingent, Host, Tally
from warroom.core.rulings import Rulings


class OpenField:
    troop, troops = "man", "men"
    rating_name = "Strength"
    has_fodder = True
    has_dragons = True

    def line_up(self, host: Host, rulings: Rulings) -> dict[str, int]:
        """The troops that each House puts into the fight."""
        return {force.house: force.men for force in host.forces}

    def leading_house(self, host: Host) -> Contingent:
        return max(host.forces, key=lambda force: force.men)

    def rating(self, leader: Contingent) -> int:
        return leader.strength

    def has_land_bonuses(self, rulings: Rulings) -> bool:
        """Whether Troop, Homeland and Royal apply."""
        return True

    def counted_for_troop_bonus(self, troops: int, men: int) -> int:
        return troops

    def troops_burned(self, men: int, rulings: Rulings) -> int:
        return men

    def men_lost(self, *, men: int, troops: int, troops_lost: int) -> int:
        return troops_lost


class Naval(OpenField):
    troop, troops = "ship", "ships"
    rating_name = "Sea"
    has_fodder = False

    def line_up(self, host: Host, rulings: Rulings) -> dict[str, int]:
        return {force.house: force.ships for force in host.forces}

    def leading_house(self, host: Host) -> Contingent:
        return max(host.forces, key=lambda force: force.ships)

    def rating(self, leader: Contingent) -> int:
        return leader.sea

    def has_land_bonuses(self, rulings: Rulings) -> bool:
        return rulings.naval_bonuses == "all"

    def counted_for_troop_bonus(self, troops: int, men: int) -> int:
        return men

    def troops_burned(self, men: int, rulings: Rulings) -> int:
        return men // rulings.men_per_ship

    def men_lost(self, *, men: int, troops: int, troops_lost: int) -> int:
        return men * troops_lost // troops


class Archery(OpenField):
    troop, troops = "archer", "archers"
    has_dragons = False

    def line_up(self, host: Host, rulings: Rulings) -> dict[str, int]:
        archers = host.men * rulings.archer_percent // 100
        return share_proportionally(archers, super().line_up(host, rulings))


VARIANTS: dict[BattleKind, OpenField] = {
    "field": OpenField(),
    "naval": Naval(),
    "archery": Archery(),
}


def leaders(tally: Tally) -> dict[Side, str]:
    """The name of each side's leading House."""
    return {side: VARIANTS[tally.kind].leading_house(tally.host(side)).house for side in SIDES}
