from datetime import timedelta

import pytest
from django.utils import timezone

from battles.scenarios.files import parse_scenario
from battles.selectors.sieges import Siege
from battles.selectors.waiting import open_battle
from battles.services import assaults, enlisting, parley, settlement, sieges, turns
from ledgers.bundles import Bundle
from ledgers.models import Blockade, Claim
from ledgers.services import adjustments, castles, economy, movements
from tests.audited import faults
from tests.battles.rules.notation import LOSE, WIN, fight, side
from tests.cast import HIGH, LOW, Api, fresh, ledger, refused
from warroom.accounts.viewer import Viewer
from warroom.core.options import unbarred

MOVES = {
    "assault": "assault",
    "call-archers": "archers",
    "loose-dragons": "raid",
    "sally": "sally",
    "lift-siege": "lift",
    "yield-castle": "yield",
}


def owner(cast):
    return fresh(cast.stark.seat).house


def legal(cast, topic):
    moves = Siege(fresh(topic)).moves(Viewer(cast.staff))
    return {MOVES[it.action] for _, own in moves for it in unbarred(own) if it.action in MOVES}


def storm(cast, topic, wall=LOW, ram=(20, 20)):
    blow = assaults.assault(actor=cast.tywin, topic=topic)
    dice = {"breach_defender": wall, "breach_attacker": ram}
    assaults.type_blow(actor=cast.staff, blow=blow, dice=dice)
    return blow


def leave(cast, battle, side, how="retreat"):
    turns.leave_field(
        actor=cast.staff, battle=battle, side=side, turn=fresh(battle).next_turn, how=how
    )


def test_scenario_files_for_a_breach_archers_and_hunger():
    breach = {"kind": "breach", "siege_level": 2, "engines": [4], "dice": [5, 5, 5, 6, 7]}
    assert parse_scenario(breach).play("").summary["result"] == "defender"  # 17 all
    hunger = parse_scenario({"kind": "starve_out", "garrison": 101, "food": 3}).play("").summary
    assert [day["garrison"] for day in hunger["days"]] == [101, *range(90, 0, -11), 0]
    archers = fight(side(("A", 999), ("B", 4)), side(("D", 500)), LOSE + WIN, kind="archery")
    assert (archers["unit"], archers["survivors"]["attacker"]) == (20, {"A": 979, "B": 4})
    with refused("past_limit"):
        parse_scenario({"kind": "starve_out", "garrison": 1, "food": 10**9}).play("")


def test_the_attacker_must_have_arrived_at_the_gates(cast):
    winterfell = cast.stark.seat.place
    movement = cast.ask(cast.lannister, 10, winterfell)
    arrival = timezone.now() + timedelta(hours=1)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=arrival)
    with refused("may_not_fight", "not yet arrived at the gates"):
        cast.open([movement.force], [], place=winterfell, siege=True)


@pytest.mark.slow
def test_a_castle_starves_on_the_day_foretold_and_passes_with_its_stores(cast):
    economy.set_yields(castle=cast.stark.seat, goods={"food": 500}, **cast.by_staff)
    sansa, topic = cast.character("Sansa", cast.stark), cast.siege(food=50)
    prospect = Siege(topic).prospect(Viewer(cast.ned))
    assert prospect == {"food": 50, "first_hungry_day": 3, "falls_on_day": 12}
    cast.end_days(11)
    assert (owner(cast), ledger(cast.stark)["men"]) == (cast.stark, 200)
    cast.end_days()
    assert (
        fresh(topic).outcome
        == "The garrison is starved out on day 12. Winterfell passes to Lannister."
    )
    assert (ledger(cast.lannister)["inventory"]["gold"], fresh(sansa).state) == (1_000, "captive")
    assert not Claim.objects.exists()
    cast.end_days()
    assert fresh(cast.stark.seat).garrison.amounts["food"] == 500
    assert faults() == []


def test_only_the_defender_and_staff_see_when_it_falls(cast, browse):
    topic = cast.siege()
    for member, sees in [(cast.ned, True), (cast.staff, True), (cast.tywin, False), (None, False)]:
        assert ("the castle falls on" in browse(member).get(topic.get_absolute_url()).text) == sees
        assert bool(Api(member).read(f"topics/{topic.pk}/")["prospect"]) == sees


def test_a_paused_siege_neither_eats_nor_strikes(cast):
    topic = cast.siege()
    sieges.rule_on_siege(topic=topic, is_paused=True, prize_to=None, **cast.by_staff)
    cast.end_days(3)
    assert (fresh(topic).days, ledger(cast.stark)["inventory"]["food"]) == (0, 100)
    assert legal(cast, topic) == {"lift", "yield"}


def test_one_assault_a_day_and_a_tie_holds_the_wall(cast):
    cast.rule(failed_assault_percent=5)
    cast.stock(cast.garrison(cast.lannister), engines=2)
    topic = cast.siege(typed_dice=True, part={"goods": {"engines": 2}})
    blow = storm(cast, topic, wall=[10, 10, 10], ram=[14, 13])
    assert blow.blow.contest.scores == {"defender": 33, "attacker": 33}
    assert (open_battle(topic), ledger(cast.lannister)["men"]) == (None, 39_500)
    with refused("too_soon", "one assault in 1 day"):
        assaults.assault(actor=cast.tywin, topic=topic)
    cast.end_days()
    assert "assault" in legal(cast, topic)


def test_an_assault_uses_the_secret_that_was_committed_before_it_was_called(cast):
    topic = cast.siege()
    commitment = topic.next_commitment
    sieges.set_standing_phrase(actor=cast.ned, topic=topic, side="defender", phrase="ice")
    blow = assaults.assault(actor=cast.tywin, topic=topic, phrase="gold")
    assert (blow.commitment, (blow.attacker_phrase, blow.defender_phrase)) == (
        commitment,
        ("gold", "ice"),
    )
    assert fresh(topic).next_commitment != commitment


@pytest.mark.parametrize(
    ("loser", "how", "holder", "stark_men"),
    [
        ("defender", "surrender", "Lannister", 0),
        ("defender", "retreat", "Lannister", 1_000),
        ("attacker", "retreat", "Stark", 1_000),
    ],
)
def test_a_breach_opens_the_battle_inside(cast, loser, how, holder, stark_men):
    cast.rule(siege_level_inside=True)
    topic = cast.siege(typed_dice=True)
    storm(cast, topic)
    battle = open_battle(topic)
    assert battle.state.standing == {"attacker": 10_000, "defender": 2_000}
    assert [it.amount for it in battle.tally.defender.modifiers] == [3]
    assert legal(cast, topic) == set()
    cast.win_turn(cast.confirm(battle))
    leave(cast, battle, loser, how)
    assert (fresh(topic).is_over, owner(cast).name) == (True, holder)
    assert (ledger(cast.stark)["men"], Blockade.objects.count()) == (stark_men, 0)


def test_archers_fight_alone_and_their_dead_come_off_the_armies(cast):
    robb, topic = cast.character("Robb", cast.stark), cast.siege(typed_dice=True)
    battle = assaults.call_archers(actor=cast.ned, topic=topic)
    assert (battle.state.standing, battle.commands.count()) == (
        {"attacker": 2_000, "defender": 400},
        0,
    )
    enlisting.take_command(actor=cast.ned, battle=battle, character=robb, side="defender")
    assert [it.name for it in battle.tally.defender.commanders] == ["Robb"]
    cast.win_turn(cast.confirm(battle), "defender")
    with refused("no_surrender"):
        leave(cast, battle, "attacker", "surrender")
    leave(cast, battle, "attacker")
    settlement.type_coins(actor=cast.staff, battle=battle, flips={"coin_Robb": [1, 1]})
    assert (ledger(cast.lannister)["men"], ledger(cast.stark)["men"]) == (39_800, 1_980)
    assert (fresh(topic).state, fresh(robb).claim) == ("besieged", None)


def test_hungers_dead_are_owed_during_a_fight_and_taken_at_its_settlement(cast):
    topic = cast.siege(food=0, typed_dice=True)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    cast.win_turn(battle, "defender")
    cast.end_days(2)
    assert ledger(cast.stark)["men"] == 2_000
    leave(cast, battle, "defender")
    assert (ledger(cast.stark)["men"], fresh(topic).state) == (2_000 - 100 - 400, "besieged")


@pytest.mark.slow
def test_the_castle_falls_between_turns_once_hunger_is_owed_all_who_stand(cast):
    topic = cast.siege(food=0, typed_dice=True)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    cast.end_days(5)
    assert fresh(battle).is_open
    cast.win_turn(battle)
    assert (owner(cast), ledger(cast.stark)["men"]) == (cast.lannister, 0)


@pytest.mark.parametrize(("loser", "state"), [("attacker", "finished"), ("defender", "besieged")])
def test_a_relief_army_breaks_the_siege_or_goes_home(cast, loser, state):
    topic = cast.siege(typed_dice=True)
    relief = cast.army(cast.tully, 9_000, topic.place)
    battle = assaults.relieve(actor=cast.staff, topic=topic, forces=[relief])
    assert battle.state.standing["defender"] == 9_000
    leave(cast, battle, loser)
    assert (fresh(topic).state, owner(cast)) == (state, cast.stark)
    assert relief.movements.filter(is_retreat=True).exists() == (loser == "defender")


def test_level_six_is_neither_starved_nor_assaulted_but_dragonfire_takes_it(cast):
    castles.edit_castle(castle=cast.stark.seat, siege_level=6, **cast.by_staff)
    economy.set_yields(castle=cast.stark.seat, goods={"gold": 1}, **cast.by_staff)
    ash = cast.dragon("Ash", cast.garrison(cast.lannister))
    topic = cast.siege(garrison=900, food=0, typed_dice=True, part={"dragons": [ash]})
    with refused("level_six", "Only dragonfire"):
        assaults.assault(actor=cast.tywin, topic=topic)
    loose = {"actor": cast.tywin, "topic": topic, "side": "attacker"}
    assaults.type_blow(
        actor=cast.staff, blow=assaults.loose_dragons(**loose), dice={"scorpion_defender": LOW * 4}
    )
    with refused("too_soon", "once a day"):
        assaults.loose_dragons(**loose)
    cast.end_days()
    assert (ledger(cast.stark)["men"], ledger(cast.stark)["inventory"]["gold"]) == (400, 501)
    assaults.type_blow(actor=cast.staff, blow=assaults.loose_dragons(**loose), dice={})
    assert owner(cast) == cast.lannister


def test_the_castles_scorpions_shoot_back(cast):
    ash = cast.dragon("Ash", cast.garrison(cast.lannister))
    topic = cast.siege(typed_dice=True, part={"dragons": [ash]})
    raid = assaults.loose_dragons(actor=cast.tywin, topic=topic, side="attacker")
    assaults.type_blow(actor=cast.staff, blow=raid, dice={"scorpion_defender": HIGH})
    cast.end_days()
    assert (fresh(ash).state, "raid" in legal(cast, topic)) == ("wounded", False)


def test_a_bargain_really_changes_hands(cast):
    cast.stock(cast.garrison(cast.stark), gold=0)
    adjustments.adjust(
        force=cast.garrison(cast.stark),
        resource="captives",
        of_house=cast.lannister,
        change=70,
        **cast.by_staff,
    )
    topic = cast.siege(part={"goods": {"gold": 100}})
    offer = parley.offer_terms(
        actor=cast.tywin,
        topic=topic,
        side="attacker",
        outcome="goes_on",
        gives=Bundle(goods={"gold": 300}),
        asks=Bundle(captives={"lannister": 70}),
    )
    assert (
        offer.promises_text
        == "Lannister hands over 300 gold. Stark hands over 70 Lannister captives."
    )
    parley.accept_offer(actor=cast.ned, offer=offer)
    assert (ledger(cast.stark)["inventory"]["gold"], ledger(cast.lannister)["men"]) == (300, 40_070)
    assert fresh(topic).state == "besieged"


def test_an_offer_of_goods_that_are_no_longer_held_changes_nothing(cast):
    topic = cast.siege()
    terms = {"actor": cast.ned, "topic": topic, "side": "defender", "outcome": "attacker_retreats"}
    with refused("not_held", "it has 100 within reach"):
        parley.offer_terms(gives=Bundle(goods={"food": 101}), **terms)
    offer = parley.offer_terms(gives=Bundle(goods={"gold": 5, "food": 100}), **terms)
    cast.end_days()
    with refused("not_held", "Only what is still held"):
        parley.accept_offer(actor=cast.tywin, offer=offer)
    assert (fresh(offer).is_open, ledger(cast.stark)["inventory"]["gold"]) == (True, 500)


def test_terms_can_give_the_castle_to_another_house(cast):
    offer = parley.offer_terms(
        actor=cast.tywin,
        topic=cast.siege(),
        side="attacker",
        outcome="defender_retreats",
        castle_to=cast.tully,
    )
    parley.accept_offer(actor=cast.ned, offer=offer)
    assert (owner(cast), ledger(cast.stark)["men"]) == (cast.tully, 2_000)


def test_reinforcements_can_take_the_lead_and_so_the_castle(cast):
    topic = cast.siege()
    trouts = cast.army(cast.tully, 20_000, topic.place)
    sieges.change_besiegers(topic=topic, join=[trouts], leave=[], **cast.by_staff)
    sieges.give_up(actor=cast.ned, topic=topic, side="defender")
    assert (owner(cast), ledger(cast.tully)["captives"]) == (cast.tully, {"stark": 2_000})


def test_lifting_the_siege_starts_the_generator_again(cast):
    economy.set_yields(castle=cast.stark.seat, goods={"gold": 9}, **cast.by_staff)
    topic = cast.siege()
    cast.end_days()
    sieges.give_up(actor=cast.tywin, topic=topic, side="attacker")
    cast.end_days()
    assert (ledger(cast.stark)["inventory"]["gold"], Claim.objects.count()) == (509, 0)


def test_what_is_paid_for_a_castle_does_not_go_back_with_it(cast):
    bribe = {"outcome": "defender_retreats", "gives": Bundle(goods={"gold": 300})}
    offer = parley.offer_terms(actor=cast.tywin, topic=cast.siege(), side="attacker", **bribe)
    parley.accept_offer(actor=cast.ned, offer=offer)
    assert [ledger(it)["inventory"]["gold"] for it in (cast.stark, cast.lannister)] == [300, 700]


def test_nobody_starves_while_a_decided_fight_waits_for_its_coins(cast):
    cast.character("Robb", cast.stark)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=cast.siege(food=0, typed_dice=True)))
    cast.win_turn(battle, "defender")
    leave(cast, battle, "attacker")
    cast.end_days(10)
    settlement.type_coins(actor=cast.staff, battle=battle, flips={"coin_Robb": [1, 1]})
    assert ledger(cast.stark)["men"] == 1_900


@pytest.mark.parametrize("stall", ["half a turn", "typed dice"])
def test_the_fall_cannot_be_stalled_by_not_rolling(cast, stall):
    topic = cast.siege(food=0, typed_dice=stall == "typed dice")
    if topic.typed_dice:
        assaults.assault(actor=cast.tywin, topic=topic)
    else:
        battle = cast.confirm(assaults.call_archers(actor=cast.ned, topic=topic))
        turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    cast.end_days(10)
    assert (owner(cast), ledger(cast.stark)["men"]) == (cast.lannister, 0)


def test_a_pause_stops_single_combat_and_an_open_fight(cast):
    topic = cast.siege()
    offer = parley.challenge(actor=cast.ned, topic=topic, side="defender", stakes="surrender")
    pause = {"topic": topic, "prize_to": None, **cast.by_staff}
    sieges.rule_on_siege(is_paused=True, **pause)
    with refused("paused"):
        parley.accept_offer(actor=cast.tywin, offer=offer)
    sieges.rule_on_siege(is_paused=False, **pause)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    sieges.rule_on_siege(is_paused=True, **pause)
    with refused("paused"):
        cast.play_out(battle)
