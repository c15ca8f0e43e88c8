import pytest

from battles.dice.derived import DerivedDice, commitment_to
from battles.dice.source import Address
from battles.services import tallies, turns
from tests.cast import HIGH, LOW, fresh, refused
from warroom.world.models import StaffLogEntry


def test_captains_roll_in_the_rules_order(cast):
    battle = cast.confirm(cast.battle())
    with refused("stale", "It is Lannister's roll"):
        turns.roll(actor=cast.ned, battle=battle, side="defender", turn=1)
    with refused("forbidden"):
        turns.roll(actor=cast.ned, battle=battle, side="attacker", turn=1)
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    shown = battle.opening_roll
    with refused("stale"):
        turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    turns.roll(actor=cast.ned, battle=battle, side="defender", turn=1)
    with refused("stale", "That was for turn 1"):
        turns.roll(actor=cast.ned, battle=battle, side="defender", turn=1)
    assert battle.turns.get().record.contest.attempts[0][0] == shown
    assert battle.to_roll == "defender"


def test_every_way_of_playing_meets_the_dice_that_the_secret_and_phrases_give(cast):
    battle = cast.battle()
    for actor, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        tallies.confirm_tally(
            actor=actor, battle=battle, side=side, version=1, phrase=actor.username
        )
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    assert (battle.turns.count(), battle.revealed_secret) == (1, None)
    cast.play_out(battle)

    assert commitment_to(battle.revealed_secret) == battle.commitment
    dice = DerivedDice(battle.revealed_secret, ("tywin", "ned"))
    for turn in battle.turns.all():
        for roll in turn.record.contest.attempts[0]:
            addresses = [Address(turn.number, "clash", roll.side, 0, at) for at in range(3)]
            assert list(roll.dice) == [dice.roll(address, 20) for address in addresses]


def test_staff_who_roll_for_a_player_are_on_the_record(cast):
    battle = cast.confirm(cast.battle())
    turns.roll(actor=cast.staff, battle=battle, side="attacker", turn=1)
    assert "Acted for Lannister, who rolled in turn 1" in StaffLogEntry.objects.first().summary


def test_orders_cannot_change_once_a_turns_first_die_is_rolled(cast):
    battle = cast.confirm(cast.battle())
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    order = {"actor": cast.ned, "battle": battle, "side": "defender", "turn": 1}
    with refused("mid_turn"):
        turns.set_standing_order(retreat_at=7_999, **order)
    with refused("mid_turn"):
        turns.leave_field(how="retreat", **order)


@pytest.mark.postgresql
def test_the_latest_standing_order_is_obeyed(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    order = {"actor": cast.ned, "battle": battle, "side": "defender", "turn": 1}
    turns.set_standing_order(retreat_at=7_500, **order)
    turns.set_standing_order(retreat_at=6_000, **order)
    cast.win_turn(battle)
    assert battle.is_open
    cast.win_turn(battle)
    assert battle.outcome == "Lannister wins: Stark retreats on a standing order after 2 turns."


@pytest.mark.parametrize(
    ("attacker", "defender", "code", "field"),
    [
        ([20, 20], LOW, "too_few_dice", "clash_attacker"),
        (HIGH, [1, 1, 21], "no_such_face", "clash_defender"),
        (HIGH, [*LOW, 1], "too_many_dice", "clash_defender"),
        ([10, 10, 12], [10, 10, 10], "too_few_dice", "clash_attacker"),  # 41 all
    ],
)
def test_wrong_typed_dice_play_no_turn(cast, attacker, defender, code, field):
    battle = cast.confirm(cast.battle(typed_dice=True))
    dice = {"clash_attacker": attacker, "clash_defender": defender}
    with refused(code) as caught:
        turns.type_turn(actor=cast.staff, battle=battle, turn=1, dice=dice)
    assert (caught.value.field, fresh(battle).next_turn) == (field, 1)


def test_the_two_kinds_of_dice_never_mix(cast):
    with refused("wrong_dice"):
        cast.play_out(cast.confirm(cast.battle(typed_dice=True)))
    with refused("wrong_dice"):
        cast.win_turn(cast.confirm(cast.battle()))
