"""A joust of 64 riders against a battle of 17 turns, each played whole on a throwaway SQLite."""

import os
from time import perf_counter

import django

from tests.benchmarks.realms import in_ms, medians
from tests.benchmarks.report import Report

RIDERS, TURNS = 64, 17


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from tests.battles.tourneys.lists import Lists, Plan
    from tests.cast import Cast, fresh
    from warroom.world.trials import trial

    call_command("migrate", verbosity=0)
    lists = Lists(cast := Cast())
    riders = [lists.knight(f"Rider {it}", cast.stark, it % 6) for it in range(RIDERS)]

    def joust():
        with trial():
            tourney = lists.announce(Plan("joust", "sharp", 300, 100))
            for rider in riders:
                lists.enter(tourney, rider)
            seconds = timed(lists.start, tourney)
            assert (tourney.state, tourney.matches.count()) == ("finished", RIDERS - 1)
        return seconds

    def battle():
        while True:  # until the dice give one of that length
            with trial():
                fight = cast.confirm(cast.battle(10_000, 10_000))
                seconds = timed(cast.play_out, fight)
                if fresh(fight).turns.count() == TURNS:
                    return seconds

    times = medians(joust, battle, times=9)
    report = Report("Tourneys")
    what = f"A joust of {RIDERS} riders over a battle of {TURNS} turns"
    report.add(what, times[0] / times[1], most=5, note=in_ms(*times))
    report.finish()


def timed(play, what):
    began = perf_counter()
    play(what)
    return perf_counter() - began


if __name__ == "__main__":
    main()
