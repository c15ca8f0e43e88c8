"""From two armies at one place to settled ledgers, on phones, with no press of Roll."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import figure, press, sees, standing

pytestmark = pytest.mark.browser

HOUSES = ("stark", "lannister")


def test_declare_open_confirm(visit):
    stark, lannister, staff = visit("stark", at="/"), visit("lannister"), visit("staff")
    men = {house: figure(staff, house, "Men") for house in HOUSES}

    stark.locator("li", has_text="King's Landing").get_by_role("button", name="Attack").click()
    sees(stark, "It is declared.")

    staff.goto("/staff/")
    staff.locator("li", has_text="King's Landing").get_by_role("button", name="Open it").click()
    sees(staff, "The topic is open")

    for page, house in ((stark, "Stark"), (lannister, "Lannister")):
        page.goto("/")
        page.get_by_role("link", name="The battle of King's Landing").first.click()
        page.get_by_label("Roll for me").check()
        page.get_by_label("Pause between turns").select_option(value="0")
        press(page, f"Confirm for {house}")

    expect(stark.locator("#next")).to_contain_text(" wins")
    fallen = {
        "stark": 3_000 - standing(stark, "attacker"),
        "lannister": 3_500 - standing(stark, "defender"),
    }
    assert max(fallen.values()) > 0
    for house in HOUSES:
        assert figure(staff, house, "Men") == men[house] - fallen[house]
