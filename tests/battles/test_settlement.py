from collections import Counter

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from battles.dice.source import HEADS, TAILS
from battles.services import lineups, settlement, turns
from battles.services.lineups import Lineup
from ledgers.models import Claim, Entry, Movement
from ledgers.services import adjustments, movements, realm
from tests.audited import faults
from tests.battles.rules import strategies
from tests.cast import HIGH, fresh, ledger, refused


def leave(cast, battle, how):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.staff, battle=battle, side="defender", turn=turn, how=how)


def test_losses_reach_the_ledgers_once_and_the_forces_are_free(cast):
    battle = cast.confirm(cast.battle(10_000, 2_000, typed_dice=True))
    cast.win_turn(battle)
    assert ledger(cast.stark)["men"] == 40_000
    cast.win_turn(battle)
    assert (ledger(cast.lannister)["men"], ledger(cast.stark)["men"]) == (39_800, 38_000)
    assert (ledger(cast.stark)["forces"], Claim.objects.count()) == ([], 0)
    entries = Entry.objects.count()
    with refused("stale", "over"):
        cast.win_turn(battle)
    assert Entry.objects.count() == entries


def test_a_house_shares_its_losses_among_its_forces(cast):
    wolves = [cast.army(cast.stark, 3_000), cast.army(cast.stark, 1_000)]
    battle = cast.confirm(cast.open([cast.army(cast.lannister, 10_000)], wolves, typed_dice=True))
    cast.win_turn(battle)
    leave(cast, battle, "retreat")
    assert [force.men for force in wolves] == [2_250, 750]


def test_those_who_surrender_become_captives_and_the_coin_is_flipped(cast):
    robb, jon = cast.character("Robb", cast.stark), cast.character("Jon", cast.stark)
    wolves = cast.army(cast.stark, 8_000, characters=[robb, jon])
    lions = cast.army(cast.lannister, 10_000)
    battle = cast.confirm(cast.open([lions], Lineup([wolves], [robb, jon]), typed_dice=True))
    cast.win_turn(battle)
    leave(cast, battle, "surrender")
    assert (battle.stage, ledger(cast.stark)["men"]) == ("coins", 40_000)
    with refused("too_few_dice"):
        settlement.type_coins(actor=cast.staff, battle=battle, flips={"coin_Robb": [TAILS, TAILS]})
    flips = {"coin_Robb": [TAILS, TAILS], "coin_Jon": [HEADS, TAILS, HEADS]}
    settlement.type_coins(actor=cast.staff, battle=battle, flips=flips)

    assert (ledger(cast.stark)["men"], ledger(cast.lannister)["captives"]) == (
        32_000,
        {"stark": 7_000},
    )
    assert (fresh(robb).state, fresh(jon).state, fresh(jon).force) == ("dead", "captive", lions)
    assert Entry.objects.filter(detail="Robb dies by the God's Coin").count() == 1
    with refused("stale"):
        settlement.type_coins(actor=cast.staff, battle=battle, flips=flips)


def test_no_coin_is_flipped_if_no_turn_was_fought(cast):
    robb = cast.character("Robb", cast.stark)
    wolves = cast.army(cast.stark, 10, characters=[robb])
    battle = cast.confirm(cast.open([cast.army(cast.lannister, 10)], Lineup([wolves], [robb])))
    leave(cast, battle, "retreat")
    assert (battle.fates, fresh(robb).is_free) == ([], True)


def test_a_downed_dragon_is_wounded_until_staff_say(cast):
    lions, wolves = (
        cast.army(cast.lannister, 9_000),
        cast.army(cast.stark, 9_000, goods={"scorpions": 1}),
    )
    ash = cast.dragon("Ash", lions)
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True))
    cast.win_turn(battle, scorpion_defender=HIGH + HIGH)  # a spare shot is ignored
    leave(cast, battle, "retreat")
    assert (fresh(ash).state, fresh(ash).awaits_fate, wolves.men) == ("wounded", True, 7_600)
    adjustments.edit_dragon(dragon=ash, state="wounded", **cast.by_staff)
    assert not ash.awaits_fate


def test_a_retreat_goes_back_and_cannot_be_attacked_on_the_way(cast):
    battle = cast.battle()
    leave(cast, battle, "retreat")
    retreat = Movement.objects.get(is_retreat=True)
    winterfell = cast.stark.seat.place
    assert (retreat.state, retreat.destination) == ("accepted", winterfell)
    with refused("may_not_fight", "is retreating"):
        cast.open([cast.army(cast.lannister, 10, winterfell)], [retreat.force], place=winterfell)


def test_staff_can_choose_where_a_side_retreats(cast):
    battle, riverrun = cast.battle(), cast.tully.seat.place
    lineups.edit_topic(
        topic=battle.topic,
        title="Renamed",
        thread_url="",
        captains={"attacker": cast.tywin, "defender": None},
        retreats={"attacker": None, "defender": riverrun},
        **cast.by_staff,
    )
    leave(cast, battle, "retreat")
    assert Movement.objects.get(is_retreat=True).destination == riverrun


def test_outlaws_with_nowhere_to_go_wait_for_staff_to_choose(cast):
    outlaws = realm.save_house(name="Outlaws", strength=1, sea=1, **cast.by_staff)
    band = adjustments.add_force(
        house=outlaws, kind="army", place=cast.ford, size=50, **cast.by_staff
    )
    leave(cast, cast.open([cast.army(cast.lannister, 10)], [band]), "retreat")
    accept = {"actor": cast.staff, "movement": band.movements.get(), "arrives_at": timezone.now()}
    with refused("retreating"):
        movements.reject_movement(movement=band.movements.get(), **cast.by_staff)
    with refused("no_destination"):
        movements.accept_movement(**accept)
    movements.accept_movement(destination=cast.tully.seat.place, **accept)
    assert fresh(band).place.name == "Riverrun"


def test_a_garrison_retreats_behind_its_walls(cast):
    winterfell, garrison = cast.stark.seat.place, cast.garrison(cast.stark)
    leave(
        cast,
        cast.open([cast.army(cast.lannister, 9, winterfell)], [garrison], place=winterfell),
        "retreat",
    )
    assert (fresh(garrison).place, fresh(garrison).claim) == (winterfell, None)


armies = st.lists(st.integers(1, 9_000), min_size=1, max_size=2)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    armies,
    armies,
    armies,
    strategies.rulings,
    strategies.dragon_sizes,
    st.integers(0, 6),
    st.sampled_from(["surrender", "retreat", "fight on"]),
)
@pytest.mark.slow
def test_every_man_is_accounted_for(cast, lions, wolves, trouts, rulings, sizes, turn_count, end):
    with transaction.atomic():
        cast.rule(**rulings)
        attackers = [cast.army(cast.lannister, men) for men in lions]
        defenders = [cast.army(cast.stark, men, goods={"scorpions": 1}) for men in wolves]
        defenders += [cast.army(cast.tully, men) for men in trouts]
        for number, size in enumerate(sizes):
            cast.dragon(f"Dragon {number}", attackers[0], size)
        battle = cast.confirm(cast.open(attackers, defenders))
        while battle.is_open and (battle.next_turn <= turn_count or end == "fight on"):
            turns.play_turns(actor=cast.staff, battle=battle, turn=battle.next_turn)
        if battle.is_open:
            leave(cast, battle, end)

        dead = Counter()
        for turn in battle.turns.all():
            for loss in (*turn.record.clash, *(it.loss for it in turn.record.dragonfire)):
                dead.update({share.house: share.men for share in loss.houses})
        captives = ledger(cast.lannister)["captives"]
        for house in (cast.lannister, cast.stark, cast.tully):
            assert ledger(house)["men"] + captives.get(house.slug, 0) + dead[house.name] == 40_000
        assert faults() == []
        transaction.set_rollback(True)  # the db fixture is shared between examples
