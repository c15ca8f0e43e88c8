"""What a reader is doing outlasts the news."""

import pytest
from playwright.sync_api import expect

from tests.browser.crawl import Reader
from tests.browser.steps import press, sees, unfold

pytestmark = pytest.mark.browser


def test_what_was_typed_or_opened_stays_and_a_success_message_goes(visit):
    stark, staff = visit("stark"), visit("staff")
    for page in (stark, staff):
        page.goto("/topics/2/")
    press(stark, "Standing order")
    stark.get_by_label("Retreat at or below").fill("10")
    press(stark, "Seal the order")
    expect(stark.locator("#chances-odds")).to_contain_text("more turns")
    sees(stark, "The order is sealed.")

    for heading in ("Fair dice", "The record", "The tally"):
        unfold(stark, heading)
    stark.get_by_text("The spread of losses").click()
    stark.locator("#line-2 summary").click()
    words = stark.get_by_label("Your words")
    words.press_sequentially("Half a thought")
    opened = stark.locator("details[open] > summary")
    were_open = opened.all_inner_texts()

    press(staff, "Play one turn")
    expect(stark.locator("#chances-odds")).to_contain_text("After turn 4")
    expect(stark.locator(".note.success")).to_have_count(0)
    assert opened.all_inner_texts() == were_open
    stark.keyboard.type(", and")
    expect(words).to_have_value("Half a thought, and")

    # The end redraws the whole page, and takes the parley's form away.
    press(staff, "Play to the end")
    press(staff, "Play")
    sees(stark, "Replay it")
    assert opened.all_inner_texts() == were_open
    stark.keyboard.type(" more")
    expect(stark.get_by_label("What you had typed")).to_have_value("Half a thought, and more")


def test_a_new_tally_keeps_the_phrase_and_what_was_closed(visit):
    stark, staff = visit("stark"), visit("staff")
    for page in (stark, staff):
        page.goto("/topics/3/")
    staff.get_by_text("Staff tools").click()
    unfold(stark, "The odds")
    phrase = stark.get_by_label("Your phrase for the dice")
    phrase.fill("winter is")
    wind = {"side": "attacker", "name": "Wind", "amount": 1, "reason": "It blows"}
    Reader(staff).send("/topics/3/engagements/1/modifiers/new/", **wind)
    for page in (stark, staff):
        sees(page, "It blows")
    stark.keyboard.type(" coming")
    expect(phrase).to_have_value("winter is coming")
    expect(stark.locator("#odds")).not_to_have_attribute("open", "")
    expect(staff.get_by_role("link", name="Call it off")).to_be_visible()


def requests_of(page):
    made = []
    page.on("request", lambda it: "/topics/" in it.url and made.append(it.resource_type))
    return made


def test_an_onlooker_is_sent_each_turn_with_its_odds_and_asks_for_nothing(visit):
    reader, staff = visit("reader"), visit("staff")
    for page in (reader, staff):
        page.goto("/topics/2/")
    expect(reader.locator("#chances-history .chart")).to_be_attached()
    made = requests_of(reader)
    for turn in (4, 5):
        press(staff, "Play one turn")
        expect(reader.locator("#chances-odds")).to_contain_text(f"After turn {turn}")
        expect(reader.locator(f"#turn-{turn}")).to_have_count(1)
    press(staff, "Play to the end")
    press(staff, "Play")
    sees(reader, "Replay it")
    assert made == []


def test_a_page_polls_where_no_stream_gets_through(visit):
    reader, staff = visit("reader"), visit("staff")
    reader.route(
        "**/live/*", lambda it: it.abort() if it.request.resource_type != "xhr" else it.continue_()
    )
    made = requests_of(reader)
    for page in (reader, staff):
        page.goto("/topics/2/")
    press(staff, "Play one turn")
    expect(reader.locator("#chances-odds")).to_contain_text("After turn 4")
    assert made.count("eventsource") == 1


def test_a_page_says_that_it_has_lost_the_site_until_it_finds_it(visit):
    reader = visit("reader")
    reader.route("**/live/*", lambda it: it.abort())
    reader.goto("/topics/2/")
    reader.locator("footer").last.scroll_into_view_if_needed()
    expect(reader.get_by_role("alert")).to_contain_text("The site does not answer")
    expect(reader.get_by_role("alert")).to_be_in_viewport()
    reader.unroute("**/live/*")
    expect(reader.get_by_role("alert")).to_have_count(0)


def test_a_tab_that_nobody_sees_lets_go_and_catches_up_when_it_is_seen(visit):
    def hide(is_hidden):
        reader.evaluate(
            """(value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )

    reader, staff = visit("reader"), visit("staff")
    for page in (reader, staff):
        page.goto("/topics/2/")
    hide(True)
    for turn in (4, 5):
        press(staff, "Play one turn")
        expect(staff.locator("#chances-odds")).to_contain_text(f"After turn {turn}")
    assert reader.locator("#turn-4").count() == 0
    hide(False)
    expect(reader.locator("#turn-4, #turn-5")).to_have_count(2)
