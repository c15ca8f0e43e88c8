"""Each side's chance in a battle or a breach. docs/odds.md has the methods and the limits."""

from battles.rules.odds.battle import battle_odds
from battles.rules.odds.breach import breach_odds
from battles.rules.odds.results import Odds

__all__ = ["Odds", "battle_odds", "breach_odds"]
