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
from tests.battles.rules import large_battles
from tests.battles.rules.notation import dragons, side
from tests.battles.rules.with_icepool import icepool_odds
from tests.benchmarks.realms import in_ms
from tests.benchmarks.report import Report

RUNS, SECONDS_EACH = 21, 3
RESULTS = ("attacker", "defender", "draw")
LEAST_OVER_ICEPOOL = 800
OVER_ICEPOOL_AT_RELEASE = 1_236  # of 0.1.0, which passed 800 too, since this model is a slow one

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
AT_THE_LIMITS = {
    "with 8 dragons and 8 scorpions a side": large_battles.EIGHT_DRAGONS,
    "for 12 turns of each_turn": large_battles.TWELVE_TURNS,
    "for those with 3 dragons and 2 scorpions a side": large_battles.TWELVE_TURNS_WITH_DRAGONS,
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


def morale_beside_dragons(report):
    attacker, defender = OWN_CASES["heavy"]
    own = {"kind": "field", "attacker": attacker, "defender": defender}
    _, heavy = timed(our_odds, cases().get("heavy", own))
    for name, men in BY_MORALE.items():
        odds, took = timed(morale_odds, men)
        if odds.method != "exact":
            sys.exit(f"{name}: the odds by morale are not exact.")
        what = f"An {name} battle by morale over the heavy case"
        report.add(what, took / heavy, most=MOST_FOR_MORALE, note=in_ms(took, heavy))


def beside_icepool(report):
    print(f"{'case':10}{'warroom':>12}{'icepool':>14}{'ratio':>9}{'peak':>11}{'differ by':>11}")
    # Ours first, since icepool leaves the process with a heap that a server's does not have.
    timings = {name: timed(our_odds, case) for name, case in cases().items()}
    ratios = {}
    for name, case in cases().items():
        (ours, our_time), (theirs, their_time) = timings[name], timed(icepool_odds, case)
        gap = max(abs(getattr(ours, it) - theirs[it]) for it in RESULTS)
        ratios[name] = their_time / our_time
        print(
            f"{name:10}{our_time * 1000:9.1f} ms{their_time * 1000:11,.1f} ms"
            f"{ratios[name]:8,.1f}×{peak_megabytes(case):8.1f} MB{gap:11.0e}",
            flush=True,
        )
        if ours.method != "exact" or gap > 1e-9:
            sys.exit(f"{name}: the answers differ, so the times cannot be compared.")
    if "heavy" in ratios:
        what = "icepool over the exact odds of five dragons against five scorpions"
        report.add(what, ratios["heavy"], least=LEAST_OVER_ICEPOOL)
        report.add("That over release 0.1.0's", ratios["heavy"] / OVER_ICEPOOL_AT_RELEASE, least=2)


def at_the_limits(report):
    for what, case in AT_THE_LIMITS.items():
        odds, took = timed(our_odds, case)
        note = f"[{odds.method}, {took * 1000:,.0f} ms, {peak_megabytes(case):,.0f} MB]"
        report.add(f"The margin of error in points, {what}", 100 * odds.margin, most=0, note=note)


def main():
    report = Report("The odds")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "icepool"))
    print(f"Python {platform.python_version()}, {libraries}, {os.cpu_count()} cores")
    beside_icepool(report)
    at_the_limits(report)
    morale_beside_dragons(report)
    report.finish()


if __name__ == "__main__":
    main()
