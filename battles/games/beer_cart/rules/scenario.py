"""What the scenario's own dice mean. The board and the page for a real table both read these."""

from typing import Literal, NamedTuple

from battles.games.beer_cart.rules.geometry import INCH

MAX_GAP = 12 * INCH
CART_FROM_FOE = 18 * INCH
LURE = 8 * INCH
THIRST = 6 * INCH

Rune = Literal["wounds", "hits", "no_save"]
RUNES: dict[Rune, str] = {
    "wounds": "wounds automatically",
    "hits": "hits automatically",
    "no_save": "allows no save",
}
TITLES = {
    1: "The armies",
    3: "Paint",
    4: "Their beer",
    5: "Our beer",
    6: "The cannon",
    7: "Misfire",
    8: "The flame cannon",
    9: "The bolt thrower",
    10: "Blunt weapons",
    11: "Slayers",
    12: "Wiping off",
    13: "The umpires",
    14: "Runes",
}


class Verdict(NamedTuple):
    effect: Literal["dead", "broken", "wounds"]
    is_on_roller: bool

    @property
    def roller_chooses(self) -> bool:
        """Wounded sides pick their own figures; a whole unit is picked by its enemy."""
        return self.is_on_roller == (self.effect == "wounds")


_VERDICTS = {
    2: Verdict("dead", True),
    3: Verdict("broken", True),
    4: Verdict("wounds", True),
    10: Verdict("wounds", False),
    11: Verdict("broken", False),
    12: Verdict("dead", False),
}


def is_lured(face: int) -> bool:
    return face >= 2


def is_thirsty(face: int) -> bool:
    return face >= 5


def forgets_the_game(face: int) -> bool:
    return face <= 2


def wipes_off(face: int) -> bool:
    return face >= 5


def is_caught(face: int) -> bool:
    return face == 1


def umpires_verdict(total: int, *, is_mild: bool) -> Verdict | None:
    return _VERDICTS.get(max(3, min(11, total)) if is_mild else total)
