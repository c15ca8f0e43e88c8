"""Cached answers are quick, and never stale or meant for someone else."""

import html
import re

import pytest

from battles.odds import reckoning
from battles.selectors.waiting import open_battle
from battles.services import turns
from battles.services.secrecy import hide_topic
from ledgers.services import secrecy
from tests.battles.test_sieges import storm
from tests.cast import Api, fresh
from warroom.web.heavy import lanes
from warroom.world.lock import current_stamp, write_lock
from warroom.world.models import World


def test_an_unchanged_list_of_ledgers_costs_one_query(cast, django_assert_num_queries):
    first = Api().get("ledgers/")
    with django_assert_num_queries(2):
        assert Api().get("ledgers/").content == first.content
        assert Api().get("ledgers/", headers={"If-None-Match": first["ETag"]}).status_code == 304


def test_an_etag_outlasts_other_writes_and_no_change_of_its_own(cast):
    seen = {"headers": {"If-None-Match": Api().get("ledgers/stark/")["ETag"]}}
    cast.stock(cast.garrison(cast.tully), men=7)
    assert Api().get("ledgers/stark/", **seen).status_code == 304
    cast.stock(cast.garrison(cast.stark), men=7)
    assert Api().get("ledgers/stark/", **seen).json()["men"] == 7


def test_a_ledger_that_is_hidden_leaves_the_cache_for_outsiders_alone(cast):
    def slugs(member=None):
        return [it["slug"] for it in Api(member).read("ledgers/")["results"]]

    assert "stark" in slugs()
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    assert ["stark" in slugs(it) for it in (cast.ned, None, cast.tywin)] == [True, False, False]


@pytest.mark.slow
def test_onlookers_share_one_drawing_of_a_turn_and_captains_get_their_own(
    cast, browse, django_assert_num_queries
):
    battle = cast.confirm(cast.battle())
    clients = [browse(it) for it in (cast.reader, None, cast.ned)]
    pages = [it.get(battle.get_absolute_url()).text for it in clients]
    polls = [html.unescape(re.search(r'hx-get="([^"]*/live/[^"]*)"', it)[1]) for it in pages]
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    htmx = {"headers": {"HX-Request": "true"}}
    shared = clients[0].get(polls[0], **htmx).text
    with write_lock():  # somebody else's write
        pass
    odds = f"/topics/{battle.topic_id}/engagements/1/odds/?onlooker"
    with django_assert_num_queries(3):
        assert clients[1].get(polls[1], **htmx).text == shared
        assert clients[1].get(odds, **htmx).text in shared
    assert re.findall(r'hx-get="/topics/\d+/(\w+)', shared) == ["live"]
    assert ("Turn 1" in shared, "<form" in shared) == (True, False)
    assert "<form" in clients[2].get(polls[2], **htmx).text


def test_odds_that_were_too_busy_to_work_out_are_not_kept(cast, browse, monkeypatch):
    url = f"/topics/{cast.confirm(cast.battle()).topic_id}/engagements/1/odds/?onlooker"
    reckoning.known.clear()
    with monkeypatch.context() as patch:
        patch.setattr("warroom.web.heavy.lanes.MAX_UNDER_WAY", 0)
        assert "still being worked out" in browse().get(url, headers={"HX-Request": "true"}).text
    assert "%" in browse().get(url, headers={"HX-Request": "true"}).text


def test_shared_odds_go_as_soon_as_staff_hide_them_or_their_topic(cast, browse):
    topic = cast.confirm(cast.battle()).topic

    def odds():
        address = f"/topics/{topic.pk}/engagements/1/odds/?onlooker"
        return browse().get(address, headers={"HX-Request": "true"})

    assert "%" in odds().text
    Api(cast.staff).do("rules/odds/", shows_odds=False, reason="Suspense")
    assert "%" not in odds().text
    hide_topic(actor=cast.staff, topic=topic, is_hidden=True, reason="A surprise")
    assert odds().status_code == 404


def test_a_turn_whose_odds_are_slow_comes_first_and_they_follow(cast, browse, monkeypatch):
    battle, visitor = cast.confirm(cast.battle()), browse()
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    page = visitor.get(battle.get_absolute_url()).text
    address = html.unescape(re.search(r'hx-get="([^"]*/live/[^"]*)"', page)[1])
    turns.play_turns(actor=cast.staff, battle=battle, turn=2)
    reckoning.known.clear()

    def poll():
        nonlocal address
        news = visitor.get(address, headers={"HX-Request": "true"})
        address = news.get("Next-Poll", address)
        words = " ".join(news.text.split())
        return news.status_code, 'id="turn-2"' in words, "After turn 2" in words, "/odds/?" in words

    with monkeypatch.context() as busy:
        busy.setattr(lanes, "MAX_UNDER_WAY", 0)
        assert [poll(), poll()] == [(200, True, False, False), (200, False, False, False)]
    assert [poll(), poll()] == [(200, False, True, False), (204, False, False, False)]


def test_a_sieges_fight_has_onlookers_and_its_own_page_has_none(cast, browse):
    topic = cast.siege(typed_dice=True)
    storm(cast, topic)
    battle = cast.confirm(open_battle(fresh(topic)))

    def is_onlooker(member, subject):
        return "&amp;onlooker" in browse(member).get(subject.get_absolute_url()).text

    pages = (cast.reader, battle), (cast.tywin, battle), (cast.reader, topic)
    assert [is_onlooker(*it) for it in pages] == [True, False, False]


def test_a_heartbeat_or_a_refused_write_empties_no_cache(cast, time):
    cast.battle()
    time.skip(seconds=31)
    stamp, beaten_at = current_stamp(), World.load().last_ran_at
    time.skip(seconds=31)
    assert Api(cast.staff).post("rules/odds/", shows_odds=False).status_code == 400
    assert (current_stamp(), World.load().last_ran_at > beaten_at) == (stamp, True)


def test_a_heartbeat_that_mends_a_castles_day_is_a_change(cast, time, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("ledgers.services.days.castles._end_day", None)
        time.skip(days=1)
    assert fresh(cast.stark.seat).fault == "TypeError"
    stamp = current_stamp()
    time.skip(seconds=31)
    assert (fresh(cast.stark.seat).fault, current_stamp() != stamp) == ("", True)
