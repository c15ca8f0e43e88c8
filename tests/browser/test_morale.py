import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser


def test_a_visitor_tries_a_battle_by_morale_and_sees_nothing_of_the_unit(visit):
    page = visit()
    press(page, "Sandbox")
    page.get_by_text("Try other house rules").click()
    unit, morale = page.get_by_label("Unit, in %"), page.get_by_label("Morale at the start")
    expect(morale).to_be_hidden()
    page.get_by_label("A battle ends").select_option("morale")
    expect(unit).to_be_hidden()
    morale.fill("30")
    attacker = page.get_by_role("group", name="Attacker")
    attacker.get_by_text("More bonuses, and a standing order").click()
    attacker.get_by_label("Retreat at morale").fill("10")
    press(page, "Work out the odds")
    sees(page, "Retreats at a morale of 10")
    sees(page, "Exact")
    press(page, "Play a sample battle")
    expect(page.get_by_role("img", name="Morale, by turn")).to_be_visible()
    for fold in ("Every turn and die", "Try other house rules"):
        page.get_by_text(fold).click()
    shown = page.locator("main").inner_text().lower()
    assert ("loses morale" in shown, "unit" in shown, "fodder" in shown) == (True, False, False)
