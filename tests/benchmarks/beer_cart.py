"""The Beer Cart's balance and the computer's strength, against their targets."""

from time import perf_counter

from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.selfplay import measure
from tests.benchmarks.report import Report

GAMES = 200


def main():
    began = perf_counter()
    own = measure(GAMES, "1", Settings())
    minutes = (perf_counter() - began) / 60
    against_random = measure(GAMES, "1", Settings(), against_random=True)
    first, second = own["wins"]["first"], own["wins"]["second"]

    report = Report(f"Capture the Beer Cart, {GAMES} games")
    report.add("Minutes for the games", minutes, most=5)
    report.add("First side's share of decided games", first / (first + second), least=0.4, most=0.6)
    report.add("Share ended by capture", own["by_capture"] / GAMES, least=0.5)
    report.add(
        "Times that the rarest of rules 3 to 13 acted", min(own["rules_fired"].values()), least=1
    )
    report.add(
        "Share won against random orders",
        against_random["wins_by_colour"]["red"] / GAMES,
        least=0.8,
    )
    report.finish()


if __name__ == "__main__":
    main()
