import re

import pytest
from django.apps import apps

from battles.games.azgh_raban.models import Table
from battles.games.beer_cart.models import Match
from battles.models import Topic, War
from battles.plots.models import Plot
from battles.rolls.models import Roll
from battles.services import turns
from battles.tourneys.models import Duel, Tourney
from ledgers.models import House, Place
from ledgers.selectors.routes import routes_of
from ledgers.services.timekeeping import advance_day
from tests.audited import faults
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.ops.generating import generate, houses
from warroom.world.models import World


@pytest.mark.slow
def test_each_region_has_some_of_everything_and_can_go_on(db):
    generate(20, day_count=2, topics_for_ten=3, quiet_days=1)

    assert faults() == []
    assert Topic.objects.filter(kind="field", state="finished", result="defender").count() == 4
    assert Topic.objects.filter(kind="siege").count() == 3
    kinds = (War, Tourney, Duel, Plot, Roll, Table, Match)
    assert [it.objects.count() for it in kinds] == [3, 4, 6, 4, 10, 4, 4]
    assert House.objects.filter(entries__posting__cause="upkeep").distinct().count() == 20
    assert (World.load().day, World.load().house_rules) == (3, {})

    last = House.objects.latest("pk")
    assert (last.name, last.region.name, last.liege.name, last.holders.get().username) == (
        ("House 0020", "Region 0011", "House 0011", "holder0020")
    )
    assert len({it.arms for it in House.objects.all()}) == 20
    for model in apps.get_models():
        assert not re.search(r"(?<![\w.])1\d{9}\b", str(list(model._base_manager.values()))), model

    staff = Member.objects.get(username="staff")
    for live in Topic.objects.filter(kind="field", state="fighting"):
        assert live.rulings.unit_percent == 1
        turns.play_turns(actor=staff, battle=live.engagements.get(), turn=6)
    advance_day(actor=staff, day=3, reason="Test")
    assert faults() == []


def test_its_places_have_spots_and_roads_reach_them_all(db):
    seats = houses.found(Member.objects.create_user("staff", is_staff=True), 30)
    houses.lay_roads(seats)

    assert len({it.spot for it in Place.objects.exclude(across=None)}) == 60
    assert len(routes_of(seats[0].army)) == 59


def test_a_site_is_not_generated_over(cast):
    with pytest.raises(Refusal, match="holds a site"):
        generate(10)
