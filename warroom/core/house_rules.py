from collections import Counter

from warroom.core.contest_rulings import ContestRulings
from warroom.core.own_bonuses import OwnBonus
from warroom.core.rulings import Rulings, number_setting


class HouseRules(ContestRulings, Rulings):
    """Every setting that staff can change. Those of war come first."""

    desertion_percent: int = number_setting(0, "Upkeep", "Desert on an unpaid day, in %", 0, 100)

    def bonuses_not_in(self, other: "HouseRules") -> list[OwnBonus]:
        return list((Counter(self.bonuses) - Counter(other.bonuses)).elements())


# The forum's own bonuses are a list, with pages of their own.
PLAIN_SETTINGS = [name for name in HouseRules.model_fields if name != "bonuses"]
