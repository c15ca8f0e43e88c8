"""The scenario's dice, for people who play with miniatures."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from battles.games.beer_cart.rules import scenario

D6 = Callable[[], int]
MAX_ROLLS = 60


class Roll(NamedTuple):
    dice: tuple[int, ...]
    meaning: str
    has_effect: bool


def their_beer(d6: D6, units: int) -> Iterator[Roll]:
    return _each(d6, units, scenario.is_lured, "charges the cart!", "keeps its head.")


def our_beer(d6: D6, units: int) -> Iterator[Roll]:
    return _each(d6, units, scenario.is_thirsty, "goes back for a drink.", "stays thirsty.")


def slayers(d6: D6, units: int) -> Iterator[Roll]:
    forgets = "forgets that it is a game, and ignores its wounds in this phase."
    return _each(d6, units, scenario.forgets_the_game, forgets, "remembers that it is a game.")


def wipe_off(d6: D6, wounds: int) -> Iterator[Roll]:
    for number in range(1, wounds + 1):
        if not scenario.wipes_off(first := d6()):
            yield Roll((first,), f"Wound {number}: the paint has dried.", False)
        elif scenario.is_caught(second := d6()):
            yield Roll((first, second), f"Wound {number}: an umpire catches him wiping.", False)
        else:
            yield Roll((first, second), f"Wound {number}: wiped off. He rejoins his unit.", True)


def umpires(d6: D6, *, is_mild: bool) -> Iterator[Roll]:
    dice = d6(), d6()
    verdict = scenario.umpires_verdict(sum(dice), is_mild=is_mild)
    if verdict is None:
        yield Roll(dice, "The umpires see nothing.", False)
        return
    whose, picks = "your" if verdict.is_on_roller else "your opponent's", "You pick"
    if not verdict.roller_chooses:
        picks = "Your opponent picks"
    if verdict.effect == "wounds":
        yield Roll(dice, f"The umpires give {whose} army d6 wounds. {picks} the figures.", True)
        yield Roll((wounds := d6(),), f"Wounds: {wounds}.", True)
    else:
        but = ", and not slayers" * (verdict.effect == "broken")
        yield Roll(dice, f"One of {whose} units is {verdict.effect}. {picks} it{but}.", True)


def _each(d6: D6, units: int, test: Callable[[int], bool], yes: str, no: str) -> Iterator[Roll]:
    for number in range(1, units + 1):
        holds = test(face := d6())
        yield Roll((face,), f"Unit {number} {yes if holds else no}", holds)
