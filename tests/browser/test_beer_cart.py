import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser

SCREEN = {"width": 390, "height": 720}
BOXES = "(all) => all.map((it) => it.getBoundingClientRect().toJSON())"


def tap_board(page, x, y):
    page.locator("#board").scroll_into_view_if_needed()
    script = """([x, y]) => {
        const board = document.getElementById("board");
        const at = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
        return [at.x, at.y];
    }"""
    page.touchscreen.tap(*page.evaluate(script, [x * 100, y * 100]))


def place_of(piece):
    return [int(piece.get_attribute(f"data-{it}")) / 100 for it in "xy"]


def tap(page, name):
    tap_board(page, *place_of(page.locator(f"#piece-{name}")))


def judged(page):
    expect(page.locator("#orders")).to_have_attribute("aria-busy", "false")


def give(page, button="Give the orders"):
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).tap()


def skip(page):
    """There is nothing to play if every unit held."""
    for button in page.get_by_role("button", name="Skip", disabled=False).all():
        button.tap()


def arranging(page):
    page.goto("/beer-cart/new/")
    page.get_by_label("Arrange my own deployment").check()
    page.get_by_label("Mild umpires").check()
    press(page, "Start")
    skip(page)


def place_orders(page):
    """Regiments and the thane make for the cart, and whoever can shoots. Returns who has orders."""
    kind, ordered = page.locator("#orders").get_attribute("data-kind"), []
    if kind in ("dead", "broken"):
        tap(page, page.locator("[name='orders.pick']").first.get_attribute("value"))
    for chip in page.locator(".chips button").all():
        unit = chip.get_attribute("data-select")
        if kind == "move" and unit in ("red-crossbows", "red-cannon"):
            continue
        chip.tap()
        ringed = page.locator(".in-reach[id]")
        at_cart = page.locator("#piece-blue-cart.in-reach").count() or not ringed.count()
        tap_board(page, *place_of(page.locator("#piece-blue-cart") if at_cart else ringed.first))
        judged(page)
        while page.locator(".chips .at-fault").count():
            page.locator(".chips .at-fault").first.tap()
            page.get_by_role("button", name="Hold", exact=True).tap()
            judged(page)
    for chip in page.locator(".chips button", has_not_text="holds").all():
        ordered.append(chip.get_attribute("data-select").replace("-", " "))
    return ordered


# Or on a busy machine, a short story would be played out before it was looked at.
SLOW_PLAYBACK = """{
    const later = setTimeout;
    window.setTimeout = (task, delay, ...rest) =>
        later(task, delay > 1200 ? delay * 20 : delay, ...rest);
}"""


def test_a_newcomer_plays_a_whole_game_by_tapping(visit):
    page = visit("reader", SCREEN, quick_polls=False, has_touch=True)
    page.add_init_script(SLOW_PLAYBACK)
    page.goto("/beer-cart/")
    press(page, "Learn in a short game")
    button = page.get_by_role("button", name="Give the orders")
    for part in (page.locator(".goal"), page.locator("#board"), page.locator("#advice"), button):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("scrollY") == 0

    has_reloaded, results = False, 0
    while page.locator("#orders").count():
        skip(page)
        ordered = place_orders(page)
        if ordered and not has_reloaded:
            has_reloaded, placed = True, page.locator(".chips").inner_text()
            page.reload()
            expect(page.locator(".chips")).to_have_text(placed, use_inner_text=True)
        give(page)
        story = page.locator("#story").inner_text().lower()
        assert [it for it in ordered if it not in story] == []
        if ordered:  # and the first of them is already being played out
            expect(page.locator("#caption")).to_contain_text("Red")
            expect(page.locator("#caption")).to_be_in_viewport()
            expect(page.locator("#played .piece").first).to_be_visible()
        results += len(ordered)
    assert (has_reloaded, results > 3) == (True, True)

    expect(page.locator("#now h2")).to_contain_text(re.compile("reader|computer|draw"))
    sees(page, "Dwarfs standing")
    over = page.url
    press(page, "Check every die")
    sees(page, "The proof is consistent")
    page.goto(over)
    press(page, "Play a full game")
    expect(page.locator("#piece-blue-thane")).to_be_attached()


def test_the_board_shows_what_is_legal_and_keeps_what_was_placed(visit):
    page = visit("reader", has_touch=True)
    arranging(page)
    labels = page.locator("#present .label").evaluate_all(BOXES)
    assert len(labels) == 18
    assert min(it["height"] for it in labels) >= 11
    for one, other in combinations(labels, 2):
        apart = (
            max(one[a] - other[b], other[a] - one[b]) for a, b in (("x", "right"), ("y", "bottom"))
        )
        assert max(apart) > -0.5

    tap(page, "red-cart")
    tap_board(page, 30, 34)
    judged(page)
    expect(page.locator(".band")).to_be_visible()
    expect(page.locator(".chips .at-fault")).to_have_count(0)
    tap(page, "red-slayers")
    tap_board(page, 44, 15)
    expect(page.locator("#advice")).to_contain_text("Red slayers: an army deploys in its own half")
    expect(page.locator(".ghost.at-fault")).to_have_count(1)
    tap(page, "red-thane")
    press(page, "Deploy")
    expect(page.locator("[data-select=red-slayers]")).to_have_attribute("aria-pressed", "true")
    press(page, "Put back")

    placed = page.locator(".chips").inner_text()
    page.locator("#story").get_by_role("link", name="Rule 1").first.click()
    expect(page.locator("#cart-rule-1")).to_be_in_viewport()
    press(page, "Back to the game")
    page.locator("#story h3 a").first.click()
    sees(page, "Phase 1 of")
    page.go_back()
    expect(page.locator(".chips")).to_have_text(placed, use_inner_text=True)
    page.context.set_offline(True)
    press(page, "Deploy")
    expect(page.get_by_text("There is no connection")).to_be_visible()
    page.context.set_offline(False)
    give(page, "Deploy")
    assert place_of(page.locator("#piece-red-cart"))[0] == 30


def test_keys_move_a_unit_and_a_busy_one_says_why_it_does_not(visit):
    page = visit("reader", has_touch=True)
    page.goto("/beer-cart/")
    press(page, "Play the computer")
    kinds = set()
    while {"move", "shoot"} - kinds and page.locator("#orders").count():
        kinds.add(kind := page.locator("#orders").get_attribute("data-kind"))
        skip(page)
        if kind == "move":
            chip = page.locator(".chips button").last
            chip.focus()
            for key in ("Enter", "ArrowLeft", "ArrowLeft"):
                page.keyboard.press(key)
            expect(chip).to_contain_text(re.compile('1.0"|cannot'))
        elif kind == "shoot":
            busy = page.locator(".piece.red[id]:not(.mine, #piece-red-cart)").first
            tap_board(page, *place_of(busy))
            expect(page.locator("#advice")).to_contain_text("No orders for Red")
            expect(page.locator(".chips button", has_not_text="holds")).to_have_count(0)
        give(page, "Leave it to the computer")
    assert kinds >= {"move", "shoot"}


def test_a_second_press_does_not_throw_the_next_step_away(visit):
    page = visit("reader", has_touch=True)
    page.goto("/beer-cart/")
    press(page, "Learn in a short game")
    while page.locator("#orders").get_attribute("data-kind") != "move":
        give(page, "Leave it to the computer")
    step = page.locator("[name=step]").input_value()
    expect(page.locator("#board.playing")).to_be_visible()
    press(page, "Give the orders")
    expect(page.locator("#advice")).to_contain_text("no unit has an order")
    expect(page.locator("[name=step]")).to_have_value(step)
    give(page)
    expect(page.locator("[name=step]")).not_to_have_value(step)


def test_a_slow_answer_to_orders_does_not_lose_the_start_of_their_story(visit):
    def send_and_keep_waiting(route):
        route.fetch()
        route.fulfill(status=204)

    page, onlooker = visit("reader", quick_polls=False), visit("stark")
    page.add_init_script(SLOW_PLAYBACK)
    page.goto("/beer-cart/")
    press(page, "Learn in a short game")
    onlooker.goto(page.url)
    address = onlooker.locator("#game").get_attribute("hx-get")
    page.route("**/orders/", send_and_keep_waiting)
    with page.expect_response("**/orders/"):
        page.get_by_role("button", name="Leave it to the computer").click()
    expect(onlooker.locator("#game")).not_to_have_attribute("hx-get", address)

    page.reload()
    first = page.locator("#story .phase li").first.inner_text().splitlines()[0]
    expect(page.locator("#caption")).to_contain_text(first)


def test_a_concession_reaches_a_player_who_is_giving_orders(visit):
    pages = stark, lannister = visit("stark"), visit("lannister")
    stark.goto("/beer-cart/new/")
    stark.get_by_label("Opponent").select_option(label="lannister")
    press(stark, "Start")
    lannister.goto(stark.url)
    press(lannister, "Accept")
    press(lannister, "Accept")
    expect(stark.locator("#story .phase").first).to_be_visible()
    mover, quitter = pages if stark.locator("#orders").count() else pages[::-1]
    press(quitter, "Concede")
    press(quitter, "Concede")
    expect(mover.locator("#now h2")).to_have_text(re.compile(r"(stark|lannister) concedes"))
    press(mover, "Step through it")
    press(mover, "Next →")
    sees(mover, "Phase 2 of")
