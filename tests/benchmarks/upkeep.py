"""A day with upkeep and taxes for every House against one without, on a throwaway SQLite."""

import os
from time import perf_counter

import django

from tests.benchmarks.realms import in_ms, medians
from tests.benchmarks.report import Report

HOUSES, VASSALS_A_LIEGE = 100, 10


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import transaction
    from django.utils import timezone

    from ledgers.models import Entry, House, Stock, Upkeep
    from ledgers.services.clock import end_world_day
    from warroom.accounts.models import Member
    from warroom.ops.generating import houses
    from warroom.world.lock import write_lock

    call_command("migrate", verbosity=0)
    with write_lock():
        houses.found(Member.objects.create_user("staff", is_staff=True), HOUSES)
    Stock.objects.filter(resource="gold").update(amount=10_000)  # so that every House can pay
    ids = list(House.objects.values_list("pk", flat=True))

    def day(has_dues):
        with write_lock():
            if has_dues:
                Upkeep.objects.create(resource="gold", per_1000_men=1, per_ship=1)
                for at, pk in enumerate(ids[1:]):
                    liege = ids[at // VASSALS_A_LIEGE]
                    House.objects.filter(pk=pk).update(liege=liege, tax_percent=10)
            began = perf_counter()
            end_world_day(timezone.now())
            seconds = perf_counter() - began
            paid = Entry.objects.filter(posting__cause__in=["tax", "upkeep"], change__lt=0)
            assert paid.count() == has_dues * (2 * HOUSES - 1)
            transaction.set_rollback(True)
        return seconds

    times = medians(lambda: day(True), lambda: day(False), times=5)
    report = Report("Upkeep")
    what = f"A day with upkeep and taxes for {HOUSES} Houses over one without"
    report.add(what, times[0] / times[1], most=1.5, note=in_ms(*times))
    report.finish()


if __name__ == "__main__":
    main()
