import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser


def tap_board(page, x, y):
    page.locator("#board").scroll_into_view_if_needed()
    script = """([x, y]) => {
        const board = document.getElementById("board");
        const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
        return [at.x, at.y];
    }"""
    page.touchscreen.tap(*page.evaluate(script, [x * 100, y * 100]))


def test_a_game_against_the_computer_by_touch_and_keyboard(visit):
    page, onlooker = visit("reader", has_touch=True), visit()
    page.goto("/beer-cart/")
    press(page, "Set up a game")
    page.get_by_label("Arrange my own deployment").check()
    page.get_by_label("Mild umpires").check()
    press(page, "Start")
    onlooker.goto(page.url)

    tap_board(page, 9, 27.8)
    tap_board(page, 4, 30)
    tap_board(page, 40, 24.8)
    tap_board(page, 44, 10)
    press(page, "Deploy")
    sees(page, "Red slayers: an army deploys in its own half")
    expect(page.locator("[data-select=red-bolt-thrower]")).to_contain_text("moved")
    press(page, "Put back")
    press(page, "Deploy")
    expect(page.locator("#piece-red-bolt-thrower")).not_to_have_attribute("data-x", "900")

    has_moved = has_fired = False
    while page.locator("#orders").count():
        kind, chips = (
            page.locator("#orders").get_attribute("data-kind"),
            page.locator(".chips button"),
        )
        if kind == "move" and not has_moved:
            has_moved = True
            chips.last.focus()
            for key in ("Enter", "ArrowLeft", "ArrowLeft"):
                page.keyboard.press(key)
            expect(chips.last).to_contain_text('1.0"')
            press(page, "Give the orders")
        elif kind == "shoot" and not has_fired:
            has_fired = True
            target = page.locator(".in-reach[id]").first
            tap_board(page, *(int(target.get_attribute(f"data-{it}")) / 100 for it in "xy"))
            expect(page.locator("#advice")).to_contain_text("% to hit")
            press(page, "Give the orders")
        else:
            press(page, "Leave it to the computer")
        page.wait_for_load_state()
    assert (has_moved, has_fired) == (True, True)

    press(onlooker, "Step through it")
    press(onlooker, "Next →")
    sees(onlooker, "Phase 2 of")
    press(page, "Check every die")
    sees(page, "The proof is consistent")
