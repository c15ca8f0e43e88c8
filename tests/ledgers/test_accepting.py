"""Accepting many marches, the site accepting them, and choosing the way."""

from datetime import timedelta

import pytest

from ledgers.actions.accepting import MAX_AT_ONCE
from ledgers.models import Movement
from ledgers.selectors.routes import MAX_PLACES
from ledgers.services import movements, secrecy
from tests.audited import faults
from tests.cast import Api, fresh
from tests.ledgers.roads import lay_roads
from tests.passing_time import days_to_go, time_in
from warroom.world.models import StaffLogEntry


@pytest.fixture(autouse=True)
def time(cast):
    lay_roads(cast)
    with time_in(cast) as time:
        yield time


def ask(cast, to, **more):
    path = f"forces/{cast.garrison(cast.stark).pk}/move/"
    return Api(cast.ned).post(path, {"destination": to.pk, "men": 10, **more})


def asked(cast, to, **more):
    return Movement.objects.get(pk=ask(cast, to, **more).json()["id"])


def test_staff_accept_many_each_with_its_own_days(cast):
    near, far, left = (asked(cast, to) for to in (cast.ford, cast.rock, cast.hills))
    answer = Api(cast.staff).do("movements/accept/", movements=[near.pk, far.pk, far.pk])
    assert answer["message"] == "Accepted 2 movements."
    assert (days_to_go(near), days_to_go(far), fresh(left).state) == (1, 4, "pending")
    assert (fresh(far).decided_by, fresh(far).accepted_by_site) == ("maester", False)
    assert [it.url for it in cast.staff.notices.filter(text__contains="asks to go")] == [
        left.get_absolute_url()
    ]
    assert faults() == []


@pytest.mark.parametrize("code", ["no_route", "stale", "invalid"])
def test_if_one_cannot_be_accepted_none_is(cast, code):
    good, bad = asked(cast, cast.rock), asked(cast, cast.place("Nowhere"))
    if code == "stale":
        movements.withdraw_movement(actor=cast.ned, movement=bad)
    ids = [good.pk, bad.pk + (code == "invalid")]
    answer = Api(cast.staff).post("movements/accept/", {"movements": ids}).json()
    assert (answer["code"], fresh(good).state) == (code, "pending")
    assert str(ids[1]) in str(answer)
    assert not cast.tywin.notices.filter(text__contains="marching").exists()


def test_a_script_must_name_what_it_accepts_within_the_limit(cast):
    waiting = asked(cast, cast.ford)
    for body in ({}, {"movements": []}, {"movements": [waiting.pk] * (MAX_AT_ONCE + 1)}):
        assert Api(cast.staff).post("movements/accept/", body).json()["errors"]["movements"]
    assert fresh(waiting).state == "pending"


def test_the_page_ticks_those_with_a_route_and_keeps_the_ticks(cast, browse):
    one, other, unrouted = (asked(cast, to) for to in (cast.ford, cast.rock, cast.place("Far")))
    staff = browse(cast.staff)
    assert 'href="/movements/accept/"' in staff.get("/movements/").text
    assert "/movements/accept/" not in browse(cast.ned).get("/movements/").text
    page = staff.get("/movements/accept/").text
    assert (page.count(" checked"), page.count("Another House is there")) == (2, 1)
    assert unrouted.get_absolute_url() in page
    refused = staff.post("/movements/accept/", {"movements": [one.pk, unrouted.pk]})
    assert (refused.status_code, refused.text.count(" checked")) == (400, 1)
    staff.post("/movements/accept/", {"movements": [one.pk]})
    assert (fresh(one).state, fresh(other).state) == ("accepted", "pending")


def test_the_page_lists_the_oldest_until_more_are_asked_for(cast, browse, monkeypatch):
    monkeypatch.setattr("ledgers.actions.accepting.LISTED_AT_FIRST", 1)
    far = cast.place("Far")
    oldest, newer, *unrouted = (asked(cast, to) for to in (cast.ford, cast.rock, far, far))
    staff = browse(cast.staff)

    def listed(page):
        return [it for it in (oldest, newer, *unrouted) if it.get_absolute_url() in page.text]

    first = staff.get("/movements/accept/")
    assert listed(first) == [oldest, unrouted[0]]
    assert first.text.count("1 more will be listed") == first.text.count('href="?all=1"') == 2
    whole = staff.get("/movements/accept/?all=1")
    assert (len(listed(whole)), "more will be listed" in whole.text) == (4, False)
    refused = staff.post("/movements/accept/", {"movements": [newer.pk, unrouted[0].pk]})
    assert (len(listed(refused)), refused.text.count(" checked")) == (4, 1)


def test_the_record_says_that_the_site_accepted_it(cast, browse):
    earlier = asked(cast, cast.hills)
    Api(cast.staff).do("movements/settings/", accepts_marches=True)
    assert "except secret ones and those into" in StaffLogEntry.objects.first().summary
    answer = ask(cast, cast.hills).json()
    assert answer["message"] == "The site accepted it. It takes 4 days, by way of Ford."
    movement = Movement.objects.get(pk=answer["id"])
    assert (days_to_go(movement), fresh(earlier).state) == (4, "pending")
    read = Api().read(f"movements/{movement.pk}/")
    assert (read["accepted_by_site"], read["decided_by"]) == (True, "the site")
    assert "The site, as it follows the roads" in browse().get(answer["url"]).text
    assert "The site accepted the march to Hills" in browse().get("/staff/log/").text
    assert not cast.staff.notices.filter(url=answer["url"]).exists()


@pytest.mark.parametrize("excepted", [True, False])
def test_the_exceptions(cast, browse, excepted):
    cast.army(cast.lannister, 5)
    settings = {"except_secret": excepted, "except_into_others": excepted}
    Api(cast.staff).do("movements/settings/", accepts_marches=True, **settings)
    for movement, why in [
        (asked(cast, cast.hills, is_secret=True), "it is secret"),
        (asked(cast, cast.riverrun), "another House is at Riverrun"),
        (asked(cast, cast.ford), "another House is at Ford"),
    ]:
        assert movement.state == ("pending" if excepted else "accepted")
        assert (why in browse(cast.ned).get(movement.get_absolute_url()).text) == excepted
    assert "march to Hills" not in browse(cast.tywin).get("/staff/log/").text
    assert asked(cast, cast.place("Nowhere")).state == "pending"


def test_a_march_home_is_accepted_and_none_finds_out_a_hidden_army(cast):
    cast.army(cast.lannister, 5)
    wolves = cast.army(cast.stark, 5, cast.hills)
    secrecy.hide_ledgers(every=False, houses=[cast.lannister], **cast.by_staff)
    Api(cast.staff).do("movements/settings/", accepts_marches=True)
    assert (asked(cast, cast.ford).state, asked(cast, cast.rock).state) == ("accepted", "pending")
    home = movements.request_movement(actor=cast.ned, force=wolves, destination=cast.winterfell)
    assert home.state == "accepted"


def test_in_a_pause_the_site_counts_the_days_from_its_end(cast, time):
    Api(cast.staff).do("movements/settings/", accepts_marches=True)
    time.pause()
    time.run(days=3)
    movement = asked(cast, cast.hills)
    time.run(days=3)
    time.resume()
    assert days_to_go(movement) == 4
    assert movement.stops.get().due_at == fresh(movement).arrives_at - timedelta(days=3)


@pytest.mark.parametrize(
    ("wish", "places", "route"),
    [
        ("via", ["hills"], "7 days, by way of Ford and Hills"),
        ("avoid", ["riverrun"], "7 days, by way of Ford and Hills, avoiding Riverrun"),
        ("via", ["winterfell", "ford", "ford", "rock"], "4 days, by way of Ford and Riverrun"),
        ("via", ["hills", "ford"], "10 days, by way of Ford, Hills, Ford and Riverrun"),
    ],
)
def test_a_player_names_places_to_go_by_or_to_avoid(cast, browse, wish, places, route):
    ids = [getattr(cast, name).pk for name in places]
    movement = asked(cast, cast.rock, **{wish: ids})
    assert movement.route == route
    stops = Api().read(f"movements/{movement.pk}/")["stops"]
    assert len(stops) > 1
    assert all(it["place"] in route and not it["passes_at"] for it in stops)

    ned, force = browse(cast.ned), f"/forces/{cast.garrison(cast.stark).pk}"
    form = {"destination": cast.rock.pk, wish: ["", *ids, ""], "men": 10}
    assert route in ned.get(f"{force}/route/", form).text
    ned.post(f"{force}/move/", form)
    assert Movement.objects.exclude(pk=movement.pk).get().route == route


def test_a_way_that_cannot_be_taken_is_refused_and_splits_nobody_off(cast):
    island, men = cast.place("Island"), cast.garrison(cast.stark).men
    for wish, field, words in [
        ({"avoid": [cast.ford.pk]}, "avoid", "from Winterfell to Rock that avoids Ford."),
        ({"via": [island.pk]}, "via", "No road leads from Winterfell to Island."),
        ({"avoid": [cast.rock.pk]}, "avoid", "It cannot avoid Rock"),
        ({"via": [cast.hills.pk], "avoid": [cast.hills.pk]}, "avoid", "It cannot avoid Hills"),
        ({"via": [cast.hills.pk] * (MAX_PLACES + 1)}, "via", "at most 10"),
        ({"via": ["north"]}, "via", "not a valid value"),
        ({"via": [island.pk + 1]}, "via", "valid choice"),
    ]:
        assert words in ask(cast, cast.rock, **wish).json()["errors"][field][0]
    assert (Movement.objects.count(), cast.garrison(cast.stark).men) == (0, men)
