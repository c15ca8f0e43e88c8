"""A real beat and worker starve a castle, undisturbed and then through a crash."""

import time
from contextlib import contextmanager
from datetime import timedelta
from itertools import pairwise

import psycopg
import pytest
from django.core.management import call_command
from django.db import connection

from ledgers.models import Day, Entry
from ledgers.services import economy, timekeeping
from tests.audited import faults
from tests.cast import Cast, fresh
from tests.services.processes import wait_for
from warroom.world.models import World

pytestmark = pytest.mark.services

DAY = timedelta(seconds=1)
FED_DAYS, FALLS_ON_DAY = 2, 12


def lay_siege():
    """In an empty world whose ids start from 1, so that two runs can be compared row by row."""
    call_command("flush", interactive=False, verbosity=0)
    cast = Cast()
    economy.set_yields(castle=cast.tully.seat, goods={"food": 450, "gold": 7}, **cast.by_staff)
    topic = cast.siege(garrison=2_000, food=50)
    timekeeping.set_clock(day_length=DAY, **cast.by_staff)
    return cast, topic


def ledger_at_the_fall(cast, topic):
    """Only reads: a service would run the days itself, and hide a clock that had stopped."""
    wait_for(lambda: fresh(topic).outcome, "the castle to fall", seconds=90)
    assert f"starved out on day {FALLS_ON_DAY}." in fresh(topic).outcome
    assert fresh(cast.stark.seat).house == cast.lannister
    ends = [day.due_at for day in Day.objects.order_by("number")[:FALLS_ON_DAY]]
    assert {later - earlier for earlier, later in pairwise(ends)} == {DAY}
    # The other castles go on eating, for however long the test takes to look.
    entries = Entry.objects.filter(posting__at__lte=ends[-1])
    columns = ["seq", "house", "force", "resource", "of_house", "change", "balance", "detail"]
    return list(entries.values_list(*columns, "posting__cause", "posting__source"))


@contextmanager
def holding_the_men(stack, garrison):
    """Locks a row that a day first needs when hunger kills. Yields the holder's process id."""
    men = garrison.stocks.get(resource="men")
    with psycopg.connect(stack.env["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM ledgers_stock WHERE id = %s FOR UPDATE", [men.pk])
        yield holder.info.backend_pid


def a_half_written_day_waits_for(holder):
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_locks WHERE %s = ANY(pg_blocking_pids(pid))"
            " AND relation = 'ledgers_entry'::regclass AND mode = 'RowExclusiveLock'",
            [holder],
        )
        return cursor.fetchone()


def test_a_crash_in_mid_tick_leaves_the_same_ledger(stack):
    cast, topic = lay_siege()
    beat, worker = stack.start("beat"), stack.start("worker")
    undisturbed = ledger_at_the_fall(cast, topic)
    assert {"daily", "hunger", "siege"} <= {cause for *_, cause, _source in undisturbed}
    beat.kill()
    worker.kill()

    cast, topic = lay_siege()
    with holding_the_men(stack, cast.garrison(cast.stark)) as holder:
        beat, worker = stack.start("beat"), stack.start("worker")
        wait_for(lambda: a_half_written_day_waits_for(holder), "the worker to be in mid-tick")
        worker.kill()
        stack.redis.stop()
    time.sleep(6)  # long enough for the beat to find Redis gone
    assert (World.load().day, fresh(topic).days) == (FED_DAYS, FED_DAYS)
    assert faults() == []

    stack.redis.start()
    workers = [stack.start("worker"), stack.start("worker")]
    assert ledger_at_the_fall(cast, topic) == undisturbed
    for container in (beat, *workers):
        container.kill()
    assert faults() == []
