import pytest

from battles.services import parley, turns
from ledgers.models import Claim, Movement
from tests.cast import HIGH, LOW, fresh, ledger, refused


def terms(cast, topic, outcome, side="attacker"):
    actor = cast.tywin if side == "attacker" else cast.ned
    return parley.offer_terms(actor=actor, topic=topic, side=side, outcome=outcome)


@pytest.mark.parametrize(
    ("outcome", "result", "stark_men", "retreats"),
    [
        ("peace", "draw", 40_000, 0),
        ("defender_surrenders", "attacker", 32_000, 0),
        ("attacker_retreats", "defender", 40_000, 1),
    ],
)
def test_accepted_terms_end_the_topic_with_no_turn(cast, outcome, result, stark_men, retreats):
    battle = cast.battle()
    parley.accept_offer(actor=cast.ned, offer=terms(cast, battle.topic, outcome))
    assert (fresh(battle.topic).result, fresh(battle).stage) == (result, "dropped")
    assert ledger(cast.stark)["men"] == stark_men
    assert Movement.objects.filter(is_retreat=True).count() == Claim.objects.count() == retreats


def test_nobody_accepts_their_own_terms_or_ones_that_were_countered(cast):
    topic = cast.battle().topic
    offer = terms(cast, topic, "defender_surrenders")
    with refused("forbidden"):
        parley.accept_offer(actor=cast.tywin, offer=offer)
    counter = terms(cast, topic, "peace", "defender")
    with refused("stale", "countered"):
        parley.accept_offer(actor=cast.ned, offer=offer)
    parley.refuse_offer(actor=cast.tywin, offer=counter)
    assert (counter.state, fresh(topic).is_over) == ("refused", False)


def test_terms_lapse_at_the_first_die(cast):
    battle = cast.confirm(cast.battle())
    offer = terms(cast, battle.topic, "peace")
    turns.roll(actor=cast.tywin, battle=battle, side="attacker", turn=1)
    assert fresh(offer).state == "lapsed"
    with refused("stale", "time for terms"):
        terms(cast, battle.topic, "peace")


def test_single_combat_for_honour_leaves_the_battle_to_be_fought(cast):
    battle = cast.battle()
    offer = parley.challenge(actor=cast.ned, topic=battle.topic, side="defender", stakes="honour")
    parley.accept_offer(actor=cast.tywin, offer=offer, champion="Gregor")
    duel = fresh(offer.duel)
    assert duel.contest.scores[duel.contest.winner] == max(duel.contest.scores.values())
    assert duel.revealed_secret not in (None, battle.secret)
    assert fresh(battle).is_open


def test_single_combat_settles_what_was_agreed(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    offer = parley.challenge(
        actor=cast.ned, topic=battle.topic, side="defender", stakes="surrender", champion="Robb"
    )
    parley.accept_offer(actor=cast.tywin, offer=offer)
    with refused("duel_first"):
        cast.win_turn(battle)
    dice = {"duel_attacker": LOW + LOW, "duel_defender": LOW + HIGH}
    parley.type_duel(actor=cast.staff, duel=offer.duel, dice=dice)
    assert fresh(battle.topic).outcome == "Robb wins the single combat: Lannister surrenders."
    assert ledger(cast.stark)["captives"] == {"lannister": 10_000}


def test_posts_are_markdown_and_never_markup(cast, browse):
    topic = cast.battle().topic
    body = "**Yield** <img src=x onerror=alert(1)> [a](javascript:alert(1)) ![b](http://x.example/)"
    with refused("forbidden"):
        parley.add_post(actor=cast.reader, topic=topic, body=body)
    parley.add_post(actor=cast.ned, topic=topic, body=body)
    page = browse().get(topic.get_absolute_url()).text
    assert "<strong>Yield</strong> &lt;img src=x" in page
    assert 'href="javascript' not in page
    assert 'src="http' not in page
