"""Correcting any battle, twice, and then voiding it."""

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from battles.proofs.verifier import verify
from battles.services import reshaping, turns, voiding
from battles.services.lineups import Lineup
from ledgers.models import Character, Claim, Dragon
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, leave
from tests.battles.rules import strategies
from tests.cast import ledger

pytestmark = pytest.mark.slow

bonuses = st.tuples(st.sampled_from(["attacker", "defender"]), st.integers(1, 30))


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    strategies.rulings,
    st.lists(bonuses, min_size=2, max_size=2),
    st.sampled_from(["surrender", "retreat", "standing order", "fight on"]),
    st.booleans(),
)
def test_each_revision_has_a_proof_and_voiding_restores_the_ledgers(
    cast, rulings, mendings, end, is_betrayed
):
    with transaction.atomic():
        cast.rule(**rulings | {"unit_percent": 15, "unit_basis": "start"})
        robb, jaime = cast.character("Robb", cast.stark), cast.character("Jaime", cast.lannister)
        lions = cast.army(cast.lannister, 9_000, characters=[jaime])
        cast.dragon("Ash", lions, "teenage")
        north = [
            cast.army(cast.stark, 8_000, characters=[robb], goods={"scorpions": 2}),
            cast.army(cast.tully, 900),
        ]
        houses = (cast.lannister, cast.stark, cast.tully)
        before = [ledger(house) for house in houses]

        battle = cast.confirm(cast.open(Lineup([lions], [jaime]), Lineup(north, [robb])))
        turns.play_turns(actor=cast.staff, battle=battle, turn=1)
        if is_betrayed:
            reshaping.turn_cloak(battle=battle, turn=2, house=cast.tully, **cast.by_staff)
            cast.confirm(battle)
        turns.play_turns(actor=cast.staff, battle=battle, turn=2)
        if end == "standing order":
            turns.set_standing_order(
                actor=cast.ned, battle=battle, side="defender", turn=3, retreat_at=4_000
            )
        if end in ("surrender", "retreat"):
            leave(cast, battle, end)
        else:
            cast.play_out(battle)

        for side, amount in mendings:
            correct(cast, battle, bonus=bonus(side, amount))
            if battle.is_open:
                cast.play_out(battle)
            verify(battle.proof_data, battle.digest)
            assert faults() == []

        voiding.void_topic(topic=battle.topic, **cast.by_staff)
        assert [ledger(house) for house in houses] == before
        assert {it.state for it in (*Character.objects.all(), *Dragon.objects.all())} == {
            "free",
            "fit",
        }
        assert not Claim.objects.exists()
        transaction.set_rollback(True)  # the db fixture is shared between examples
