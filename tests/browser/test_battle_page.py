"""The battle page on a phone: what comes first, what is folded, and what one press does."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.crawl import Reader
from tests.browser.steps import press, sees, unfold

pytestmark = pytest.mark.browser

SCREEN = {"width": 390, "height": 800}
HASH = re.compile(r"[0-9a-f]{64}")
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def on_first_screen(page, *parts):
    assert page.evaluate("scrollY") == 0
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def pasted(page):
    return page.evaluate("navigator.clipboard.readText()")


def test_the_first_screen_has_the_sides_the_last_turn_and_the_next_move(visit):
    stark, lannister = visit("stark", SCREEN), visit("lannister", SCREEN)
    for page, house in ((stark, "Stark"), (lannister, "Lannister")):  # the second sees a roll too
        page.goto("/topics/2/")
        parts = map(page.locator, (".scoreboard", ".last-turn", ".next > .steps"))
        on_first_screen(page, *parts, button(page, f"Roll for {house}"))
        press(page, f"Roll for {house}")

    stark.goto("/topics/3/")
    tally = stark.get_by_role("link", name="Check the tally")
    on_first_screen(stark, button(stark, "Confirm for Stark"), tally)
    for page, move in ((stark, "Sally out"), (lannister, "Assault the wall")):
        page.goto("/topics/5/")
        on_first_screen(page, page.get_by_role("link", name=move))

    Reader(lannister).send("/topics/3/terms/new/", side="defender", outcome="attacker_retreats")
    stark.goto("/topics/3/")
    on_first_screen(stark, stark.get_by_role("link", name="Go to the terms"))
    press(stark, "Go to the terms")
    expect(stark.get_by_role("link", name="Accept")).to_be_in_viewport()


def test_a_finished_battle_tells_its_story_and_keeps_its_hashes_folded(visit):
    page = visit("staff", SCREEN)
    page.goto("/topics/1/")
    on_first_screen(page, *map(page.locator, ("#next", ".victor", ".tolls")))
    tops = [page.locator(it).bounding_box()["y"] for it in (".tolls", "#chart", "#tools", "#log")]
    assert tops == sorted(tops)
    for address in ("/topics/1/", "/topics/2/", "/topics/3/", "/topics/5/"):
        page.goto(address)
        assert not HASH.search(page.locator("main").inner_text())
        unfold(page, "Fair dice")
        shown, fair = (page.locator(it) for it in ("main", "#dice"))
        assert HASH.findall(shown.text_content()) == HASH.findall(fair.inner_text()) != []


def test_staff_have_one_menu_with_the_dangerous_tools_apart(visit):
    staff = visit("staff", SCREEN)
    for address, ordinary, dangerous in (
        ("/topics/2/", "Reinforcements", ["Correct it", "Void the topic"]),
        ("/topics/5/", "Bring a relief army", ["Void the topic"]),
        ("/houses/stark/", "Holders", ["Extinguish"]),
    ):
        staff.goto(address)
        for name in (ordinary, *dangerous):
            expect(staff.get_by_role("link", name=name)).to_be_hidden()
        staff.get_by_text("Staff tools").click()
        expect(staff.get_by_role("link", name=ordinary)).to_be_visible()
        apart = staff.get_by_role("group", name="Dangerous").get_by_role("link")
        expect(apart).to_have_text(dangerous)


def test_one_press_copies_a_post_even_with_no_clipboard_api(visit):
    page = visit(viewport=SCREEN, **CLIPBOARD)
    page.goto("/topics/2/post/?engagement=1&turn=3")
    turn = page.locator("textarea").input_value()
    page.goto("/topics/2/")
    press(page, "Copy the tally")
    expect(page.locator(".toast")).to_contain_text("Copied.")
    assert "The tally, version" in pasted(page)

    page.reload()
    page.evaluate("delete window.ClipboardItem")
    page.locator(".last-turn").get_by_text("Copy").click()
    expect(page.locator(".toast")).to_contain_text("Copied.")
    assert (pasted(page), page.url.endswith("/topics/2/")) == (turn, True)


def test_the_sandbox_gets_this_battles_armies(visit):
    page = visit(viewport=SCREEN)
    page.goto("/topics/3/")
    expect(page.locator(".chance")).to_have_count(2)
    chances = page.locator(".chance").all_inner_texts()
    press(page, "Try other armies in the sandbox.")
    sees(page, "Stark against Lannister")
    expect(page.locator(".chance")).to_have_text(chances)


@pytest.mark.parametrize(("motion", "tumble"), [("no-preference", "tumble"), ("reduce", "none")])
def test_a_replay_plays_pauses_and_steps(visit, motion, tumble):
    page = visit(viewport=SCREEN, reduced_motion=motion)
    page.goto("/topics/1/")
    press(page, "Replay it")
    expect(page.locator(".die").first).to_have_css("animation-name", tumble)
    expect(page.locator("#next")).to_contain_text("Turn 2")
    press(page, "Pause")
    expect(page.locator("#play")).to_have_text("Play")
    turn = int(page.locator("#next").inner_text().split()[1])
    press(page, "Next turn")
    expect(page.locator("#next")).to_contain_text(f"Turn {turn + 1}")
    page.get_by_label("Go to turn").fill(page.get_by_label("Go to turn").get_attribute("max"))
    press(page, "Go")
    sees(page, " wins: ")
