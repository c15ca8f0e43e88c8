"""A battle of 17 turns, and one of 500."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press
from tests.browser.test_battle_page import CLIPBOARD, SCREEN, pasted
from tests.commands import ROOT, serving, succeed

pytestmark = pytest.mark.browser

FIGHT = """
from battles.services import turns
from tests.cast import Cast

cast = Cast()
cast.rule(unit_percent=1, fodder_percent=0, unit_basis="each_turn")
for length in (17, 500):
    battle = cast.confirm(cast.battle(15_000, 15_000, typed_dice=True))
    for turn in range(1, length + 1):
        cast.win_turn(battle, ("attacker", "defender")[turn % 2])
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", turn=turn + 1, how="retreat")
"""


@pytest.fixture(scope="module")
def site(migrated_folder, tmp_path_factory):
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("long") / "data")
    succeed("shell", "-c", FIGHT, folder=folder, PYTHONPATH=str(ROOT))
    with serving(folder=folder, lines=1) as server:
        yield server


def height(page):
    return page.evaluate("document.documentElement.scrollHeight")


def test_a_turn_is_a_line_that_opens(visit):
    page = visit(viewport=SCREEN)
    page.goto("/topics/1/")
    expect(page.locator(".turn")).to_have_count(17)
    assert height(page) < 4_000
    assert max(it.bounding_box()["height"] for it in page.locator(".turn").all()) < 50
    expect(page.locator("#turn-9")).to_be_hidden()
    page.locator("#line-9 summary").click()
    expect(page.locator("#turn-9").get_by_text("loses the unit")).to_be_visible()


def test_a_long_log_is_paged_and_a_link_finds_and_opens_any_turn(visit):
    page = visit(viewport=SCREEN)
    page.goto("/topics/2/")
    expect(page.locator(".turn")).to_have_count(50)
    assert height(page) < 4_000
    press(page, "451–500")
    expect(page.locator("#line-500")).to_be_attached()
    for turn in (437, 440, 3):
        page.goto(f"/topics/2/#turn-{turn}")
        expect(page.locator(f"#turn-{turn} .die").first).to_be_in_viewport()

    plain = visit(viewport=SCREEN, java_script_enabled=False)
    plain.goto("/topics/2/?turn=437#turn-437")
    expect(plain.locator("#turn-437")).to_be_visible()


def test_a_post_of_several_parts_is_one_press_a_part(visit):
    page = visit(viewport=SCREEN, **CLIPBOARD)
    page.goto("/topics/2/post/")
    parts = [box.input_value() for box in page.locator("textarea").all()]
    assert len(parts) > 1
    page.goto("/topics/2/")
    for number, part in enumerate(parts, 1):
        press(page, "Copy the battle")
        expect(page.locator(".toast")).to_contain_text(f"Copied part {number} of {len(parts)}.")
        assert pasted(page) == part
