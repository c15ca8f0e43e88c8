"""A new forum, by the manual: from an empty site and a spreadsheet to a result to post."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, accept, march, press, sees, unfold
from tests.commands import ROOT, serving

pytestmark = pytest.mark.browser


@pytest.fixture
def site(tmp_path):
    with serving(folder=tmp_path) as server:
        yield server


def test_from_an_empty_site_to_a_posted_result(site, visit):
    staff = visit(viewport=DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    staff.goto(re.search(r"\S+/setup/\S+", site.announcement)[0])
    staff.get_by_label("Username").fill("maester")
    for field in ("#id_password1", "#id_password2"):
        staff.locator(field).fill("a raven at dawn")
    press(staff, "Make the account")

    press(staff, "Import it")
    sheet = re.search(r"```csv\n(.*?)```", (ROOT / "docs/sheets.md").read_text(), re.S)[1]
    staff.locator("textarea").fill(sheet)
    press(staff, "Preview")
    sees(staff, "Seasmoke")
    staff.get_by_role("button", name=re.compile(r"^Make \d+ changes")).click()

    accept(staff, march(staff, "High Tide", "4k", "Greywater (The Neck)"))
    press(staff, "Open a battle at Greywater")
    staff.get_by_label("1st Velaryon army attacks").check()
    staff.get_by_label("Greywater garrison defends").check()
    press(staff, "Open the topic")
    for button in ("Confirm for Velaryon", "Confirm for Reed", "Play to the end", "Play"):
        press(staff, button)
    unfold(staff, "Fair dice")
    digest = re.search(r"digest is (\w{64})", staff.locator("main").inner_text())[1]

    press(staff, "Other posts and styles")
    copy = staff.get_by_role("button", name="Copy").last
    copy.click()
    expect(staff.get_by_text("Copied").first).to_be_visible()
    assert digest in staff.evaluate("navigator.clipboard.readText()")
