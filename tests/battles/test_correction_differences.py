"""A correction posts only the difference between the old outcome and the new."""

import pytest

from battles.dice.source import HEADS, TAILS
from battles.proofs.verifier import verify
from battles.selectors.waiting import open_battle
from battles.selectors.wars import toll_of
from battles.services import assaults, reshaping, turns, wars
from battles.services.lineups import Lineup
from ledgers.models import Character, Dragon, Entry, Force, Movement
from ledgers.services import adjustments, characters, economy, regrouping
from tests import audited
from tests.battles.mistakes import (
    at_sea,
    bloody_retreat,
    bonus,
    correct,
    hand,
    leave,
    storm_and_take,
    the_realm,
    void,
)
from tests.cast import HIGH, LOW, fresh, ledger, refused
from warroom.accounts.viewer import Viewer
from warroom.notices.models import Notice

LOST_BY_THE_ATTACKER = {"turn": 1, "dice": {"clash_attacker": LOW, "clash_defender": HIGH}}


@pytest.fixture(autouse=True)
def _audited(db):
    yield
    assert audited.faults() == []


def notices_since(last):
    return list(Notice.objects.filter(pk__gt=last.pk).values_list("text", flat=True))


def hold_the_castle_for_two_days(cast):
    economy.set_yields(castle=cast.stark.seat, goods={"gold": 30}, **cast.by_staff)
    battle = storm_and_take(cast)
    lions, castle = battle.topic.forces_on("attacker")[0], fresh(battle.topic.castle)
    cast.end_days(2)
    hand(cast, lions, castle.garrison, men=1_000)
    return battle, lions, castle


def test_the_same_result_leaves_a_stormed_castle_as_it_has_become(cast):
    battle, _, _ = hold_the_castle_for_two_days(cast)
    before = the_realm()
    correct(cast, battle, ratings={"attacker": 4})
    assert the_realm() == before
    assert fresh(battle.topic.castle).garrison.amounts["men"] == 1_000


@pytest.mark.slow
def test_other_losses_leave_a_stormed_castle_as_it_has_become(cast):
    battle, lions, castle = hold_the_castle_for_two_days(cast)
    held, had, forces = fresh(castle).garrison.amounts, fresh(lions).men, Force.objects.count()
    correct(cast, battle, sizes={cast.stark.forces.get().pk: 800})
    assert (fresh(castle).garrison, fresh(castle).garrison.amounts) == (castle.garrison, held)
    assert (fresh(lions).men, Force.objects.count(), ledger(cast.stark)["men"]) == (had, forces, 0)


@pytest.mark.slow
def test_a_castle_that_goes_back_takes_its_days_with_it(cast):
    economy.set_yields(castle=cast.stark.seat, goods={"gold": 30}, **cast.by_staff)
    battle = storm_and_take(cast)
    cast.end_days(2)
    correct(cast, battle, bonus=bonus("defender", 100))
    garrison = fresh(battle.topic.castle).garrison
    assert (garrison.house, garrison.amounts["gold"]) == (cast.stark, 560)
    assert cast.lannister.forces.active().filter(kind="garrison").count() == 1
    correct(cast, battle, bonus=bonus("attacker", 200))
    garrison = fresh(battle.topic.castle).garrison
    assert (garrison.house, garrison.amounts["gold"]) == (cast.lannister, 560)
    assert (fresh(battle.topic).state, fresh(cast.stark).seat) == ("finished", None)


def test_a_bonus_that_changes_no_loss_changes_nothing_and_asks_nobody(cast):
    battle, _, wolves = bloody_retreat(cast)
    cast.land(wolves)
    adjustments.edit_dragon(dragon=Dragon.objects.get(), state="wounded", **cast.by_staff)
    before, last = the_realm(), Notice.objects.latest("pk")
    correct(cast, battle, bonus=bonus("attacker", 1))
    assert the_realm() == before
    assert all("staff corrected the battle" in it for it in notices_since(last))
    verify(battle.proof_data)


def test_other_losses_leave_the_retreat_the_dragon_and_the_dead_alone(cast):
    battle, lions, wolves = bloody_retreat(cast)
    cast.land(wolves)
    adjustments.edit_dragon(dragon=Dragon.objects.get(), state="wounded", **cast.by_staff)
    before, last = the_realm(), Notice.objects.latest("pk")
    correct(cast, battle, bonus=bonus("defender", 100))
    after = the_realm()
    assert {name for name in before if before[name] != after[name]} == {"Stock", "entries"}
    new = Entry.objects.filter(seq__gt=before["entries"]).values_list("force", "change")
    assert set(new) == {(lions.pk, -810), (wolves.pk, 810)}
    assert all("staff corrected the battle" in it for it in notices_since(last))
    verify(battle.proof_data)


def test_an_army_that_went_home_and_into_its_castle_can_still_lose_more(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    wolves = battle.topic.forces_on("defender")[0]
    cast.win_turn(battle, "defender")
    leave(cast, battle, "retreat")
    cast.land(wolves)
    regrouping.merge(actor=cast.ned, source=wolves, target=cast.garrison(cast.stark))
    correct(cast, battle, bonus=bonus("attacker", 100))
    assert (cast.garrison(cast.stark).men, ledger(cast.stark)["forces"]) == (39_000, [])


@pytest.mark.slow
def test_only_the_one_whose_fate_changes_is_told(cast):
    battle, _, wolves = bloody_retreat(cast)
    last = Notice.objects.latest("pk")
    correct(cast, battle, flips={"Robb": [HEADS, HEADS]})
    robb = Character.objects.get()
    assert (robb.state, robb.force) == ("free", wolves)
    assert sum("Robb is alive and free" in it for it in notices_since(last)) == 1
    assert not any("Ash" in it for it in notices_since(last))
    assert wolves.movements.filter(is_retreat=True).get().state == "accepted"
    correct(cast, battle, flips={"Robb": [TAILS, TAILS]})
    assert (fresh(robb).state, fresh(robb).force) == ("dead", None)


@pytest.mark.slow
def test_a_war_counts_the_corrected_toll_once(cast):
    battle, _, _ = bloody_retreat(cast)
    sides = {"first_houses": [cast.lannister], "second_houses": [cast.stark]}
    names = {"name": "The war", "first_camp": "Lions", "second_camp": "Wolves"}
    war = wars.save_war(actor=cast.staff, topics=[battle.topic], **sides, **names)
    correct(cast, battle, flips={"Robb": [HEADS, HEADS]}, **LOST_BY_THE_ATTACKER)
    toll = toll_of(Viewer(), war)
    assert [it.told for it in toll.fallen] == ["Ash is shot down"]
    for house in (cast.lannister, cast.stark):
        assert toll.by_house[house].dead == 40_000 - ledger(house)["men"]
    void(cast, battle.topic)
    assert toll_of(Viewer(), war).by_house == {}


@pytest.mark.slow
def test_a_death_that_is_taken_back_gives_back_the_title_and_the_house(cast):
    robb = cast.character("Robb", cast.stark, title="king")
    bran = cast.character("Bran", cast.stark)
    cast.name_heir(cast.stark, robb, bran)
    wolves = cast.army(cast.stark, 9_000, characters=[robb])
    battle = cast.open(
        [cast.army(cast.lannister, 9_000)], Lineup([wolves], [robb]), typed_dice=True
    )
    cast.win_turn(cast.confirm(battle))
    leave(cast, battle, "retreat")
    cast.flip(battle, Robb=[TAILS, TAILS])
    correct(cast, battle, **LOST_BY_THE_ATTACKER)
    assert (fresh(robb).state, fresh(robb).title, fresh(cast.stark).head) == ("dead", "", bran)
    correct(cast, battle, flips={"Robb": [HEADS, HEADS]})
    stark = fresh(cast.stark)
    assert (fresh(robb).title, stark.head, stark.heir) == ("king", robb, bran)


@pytest.mark.slow
def test_a_character_who_has_moved_since_is_left_where_they_are(cast):
    robb = cast.character("Robb", cast.stark)
    lions, wolves = (
        cast.army(cast.lannister, 9_000),
        cast.army(cast.stark, 5_000, characters=[robb]),
    )
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True))
    cast.win_turn(battle)
    leave(cast, battle, "surrender")
    characters.edit_character(character=robb, force=cast.garrison(cast.lannister), **cast.by_staff)
    correct(cast, battle, **LOST_BY_THE_ATTACKER)
    assert (fresh(robb).state, fresh(robb).force) == ("captive", cast.garrison(cast.lannister))
    assert ledger(cast.lannister)["captives"] == {"stark": 5_000 - 90}


@pytest.mark.slow
@pytest.mark.parametrize("with_dragon", [False, True])
def test_an_army_that_did_not_sink_after_all_is_back_aboard(cast, with_dragon):
    battle, fleet, army = at_sea(cast, with_dragon=with_dragon)
    cast.win_turn(battle)
    assert Character.objects.get().force.place.terrain == "coast"
    correct(cast, battle, bonus=bonus("defender", 100))
    assert (fresh(army).aboard, fresh(army).men, Character.objects.get().force) == (
        fleet,
        200,
        army,
    )
    assert [it.force for it in Dragon.objects.all()] == [army] * with_dragon
    assert len(ledger(cast.stark)["forces"]) == 2


@pytest.mark.slow
def test_survivors_who_reached_the_shore_either_way_stay_there(cast):
    battle, _, _ = at_sea(cast)
    cast.win_turn(battle)
    ashore, forces = Character.objects.get().force, Force.objects.count()
    correct(cast, battle, sizes={battle.topic.forces_on("attacker")[0].pk: 25})
    assert (Character.objects.get().force, Force.objects.count()) == (ashore, forces)


@pytest.mark.slow
def test_a_running_battle_that_a_correction_ends_is_settled_once(cast):
    battle = cast.confirm(cast.battle(10_000, 1_000, typed_dice=True))
    cast.win_turn(battle, "defender")
    correct(cast, battle, bonus=bonus("attacker", 100))
    topic = fresh(battle.topic)
    assert (topic.state, topic.result, topic.claim) == ("finished", "attacker", None)
    assert (ledger(cast.stark)["men"], ledger(cast.lannister)["men"]) == (39_000, 39_900)
    correct(cast, battle, bonus=bonus("defender", 100))
    assert (fresh(topic).state, ledger(cast.stark)["men"]) == ("fighting", 40_000)
    cast.win_turn(battle)
    assert (fresh(topic).state, ledger(cast.stark)["men"]) == ("finished", 39_000)


def test_a_sally_is_corrected_while_the_siege_goes_on(cast):
    topic = cast.siege(garrison=5_000, typed_dice=True)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    cast.end_days(1)
    correct(cast, battle, **LOST_BY_THE_ATTACKER)
    topic = fresh(topic)
    assert (topic.state, topic.days, open_battle(topic)) == ("besieged", 1, None)
    assert (cast.garrison(cast.stark).men, topic.claim.is_fighting) == (4_900, False)
    cast.end_days(1)
    assert fresh(topic).days == 2


@pytest.mark.slow
def test_a_standing_order_that_now_fires_sends_the_army_home(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    wolves = battle.topic.forces_on("defender")[0]
    turns.set_standing_order(
        actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=7_500
    )
    cast.win_turn(battle, "defender")
    correct(cast, battle, bonus=bonus("attacker", 100))
    retreat = wolves.movements.get(is_retreat=True)
    assert (retreat.state, retreat.men, retreat.destination.name) == (
        "accepted",
        7_000,
        "Winterfell",
    )
    correct(cast, battle, bonus=bonus("defender", 100))
    assert (fresh(retreat).state, fresh(wolves).place, battle.is_open) == (
        "withdrawn",
        cast.ford,
        True,
    )


@pytest.mark.slow
def test_a_running_battles_corrections_outlast_reinforcements(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    correct(cast, battle, bonus=bonus("defender", 2), royal="attacker", homeland=1)
    correct(cast, battle, ratings={"attacker": 5}, scorpions={"defender": 3})
    trouts = cast.army(cast.tully, 500, goods={"scorpions": 1})
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=[trouts], **cast.by_staff)
    tally = battle.tally
    assert (tally.homeland, tally.attacker.royal, tally.attacker.forces[0].strength) == (1, True, 5)
    assert (tally.defender.scorpions, [it.amount for it in tally.defender.modifiers]) == (4, [2])
    assert fresh(cast.lannister).strength == 3


@pytest.mark.slow
def test_a_correction_before_the_new_tally_is_confirmed_draws_it_once(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    trouts = cast.army(cast.tully, 500)
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=[trouts], **cast.by_staff)
    correct(cast, battle, bonus=bonus("defender", 100))
    assert [it.amount for it in battle.tally.defender.modifiers] == [100]
    assert (battle.tally_version.version, battle.state.standing["defender"]) == (4, 8_400)


def test_a_bonus_of_0_is_refused(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    with refused("no_change", "A bonus of 0"):
        correct(cast, battle, bonus=bonus("attacker", 0))


def test_the_record_is_in_words(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    changes = correct(cast, battle, royal="attacker", **LOST_BY_THE_ATTACKER).changes
    assert changes[:2] == [
        "The attacker fights for the King: no → yes",
        "Turn 1, the attacker's clash dice: 20 20 20 → 1 1 1",
    ]
    cast.character("Tyrion", cast.lannister, is_dwarf=True)
    assert Entry.objects.last().detail == "Tyrion: is dwarf no → yes"


@pytest.mark.slow
def test_a_force_that_is_fighting_elsewhere_keeps_its_men(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    lions = battle.topic.forces_on("attacker")[0]
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    rest = hand(cast, lions, None, men=fresh(lions).men)
    later = cast.confirm(cast.open([rest], [cast.army(cast.tully, 9_000)], typed_dice=True))
    cast.win_turn(later)
    with refused("blocked", f"is fighting in topic {later.topic_id}. Wait for that to end"):
        correct(cast, battle, **LOST_BY_THE_ATTACKER)


@pytest.mark.slow
def test_a_preview_tells_of_lives_and_retreats_and_of_a_tie(cast):
    battle, _, wolves = bloody_retreat(cast)
    revived = correct(cast, battle, commit=False, flips={"Robb": [HEADS, HEADS]})
    assert revived.events == ["Undone: Robb dies by the God's Coin"]
    attacker, defender = battle.turns.get().record.contest.scores.values()
    tied = correct(cast, battle, commit=False, bonus=bonus("defender", attacker - defender))
    assert tied.stopped_at == "the dice that break a tie in turn 1"
    assert f"{wolves} is back at Ford: its retreat is undone" in tied.events


def test_a_preview_changes_nothing(cast):
    battle, _, _ = bloody_retreat(cast)
    before = the_realm()
    preview = correct(cast, battle, commit=False, **LOST_BY_THE_ATTACKER)
    assert [line[2] for line in preview.ledgers] == [-810, 810]
    assert (the_realm(), Movement.objects.last().state) == (before, "accepted")
