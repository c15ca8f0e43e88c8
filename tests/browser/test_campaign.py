import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, figure, press, sees, standing, use_tool

pytestmark = pytest.mark.browser


def test_a_betrayal(visit):
    staff = visit("staff", DESKTOP, at="/")
    stark, lannister = visit("stark", at="/"), visit("lannister", at="/")
    for page in (staff, stark, lannister):
        press(page, "The battle of the Green Fork")
    before = standing(stark, "attacker") + standing(stark, "defender")
    use_tool(staff, "A House turns its cloak")
    staff.get_by_label("House", exact=True).select_option(label="Tully")
    staff.get_by_label("Reason").fill("Bought with gold")
    press(staff, "Draw up the tally again")

    sees(stark, "Tully turns its cloak and joins Lannister")
    expect(stark.locator(".tally.attacker")).to_contain_text("Brynden Tully")
    assert standing(stark, "attacker") + standing(stark, "defender") == before
    press(stark, "Confirm for Stark")
    press(lannister, "Confirm for Lannister")
    press(stark, "Roll for Stark")
    press(lannister, "Roll for Lannister")
    expect(stark.locator("#turn-4")).to_contain_text("Before this turn: Tully turns its cloak")
    expect(stark.locator("#chart")).to_contain_text("After turn 3: Tully turns its cloak")


def test_a_ransom(visit):
    stark, lannister = visit("stark"), visit("lannister")
    gold, men = figure(stark, "stark", "Gold"), figure(stark, "stark", "Men")
    stark.goto("/")
    press(stark, "The battle of the Golden Tooth")
    press(stark, "Surrender")
    press(stark, "Surrender")

    press(lannister, "Captives and deals")
    lannister.locator("article", has_text="Greatjon Umber").get_by_text("Demand a ransom").click()
    lannister.get_by_label("With").select_option(label="Stark")
    press(lannister, "Go on")
    lannister.get_by_label("Greatjon Umber, a captive").check()
    lannister.locator("[name='give_captives.stark']").fill("7k")
    lannister.locator("[name='ask_goods.gold']").fill("2,000")
    press(lannister, "Propose it")

    stark.goto("/")
    press(stark, "Answer Lannister's deal")
    press(stark, "Accept")
    sees(stark, "Greatjon Umber is freed from Lannister")
    assert (figure(stark, "stark", "Gold"), figure(stark, "stark", "Men")) == (gold - 2_000, men)
