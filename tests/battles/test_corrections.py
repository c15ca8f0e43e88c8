import pytest

from battles.dice.source import HEADS, TAILS
from battles.proofs.verifier import verify
from battles.services import parley, reshaping, settlement, turns, voiding
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.models import Claim, Entry
from ledgers.services import adjustments, deals, holders, shipping, succession
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, leave, storm_and_take
from tests.cast import HIGH, LOW, Api, fresh, ledger, refused


def men(cast):
    return ledger(cast.lannister)["men"], ledger(cast.stark)["men"]


@pytest.mark.slow
def test_a_correction_changes_the_winner_and_the_new_proof_passes(cast, browse):
    battle = cast.confirm(cast.battle(9_000, 9_000))
    cast.play_out(battle)
    old_digest, old_secret, loser = battle.digest, battle.secret, battle.state.ending.beaten[0]
    first_dice = battle.turns.first().record.contest.attempts[0][0].dice
    entries, before = Entry.objects.count(), men(cast)

    preview = correct(cast, battle, commit=False, bonus=bonus(loser, 100))
    assert preview.outcome_after != preview.outcome_before
    assert (Entry.objects.count(), men(cast), battle.digest) == (entries, before, old_digest)

    correct(cast, battle, bonus=bonus(loser, 100))
    assert (fresh(battle.topic).result, battle.revision, Claim.objects.count()) == (loser, 2, 0)
    assert sorted(men(cast)) == [31_000, 40_000 - 10 * 90]
    assert battle.turns.first().record.contest.attempts[0][0].dice == first_dice
    assert (faults(), battle.retired_secrets[0]["secret"]) == ([], old_secret)
    verify(battle.proof_data, battle.digest)
    verify(Api().read(f"topics/{battle.topic_id}/proof/?revision=1"), old_digest)
    assert "knowing the dice" in browse().get(battle.get_absolute_url()).text
    assert preview.outcome_before in browse().get(battle.revisions.get().get_absolute_url()).text
    assert all("corrected the battle" in it.notices.first().text for it in (cast.ned, cast.tywin))


def test_the_preview_stops_at_a_hidden_die_which_then_comes_from_a_new_secret(cast):
    lions, wolves = cast.army(cast.lannister, 9_000), cast.army(cast.stark, 3_000)
    cast.dragon("Ash", lions)
    battle = cast.confirm(cast.open([lions], [wolves]))
    cast.play_out(battle)
    promised = fresh(battle.topic).next_commitment
    preview = correct(cast, battle, commit=False, scorpions={"defender": 2})
    assert preview.stopped_at == "the defender's scorpion dice in turn 1"
    correct(cast, battle, scorpions={"defender": 2})
    assert battle.commitment == promised
    assert battle.turns.first().record.shots
    if battle.is_open:
        assert battle.revealed_secret is None
        cast.play_out(battle)
    verify(battle.proof_data)


def test_a_running_battle_keeps_its_secret_and_its_half_rolled_turn(cast):
    battle = cast.confirm(cast.battle())
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    turns.roll(actor=cast.ned, battle=battle, side="defender", turn=2)
    secret, shown = battle.secret, battle.opening_roll.dice
    correct(cast, battle, sizes={battle.topic.forces_on("defender")[0].pk: 8_500})
    assert (battle.secret, battle.opening_roll.dice, battle.next_turn) == (secret, shown, 2)
    assert men(cast) == (40_000, 40_500)
    cast.play_out(battle)
    verify(battle.proof_data)


def test_a_mistyped_die_reopens_the_battle_and_gives_back_captives_and_the_dead(cast):
    robb = cast.character("Robb", cast.stark, title="king")
    wolves = cast.army(cast.stark, 1_000, characters=[robb])
    battle = cast.confirm(
        cast.open([cast.army(cast.lannister, 10_000)], Lineup([wolves], [robb]), typed_dice=True)
    )
    cast.win_turn(battle)
    settlement.type_coins(actor=cast.staff, battle=battle, flips={"coin_Robb": [TAILS, TAILS]})
    correct(cast, battle, flips={"Robb": [HEADS, HEADS]})
    assert (fresh(robb).is_free, fresh(robb).title, battle.stage) == (True, "king", "settled")

    correct(cast, battle, turn=1, dice={"clash_attacker": LOW, "clash_defender": HIGH})
    assert (fresh(battle.topic).state, men(cast)) == ("fighting", (40_000, 40_000))
    assert (battle.state.standing["defender"], fresh(wolves).claim) == (
        900,
        fresh(battle.topic).claim,
    )


@pytest.mark.parametrize("how", ["retreat", "surrender"])
def test_the_order_that_ended_it_is_obeyed_again(cast, how):
    battle = cast.confirm(cast.battle(typed_dice=True))
    wolves = battle.topic.forces_on("defender")[0]
    cast.win_turn(battle)
    leave(cast, battle, how)
    correct(cast, battle, bonus=bonus("defender", 100))
    assert (men(cast)[0], fresh(battle.topic).result) == (39_000, "attacker")
    assert ledger(cast.lannister)["captives"] == ({"stark": 7_900} if how == "surrender" else {})
    assert wolves.movements.filter(state="accepted", men=7_900).exists() == (how == "retreat")
    assert faults() == []


def test_men_who_should_have_died_and_have_marched_on_block_it(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    lions = battle.topic.forces_on("attacker")[0]
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    cast.march_to(lions, cast.tully.seat.place)
    with refused(
        "blocked",
        "should have lost 900 more. 1st Lannister army has since been sent on the march to",
    ):
        correct(cast, battle, bonus=bonus("defender", 100))
    correct(cast, battle, bonus=bonus("attacker", 1))  # costs it nobody
    assert (fresh(lions).place.name, fresh(lions).claim, battle.revision) == ("Riverrun", None, 2)


def test_a_sunk_fleet_comes_back_with_its_passengers(cast):
    army, fleet = cast.army(cast.stark, 200, goods={"gold": 9}), cast.fleet(cast.stark, 2)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    battle = cast.confirm(
        cast.open([cast.fleet(cast.lannister, 20)], [fleet], kind="naval", typed_dice=True)
    )
    cast.win_turn(battle)
    correct(cast, battle, bonus=bonus("defender", 100))
    assert (fresh(army).aboard, fresh(army).amounts, fresh(fleet).ships) == (
        fleet,
        {"men": 200, "gold": 9},
        2,
    )


def test_a_castle_taken_by_mistake_goes_back_under_siege(cast):
    battle = storm_and_take(cast)
    correct(cast, battle, bonus=bonus("defender", 100))
    castle = fresh(battle.topic.castle)
    assert (castle.house, castle.garrison.is_besieged, fresh(cast.stark).seat) == (
        cast.stark,
        True,
        castle,
    )
    assert (castle.garrison.amounts["gold"], faults()) == (500, [])


@pytest.mark.slow
def test_a_void_topic_gives_everything_back_and_shows_its_secret(cast, browse):
    robb = cast.character("Robb", cast.stark)
    lions, wolves = cast.army(cast.lannister, 9_000), cast.army(cast.stark, 900, characters=[robb])
    battle = cast.open([lions], [wolves])
    leave(cast, battle, "surrender")
    voiding.void_topic(topic=battle.topic, actor=cast.staff, reason="The wrong army")
    assert (men(cast), fresh(robb).force, fresh(robb).is_free) == ((40_000, 40_000), wolves, True)
    refight = cast.confirm(cast.open([lions], [wolves], follows=fresh(battle.topic), title="Again"))
    turns.play_turns(actor=cast.staff, battle=refight, turn=1)
    voiding.void_topic(topic=refight.topic, **cast.by_staff)
    page = browse().get(battle.get_absolute_url()).text
    assert all(words in page for words in ("Void: The wrong army", "Refought as", battle.secret))
    assert refight.secret in browse().get(refight.get_absolute_url()).text
    assert (Claim.objects.count(), faults()) == (0, [])


def test_a_void_siege_gives_the_castle_back(cast):
    topic = storm_and_take(cast).topic
    voiding.void_topic(topic=topic, **cast.by_staff)
    assert (fresh(topic.castle).house, men(cast)) == (cast.stark, (40_000, 900))


def test_the_api_commits_only_what_it_previewed(cast):
    battle, staff = cast.confirm(cast.battle()), Api(cast.staff)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    path = f"topics/{battle.topic_id}/engagements/1/correct/"
    body = {"revision": 1, "turn": 2, "homeland": 1, "reason": "Wrong region"}
    key = staff.do(path, **body)["preview"]["key"]
    assert staff.do(path, **body | {"homeland": 2, "commit": key})["preview"]
    assert fresh(battle).revision == 1
    staff.do(path, commit=key, **body)
    assert fresh(battle).tally_version.tally.homeland == 1


def test_staff_with_a_side_cannot_probe_the_enemys_orders_with_a_preview(cast):
    holders.set_holders(house=cast.lannister, holders=[cast.staff], **cast.by_staff)
    battle = cast.confirm(cast.battle())
    turns.set_standing_order(actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=10)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    with refused("forbidden"):
        correct(cast, battle, commit=False, homeland=1)


@pytest.mark.slow
def test_a_siege_stands_once_its_castle_is_besieged_again(cast):
    battle = storm_and_take(cast)
    castle = fresh(battle.topic.castle)
    cast.stock(castle.garrison, men=50)
    cast.open([cast.army(cast.tully, 90, castle.place)], [], place=castle.place, siege=True)
    with refused("blocked", "besieged again"):
        correct(cast, battle, homeland=1)
    with refused("blocked", "besieged again"):
        voiding.void_topic(topic=battle.topic, **cast.by_staff)


@pytest.mark.slow
def test_a_correction_reaches_back_past_a_change_of_shape(cast):
    lions, wolves, trouts = (
        cast.army(cast.lannister, 10_000),
        cast.army(cast.stark, 6_000),
        cast.army(cast.tully, 2_000),
    )
    battle = cast.confirm(cast.open([lions], [wolves, trouts], typed_dice=True))
    cast.win_turn(battle)
    reshaping.withdraw(battle=battle, turn=2, forces=[trouts], **cast.by_staff)
    correct(cast, battle, turn=1, dice={"clash_attacker": LOW, "clash_defender": HIGH})
    assert (battle.stage, battle.state.standing) == (
        "tally",
        {"attacker": 9_000, "defender": 5_925},
    )
    assert (trouts.men, trouts.movements.last().state) == (1_975, "accepted")
    cast.win_turn(cast.confirm(battle))
    leave(cast, battle, "surrender")
    correct(cast, battle, sizes={wolves.pk: 6_100})
    assert ledger(cast.lannister)["captives"] == {"stark": 6_100 - 75 - 900}
    verify(battle.proof_data)


def test_a_deserted_battles_losses_are_not_posted_twice(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    reshaping.turn_cloak(battle=battle, turn=2, house=cast.stark, **cast.by_staff)
    correct(cast, battle, homeland=1)
    assert men(cast) == (39_900, 39_000)
    verify(battle.proof_data)


@pytest.mark.slow
def test_a_second_correction_still_knows_who_has_marched_but_not_of_a_void_fight(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    lions = battle.topic.forces_on("attacker")
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    later = cast.open(lions, [cast.army(cast.tully, 10)]).topic
    correct(cast, battle, homeland=1)
    with refused("blocked", f"(topic {later.pk})"):
        correct(cast, battle, bonus=bonus("defender", 100))
    assert fresh(lions[0]).claim == fresh(later).claim
    voiding.void_topic(topic=later, **cast.by_staff)
    correct(cast, battle, bonus=bonus("defender", 100))
    assert men(cast) == (39_000, 39_900)


def test_a_ransom_or_an_extinction_since_is_named(cast):
    battle = cast.battle()
    leave(cast, battle, "surrender")
    free = {"gives": Bundle(captives={"stark": 5}), "asks": Bundle()}
    deal = deals.propose_deal(actor=cast.staff, house=cast.lannister, partner=cast.stark, **free)
    deals.accept_deal(actor=cast.staff, deal=deal)
    with refused("blocked", "parted with 5 captives: Lannister's deal with Stark"):
        voiding.void_topic(topic=battle.topic, **cast.by_staff)
    succession.extinguish(house=cast.stark, castles_to=cast.tully, forces_to=None, **cast.by_staff)
    with refused("blocked", "Stark has since been extinguished"):
        voiding.void_topic(topic=battle.topic, **cast.by_staff)


def test_voiding_leaves_no_retreat_behind(cast):
    terms = {"topic": cast.siege(), "side": "attacker", "outcome": "defender_retreats"}
    offer = parley.offer_terms(actor=cast.tywin, **terms)
    parley.accept_offer(actor=cast.ned, offer=offer)
    voiding.void_topic(topic=offer.topic, **cast.by_staff)
    assert (ledger(cast.stark)["forces"], Claim.objects.count()) == ([], 0)


def test_a_dragon_recorded_dead_stays_so_while_it_still_falls(cast):
    lions, wolves = (
        cast.army(cast.lannister, 9_000),
        cast.army(cast.stark, 9_000, goods={"scorpions": 1}),
    )
    ash = cast.dragon("Ash", lions)
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True))
    cast.win_turn(battle, scorpion_defender=HIGH)
    leave(cast, battle, "retreat")
    adjustments.edit_dragon(dragon=ash, state="dead", **cast.by_staff)
    correct(cast, battle, homeland=1)
    assert fresh(ash).state == "dead"
    with refused("blocked", "would not be shot down"):
        correct(cast, battle, turn=1, dice={"scorpion_defender": LOW})
