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
