import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, accept, figure, march, press, sees, standing

pytestmark = pytest.mark.browser


def test_from_a_movement_to_a_settled_ledger(visit):
    staff, stark, lannister, visitor = (
        visit("staff", DESKTOP),
        visit("stark"),
        visit("lannister"),
        visit(),
    )
    before = {house: figure(visitor, house, "Men") for house in ("stark", "lannister")}
    harrenhal = "Harrenhal (The Riverlands)"
    accept(staff, march(stark, "Winterfell", "6k", harrenhal, scorpions="1"))
    accept(staff, march(lannister, "Casterly Rock", "7,000", harrenhal, led_by="Kevan Lannister"))

    press(staff, "Open a battle at Harrenhal")
    staff.locator("li", has_text="7,000 men").get_by_label("attacks").check()
    staff.locator("li", has_text="6,000 men").get_by_label("defends").check()
    staff.get_by_label("Kevan Lannister attacks").check()
    press(staff, "Open the topic")
    for page in (stark, lannister, visitor):
        page.goto(staff.url)
    sees(stark, "unit, 700")

    stark.get_by_label("Your words").fill("Half a *thought*")
    press(lannister, "Confirm for Lannister")
    sees(stark, "✓ Confirmed")
    expect(stark.get_by_label("Your words")).to_have_value("Half a *thought*")
    press(stark, "Post")
    press(stark, "Confirm for Stark")

    press(lannister, "Roll for Lannister")
    sees(stark, "You must roll for Stark in turn 1")
    stark.get_by_role("button", name="Roll for Stark").dblclick()
    sees(stark, "You must roll for Stark in turn 2")
    expect(visitor.locator(".turn")).to_have_count(1)
    sees(staff, "in turn 2")
    press(staff, "Play one turn")
    expect(visitor.locator(".turn")).to_have_count(2)
    press(staff, "Play to the end")
    press(staff, "Play")

    sees(visitor, "Posted to the ledgers")
    sees(visitor, "The God's Coin")
    left = {"lannister": standing(visitor, "attacker"), "stark": standing(visitor, "defender")}
    assert figure(visitor, "stark", "Men") == before["stark"] - 6_000 + left["stark"]
    assert figure(visitor, "lannister", "Men") == before["lannister"] - 7_000 + left["lannister"]
    sees(visitor, "Battle: The battle of Harrenhal")


def test_a_turn_can_be_played_without_javascript(visit):
    stark = visit("stark", at="/", java_script_enabled=False)
    stark.get_by_role("link", name="Roll for Stark in turn 4").click()
    stark.get_by_role("button", name="Roll for Stark").click()
    sees(stark, "lannister must roll for Lannister in turn 4")


def test_the_api_docs_draw_with_nothing_from_outside(visit):
    page = visit()
    page.goto("/api/v1/docs/")
    # Swagger UI draws only the routes that are near the screen, so this is the first of them.
    expect(page.locator(".opblock-summary-path").first).to_contain_text("/api/v1/")
