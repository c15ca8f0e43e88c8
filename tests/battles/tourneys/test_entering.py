from datetime import timedelta

import pytest
from django.utils import timezone

from battles.services.lineups import Lineup
from battles.tourneys.guests import Guest, read_guests
from battles.tourneys.models import Tourney
from battles.tourneys.services import entering, hosting
from battles.tourneys.services.hosting import Plan
from tests.battles.tourneys.lists import gold
from tests.cast import Api, refused

SHARP = Plan("joust", "sharp")


def test_only_the_player_enters_a_character_and_consents_for_it(cast, lists):
    tourney = lists.announce(SHARP, Plan("melee"))
    for other in (cast.tywin, cast.staff):
        with refused("forbidden"):
            lists.enter(tourney, lists.robb, actor=other)
    with refused("no_consent", "could die in the joust"):
        lists.enter(tourney, lists.robb, consents=False)
    named = {"actor": cast.staff, "tourney": tourney, "names": [Guest("jaime")]}
    with refused("no_consent"):
        entering.add_entrants(events=["joust"], **named)
    entering.add_entrants(events=["melee"], **named)
    lists.enter(tourney, lists.robb, events=["melee"], consents=False)
    assert [it.character for it in tourney.entrants.all()] == [lists.jaime, lists.robb]


def test_nobody_enters_twice_or_under_anothers_name(cast, lists):
    tourney = lists.announce()
    lists.enter(tourney, lists.robb, mystery_name="Rider 1")
    with refused("entered_twice"):
        lists.enter(tourney, lists.robb)
    for name in ("ROBB", "rider 1"):
        with refused("name_taken"):
            lists.enter(tourney, lists.jaime, mystery_name=name)
    with refused("name_taken"):
        lists.add(tourney, 2)
    with refused("unfit", "is dead"):
        lists.enter(tourney, cast.character("Late", cast.stark, state="dead"))
    with refused("no_events"):
        lists.enter(tourney, lists.jaime, events=["joust", "melee"])
    assert tourney.entrants.count() == 1


def test_the_limits(cast, lists, time):
    tourney = lists.announce(SHARP)
    lists.add(tourney, 128)
    with refused("past_limit", "128"):
        lists.enter(tourney, lists.robb)
    for days in (0, 91):
        with refused("bad_time"):
            lists.announce(closes_at=timezone.now() + timedelta(days=days))
    with refused("past_limit"):
        lists.announce(round_every=timedelta(days=8))
    with refused("bad_stakes"):
        lists.announce(Plan("joust", "to_the_death"))
    others = [lists.announce(SHARP) for _ in range(hosting.MAX_HOSTED - 1)]
    with refused("past_limit"):
        lists.announce(SHARP)
    time.pause()
    time.run(hours=1)
    with refused("stale", "have closed"):
        lists.enter(others[0], lists.robb)


def test_a_host_turns_entrants_away_only_before_the_draw(cast, lists):
    hosted = {"actor": cast.tywin, "host": cast.lannister, "round_every": timedelta(hours=1)}
    tourney = lists.with_both(SHARP, Plan("melee"), **hosted)
    robb = {"entrant": tourney.entrants.first(), "actor": cast.tywin}
    entering.withdraw(events=["melee"], **robb)
    assert "tywin withdrew Robb from the melee" in cast.ned.notices.first().text
    lists.start(tourney)
    with refused("forbidden"):
        entering.withdraw(events=["joust"], **robb)


def test_one_who_withdraws_before_the_draw_can_enter_again(cast, lists):
    tourney = lists.announce()
    entrant = lists.enter(tourney, lists.robb)
    assert Api(cast.ned).do(f"tourney-entrants/{entrant.pk}/withdraw/")["id"] == entrant.pk
    assert lists.enter(tourney, lists.robb).pk != entrant.pk


def test_a_client_runs_one_from_announcement_to_prize(cast, lists):
    ned, tywin, staff = map(Api, (cast.ned, cast.tywin, cast.staff))
    assert tywin.post("tourneys/new/", {"name": "Cup", "melee_prize": 5}).status_code == 400
    assert tywin.post("tourneys/new/", {"name": "Cup", "host": "stark"}).status_code == 403
    pk = tywin.do("tourneys/new/", name="Cup", events=["joust", "melee"], joust_prize="0.2k")["id"]
    assert [it.stakes for it in Tourney.objects.get().events.all()] == ["sharp", "blunted"]
    ned.do(f"tourneys/{pk}/enter/", character=lists.robb.pk, consents=True, phrase="Winter")
    staff.do(f"tourneys/{pk}/entrants/new/", names="Ser Hugh +3\nSer Dontos")
    assert Api().get(f"tourneys/{pk}/proof/").status_code == 404
    tywin.do(f"tourneys/{pk}/start/")
    assert [it["state"] for it in Api().read("tourneys/")["results"]] == ["finished"]
    assert Api().read(f"tourneys/{pk}/proof/")["phrases"] == ["Winter", "", ""]
    assert gold(cast.lannister, cast.stark) == [300, 700]


@pytest.mark.parametrize(
    "text",
    [
        "Ser Hugh +3\nRider 12\nOld Tom -1",
        "Name\tSkill\r\nSer Hugh\t3\r\n\r\nRider 12\t\r\nOld Tom\t-1\r\n",
        '"Name";"Skill"\n"Ser Hugh";"3"\n"Rider 12";""\n"Old Tom";"−1"',
        "Entrants:\n1. Ser Hugh (3)\n2) Rider 12\n- **Old Tom**: -1",
        "| Name | Skill |\n|---|--:|\n| Ser Hugh | +3 |\n| Rider 12 | |\n| Old Tom | -1 |",
    ],
)
def test_a_list_of_guests_is_read_however_it_is_typed(text):
    assert read_guests(text) == [("Ser Hugh", 3), ("Rider 12", None), ("Old Tom", -1)]


@pytest.mark.parametrize("line", ["Hugh, Tom", "Hugh - 3", "3\tHugh", "Hugh,1,2", "Hugh +101"])
def test_a_line_that_could_be_misread_is_refused(line):
    with pytest.raises(Exception, match="Line 2: "):
        read_guests(f"Dontos\n{line}")


def test_a_style_before_a_name_makes_no_stranger_of_a_character(cast, lists):
    tourney = lists.announce()
    with refused("name_taken"):
        lists.enter(tourney, lists.robb, mystery_name="Ser Jaime")
    path = f"tourneys/{tourney.pk}/entrants/new/"
    done = Api(cast.staff).do(path, names="Ser Jaime\nSer Hugh")
    assert done["message"] == "Added 1 character and 1 guest."
    assert tourney.entrants.first().character == lists.jaime


def test_a_commander_is_warned_on_entering(cast, lists):
    wolves = cast.army(cast.stark, 900, characters=[lists.robb])
    cast.open([cast.army(cast.lannister, 900)], Lineup([wolves], [lists.robb]))
    done = Api(cast.ned).do(f"tourneys/{lists.announce().pk}/enter/")
    assert "A commander forfeits" in done["message"]
