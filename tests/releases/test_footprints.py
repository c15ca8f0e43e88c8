"""The first release kept no footprints, so an upgrade traces them."""

from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from ledgers.models import Footprint, Force
from ledgers.selectors.map.whereabouts import whereabouts_on
from ledgers.services import castles

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parent / "0.1.0" / "crossed.backup"


def test_the_days_before_an_upgrade_can_be_replayed(restored):
    tables = restored(BACKUP)
    footprints = sorted(tables["ledgers.footprint"], key=lambda it: it["day_id"])
    castles = {it["place_id"] for it in tables["ledgers.castle"]}
    for day in tables["ledgers.day"]:
        last = {it["force_id"]: it for it in footprints if it["day_id"] <= day["number"]}
        held = [it["place_id"] for it in last.values() if it["holds_castle"]]
        had_a_day = [it for it in tables["ledgers.castleday"] if it["day_id"] == day["number"]]
        assert len(had_a_day) <= len(held) == len(set(held) & castles)


def test_what_is_traced_is_what_the_clock_would_have_kept(cast, time):
    time.march(cast.stark, 2.5)
    time.run(days=1)
    time.run(hours=1)
    castles.edit_castle(castle=cast.tully.seat, house=cast.stark, **cast.by_staff)
    for _ in range(3):
        time.run(days=1)

    def days():
        return [whereabouts_on(it, Force.objects.all()) for it in range(2, 6)]

    kept = days()
    assert len({str(it) for it in kept}) == 3
    Footprint.objects.all().delete()
    import_module("ledgers.migrations.0015_past_footprints").trace_the_past(apps, None)
    assert days() == kept
