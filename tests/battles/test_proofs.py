import json
from copy import deepcopy

import pytest
from django.core.management import call_command

from battles.dice.derived import commitment_to
from battles.models import Engagement
from battles.proofs.verifier import verify
from battles.selectors.proofs import Fairness
from battles.services import assaults, parley, turns
from battles.services.lineups import Lineup
from tests.cast import Api, fresh, refused
from tests.commands import warroom
from warroom.ops.demo import ensure_demo


@pytest.fixture
def proof(cast):
    """Allies, a dragon, scorpions, a commander and a standing order."""
    robb = cast.character("Robb", cast.stark)
    lions = cast.army(cast.lannister, 12_000)
    cast.dragon("Ash", lions)
    wolves = cast.army(cast.stark, 7_000, characters=[robb], goods={"scorpions": 1})
    battle = cast.confirm(
        cast.open([lions], Lineup([wolves, cast.army(cast.tully, 2_000)], [robb]))
    )
    turns.set_standing_order(
        actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=3_000
    )
    assert Api().get(f"topics/{battle.topic_id}/proof/").json()["code"] == "not_settled"
    cast.play_out(battle)
    cast.proven = battle
    return Api().read(f"topics/{battle.topic_id}/proof/")


def other(value):
    swaps = {"attacker": "defender", "defender": "attacker", "heads": "tails", "tails": "heads"}
    return value % 5 + 1 if isinstance(value, int) else swaps.get(value, value[::-1])


FORGERIES = {
    "secret": "The commitment to the secret",
    "commitment": "The commitment to the secret",
    "phrases/0": "Turn 1, dice",
    "rulings/troop_points": "The house rules",
    "phases/0/tally/attacker/forces/0/strength": "Turn 1, scores",
    "phases/0/roster/sides/defender/forces/0/men": "The men and ships of Stark",
    "orders/0/retreat_at": "the defender's order",
    "orders/0/salt": "the defender's order",
    "turns/1/dice/0": "Turn 2, dice",
    "turns/1/scores/attacker": "Turn 2, scores",
    "turns/1/winner": "Turn 2, winner",
    "turns/1/standing/defender": "Turn 2, standing",
    "turns/0/record/clash/0/houses/0/men": "Turn 1, clash",
    "turns/0/record/shots/0/dice/0": "Turn 1, shots",
    "ending/result": "The ending",
    "fates/0/flips/0": "The God's Coin of Robb",
    "posted/0/change": "The men posted for 1st Lannister army",
}


@pytest.mark.slow
def test_each_forged_part_is_named(proof):
    assert verify(proof).digest
    for path, named in FORGERIES.items():
        forged = part = deepcopy(proof)
        *steps, last = [int(step) if step.isdigit() else step for step in path.split("/")]
        for step in steps:
            part = part[step]
        part[last] = other(part[last] or "xy")
        with refused("proof_differs", named):
            verify(forged)
    invented = {"secret": "abc", "commitment": commitment_to("abc"), "dice": []}
    with refused("proof_differs", "more earlier secrets than corrections"):
        verify(proof | {"retired_secrets": [invented]})
    for cut, named in [("turns", "The ending"), ("fates", "Who faced"), ("posted", "posted for")]:
        with refused("proof_differs", named):
            verify(proof | {cut: proof[cut][:-1]})


@pytest.mark.slow
def test_the_digest_tells_a_consistent_proof_from_the_published_one(cast, proof, browse, tmp_path):
    digest = cast.proven.digest
    assert digest in browse().get(cast.proven.get_absolute_url()).text
    (path := tmp_path / "proof.json").write_text(json.dumps(proof, indent=3))
    done = warroom("verify", path, "--expect", digest, folder=tmp_path / "none")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, digest)
    with refused("proof_differs", "not the one expected"):
        verify(proof | {"title": "Another"}, digest)
    assert "holds" in browse().post("/verify/", {"text": json.dumps(proof), "digest": digest}).text


@pytest.mark.parametrize(
    "text",
    ['{"format": "warroom-proof-1"', '{"kind": "field"}', "[]", '{"format": "warroom-proof-1"}'],
)
def test_what_is_cut_off_or_no_proof_is_refused_in_a_line(text, tmp_path, capsys):
    (path := tmp_path / "proof.json").write_text(text)
    with pytest.raises(SystemExit):
        call_command("verify", path)
    assert capsys.readouterr().err.count("\n") == 1


def test_typed_dice_replay_but_are_unproven(cast):
    battle = cast.confirm(cast.battle(10_000, 900, typed_dice=True))
    cast.win_turn(battle)
    assert "replayed but unproven" in verify(battle.proof_data).lines[1]


def test_a_duel_an_assault_and_a_raid_have_proofs(cast):
    cast.rule(failed_assault_percent=3)
    ash = cast.dragon("Ash", cast.garrison(cast.lannister))
    topic = cast.siege(part={"dragons": [ash]})
    offer = parley.challenge(actor=cast.ned, topic=topic, side="defender", stakes="honour")
    parley.accept_offer(actor=cast.tywin, offer=offer)
    assaults.loose_dragons(actor=cast.tywin, topic=topic, side="attacker")
    assaults.assault(actor=cast.tywin, topic=topic)
    for number, kind in enumerate(["duel", "raid", "breach"], 1):
        proof = Api().read(f"topics/{topic.pk}/proof/?engagement={number}")
        assert (proof["kind"], bool(verify(proof))) == (kind, True)
        with refused("proof_differs"):
            verify(proof | {"phrases": ["forged", "forged"]})


@pytest.mark.sqlite_only
@pytest.mark.slow
def test_every_proof_of_the_demo_holds_and_no_open_secret_is_anywhere(browse):
    ensure_demo()
    staff = browse(Engagement.objects.first().topic.actor)
    for engagement in Engagement.objects.all():
        topic = fresh(engagement.topic)
        if engagement.digest:
            verify(engagement.proof_data, engagement.digest)
        urls = [
            engagement.get_absolute_url(),
            f"/api/v1/topics/{topic.pk}/",
            f"/api/v1/topics/{topic.pk}/proof/",
        ]
        seen = "".join(staff.get(url).text for url in urls)
        assert topic.next_secret not in seen
        assert (engagement.secret in seen) == bool(engagement.digest)


def test_the_fairness_page_tells_a_loaded_die_from_a_fair_one():
    assert Fairness([1] * 20).as_uneven_in_100 is None
    assert Fairness([115, 85] * 3).as_uneven_in_100 == 2  # chi-square 13.5 on 5 degrees: 0.019
    assert Fairness([101, 99] * 3).as_uneven_in_100 == 100
