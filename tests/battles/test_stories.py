"""What a topic's pages say happened, and the words that they say it in."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.utils.html import strip_tags

from battles.dice.source import TAILS
from battles.odds.links import sandbox_link
from battles.odds.setups import Setup
from battles.rules.sides import SIDES
from battles.selectors import logs
from battles.selectors.boards import Board
from battles.selectors.stories import Story
from battles.services import assaults, parley, reshaping, sieges, tallies, turns, voiding
from battles.services.lineups import Lineup
from tests.battles.test_pages import poll_url
from tests.cast import HIGH, LOW, fresh, ledger
from warroom.accounts.viewer import Viewer


def words(client, address):
    page = client.get(address)
    assert page.status_code == 200
    return " ".join(html.unescape(strip_tags(page.text)).split())


def leave(cast, battle, how="retreat"):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.staff, battle=battle, side="defender", turn=turn, how=how)


def test_the_story_counts_each_houses_losses_over_every_phase(cast, browse):
    allies = [cast.army(cast.stark, 8_000), cast.army(cast.tully, 2_000)]
    battle = cast.confirm(cast.open([cast.army(cast.lannister, 10_000)], allies, typed_dice=True))
    cast.win_turn(battle)
    reshaping.turn_cloak(battle=battle, turn=2, house=cast.tully, **cast.by_staff)
    cast.win_turn(cast.confirm(battle))
    leave(cast, battle, "surrender")
    tolls = Story(Board(fresh(battle), Viewer())).tolls
    assert [(it.side, it.name, it.gone_after) for it in tolls] == [
        ("attacker", "Lannister", None),
        ("attacker", "Tully", None),
        ("defender", "Stark", None),
        ("defender", "Tully", 1),
    ]
    for house in (cast.lannister, cast.stark, cast.tully):
        gone = sum(it.lost + it.taken for it in tolls if it.house == house)
        assert gone == 40_000 - ledger(house)["men"]
    assert "Stark 1,970 6,030 0" in words(browse(), battle.get_absolute_url())


def test_the_story_names_the_dead(cast, browse):
    robb = cast.character("Robb", cast.stark)
    wolves = Lineup([cast.army(cast.stark, 8_000, characters=[robb])], [robb])
    battle = cast.confirm(cast.open([cast.army(cast.lannister, 9_000)], wolves, typed_dice=True))
    cast.win_turn(battle)
    leave(cast, battle)
    cast.flip(battle, Robb=[TAILS, TAILS])
    assert "The God's Coin Robb T T Dies" in words(browse(), battle.get_absolute_url())


@pytest.mark.slow
def test_the_victor_is_marked_after_single_combat_or_terms_until_a_void(cast, browse):
    duelled, bargained = (cast.battle(100, 100, typed_dice=True).topic for _ in range(2))
    offer = parley.challenge(actor=cast.ned, topic=duelled, side="defender", stakes="retreat")
    parley.accept_offer(actor=cast.tywin, offer=offer)
    dice = {"duel_attacker": LOW, "duel_defender": HIGH}
    parley.type_duel(actor=cast.staff, duel=offer.duel, dice=dice)
    terms = {"side": "defender", "outcome": "attacker_retreats"}
    offer = parley.offer_terms(actor=cast.ned, topic=bargained, **terms)
    parley.accept_offer(actor=cast.tywin, offer=offer)
    for topic in (duelled, bargained):
        assert re.findall(r"(\w+) victor", words(browse(), topic.get_absolute_url())) == [
            "defender"
        ]
        voiding.void_topic(topic=topic, **cast.by_staff)
        assert "victor" not in words(browse(), topic.get_absolute_url())


def test_a_sieges_page_lists_all_that_it_posted_while_it_lasts_and_after(cast, browse):
    topic = cast.siege(food=0, typed_dice=True)
    cast.end_days()
    battle = cast.confirm(assaults.call_archers(actor=cast.ned, topic=topic))
    cast.win_turn(battle)
    leave(cast, battle)
    for _ in range(2):
        posted = words(browse(), topic.get_absolute_url()).partition("Posted to the ledgers")[2]
        assert ("starved on day 1" in posted, posted.count("fell in battle")) == (True, 2)
        if not fresh(topic).is_over:
            sieges.give_up(actor=cast.tywin, topic=topic, side="attacker")


@pytest.mark.slow
def test_a_relief_army_goes_by_one_name(cast, browse):
    topic, staff = cast.siege(), browse(cast.staff)
    relief = cast.army(cast.tully, 9_000, topic.place)
    battle = assaults.relieve(actor=cast.staff, topic=topic, forces=[relief])
    address = battle.get_absolute_url()
    seen = words(staff, address)
    assert "must confirm the tally for Tully" in seen
    cast.confirm(battle)
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    seen += words(staff, address) + words(staff, f"{address}retreat/")
    turns.roll(actor=cast.staff, battle=battle, side="defender", turn=1)
    leave(cast, battle)
    assert "must roll for Tully" in seen
    assert "Stark" not in seen + words(staff, address)
    timeline = words(staff, topic.get_absolute_url())
    assert ("Tully confirmed" in timeline, "Tully retreated" in timeline) == (True, True)


@pytest.mark.slow
def test_archers_break_off_on_every_page(cast, browse):
    battle = cast.confirm(assaults.call_archers(actor=cast.ned, topic=cast.siege()))
    turns.set_standing_order(actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=5)
    address, ned = battle.get_absolute_url(), browse(cast.ned)
    pages = [address + it for it in ("", "retreat/", "standing-order/", "odds/")]
    sandbox = sandbox_link(battle.tally, battle.rules) + "&defender-retreat_at=5"
    for page in (*pages, ned.get(sandbox).get("Location", sandbox)):
        said = words(ned, page).lower().replace("retreat_at=", "")
        assert ("break off" in said, "retreat" in said) == (True, False), page


@pytest.mark.parametrize("per", ["per_turn", "per_die"])
def test_the_sandbox_link_gives_the_same_men_bonuses_and_rules(cast, per):
    cast.rule(unit_percent=7, commander_bonus=per)
    crowns = [cast.character(it, cast.stark, title=it.lower()) for it in ("King", "Hand")]
    wolves = cast.army(cast.stark, 8_000, characters=crowns, goods={"scorpions": 2})
    lions = cast.army(cast.lannister, 9_000)
    cast.dragon("Ash", lions)
    battle = cast.open([lions], Lineup([wolves, cast.army(cast.tully, 3_000)], crowns, royal=True))
    tallies.add_modifier(battle=battle, side="attacker", name="Mud", amount=-2, **cast.by_staff)
    rules, real = battle.rules, battle.tally
    tried = Setup(dict(parse_qsl(urlsplit(sandbox_link(real, rules)).query))).position.tally

    def figures(tally, side):
        host, bonuses = tally.host(side), rules.bonuses(tally, rules.start(tally), side)
        return host.men, host.scorpions, len(host.dragons), sum(it.amount for it in bonuses)

    assert [figures(tried, it) for it in SIDES] == [figures(real, it) for it in SIDES]
    assert tried.rulings == real.rulings


@pytest.mark.slow
def test_a_poll_leaves_a_reader_on_an_earlier_page_of_the_log(cast, browse, monkeypatch):
    def play(*numbers):
        for turn in numbers:
            turns.play_turns(actor=cast.staff, battle=battle, turn=turn)

    def shown(page):
        return [int(it) for it in re.findall(r'id="turn-(\d+)"', page.text)]

    monkeypatch.setattr(logs, "TURNS_A_PAGE", 2)
    battle, reader = cast.confirm(cast.battle()), browse()
    play(1, 2, 3)
    asked = ("", "?turn=2", "?turn=99", "?turn=x")
    pages = [reader.get(battle.get_absolute_url() + it) for it in asked]
    assert [*map(shown, pages)] == [[3, 2], [2, 1], [3], [3, 2]]
    play(4)
    assert [shown(reader.get(poll_url(it))) for it in pages] == [[4], [], [4], [4]]
    leave(cast, battle)
    assert [shown(reader.get(poll_url(it))) for it in pages[:2]] == [[3, 4], [1, 2]]


def test_a_replay_is_hidden_with_its_topic_and_needs_a_turn(cast, browse):
    battle = cast.confirm(cast.battle(is_hidden=True))
    address = f"/topics/{battle.topic_id}/engagements/1/replay/"
    assert browse(cast.ned).get(address).status_code == 404
    cast.play_out(battle)
    assert browse(cast.reader).get(address).status_code == 404
    assert fresh(battle).outcome in words(browse(cast.ned), f"{address}?turn=9999")
    assert "Turn 1 of" in words(browse(cast.ned), f"{address}?turn=-1")
