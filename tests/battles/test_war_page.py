import pytest

from battles.services import turns, wars
from battles.views import topics


@pytest.fixture
def war(cast, monkeypatch):
    monkeypatch.setattr(topics, "SHOWN_OF_A_WAR", 1)
    monkeypatch.setattr(topics, "LATEST_WARS", 1)
    first = cast.confirm(cast.battle(title="The first clash", typed_dice=True))
    cast.win_turn(first)
    turns.leave_field(actor=cast.staff, battle=first, side="defender", turn=2, how="retreat")
    return wars.save_war(
        actor=cast.staff,
        name="The long war",
        first_houses=[cast.lannister],
        second_houses=[cast.stark, cast.tully],
        topics=[first.topic, cast.battle(title="The second clash").topic],
    )


def test_a_long_war_shows_its_latest_topics_and_worst_losses_until_asked(cast, war, browse):
    client, url = browse(), war.get_absolute_url()
    page = client.get(url)
    assert [it.title for _, it, _ in page.context["timeline"]] == ["The second clash"]
    assert list(page.context["toll"].by_house) == [cast.stark]
    assert "and 1 more" in page.text
    assert "All the losses" in page.text

    older = client.get(url, {"before": page.context["page"].older, "all": 1})
    assert [it.title for _, it, _ in older.context["timeline"]] == ["The first clash"] * 2
    assert list(older.context["toll"].by_house) == [cast.stark, cast.lannister]
    assert "and 1 more" not in older.text
    assert "All the losses" not in older.text


def test_the_list_of_battles_names_the_latest_wars_until_asked(cast, war, browse):
    wars.save_war(actor=cast.staff, name="The next war", first_houses=[], second_houses=[])
    page = browse().get("/topics/").text
    assert "The next war" in page
    assert "The long war" not in page
    assert "Every war" in page
    assert "The long war" in browse().get("/topics/?all=1").text
