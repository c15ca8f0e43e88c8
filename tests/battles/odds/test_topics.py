from concurrent.futures import Future

import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext

from battles.odds import history, reckoning
from battles.odds.positions import Positions
from battles.rules.odds import battle_odds
from battles.selectors.sieges import Siege
from battles.services import assaults, reshaping, turns
from ledgers.services import holders
from tests.cast import HIGH, LOW, Api, fresh
from tests.lanes import full
from warroom.accounts.viewer import Viewer
from warroom.core.words import as_chance
from warroom.web.heavy import lanes
from warroom.world.models import StaffLogEntry, World

HTMX = {"HX-Request": "true"}


def url(battle, part=""):
    return f"/topics/{battle.topic_id}/engagements/{battle.number}/odds/{part}"


def api_odds(battle, member=None):
    return Api(member).read(f"topics/{battle.topic_id}/odds/")


def points(client, battle):
    return client.get(url(battle, "history/")).context["history"].points


def order(cast, battle, at):
    turn = fresh(battle).next_turn
    turns.set_standing_order(
        actor=cast.ned, battle=battle, side="defender", turn=turn, retreat_at=at
    )


def test_a_tally_has_odds_as_a_fragment_as_a_page_and_in_the_api(cast, browse):
    battle = cast.battle()
    odds, answer = battle_odds(battle.tally), api_odds(battle)
    assert (answer["attacker"], answer["expected_turns"]) == (odds.attacker, odds.expected_turns)
    for side, men in (("attacker", 10_000), ("defender", 8_000)):
        bands = answer["losses"][side]
        assert sum(band["chance"] for band in bands) == pytest.approx(1)
        assert (bands[0]["least"], bands[-1]["least"]) == (0, men)
    fragment, page = browse().get(url(battle), headers=HTMX), browse().get(url(battle))
    assert f"{odds.attacker:.1%}" in fragment.text
    assert "<html" not in fragment.text
    assert fragment.text in page.text
    assert "no-store" in fragment["Cache-Control"]


def test_no_turn_page_or_poll_calculates_and_the_odds_only_read(cast, browse, calculated):
    battle, reader = cast.confirm(cast.battle()), browse()
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    for path in ("", "live/"):
        page = reader.get(battle.get_absolute_url() + path).text
        assert f'href="{url(battle)}"' in page
        assert f'href="{url(battle, "history/")}"' in page
    assert calculated == []
    with CaptureQueriesContext(connection) as queries:
        for part in ("", "history/") * 2:
            reader.get(url(battle, part))
    assert len(calculated) == 2  # the start and the present, once each
    assert all(it["sql"].startswith("SELECT") and "FOR UPDATE" not in it["sql"] for it in queries)


def test_the_first_roll_of_a_turn_counts(cast):
    battle = cast.confirm(cast.battle())
    before = api_odds(battle)["attacker"]
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    after = battle_odds(battle.tally, opening_roll=fresh(battle).opening_roll).attacker
    assert before != api_odds(battle)["attacker"] == after


@pytest.mark.slow
def test_a_sealed_order_changes_nothing_for_those_who_cannot_see_it(cast, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))

    def seen_by(member):
        parts = (browse(member).get(url(battle, it), headers=HTMX).text for it in ("", "history/"))
        return [*parts, api_odds(battle, member)]

    cast.win_turn(battle)
    insiders, outsiders = [cast.ned, cast.staff], [cast.tywin, cast.reader, None]
    before = {who: seen_by(who) for who in insiders + outsiders}
    order(cast, battle, 4_321)
    reckoning.known.clear()
    for who in insiders:  # first, so that their odds are the ones in the cache
        assert all(old != new for old, new in zip(before[who], seen_by(who), strict=True))
    for who in outsiders:
        assert seen_by(who) == before[who]
    holders.set_holders(house=cast.lannister, holders=[cast.staff], **cast.by_staff)
    assert seen_by(cast.staff) == before[cast.tywin]


def test_the_sandbox_cannot_tell_what_a_battle_has_in_the_cache(cast, calculated):
    positions = Positions(cast.battle(), Viewer())
    positions.outlook(positions.headline)
    reckoning.reckon(positions.headline, scope="sandbox")
    assert len(calculated) == 2


def test_the_history_repeats_the_odds_of_each_turn_through_orders_hits_and_a_turncoat(cast, browse):
    cast.rule(hits_to_down=5)
    lions = cast.army(cast.lannister, 9_000)
    cast.dragon("Ash", lions)
    allies = [cast.army(cast.stark, 9_000, goods={"scorpions": 1}), cast.army(cast.tully, 2_000)]
    battle, shown = cast.confirm(cast.open([lions], allies, typed_dice=True)), []
    for turn, shot in enumerate([HIGH, LOW, HIGH, HIGH], 1):
        if turn == 2:
            order(cast, battle, 3_000)
        if turn == 3:
            reshaping.turn_cloak(battle=battle, turn=3, house=cast.tully, **cast.by_staff)
            cast.confirm(battle)
        shown.append(api_odds(battle, cast.ned)["attacker"])
        cast.win_turn(battle, "defender", scorpion_defender=shot)
    shown.append(api_odds(battle, cast.ned)["attacker"])
    reckoning.known.clear()
    charted = points(browse(cast.ned), battle)
    assert [(it.after_turn, it.chances["attacker"]) for it in charted] == list(enumerate(shown))


def test_a_finished_battle_shows_the_odds_that_it_began_with(cast, browse):
    battle = cast.confirm(cast.battle())
    opening = api_odds(battle)
    cast.play_out(battle)
    assert api_odds(battle) == opening
    last = points(browse(), battle)[-1]
    assert (last.after_turn, last.chances[fresh(battle.topic).result]) == (battle.turns.count(), 1)


def test_a_long_history_is_thinned_and_comes_over_several_requests(
    cast, browse, monkeypatch, calculated
):
    battle, reader = cast.confirm(cast.battle(typed_dice=True)), browse()
    for _ in range(6):
        cast.win_turn(battle)
    monkeypatch.setattr(history, "MAX_POINTS", 3)
    monkeypatch.setattr(history, "monotonic", lambda: len(calculated) * 0.6)
    assert "load delay" in reader.get(url(battle, "history/"), headers=HTMX).text
    assert [it.after_turn for it in points(reader, battle)] == [0, 2, 4, 6]


def test_odds_that_nobody_may_wait_for_are_worked_out_all_the_same(cast, calculated):
    battle = cast.battle()
    with full(lanes.ODDS):
        answer = Api().get(f"topics/{battle.topic_id}/odds/")
        assert (answer.json()["code"], answer["Retry-After"]) == ("odds_busy", "1")
        assert api_odds(battle)["method"] == "exact"
    assert len(calculated) == 1


def test_no_download_and_no_sandbox_turns_a_battles_odds_away(cast, browse):
    with full(lanes.DOWNLOADS, lanes.CHECKS, lanes.CARDS):
        assert api_odds(battle := cast.battle())["method"] == "exact"
        reckoning.known.clear()
        with full(lanes.ODDS):
            assert "%" in browse().get(url(battle), headers=HTMX).text


def test_readers_of_slow_odds_share_one_calculation_and_look_again(cast, browse, monkeypatch):
    battle, future, sent = cast.battle(), Future(), []
    monkeypatch.setattr(lanes.ODDS.process, "submit", lambda work: sent.append(work) or future)
    monkeypatch.setattr("battles.odds.views.PATIENCE", 0)
    for reader in (None, cast.reader, None):
        assert "load delay" in browse(reader).get(url(battle), headers=HTMX).text
    future.set_result(sent[0]())
    assert "%" in browse().get(url(battle), headers=HTMX).text
    assert len(sent) == 1


def test_a_siege_gives_the_chance_of_a_breach_and_the_odds_of_its_fights(cast, browse):
    cast.rule(wall_dice=1, assault_dice=1, die_faces=6)
    topic = cast.siege()
    path = f"topics/{topic.pk}/odds/"
    # Against 1d6 + 3, only 5 to 1, 6 to 1 and 6 to 2 get through.
    assert Api().read(path)["attacker"] == pytest.approx(3 / 36)
    assert "breaches the wall: 8.3%" in browse().get(f"/{path}").text
    context = {"world": World.load(), "topic": topic, "siege": Siege(topic)}
    assert f'hx-get="/{path}"' in render_to_string("odds/breach_slot.html", context)
    archers = assaults.call_archers(actor=cast.ned, topic=topic)
    assert Api().read(f"{path}?engagement={archers.number}")["kind"] == "archery"
    asked = [Api().get(f"{path}?engagement={it}").status_code for it in (9, "x", 10**30)]
    assert asked == [404, 400, 400]


def test_an_assault_has_odds_and_a_raid_has_none(cast, browse):
    topic = cast.siege()
    cast.dragon("Ash", topic.forces_on("attacker")[0])
    assaults.loose_dragons(actor=cast.tywin, topic=topic, side="attacker")
    path = f"topics/{topic.pk}/odds/"
    before = Api().read(path)
    assaults.assault(actor=cast.tywin, topic=topic)
    assert Api().get(f"{path}?engagement=1").json()["code"] == "no_odds"
    assert Api().read(f"{path}?engagement=2") == before
    assert browse().get(f"/topics/{topic.pk}/engagements/1/odds/").status_code == 404


def test_staff_turn_the_odds_off_everywhere(cast, browse, calculated):
    battle, staff = cast.battle(), browse(cast.staff)
    Api(cast.staff).do("rules/odds/", shows_odds=False, reason="Suspense")
    assert StaffLogEntry.objects.latest("id").summary == "Turned the odds off"
    assert "/odds/" not in staff.get(battle.get_absolute_url()).text
    for path in (url(battle), url(battle, "history/"), f"/api/v1/topics/{battle.topic_id}/odds/"):
        assert staff.get(path).status_code == 403
    assert Api().post("odds/", {"kind": "breach", "siege_level": 1}).json()["code"] == "odds_off"
    sandbox = staff.get("/sandbox/?attacker-men=9&defender-men=9&seed=1").text
    assert "Staff have turned the odds off" in sandbox
    assert "Turn 1" in sandbox
    assert calculated == []


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [as_chance(it) for it in (1e-9, 0.5, 0.99999)] == ["<0.1%", "50.0%", ">99.9%"]
