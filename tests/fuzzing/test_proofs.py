"""Real proofs of each format, changed a little."""

import pytest
from hypothesis import given

from battles.proofs.checks import digest_of
from battles.proofs.verifier import verify
from battles.rules.corrections import Correction
from battles.rules.tally import Modifier
from battles.services import assaults, corrections, parley, reshaping, turns
from battles.services.lineups import Lineup
from tests.battles.games.azgh_raban.conftest import Tavern
from tests.battles.tourneys.lists import Lists, Plan
from tests.cast import fresh
from tests.fuzzing.harness import answer, fuzz, mutated
from tests.limits.samples import BEER_CART_PROOF, as_file
from warroom.core.files import parse_json

pytestmark = pytest.mark.slow


def fuzz_from(proofs, examples):
    # With typed dice no secret is checked, so a change is carried further into the rules.
    proofs = [*proofs, *(it | {"typed_dice": True} for it in proofs if "typed_dice" in it)]
    assert all(verify(it).digest == digest_of(it) for it in proofs)

    @fuzz(examples)
    @given(mutated(proofs))
    def holds_or_is_refused(changed):
        if verdict := answer(lambda: verify(parse_json(as_file(changed).decode()))):
            assert "consistent" in verdict.lines[0]
            assert "".join(verdict.lines).encode()

    holds_or_is_refused()


def a_corrected_battle_in_two_phases(cast):
    robb = cast.character("Robb", cast.stark)
    lions = cast.army(cast.lannister, 3_000)
    cast.dragon("Ash", lions)
    wolves = cast.army(cast.stark, 2_500, characters=[robb], goods={"scorpions": 1})
    battle = cast.confirm(cast.open([lions], Lineup([wolves], [robb])))
    turns.set_standing_order(actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=900)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    trouts = [cast.army(cast.tully, 300)]
    reshaping.reinforce(battle=battle, turn=2, side="defender", forces=trouts, **cast.by_staff)
    cast.play_out(cast.confirm(battle))
    mending = Correction(bonus=("defender", Modifier(name="Forgotten", amount=1)))
    seen = {"revision": 1, "turn": fresh(battle).next_turn}
    corrections.correct(battle=battle, mending=mending, commit=True, **seen, **cast.by_staff)
    return fresh(battle).proof_data


def a_sea_battle(cast):
    battle = cast.open([cast.fleet(cast.lannister, 4)], [cast.fleet(cast.tully, 2)], kind="naval")
    cast.play_out(cast.confirm(battle))
    return fresh(battle).proof_data


def a_duel_a_raid_and_an_assault(cast):
    topic = cast.siege(part={"dragons": [cast.dragon("Ember", cast.garrison(cast.lannister))]})
    offer = parley.challenge(actor=cast.ned, topic=topic, side="defender", stakes="honour")
    parley.accept_offer(actor=cast.tywin, offer=offer)
    assaults.loose_dragons(actor=cast.tywin, topic=topic, side="attacker")
    assaults.assault(actor=cast.tywin, topic=topic)
    return [it.proof_data for it in topic.engagements.filter(number__lte=3)]


def test_an_engagements_proof(cast):
    cast.rule(unit_percent=25, failed_assault_percent=3)
    battles = [a_corrected_battle_in_two_phases(cast), a_sea_battle(cast)]
    fuzz_from([*battles, *a_duel_a_raid_and_an_assault(cast)], 150)


def test_an_azgh_raban_proof(db, monkeypatch):
    tavern = Tavern(monkeypatch)
    fuzz_from([fresh(tavern.game(None, None, None)).proof_data], 100)


def test_a_beer_cart_proof():
    fuzz_from([BEER_CART_PROOF], 40)


def test_a_duels_proof_and_a_tourneys(cast):
    lists = Lists(cast)
    tourney = lists.with_both(Plan("joust", "sharp", 5, 3), Plan("melee"), Plan("archery_contest"))
    lists.add(tourney, 1)
    fuzz_from([lists.start(tourney).proof_data, lists.duel("blunted").proof_data], 150)
