import hashlib
import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils.html import strip_tags

from battles.odds import reckoning
from battles.odds.positions import Positions
from battles.proofs.verifier import verify
from battles.selectors.waiting import open_battle
from battles.services import assaults, reshaping, self_play, turns
from tests.audited import faults
from tests.battles.mistakes import at_sea, bonus, correct, leave, void
from tests.cast import LOW, Api, fresh, ledger, refused
from warroom.accounts.viewer import Viewer

OWN_BONUSES = [
    {"name": "Larder", "points": 1, "per": {"good": "food", "count": 100, "at_most": 5}},
    {"name": "Ford", "points": 4, "when": {"side": "defender", "ground": "Ford", "until_turn": 2}},
    {"name": "Lions", "points": -2, "when": {"house": "Lannister"}},
]


@pytest.fixture(autouse=True)
def _by_morale(cast):
    reckoning.known.clear()
    cast.rule(battle_system="morale")


def words_of(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())


def order(member, battle, side, **limits):
    path = f"topics/{battle.topic_id}/engagements/{battle.number}/standing-order/"
    return Api(member).post(path, {"side": side, "turn": fresh(battle).next_turn, **limits})


def rout(cast, battle, winner="attacker"):
    for _ in range(2):
        cast.win_turn(battle, winner)
    assert battle.state.ending.how == "rout"
    verify(battle.proof_data, battle.digest)


@pytest.mark.slow
def test_a_rout_retreats_and_is_told_everywhere_with_no_unit_or_fodder(cast, browse):
    cast.rule(unit_percent=20, fodder_spares_last_man=True)
    battle = cast.confirm(cast.battle(typed_dice=True))
    rout(cast, battle)
    assert battle.outcome == "Lannister wins: Stark is routed after 2 turns."
    assert (ledger(cast.lannister)["men"], ledger(cast.stark)["men"]) == (39_840, 40_000 - 1_232)
    assert cast.stark.forces.get(kind="army").movements.get(state="accepted").destination.castle

    topic = battle.topic.get_absolute_url()
    pages = {
        "": "Stark is routed −752",
        "post/": "Stark is routed. Stark loses 752 men.",
        "engagements/1/replay/?turn=2": "Morale 0 of 100",
        "engagements/1/odds/": "Exact",
        "engagements/1/odds/history/": "Chance to win",
        "log.csv": "Attacker morale,Defender morale",
    }
    for path, expected in pages.items():
        response = browse().get(topic + path)
        words = response.getvalue().decode() if "csv" in path else words_of(response)
        assert expected in words, path
        assert not re.search(r"\b(unit|fodder)\b", words, re.I), path
    assert ",80,992,9840,6768," in words
    chart = browse().get(topic).context["board"].morale_chart
    assert chart.lines[1][0].points == [(0, 100), (1, 47), (2, 0)]
    read = Api().read(f"topics/{battle.topic_id}/")["engagements"][0]
    assert (read["rules_system"], read["morale"]) == ("morale", {"attacker": 100, "defender": 0})
    assert Api().read(f"topics/{battle.topic_id}/turns/")["results"][0]["morale"]["defender"] == 47

    forged = json.loads(json.dumps(battle.proof_data))
    forged["turns"][0]["morale"]["defender"] = 48
    with refused("proof_differs", "Turn 1, morale"):
        verify(forged)
    void(cast, battle.topic)
    assert (ledger(cast.stark)["men"], faults()) == (40_000, [])
    assert "Morale" in words_of(browse().get(topic))


def test_a_battle_under_the_guide_knows_nothing_of_morale(cast):
    battle = cast.confirm(cast.battle(rules_system="attrition", typed_dice=True))
    assert order(cast.ned, battle, "defender", retreat_at_morale=5).json()["code"] == "no_morale"
    order(cast.ned, battle, "defender", retreat_at=7_500)
    read = Api(cast.ned).read(f"topics/{battle.topic_id}/")["engagements"][0]
    assert "morale" not in read
    assert "retreat_at_morale" not in read["own_orders"][0]
    cast.win_turn(battle)
    assert "morale" not in json.dumps([battle.proof_data[it] for it in ("turns", "orders")])


@pytest.mark.slow
def test_an_order_by_morale_is_sealed_obeyed_and_proved(cast, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))
    assert order(cast.ned, battle, "defender", retreat_at_morale=1_001).status_code == 400
    assert order(cast.ned, battle, "defender", retreat_at_morale=63).status_code == 200
    own, enemy = (Api(it).read(f"topics/{battle.topic_id}/odds/") for it in (cast.ned, cast.tywin))
    assert (own["retreat_at_morale"], enemy["retreat_at_morale"]) == ({"defender": 63}, {})
    assert own["defender"] < enemy["defender"]
    told = [words_of(browse(it).get(battle.get_absolute_url())) for it in (cast.ned, cast.tywin)]
    assert ["at a morale of 63" in it for it in told] == [True, False]

    cast.win_turn(battle)
    assert (battle.state.ending.how, battle.state.standing["defender"]) == ("standing_order", 7_760)
    proof = battle.proof_data
    sealed = proof["orders"][0]
    text = f'["warroom-order-2","defender",1,null,63,"{sealed["salt"]}"]'
    assert hashlib.sha256(text.encode()).hexdigest() == sealed["commitment"]
    verify(proof)
    with refused("proof_differs", "order"):
        verify(proof | {"orders": [sealed | {"retreat_at_morale": 62}]})


@pytest.mark.slow
def test_captains_and_the_site_roll_it(cast):
    battle = cast.confirm(cast.battle())
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    assert Api().read(f"topics/{battle.topic_id}/odds/")["method"] == "exact"
    turns.roll(actor=cast.ned, battle=battle, side="defender", turn=1)
    for captain, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        self_play.choose_who_rolls(actor=captain, battle=battle, side=side, pause=timedelta())
    for _ in range(60):
        self_play.play_due_turns()
    verify(fresh(battle).proof_data)
    assert faults() == []


@pytest.mark.slow
def test_a_change_of_shape_keeps_morale_through_corrections(cast, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    trouts = cast.army(cast.tully, 8_000)
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=[trouts], **cast.by_staff)
    assert battle.state.morale == {"attacker": 100, "defender": 47}
    post = words_of(browse().get(f"{battle.topic.get_absolute_url()}post/"))
    assert all(it in post for it in ("Morale 47", "Numbers +2", "Loser loses 298"))
    cast.win_turn(cast.confirm(battle))
    assert battle.state.ending.how == "rout"

    correct(cast, battle, from_turn=2, bonus=bonus("defender", 20))
    kept = battle.state.morale["defender"]
    assert (battle.is_open, kept) == (True, 47 - (57 + 3 - 2 - 2 - 4 - 20))
    correct(cast, battle, bonus=bonus("defender", 1))
    assert battle.state.morale["defender"] == kept + 2
    past = Positions(battle, Viewer()).past()
    assert [it.state.morale["defender"] for it in past] == [100, 48]
    leave(cast, battle, "retreat")
    verify(battle.proof_data)
    assert faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("rout_percent", [10, 100])
def test_a_garrison_that_is_routed_in_a_storm_marches_out(cast, rout_percent):
    cast.rule(rout_percent=rout_percent)
    topic = cast.siege(typed_dice=True)
    dice = {"breach_defender": LOW, "breach_attacker": [20, 20]}
    assaults.type_blow(
        actor=cast.staff, blow=assaults.assault(actor=cast.tywin, topic=topic), dice=dice
    )
    rout(cast, cast.confirm(open_battle(topic)))
    assert fresh(topic.castle).house == cast.lannister
    assert (ledger(cast.stark)["men"], faults()) == (1_880 * (100 - rout_percent) // 100, [])


@pytest.mark.slow
def test_a_siege_outlasts_routed_defenders_but_not_routed_besiegers(cast):
    topic = cast.siege(4_000, typed_dice=True)
    cast.rule(battle_system="attrition")  # the topic keeps the rules that it was opened with
    archers = cast.confirm(assaults.call_archers(actor=cast.ned, topic=topic))
    rout(cast, archers, "defender")
    cast.end_days()
    rout(cast, cast.confirm(assaults.sally(actor=cast.ned, topic=topic)))
    assert fresh(topic).state == "besieged"
    cast.end_days()
    trouts = cast.army(cast.tully, 4_000, topic.place)
    relief = assaults.relieve(actor=cast.staff, topic=topic, forces=[trouts])
    rout(cast, cast.confirm(relief), "defender")
    assert fresh(topic).outcome.startswith("The siege is broken. Tully wins: Lannister is routed")
    assert faults() == []


@pytest.mark.slow
def test_hunger_ends_a_fight_whatever_the_morale(cast):
    topic = cast.siege(2_000, food=0, typed_dice=True)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    cast.win_turn(battle, "defender")
    cast.end_days(10)
    assert (fresh(battle).state.ending.how, fresh(topic.castle).house) == ("hunger", cast.lannister)
    verify(fresh(battle).proof_data)
    assert faults() == []


@pytest.mark.slow
def test_at_sea_the_winner_loses_ships_too(cast):
    battle, fleet, _ = at_sea(cast, ships=15)
    rout(cast, battle)
    assert (battle.state.standing, fresh(fleet).ships) == ({"attacker": 18, "defender": 12}, 12)
    assert faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("system", ["morale", "attrition"])
def test_a_link_to_the_sandbox_gives_its_topics_odds(cast, browse, system):
    cast.rule(battle_system=system, bonuses=OWN_BONUSES)
    type(cast.ford).objects.filter(pk=cast.ford.pk).update(ground="ford")
    lions = cast.army(cast.lannister, 10_000, goods={"food": 350})
    battle = cast.confirm(cast.open([lions], [cast.army(cast.stark, 8_000)], typed_dice=True))
    cast.rule(battle_system="attrition", bonuses=[])

    def compare():
        odds = browse().get(f"{battle.topic.get_absolute_url()}engagements/1/odds/").context
        sandbox = browse().get(odds["sandbox"] + "&seed=1", follow=True)
        assert sandbox.context["outlook"] == odds["outlook"]
        assert all(it in words_of(sandbox) for it in ("Larder +3", "Ford +4", "Lions −2"))

    compare()
    cast.win_turn(battle)
    trouts = cast.army(cast.tully, 1_000)
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=[trouts], **cast.by_staff)
    compare()


def test_an_empty_sandbox_has_the_forums_system_and_bonuses_and_copies_goods(cast, browse):
    cast.rule(bonuses=OWN_BONUSES)
    values = browse().get("/sandbox/").context["setup"]
    assert values.position.rules.name == "morale"
    page = browse().get("/sandbox/", values.values() | {"attacker-house": "stark"}, follow=True)
    assert page.context["setup"].position.tally.attacker.goods == {"food": 1_000}
    assert "Larder +5" in words_of(page)


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("bonuses", "eJyLrlbKS8xN", "are damaged"),
        ("bonuses", "é", "are damaged"),
        ("attacker-morale", "101", "starts with 100"),
        ("morale_start", "0", "Every fight must end"),
    ],
)
def test_the_sandbox_tells_a_wrong_value(browse, field, value, words):
    query = {"attacker-men": 9, "defender-men": 9, "battle_system": "morale", field: value}
    page = browse().get("/sandbox/", query)
    assert (page.status_code, words in page.text) == (400, True)


def test_the_rules_page_tells_of_morale_only_while_it_is_in_force(cast, browse):
    def told():
        return words_of(browse().get("/rules/")).partition("Every setting")[0]

    assert "in a rout" in told()
    assert "fodder" not in told()
    cast.rule(battle_system="attrition")
    assert "in a rout" not in told()
    assert "fodder" in told()
