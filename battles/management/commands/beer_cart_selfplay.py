import json
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.core.management.base import BaseCommand

from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.selfplay import measure

MAX_GAMES = 100_000


def number_of_games(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9 and 1 <= int(text) <= MAX_GAMES):
        raise ArgumentTypeError(f"must be a whole number from 1 to {MAX_GAMES:,}")
    return int(text)


class Command(BaseCommand):
    help = "Has the computer play Capture the Beer Cart against itself. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=number_of_games, default=200)
        parser.add_argument("--seed", default="1", help="any text; it decides every die")
        parser.add_argument("--json", action="store_true", help="one line of JSON")
        parser.add_argument("--against-random", action="store_true", help="Blue orders at random")
        parser.add_argument("--mild-umpires", action="store_true")
        parser.add_argument("--runes", action="store_true")

    def handle(self, *args: str, **options: Any) -> None:
        settings = Settings(options["mild_umpires"], options["runes"])
        games, is_against_random = options["games"], options["against_random"]
        report = measure(games, options["seed"], settings, against_random=is_against_random)
        if options["json"]:
            self.stdout.write(json.dumps(report))
            return
        lines = [
            "The first to move won {first}, the second {second}, and {draw} were drawn.".format(
                **report["wins"]
            ),
            "Red won {red} and Blue {blue}.".format(**report["wins_by_colour"]),
            f"Ended by capture: {report['by_capture']} of {games}.",
            f"Rounds, on average: {report['mean_rounds']}.",
            *(f"Rule {rule} acted: {count:,}" for rule, count in report["rules_fired"].items()),
        ]
        self.stdout.write("\n".join(lines))
