"""`make bench`: the exact odds beside icepool's. docs/figures.md has the method."""

import json
import os
import platform
import sys
import tracemalloc
from importlib.metadata import version
from pathlib import Path
from statistics import median
from time import perf_counter

from battles.rules.odds import battle_odds
from battles.scenarios.files import parse_scenario
from tests.battles.rules.notation import dragons, side
from tests.battles.rules.with_icepool import icepool_odds

RUNS, SECONDS_EACH = 21, 3

OWN_CASES = {
    "plain": (side(("Tully", 38_000)), side(("Frey", 34_000))),
    "dragons": (
        side(("Velaryon", 21_000), dragons=dragons(Foam="large", Spray="teenage")),
        side(("Yronwood", 25_000), scorpions=2),
    ),
    "heavy": (
        side(("Velaryon", 41_000), dragons=dragons(A="large", B="large", C="teenage"), scorpions=2),
        side(("Redwyne", 43_000), dragons=dragons(D="large", E="teenage"), scorpions=3),
    ),
}
MOST_FOR_MORALE = 10  # times the heavy case
BY_MORALE = {"even": (41_000, 43_000), "uneven": (80_000, 20_000)}


def cases():
    if folder := os.environ.get("WARROOM_CASES"):
        files = sorted(Path(folder, "cases", "odds").glob("*.json"))
        found = {it.stem: json.loads(it.read_text()) for it in files if ".expected" not in it.name}
        return found or sys.exit(f"WARROOM_CASES: {folder} has no cases/odds/*.json.")
    return {
        name: {"kind": "field", "attacker": attacker, "defender": defender}
        for name, (attacker, defender) in OWN_CASES.items()
    }


def our_odds(case):
    scenario = parse_scenario(case)
    return battle_odds(scenario.tally(), retreat_at=scenario.standing_orders())


def timed(calculate, case):
    """The answer, and the median time of as many runs as there is time for."""
    times = []
    while len(times) < RUNS and sum(times) < SECONDS_EACH:
        began = perf_counter()
        answer = calculate(case)
        times.append(perf_counter() - began)
    return answer, median(times)


def peak_megabytes(case):
    tracemalloc.start()
    our_odds(case)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak / 1e6


def morale_odds(men):
    scenario = parse_scenario(
        {
            "kind": "field",
            "attacker": side(("Stark", men[0])),
            "defender": side(("Bolton", men[1])),
            "rulings": {"battle_system": "morale"},
        }
    )
    tally = scenario.tally()
    return scenario.rules.odds(tally, scenario.rules.start(tally), {})


def morale_beside_dragons():
    attacker, defender = OWN_CASES["heavy"]
    own = {"kind": "field", "attacker": attacker, "defender": defender}
    _, heavy = timed(our_odds, cases().get("heavy", own))
    print(f"By morale, beside the heavy case's {heavy * 1000:.1f} ms")
    for name, men in BY_MORALE.items():
        odds, took = timed(morale_odds, men)
        print(f"{name:10}{took * 1000:9.1f} ms{took / heavy:8.2f}×", flush=True)
        if odds.method != "exact" or took > MOST_FOR_MORALE * heavy:
            sys.exit(f"{name}: not exact within {MOST_FOR_MORALE} times the heavy case.")


def main():
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "icepool"))
    print(f"Python {platform.python_version()}, {libraries}, {os.cpu_count()} cores")
    print(f"{'case':10}{'warroom':>12}{'icepool':>14}{'ratio':>9}{'peak':>11}{'differ by':>11}")
    for name, case in cases().items():
        ours, our_time = timed(our_odds, case)
        theirs, their_time = timed(icepool_odds, case)
        gap = max(abs(getattr(ours, it) - theirs[it]) for it in ("attacker", "defender", "draw"))
        print(
            f"{name:10}{our_time * 1000:9.1f} ms{their_time * 1000:11,.1f} ms"
            f"{their_time / our_time:8,.1f}×{peak_megabytes(case):8.1f} MB{gap:11.0e}",
            flush=True,
        )
        if ours.method != "exact" or gap > 1e-9:
            sys.exit(f"{name}: the answers differ, so the times cannot be compared.")
    morale_beside_dragons()


if __name__ == "__main__":
    main()
