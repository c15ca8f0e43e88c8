"""A live battle that meets a limit is told so, can still end, and has a proof that holds."""

import pytest

from battles.proofs.verifier import verify
from battles.rules import limits
from battles.rules.corrections import Correction
from battles.rules.tally import Modifier
from battles.services import corrections, reshaping, turns
from tests.cast import fresh, refused


@pytest.fixture
def battle(cast):
    return cast.confirm(cast.battle(10_000, 10_000))


def play(cast, battle):
    turns.play_turns(actor=cast.staff, battle=battle, turn=fresh(battle).next_turn)


def ends_with_a_proof(cast, battle):
    turn = fresh(battle).next_turn
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", turn=turn, how="retreat")
    return "consistent" in verify(fresh(battle).proof_data).lines[0]


@pytest.mark.parametrize(
    ("name", "limit", "words"),
    [("MAX_TURNS", 2, "2 turns"), ("MAX_LOG_CHARACTERS", 1_200, "1,200 characters of log")],
)
def test_no_turn_begins_past_a_limit(cast, battle, monkeypatch, name, limit, words):
    monkeypatch.setattr(limits, name, limit)
    with refused("past_limit", f"limit of {words} at turn 2. It must end by then, in a retreat"):
        cast.play_out(battle)
    play(cast, battle)
    play(cast, battle)
    with refused("past_limit", words):
        turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=3)
    assert ends_with_a_proof(cast, battle)


def test_one_side_cannot_spoil_the_proof_with_orders(cast, battle, monkeypatch):
    def order(side):
        turns.set_standing_order(actor=cast.staff, battle=battle, side=side, turn=1, retreat_at=5)

    monkeypatch.setattr(limits, "MAX_ORDERS_A_SIDE", 1)
    order("attacker")
    with refused("past_limit", "may seal 1 orders"):
        order("attacker")
    order("defender")
    assert ends_with_a_proof(cast, battle)


@pytest.mark.slow
def test_a_battle_keeps_its_shape_after_its_last_phase(cast, battle, monkeypatch):
    def reinforce():
        joining = {"side": "defender", "forces": [cast.army(cast.tully, 100)]}
        reshaping.reinforce(battle=battle, turn=fresh(battle).next_turn, **joining, **cast.by_staff)

    monkeypatch.setattr(limits, "MAX_PHASES", 2)
    play(cast, battle)
    reinforce()
    reinforce()
    play(cast, cast.confirm(battle))
    with refused("past_limit", "2 phases"):
        reinforce()
    assert ends_with_a_proof(cast, battle)
    assert len(fresh(battle).proof_data["phases"]) == 2


def test_corrections_stop_where_a_proof_could_not_hold_more(cast, battle, monkeypatch):
    def correct():
        mending = Correction(bonus=("attacker", Modifier(name="Forgotten", amount=1)))
        seen = {"revision": fresh(battle).revision, "turn": fresh(battle).next_turn}
        corrections.correct(battle=battle, mending=mending, commit=True, **seen, **cast.by_staff)

    monkeypatch.setattr(limits, "MAX_CORRECTIONS", 1)
    play(cast, battle)
    correct()
    with refused("past_limit", "corrected 1 times"):
        correct()
    assert ends_with_a_proof(cast, battle)


def test_a_tally_with_too_many_scorpions_says_so(cast):
    lions, wolves = cast.army(cast.lannister, 100), cast.army(cast.stark, 100)
    cast.stock(wolves, scorpions=1_001)
    with refused("past_limit", "defender.scorpions: Input should be less than or equal to 1000"):
        cast.open([lions], [wolves])
    cast.stock(wolves, scorpions=1_000)
    assert cast.open([lions], [wolves]).tally_version.tally.defender.scorpions == 1_000
