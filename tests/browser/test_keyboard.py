"""A battle by Tab and Enter alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser

FOCUS = """() => {
    const it = document.activeElement, style = getComputedStyle(it);
    const box = it.getBoundingClientRect();
    const isRinged = style.outlineStyle !== "none" && parseFloat(style.outlineWidth) >= 2;
    const isInView = box.width > 8 && box.bottom > 0 && box.top < innerHeight;
    return [it.innerText.trim(), it !== document.body && isRinged && isInView];
}"""


def tab_to(page, name, within):
    passed = []
    while name not in passed:
        assert len(passed) < within, f"{name} is not among {passed}"
        page.keyboard.press("Tab")
        text, is_seen = page.evaluate(FOCUS)
        assert is_seen, f"Focus on {text!r} cannot be seen"
        passed.append(text)


def follow(page, name, within):
    tab_to(page, name, within)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_two_captains_confirm_and_roll_to_the_end(visit):
    captains = {"Stark": visit("stark"), "Lannister": visit("lannister")}
    for house, page in captains.items():
        page.goto("/topics/3/")
        follow(page, "Skip to what happens next", within=2)
        follow(page, f"Confirm for {house}", within=4)
        expect(page.locator("#next")).to_be_focused()

    mover, rolls = captains["Lannister"], 0
    while step := re.search(r"(\w+) in turn (\d+)", mover.locator("#news").text_content()):
        house, turn = step.groups()
        mover, rolls = captains[house], rolls + 1
        sees(mover, f"You must roll for {house} in turn {turn}")
        follow(mover, f"Roll for {house}", within=1)
        assert mover.evaluate(FOCUS)[1]

    assert rolls >= 10
    outcome = mover.locator("#next").inner_text()
    for page in captains.values():
        sees(page, "Posted to the ledgers")
        expect(page.locator("#next")).to_be_focused()
        expect(page.locator("#next")).to_have_accessible_description(re.compile(re.escape(outcome)))


def test_a_poll_keeps_the_focus_and_announces_the_turn(visit):
    stark, staff = visit("stark"), visit("staff")
    for page in (stark, staff):
        page.goto("/topics/2/")
    herald = stark.locator("#herald")
    expect(herald).to_be_empty()
    follow(stark, "Skip to what happens next", within=2)
    tab_to(stark, "Retreat", within=4)

    press(staff, "Play one turn")
    expect(herald).to_contain_text(re.compile(r"Turn 4: \w+ scores \d+.* wins the turn.* has \d"))
    expect(herald).to_contain_text("in turn 5")
    assert stark.evaluate(FOCUS) == ["Retreat", True]

    # When what had the focus is gone, the way on is still close by.
    press(staff, "Play to the end")
    press(staff, "Play")
    expect(herald).to_contain_text(staff.locator("#next").inner_text())
    expect(stark.locator("#next")).to_be_focused()
