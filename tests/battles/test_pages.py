import html
import re

import pytest

from battles.models import Topic
from battles.services import turns
from ledgers.services import holders
from tests.cast import Api
from tests.markup import squeezed


def action(battle, name):
    return f"/topics/{battle.topic_id}/engagements/{battle.number}/{name}/"


def poll_url(page):
    return html.unescape(re.search(r'hx-get="([^"]+)"', page.text)[1])


def test_a_stale_page_gets_409_and_the_battle_as_it_stands(cast, browse):
    battle, staff = cast.confirm(cast.battle()), browse(cast.staff)
    assert staff.post(action(battle, "play"), {"turn": 1}).status_code == 302
    second_tab = staff.post(action(battle, "play"), {"turn": 1})
    assert (second_tab.status_code, battle.turns.count()) == (409, 1)
    assert "Nothing was done twice" in second_tab.text
    assert 'id="turn-1"' in second_tab.text


def test_a_poll_costs_one_query_until_there_is_news_and_then_brings_only_new_turns(
    cast, browse, django_assert_num_queries
):
    battle, reader = cast.confirm(cast.battle()), browse(cast.reader)
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    url = poll_url(reader.get(battle.get_absolute_url()))
    with django_assert_num_queries(1):
        assert reader.get(url).status_code == 204
    turns.play_turns(actor=cast.staff, battle=battle, turn=2)
    news = reader.get(url)
    assert re.findall(r'id="turn-(\d+)"', news.text) == ["2"]
    cast.play_out(battle)
    assert "every 3s" not in reader.get(poll_url(news)).text


@pytest.mark.parametrize(
    ("who", "sees"),
    [("ned", True), ("staff", True), ("tywin", False), ("reader", False), (None, False)],
)
def test_a_standing_order_is_hidden_from_the_enemy_and_the_secret_from_all(cast, browse, who, sees):
    battle, member = cast.confirm(cast.battle()), who and getattr(cast, who)
    turns.set_standing_order(
        actor=cast.staff, battle=battle, side="defender", turn=1, retreat_at=4_321
    )
    topic = battle.get_absolute_url()
    urls = [
        topic,
        f"{topic}live/",
        "/staff/log/",
        "/notices/",
        action(battle, "standing-order") + "?side=defender",
    ]
    seen = "".join(browse(member).get(url).text for url in urls)
    seen += Api(member).get(f"topics/{battle.topic_id}/").text
    assert bool(re.search(r"\b4,?321\b", seen)) == sees
    assert battle.secret not in seen


def test_staff_with_a_house_in_the_battle_see_only_their_own_sides_order(cast, browse):
    holders.set_holders(house=cast.lannister, holders=[cast.staff], **cast.by_staff)
    battle, staff = cast.battle(), browse(cast.staff)
    turns.set_standing_order(
        actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=4_321
    )
    for url in (battle.get_absolute_url(), action(battle, "standing-order") + "?side=defender"):
        assert not re.search(r"\b4,?321\b", staff.get(url).text)


def test_a_refused_lineup_keeps_what_was_ticked(cast, browse):
    wolves = cast.army(cast.stark, 10)
    form = {"kind": "field", "place": cast.ford.pk, "attackers": wolves.pk, "title": "Kept"}
    page = browse(cast.staff).post("/topics/new/", form)
    assert "The defender needs at least one force" in page.text
    assert f'aria-label="{wolves} attacks" checked' in squeezed(page.text)
    assert 'value="Kept"' in page.text
    assert not Topic.objects.exists()


def test_the_log_of_a_typed_battle_says_so(cast, browse):
    battle = cast.confirm(cast.battle(typed_dice=True))
    form = {"turn": 1, "clash_attacker": "20 20 20", "clash_defender": "1+2+3"}
    browse(cast.staff).post(action(battle, "type-turn"), form)
    assert "dice typed in by maester" in browse().get(battle.get_absolute_url()).text
