"""The armies, and the base game's distances."""

from dataclasses import dataclass, replace
from typing import Literal

from battles.games.beer_cart.rules.geometry import INCH

# In version 1 only the line from a unit's centre had to be clear. In 2 its whole block needs room.
RULES_VERSION = 2
ROUNDS = 8

TABLE_WIDTH, TABLE_DEPTH = 48 * INCH, 36 * INCH
BASE = 80
TOUCH = 10  # nearer than this is touching

MOVE = 3 * INCH
MARCH = 6 * INCH
NO_MARCH_WITHIN = 8 * INCH
FREE_TURN = 45
CHARGE = 6 * INCH
THANES_VOICE = 12 * INCH
PANIC_SPREADS = 12 * INCH

SIDES = (0, 1)
SIDE_NAMES = ("Red", "Blue")

Kind = Literal[
    "thane", "warriors", "crossbows", "slayers", "cannon", "flame-cannon", "bolt-thrower"
]


@dataclass(frozen=True)
class Profile:
    kind: Kind
    title: str
    models: int
    files: int
    points: int  # of each model, or of a whole machine with its crew
    save: int | None = None  # before rule 10
    skill: int = 4
    aim: int = 3
    strength: int = 3
    toughness: int = 4
    wounds: int = 1
    initiative: int = 2
    attacks: int = 1
    leadership: int = 9
    reach: int = 0  # of its shot, or the most that it can name
    is_machine: bool = False


_THANE = Profile("thane", "thane", 1, 1, 108, save=4, skill=6, aim=5, strength=4, toughness=5)
PROFILES: dict[Kind, Profile] = {
    it.kind: it
    for it in (
        replace(_THANE, wounds=2, initiative=4, attacks=3, leadership=10),
        Profile("warriors", "warriors", 16, 4, 11, save=5),
        Profile("crossbows", "crossbows", 10, 5, 13, save=6, reach=30 * INCH),
        Profile("slayers", "slayers", 8, 4, 11),
        Profile("cannon", "cannon", 3, 2, 110, reach=48 * INCH, is_machine=True),
        Profile("flame-cannon", "flame cannon", 3, 2, 119, reach=12 * INCH, is_machine=True),
        Profile("bolt-thrower", "bolt thrower", 3, 2, 54, reach=48 * INCH, is_machine=True),
    )
}
