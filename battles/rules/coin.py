"""The God's Coin, which decides whether each commander lives."""

from collections import Counter
from collections.abc import Sequence

from battles.dice.source import COIN, HEADS, Address, Dice
from battles.rules.records import Fate
from battles.rules.sides import SIDES, Result, Side, enemy_of
from battles.rules.tally import Tally
from warroom.world.rulings import Rulings


def who_flips(tally: Tally, result: Result) -> list[tuple[Side, str]]:
    """The commanders who face the coin after a battle in which a turn was fought, in order."""
    setting = tally.rulings.gods_coin
    return [
        (side, commander.name)
        for side in SIDES
        if setting == "everyone" or (setting == "losers" and result == enemy_of(side))
        for commander in tally.host(side).commanders
    ]


def flip_gods_coin(
    commanders: Sequence[tuple[Side, str]], rulings: Rulings, dice: Dice
) -> tuple[Fate, ...]:
    fates = []
    namesakes: Counter[str] = Counter()
    for side, name in commanders:
        flips: list[str] = []
        while max(flips.count("heads"), flips.count("tails")) < rulings.coins_alike:
            face = dice.roll(Address(0, COIN, name, namesakes[name], len(flips)), 2)
            flips.append("heads" if face == HEADS else "tails")
        namesakes[name] += 1
        fates.append(Fate(name=name, side=side, flips=tuple(flips)))
    return tuple(fates)
