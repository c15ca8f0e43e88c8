import pytest
from django.db import transaction

from battles.models import Topic
from ledgers.models import CastleDay, Entry, Force, Place, Posting
from ledgers.selectors.routes import routes_of
from ledgers.services.timekeeping import advance_day
from tests.audited import faults
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.ops.generating import days, generate, houses
from warroom.world.lock import write_lock
from warroom.world.models import World


@pytest.mark.slow
def test_a_generated_realm_has_fought_and_can_go_on(db):
    generate(10, day_count=2, topics_for_ten=7)  # so that a pair fights twice

    assert faults() == []
    assert Topic.objects.filter(state="finished", result="defender").count() == 6
    live = Topic.objects.get(state="fighting")
    assert (live.rulings.unit_percent, live.engagements.get().next_turn) == (1, 6)
    assert (World.load().day, World.load().house_rules) == (2, {})
    assert {it.men for it in Force.objects.filter(kind="army")} == {30_000}


def test_its_places_have_spots_and_roads_reach_them_all(db):
    seats = houses.found(Member.objects.create_user("staff", is_staff=True), 30)
    houses.lay_roads(seats)

    assert len({it.spot for it in Place.objects.exclude(across=None)}) == 60
    assert len(routes_of(seats[0].army)) == 59


def test_a_site_is_not_generated_over(cast):
    with pytest.raises(Refusal, match="holds a site"):
        generate(10)


def test_a_day_in_bulk_writes_what_the_clock_does(db):
    staff = Member.objects.create_user("staff", is_staff=True)
    houses.found(staff, 10)

    def written_by(end_day):
        with write_lock():
            end_day(0)
            end_day(1)
            rows = [without_ids(it) for it in (Posting, Entry, CastleDay)]
            assert faults() == []
            transaction.set_rollback(True)
        return rows

    castles = days.load_castles()
    in_bulk = written_by(lambda _: days.end_day(castles))
    assert len(in_bulk[2]) == 20
    assert in_bulk == written_by(lambda day: advance_day(actor=staff, day=day, reason="Test"))


def without_ids(model):
    columns = {it.attname for it in model._meta.fields} - {"id", "posting_id", "at"}
    return list(model.objects.order_by("pk").values(*columns))
