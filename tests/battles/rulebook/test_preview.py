import pytest

from battles.rulebook import preview
from battles.rulebook.samples import samples_for
from battles.rules.own_bonuses import own_points
from battles.rules.sides import SIDES, enemy_of
from tests.battles.rulebook.steps import FORD, KNIGHTS, saving_form
from tests.cast import Api
from warroom.core.house_rules import HouseRules
from warroom.world import lock
from warroom.world.models import World


def test_the_api_previews_old_against_new_and_saves_nothing(cast):
    shown = Api(cast.staff).do("rules/edit/", unit_percent=100, preview=True)["preview"]
    assert shown["changes"] == ["Unit, in % of the larger side: 10 → 100"]
    assert shown["samples"][0]["new"]["turns"] == 1
    even = shown["samples"][0]
    assert even["old"]["attacker"] == pytest.approx(even["old"]["defender"])
    assert even["old"]["turns"] > 10
    assert even["new"]["losses"] == pytest.approx({"attacker": 5_500, "defender": 5_500})
    assert len(shown["samples"]) == 3
    assert World.load().house_rules == {}


def test_it_is_worked_out_before_the_lock_is_taken(cast, monkeypatch):
    held = []
    monkeypatch.setattr(preview, "_outcome", lambda *_: held.append(lock._held.get()))
    Api(cast.staff).do("rules/edit/", die_faces=6, preview=True)
    assert held == [False] * 6


def test_a_page_saves_what_it_previewed_unless_the_rules_have_changed(cast, browse):
    cast.rule(siege_level_inside=True)
    staff, form = browse(cast.staff), {"die_faces": "6", "fodder_spares_last_man": "on"}
    page = staff.post("/rules/edit/", form | {"preview": "true"})
    cast.rule(troop_points=1)
    refused = staff.post("/rules/edit/", saving_form(page))
    assert refused.status_code == 409
    assert "have changed since you saw them" in refused.text

    page = staff.post("/rules/edit/", form | {"preview": "true"})
    assert staff.post("/rules/edit/", saving_form(page) | {"reason": " "}).status_code == 400
    staff.post("/rules/edit/", saving_form(page))
    saved = {"die_faces": 6, "fodder_spares_last_man": True, "troop_points": 1}
    assert World.load().house_rules == saved


@pytest.mark.parametrize(
    "bonus",
    [
        FORD,
        KNIGHTS | {"when": {"kind": "naval", "side": "attacker"}},
        KNIGHTS | {"when": {"kind": "archery", "outnumbered": False}},
        {"name": "Wolves", "points": -2, "when": {"house": "Stark", "kind": "field"}},
        {"name": "Few", "points": 2, "when": {"outnumbered": True}},
        {"name": "Bold", "points": 2, "when": {"outnumbered": True, "side": "attacker"}},
    ],
)
def test_a_bonus_that_comes_or_goes_shows_in_every_sample(bonus):
    without, having = HouseRules(), HouseRules(bonuses=[bonus])
    for sample in samples_for(without, having) + samples_for(having, without):
        assert own_points(sample.tally(having), sample.favoured, 1)
        assert not own_points(sample.tally(having), enemy_of(sample.favoured), 1)
        assert not any(own_points(sample.tally(without), it, 1) for it in SIDES)


@pytest.mark.parametrize("change", [{"large_dragon_burns": 900}, {"archer_percent": 50}])
def test_a_setting_for_dragons_or_archers_shows_too(cast, change):
    shown = Api(cast.staff).do("rules/edit/", preview=True, **change)["preview"]
    assert any(it["old"] != it["new"] for it in shown["samples"])


@pytest.mark.postgresql
def test_past_changes_are_paged(cast, browse):
    for faces in range(2, 13):
        cast.rule(die_faces=faces)
    page = browse().get("/rules/")
    assert "11 → 12" in page.text
    assert "20 → 2" not in page.text
    assert "20 → 2" in browse().get("/rules/", {"before": page.context["page"].older}).text
