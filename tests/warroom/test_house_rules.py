from tests.cast import Api
from warroom.core.rulings import Rulings
from warroom.world.models import StaffLogEntry, World


def form(**changes):
    return {**Rulings().model_dump(), "reason": "A vote", **changes}


def test_staff_change_a_rule_and_everyone_sees_it(cast, browse):
    browse(cast.staff).post("/rules/edit/", form(troop_step="2.5k", ties="defender"))
    assert World.load().house_rules == {"troop_step": 2_500, "ties": "defender"}
    page = browse().get("/rules/").text
    assert "for each full 2,500 men" in page
    assert "The defender wins a tie" in page
    assert "5,000 → 2,500" in StaffLogEntry.objects.first().summary


def test_an_endless_battle_is_refused_at_its_field(cast, browse):
    page = browse(cast.staff).post("/rules/edit/", form(unit_percent="0", troop_step="2.5k"))
    assert "Every fight must end" in page.context["form"].errors["unit_percent"][0]
    assert 'value="2.5k"' in page.text
    assert World.load().house_rules == {}


def test_the_api_changes_only_the_rules_that_it_names(cast):
    cast.rule(fodder_spares_last_man=True)
    Api(cast.staff).do("rules/edit/", die_faces=6, reason="Smaller dice")
    assert World.load().house_rules == {"fodder_spares_last_man": True, "die_faces": 6}
