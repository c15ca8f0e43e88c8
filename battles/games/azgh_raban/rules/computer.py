"""How the computer splits its points."""

from battles.dice.source import Address, Dice
from battles.games.azgh_raban.rules.splits import WAR_POINTS, Split


def choose_split(dice: Dice) -> Split:
    """Two rounds are enough, so it skimps on one, and varies the rest so as not to be read."""

    def pick(position: int, choices: int) -> int:
        return dice.roll(Address(0, "split", "computer", 0, position), choices) - 1

    skimped = pick(0, 34)
    one = (WAR_POINTS - skimped) // 2 - 8 + pick(1, 17)
    pools = [one, WAR_POINTS - skimped - one]
    pools.insert(pick(2, 3), skimped)
    return pools[0], pools[1], pools[2]
