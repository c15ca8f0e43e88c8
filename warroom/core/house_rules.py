from warroom.core.contest_rulings import ContestRulings
from warroom.core.rulings import Rulings


class HouseRules(ContestRulings, Rulings):
    """Every setting that staff can change. Those of war come first."""
