import pytest

from battles.dice.source import HEADS, TAILS
from battles.selectors.waiting import unconfirmed_sides
from battles.services import reshaping, settlement, tallies, turns
from battles.services.lineups import Lineup
from tests.audited import faults
from tests.cast import HIGH, LOW, fresh, ledger, refused


@pytest.fixture
def allied(cast):
    """After one turn: Lannister 9,900 against Stark 5,250 and Tully 1,750, led by Edmure."""
    cast.edmure = cast.character("Edmure", cast.tully)
    cast.trouts = cast.army(cast.tully, 2_000, characters=[cast.edmure])
    cast.lions, cast.wolves = cast.army(cast.lannister, 10_000), cast.army(cast.stark, 6_000)
    north = Lineup([cast.wolves, cast.trouts], [cast.edmure])
    battle = cast.confirm(cast.open([cast.lions], north, typed_dice=True))
    cast.win_turn(battle)
    return battle


def retreat(cast, battle):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.staff, battle=battle, side="defender", turn=turn, how="retreat")


def test_a_turncoat_fights_on_for_the_other_side_under_a_new_tally(cast, allied, browse):
    reshaping.turn_cloak(battle=allied, turn=2, house=cast.tully, **cast.by_staff)
    assert allied.state.standing == {"attacker": 9_900 + 1_750, "defender": 5_250}
    assert [it.name for it in allied.tally_version.tally.attacker.commanders] == ["Edmure"]
    assert unconfirmed_sides(allied) == ["attacker", "defender"]
    with refused("not_confirmed"):
        cast.win_turn(allied)
    cast.win_turn(cast.confirm(allied))
    second = allied.turns.last().record
    assert (second.number, second.first, second.unit) == (2, "defender", 1_165)

    page = browse().get(allied.get_absolute_url())
    assert "Before this turn:</strong> Tully turns its cloak and joins Lannister" in page.text
    assert page.context["board"].chart.marks[0][1].startswith("After turn 1: Tully turns")

    retreat(cast, allied)
    assert settlement.facing_the_coin(allied) == [("attacker", "Edmure")]
    settlement.type_coins(actor=cast.staff, battle=allied, flips={"coin_Edmure": [HEADS, HEADS]})
    assert [it.men for it in (cast.lions, cast.trouts, cast.wolves)] == [9_801, 1_733, 4_085]
    assert faults() == []


def test_an_ally_withdraws_but_its_commander_still_faces_the_coin(cast, allied):
    reshaping.withdraw(battle=allied, turn=2, forces=[cast.trouts], **cast.by_staff)
    assert (cast.trouts.men, cast.trouts.movements.last().is_retreat) == (1_750, True)
    assert allied.tally_version.tally.defender.commanders == ()
    retreat(cast, allied)
    settlement.type_coins(actor=cast.staff, battle=allied, flips={"coin_Edmure": [TAILS, TAILS]})
    assert (fresh(cast.edmure).state, ledger(cast.stark)["men"]) == ("dead", 39_250)


def test_reinforcements_must_have_arrived_and_one_who_never_fought_flips_no_coin(cast, allied):
    join = {"battle": allied, "turn": 2, "side": "defender", **cast.by_staff}
    with refused("may_not_fight", "no accepted movement to Ford"):
        reshaping.reinforce(forces=[cast.garrison(cast.stark)], **join)
    assert (ledger(cast.stark)["men"], fresh(allied).stage) == (40_000, "fighting")
    robb = cast.character("Robb", cast.stark)
    reshaping.reinforce(forces=[cast.army(cast.stark, 20_000, characters=[robb])], **join)
    assert allied.state.standing["defender"] == 27_000
    retreat(cast, cast.confirm(allied))
    assert settlement.facing_the_coin(allied) == [("defender", "Edmure")]


def test_a_side_left_empty_has_lost(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle, "defender")
    reshaping.turn_cloak(battle=battle, turn=2, house=cast.stark, **cast.by_staff)
    assert fresh(battle.topic).result == "attacker"
    assert (ledger(cast.lannister)["men"], ledger(cast.stark)["men"]) == (39_000, 39_900)


def test_hits_on_a_dragon_and_the_phrases_outlast_a_change_of_shape(cast):
    cast.rule(hits_to_down=2)
    lions, wolves = (
        cast.army(cast.lannister, 9_000),
        cast.army(cast.stark, 9_000, goods={"scorpions": 1}),
    )
    cast.dragon("Ash", lions)
    battle = cast.confirm(cast.open([lions], [wolves], typed_dice=True))
    cast.win_turn(battle, scorpion_defender=HIGH)
    forces = [cast.army(cast.tully, 1)]
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=forces, **cast.by_staff)
    tallies.confirm_tally(actor=cast.ned, battle=battle, side="defender", version=2, phrase="late")
    tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=2)
    cast.win_turn(battle, scorpion_defender=HIGH + LOW)
    assert (battle.turns.last().record.shots[0].downed, battle.defender_phrase) == (True, "")


def test_a_third_army_fights_the_survivor_in_a_linked_topic(cast, browse):
    first = cast.battle()
    lions, trouts = first.topic.forces_on("attacker"), [cast.army(cast.tully, 500)]
    with refused("not_over"):
        cast.open(trouts, lions, follows=first.topic)
    retreat(cast, first)
    second = cast.open(trouts, lions, follows=fresh(first.topic), title="The sequel")
    assert second.get_absolute_url() in browse().get(first.get_absolute_url()).text
