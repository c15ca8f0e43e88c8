"""Staff's work on the map."""

from decimal import Decimal

import pytest

from ledgers.actions.mapping import MAX_PLACES_MOVED
from ledgers.models import Place, Region, Road
from ledgers.selectors.map.geography import Geography
from ledgers.services import mapping
from tests import audited
from tests.cast import Api, fresh


@pytest.fixture
def api(cast):
    return Api(cast.staff)


def put(cast, **spots):
    by_id = {Place.objects.get(name=name).pk: spot for name, spot in spots.items()}
    mapping.move_places(actor=cast.staff, spots=by_id)


def join(api, start, end, **more):
    start, end = (Place.objects.get(name=it) for it in (start, end))
    return Road.objects.get(pk=api.do(f"places/{start.pk}/roads/new/", to=end.pk, **more)["id"])


def test_a_place_is_added_with_its_region_and_castle(cast, api):
    made = api.do(
        "realm/places/new/", name="Pyke", region="Isles", house="tully", across=1.25, down=40
    )
    place = Place.objects.get(pk=made["id"])
    assert (place.spot, place.region.name, place.castle.house) == ((1.25, 40), "Isles", cast.tully)
    api.do("realm/places/new/", name="Harlaw", region="ISLES", across=5, down=5)
    assert Region.objects.count() == 3
    assert audited.faults() == []


def test_a_refused_place_leaves_no_region_behind(cast, api):
    body = {"name": "Bay", "region": "Seas", "terrain": "sea", "house": "tully"}
    assert api.post("realm/places/new/", body | {"across": 1, "down": 1}).status_code == 400
    assert not Region.objects.filter(name="Seas").exists()


def test_days_come_from_the_scale_or_else_from_the_roads_so_far(cast, api):
    put(cast, Ford=(0, 0), Rock=(10, 0), Riverrun=(30, 0), Winterfell=(30, 10))
    assert join(api, "Ford", "Rock").days == 3  # a tenth of the usual 30
    join(api, "Ford", "Rock", days=5)
    assert join(api, "Rock", "Riverrun").days == 10
    assert join(api, "Riverrun", "Winterfell").days == 7  # the map is taller than it is wide
    assert join(api, "Rock", "Riverrun", by_sea=True).days == 5
    api.do("realm/scale/", march_days=8, sail_days=1)
    assert join(api, "Ford", "Riverrun").days == Decimal("2.5")
    assert join(api, "Ford", "Rock", by_sea=True).days == Decimal("0.5")


def test_a_roads_bends_follow_its_ends_there_and_back(cast, api):
    put(cast, Ford=(0, 0), Rock=(30, 0))
    road = join(api, "Rock", "Ford", days=2, bends=[[20, 5], [10, 8]])
    assert road.bends == [[10, 8], [20, 5]]
    put(cast, Rock=(30, 30))
    assert (fresh(road).bends, fresh(road).days) == ([[10, 18], [20, 25]], 2)
    put(cast, Rock=(30, 0))
    assert join(api, "Rock", "Ford", days=3).bends == road.bends


def test_the_older_form_and_route_keep_whole_numbers_and_move_nothing(cast, api):
    put(cast, Ford=(12.6, 40.2))
    api.do(f"places/{cast.ford.pk}/edit/", ground="ford", reason="It is one")
    assert fresh(cast.ford).spot == (12.6, 40.2)
    listed = next(it for it in api.read("places/")["results"] if it["id"] == cast.ford.pk)
    assert (listed["across"], listed["down"], listed["spot"]) == (13, 40, [12.6, 40.2])
    api.do(f"places/{cast.ford.pk}/edit/", across=50, reason="Further east")
    assert fresh(cast.ford).spot == (50, 40.2)


@pytest.mark.parametrize(
    "spots",
    [
        {},
        [1, 2],
        {"1": [101, 0]},
        {"1": [1]},
        {"x": [1, 1]},
        {"987654": [1, 1]},
        {str(10**30): [1, 1]},
        dict.fromkeys(map(str, range(1, MAX_PLACES_MOVED + 2))),
    ],
)
def test_bad_spots_are_refused(api, spots):
    answer = api.post("realm/places/move/", {"spots": spots})
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["spots"])


def test_only_a_place_with_no_history_can_be_removed(cast, api):
    slip = cast.place("Slip")
    join(api, "Slip", "Ford", days=1)
    api.do(f"places/{slip.pk}/remove/")
    assert not Road.objects.exists()
    cast.army(cast.stark, 10)
    assert api.post(f"places/{cast.ford.pk}/remove/").json()["code"] == "in_use"
    assert Place.objects.count() == 4


def test_removing_a_place_takes_nothing_but_roads_with_it():
    unprotected = {
        it.related_model.__name__
        for it in Place._meta.get_fields(include_hidden=True)
        if it.auto_created and it.is_relation and it.on_delete.__name__ != "PROTECT"
    }
    assert unprotected == {"Road"}


def test_a_place_with_no_spot_is_drawn_all_the_same(cast):
    put(cast, Ford=(20, 30))
    geography = Geography.load()
    assert (len(geography.unplaced), geography.spot_of(cast.ford)) == (3, (20, 30))
    assert len({it.spot for it in geography.sites.values()}) == 4
