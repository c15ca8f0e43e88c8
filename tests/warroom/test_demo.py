import re
from datetime import datetime
from urllib.parse import urldefrag

import pytest
import time_machine
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from battles.games.azgh_raban.models import Patron, Table, Tournament
from battles.games.beer_cart.models import Match
from battles.models import Declaration, Topic, War
from battles.plots.models import Plot
from battles.rolls.models import OutcomeTable, Roll
from battles.tourneys.models import Duel, Tourney
from ledgers.models import Castle, Character, House, Movement, Posting, Region
from ledgers.services.clock import run_next_due
from ledgers.services.realm import save_region
from tests.audited import faults
from tests.cast import Api, refused
from tests.record_demo import story_digest
from warroom.accounts.models import Member
from warroom.ops.demo import ensure_demo
from warroom.ops.demo.recording import Recording
from warroom.world.models import World


def test_the_recording_is_of_the_present_story_and_tables(db):
    recording, remedy = Recording.read(), "Run `python -m tests.record_demo`."
    assert recording.story_digest == story_digest(), remedy
    assert recording.fits_the_tables, remedy


@pytest.mark.slow
@pytest.mark.parametrize("time_of_day", ["00:00:05", "23:50:00"])
def test_the_recorded_demo_is_up_to_date_whenever_it_starts(db, capsys, time_of_day):
    with time_machine.travel(datetime.fromisoformat(f"2031-03-09T{time_of_day}Z")):
        ensure_demo()
        ensure_demo()
        assert capsys.readouterr() == ("", "Setting up the demo.\n")
        assert World.load().next_day_at == datetime.fromisoformat("2031-03-10T00:00Z")
        assert World.load().today == "Harvest Moon, 299 AC (9 Mar 2031)"
        assert not run_next_due()
        assert_it_has_what_it_promises()
        latest = Region.objects.latest("pk")
        assert (
            save_region(actor=Member.objects.get(username="staff"), name="Essos", homeland=1).pk
            > latest.pk
        )


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_the_story_is_played_if_a_migration_is_newer_than_the_recording(db, capsys):
    MigrationRecorder(connection).record_applied("ledgers", "9999_newer")
    ensure_demo()
    assert "Playing the demo" in capsys.readouterr().err
    assert_it_has_what_it_promises()


def assert_it_has_what_it_promises():
    assert House.objects.count() >= 9
    assert (House.objects.get(slug="arryn").strength, House.objects.get(slug="greyjoy").sea) == (
        5,
        5,
    )
    assert Region.objects.get(name="The Reach").homeland == 1
    assert {"tally", "fighting", "finished"} <= {topic.state for topic in Topic.objects.all()}
    assert Movement.objects.filter(state="pending").exists()
    assert not any(member.has_usable_password() for member in Member.objects.all())
    assert {it.is_over for it in Table.objects.all()} == {True, False}
    assert Tournament.objects.get().champion
    assert [it["state"] for it in Api().read("tourneys/")["results"]] == ["finished", "open"]
    assert len(Api().read("plots/")["results"]) == 1  # the one that is revealed
    assert Match.objects.get().state == "finished"
    contacts = {it["place"]: it["houses"] for it in Api().read("contacts/")["results"]}
    assert contacts["King's Landing"] == ["lannister", "stark"]
    assert str(Declaration.objects.get(state="pending")) == "Stark's siege of Frey at the Twins"
    times = list(Posting.objects.order_by("id").values_list("at", flat=True))
    assert times[-1] <= timezone.now()
    assert len({it.date() for it in times}) == World.load().day + 1
    assert faults() == []


def test_the_demo_never_moves_into_a_real_site(cast):
    with refused("not_empty"):
        ensure_demo()


@pytest.mark.slow
def test_every_kind_of_link_and_every_route_answers(browse):
    ensure_demo()
    for username in (None, "stark", "staff"):
        follow_every_kind_of_link(browse(Member.objects.filter(username=username).first()))
    read_every_route_of_the_api()


def follow_every_kind_of_link(client):
    waiting, seen = ["/"], set()
    while waiting:
        url = waiting.pop()
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        for link in re.findall(
            r'<a [^>]*href="(/[^"]*)"', response.getvalue().decode(errors="replace")
        ):
            target = urldefrag(link).url.replace("&amp;", "&")
            # Every topic is worth opening. Of the rest, one of each kind will do.
            kind = re.sub(r"(?<!topics/)\b\d+|(?<=houses/)(?!stark)[\w-]+|\?.*", "", target)
            if kind not in seen:
                seen.add(kind)
                waiting.append(target)
    assert len(seen) > 20


def read_every_route_of_the_api():
    api = Api(Member.objects.get(username="staff"))
    firsts = {"topics": Topic, "castles": Castle, "movements": Movement, "wars": War}
    firsts |= {"tables": Table, "players": Patron, "tournaments": Tournament, "games": Match}
    firsts |= {"declarations": Declaration, "characters": Character, "members": Member}
    firsts |= {"rolls": Roll, "plots": Plot, "duels": Duel, "tourneys": Tourney}
    queries = {"/api/v1/tavern/odds/": {"mine": "0-0-100", "theirs": "20-40-40"}}
    for path, methods in api.read("schema/")["paths"].items():
        if "get" in methods:
            model = firsts.get(path.partition("/{id}")[0].rpartition("/")[2])
            model = OutcomeTable if "/rolls/tables/" in path else model
            url = path.format(slug="stark", id=model and model.objects.earliest("id").pk)
            assert api.client.get(url, queries.get(path)).status_code == 200, url
