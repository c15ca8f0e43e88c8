"""The computer against itself, or against random orders, to measure the game's balance."""

from collections import Counter
from random import Random
from typing import TypedDict

from battles.dice.derived import DerivedDice
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.computer.at_random import random_orders
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.rules.troops import RULES_VERSION

MEASURED_RULES = range(3, 14)


class Report(TypedDict):
    games: int
    wins: dict[str, int]  # by who moved first
    wins_by_colour: dict[str, int]  # Blue gives the random orders, if either does
    by_capture: int
    mean_rounds: float
    rules_fired: dict[str, int]


def play_out(seed: str, settings: Settings, random_sides: tuple[int, ...] = ()) -> Game:
    game, luck = Game(DerivedDice(seed), settings, rules_version=RULES_VERSION), Random(seed)
    while ask := game.ask:
        is_random = ask.side in random_sides
        game.give(random_orders(game.play, ask, luck) if is_random else orders_for(game.play, ask))
    return game


def measure(games: int, seed: str, settings: Settings, *, against_random: bool = False) -> Report:
    tally: Counter[str] = Counter()
    fired: Counter[int] = Counter()
    for number in range(games):
        game = play_out(f"{seed}/{number}", settings, (1,) * against_random)
        assert game.ending
        how, winner = game.ending
        if winner is not None:
            tally.update(["first" if winner == game.first else "second", ("red", "blue")[winner]])
        tally.update({how: 1, "draw": winner is None, "rounds": game.board.round})
        fired.update(game.play.fired)
    return {
        "games": games,
        "wins": {it: int(tally[it]) for it in ("first", "second", "draw")},
        "wins_by_colour": {it: tally[it] for it in ("red", "blue")},
        "by_capture": tally["capture"],
        "mean_rounds": round(tally["rounds"] / games, 2),
        "rules_fired": {str(rule): int(fired[rule]) for rule in MEASURED_RULES},
    }
