import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser


def test_a_visitor_tries_a_battle_and_shares_it(visit):
    page = visit()
    press(page, "Sandbox")
    page.get_by_role("group", name="Attacker").get_by_label("Copy a House").select_option("stark")
    men = page.get_by_role("group", name="Defender").get_by_label("Men", exact=True)
    men.fill("a host")
    press(page, "Work out the odds")
    expect(men).to_be_focused()
    men.fill("30k")
    press(page, "Work out the odds")
    sees(page, "Stark against Defender")
    press(page, "Play a sample battle")
    sees(page, "A sample battle")

    friend = visit(java_script_enabled=False)
    friend.goto(page.locator("code.block").text_content())
    assert friend.locator("#sample").inner_text() == page.locator("#sample").inner_text()


def test_the_odds_follow_a_running_battle(visit):
    reader, staff = visit(quick_polls=False), visit("staff")  # as a real reader waits
    for page in (reader, staff):
        page.goto("/topics/2/")
    odds, rows = reader.locator("#chances-odds"), reader.locator("#chances-history tbody tr")
    expect(odds).to_contain_text("more turns")
    expect(rows).not_to_have_count(0)
    before, charted = odds.text_content(), rows.count()
    press(staff, "Play one turn")
    expect(odds).not_to_have_text(before)
    expect(rows).to_have_count(charted + 1)
