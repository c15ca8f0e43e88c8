import pytest

from battles.models import Topic
from battles.posts.styles import STYLES
from battles.rules.corrections import Correction
from battles.services import assaults, corrections, parley, reshaping, turns
from tests.cast import Api, fresh


def post(topic, query="", who=None):
    return "\n".join(Api(who).read(f"topics/{topic.pk}/post/?style=plain&{query}")["parts"])


def correct(cast, battle, *, commit):
    battle = fresh(battle)
    army = battle.topic.forces_on("attacker")[0]
    corrections.correct(
        battle=battle,
        revision=battle.revision,
        turn=battle.next_turn,
        mending=Correction(sizes={army.pk: 10_500}),
        commit=commit,
        **cast.by_staff,
    )


def test_a_whole_battle_in_every_style_has_its_seal_and_a_link(cast):
    battle = cast.confirm(cast.battle())
    cast.play_out(battle)
    battle = fresh(battle)
    for style in STYLES:
        text = "".join(Api().read(f"topics/{battle.topic_id}/post/?style={style}")["parts"])
        link = f"http://testserver/topics/{battle.topic_id}/"
        for expected in (battle.commitment, battle.digest, battle.outcome, link):
            assert expected in text, style
    roll = battle.turns.first().record.contest.attempts[0][0]
    assert f"rolls {' + '.join(map(str, roll.dice))}" in post(battle.topic, "turn=1")
    assert "Turn 2" not in post(battle.topic, "turn=1")
    assert "rolls" not in post(battle.topic, "tally=true")


def test_a_running_battle_gives_away_no_secret_or_order(cast):
    battle = cast.confirm(cast.battle())
    turns.set_standing_order(actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=777)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    text = post(battle.topic, who=cast.staff)
    assert battle.commitment in text
    assert battle.secret not in text
    assert " 777" not in text


@pytest.mark.slow
def test_typed_dice_corrections_and_a_change_of_shape_are_told(cast):
    battle = cast.confirm(cast.battle(typed_dice=True))
    cast.win_turn(battle)
    correct(cast, battle, commit=True)
    text = post(battle.topic, "turn=1")
    assert "Dice typed in by staff" in text
    assert "Corrected by maester" in text
    assert "Commitment" not in text
    reshaping.reinforce(
        battle=battle, turn=2, side="defender", forces=[cast.army(cast.tully, 900)], **cast.by_staff
    )
    cast.win_turn(cast.confirm(fresh(battle)))
    before, after = post(battle.topic).split(", from turn 2")
    assert "Turn 1" in before
    assert "Tully" not in before
    assert "Tully 900 men" in after


def test_single_combat_is_in_the_whole_post(cast):
    topic = cast.battle().topic
    offer = parley.challenge(actor=cast.ned, topic=topic, side="defender", stakes="retreat")
    Api(cast.tywin).do(f"offers/{offer.pk}/accept/")
    assert "champion rolls" in post(topic)


def test_a_siege_day_has_its_own_events_and_nothing_of_the_stores(cast):
    topic = cast.siege(food=43)
    cast.end_days()
    blow = assaults.assault(actor=cast.tywin, topic=topic)
    assert "rolls" not in post(topic, "day=1")
    assert fresh(blow).digest in post(topic, "day=2")
    assert fresh(blow).digest in post(topic)
    assert "food" not in post(topic, who=cast.ned)
    assert Api().get(f"topics/{topic.pk}/post/?day=3").status_code == 404


@pytest.mark.slow
def test_a_starved_castle_falls_on_its_last_day(cast):
    topic = cast.siege(food=0)
    while not fresh(topic).is_over:
        cast.end_days()
    days = fresh(topic).days
    assert "Day 1: hunger kills" in post(topic, "day=1")
    assert f"starved out on day {days}" in post(topic, f"day={days}")


@pytest.mark.parametrize(
    ("query", "status"),
    [("style=html", 400), ("turn=x", 400), ("turn=1&tally=1", 400), ("turn=9", 404), ("", 200)],
)
def test_the_page_and_the_api_answer_alike(cast, browse, query, status):
    path = f"topics/{cast.battle().topic_id}/post/?{query}"
    assert [Api().get(path).status_code, browse().get(f"/{path}").status_code] == [status] * 2


def test_a_hidden_topic_is_posted_only_for_those_involved(cast, browse):
    path = f"topics/{cast.battle().topic_id}/post/"
    Topic.objects.update(is_hidden=True)
    for who, status in ((None, 404), (cast.reader, 404), (cast.ned, 200)):
        assert Api(who).get(path).status_code == browse(who).get(f"/{path}").status_code == status


def test_staff_set_the_style_and_the_limit(cast):
    battle = cast.confirm(cast.battle())
    cast.play_out(battle)
    Api(cast.staff).do("posts/settings/", style="dohtml", post_limit=900)
    parts = Api().read(f"topics/{battle.topic_id}/post/")["parts"]
    assert len(parts) > 1
    assert all(part.startswith("[dohtml]") and len(part) <= 900 for part in parts)


def test_a_link_unfurls_with_the_title_and_result(cast, browse):
    battle = cast.confirm(cast.battle(title='The "Ford"'))
    cast.play_out(battle)
    page = browse().get(battle.get_absolute_url()).text
    assert '<meta property="og:title" content="The &quot;Ford&quot;">' in page
    assert f'<meta property="og:description" content="{fresh(battle).outcome}">' in page
