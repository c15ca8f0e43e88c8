"""The God's Coin, which decides whether each commander lives."""

from collections import Counter
from collections.abc import Sequence

from battles.dice.source import COIN, HEADS, Address, Dice
from battles.rules.records import Fate
from battles.rules.sides import SIDES, Result, Side, enemy_of
from battles.rules.tally import Tally
from warroom.core.rulings import Rulings


def who_flips(fought_under: Sequence[Tally], result: Result) -> list[tuple[Side, str]]:
    """Each commander who fought a turn under any of these tallies, once, for their last side."""
    fought: list[tuple[Side, str]] = []
    for tally in fought_under:
        listed = [(side, it.name) for side in SIDES for it in tally.host(side).commanders]
        names = {name for _, name in listed}
        fought = [it for it in fought if it[1] not in names] + listed
    setting = fought_under[0].rulings.gods_coin if fought_under else "off"
    return [
        (side, name)
        for side, name in sorted(fought, key=lambda it: SIDES.index(it[0]))
        if setting == "everyone" or (setting == "losers" and result == enemy_of(side))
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
