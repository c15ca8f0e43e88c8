from warroom.core.contest_rulings import ContestRulings
from warroom.core.rulings import Rulings, number_setting


class HouseRules(ContestRulings, Rulings):
    """Every setting that staff can change. Those of war come first."""

    desertion_percent: int = number_setting(0, "Upkeep", "Desert on an unpaid day, in %", 0, 100)


# The forum's own bonuses are a list, with pages of their own.
PLAIN_SETTINGS = [name for name in HouseRules.model_fields if name != "bonuses"]
