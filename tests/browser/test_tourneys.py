"""A tourney from its announcement to its prize, and a duel round by round, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import figure, press, sees, unfold

pytestmark = pytest.mark.browser


def add_knight(player, staff, name):
    player.goto("/characters/new/")
    player.get_by_label("Name").fill(name)
    press(player, "Save")
    staff.goto("/characters/")
    staff.locator("li", has_text=name).get_by_role("button", name="Approve").click()


def test_a_tourney_from_announcement_to_prize(visit):
    stark, lannister, staff = map(visit, ("stark", "lannister", "staff"))
    add_knight(lannister, staff, "Lancel")
    before = [figure(staff, it, "Gold") for it in ("stark", "lannister")]
    staff.goto("/characters/")
    press(staff, "Lancel")
    press(staff, "Set ratings")
    staff.get_by_label("Joust").fill("10")
    staff.get_by_label("Reason").fill("A prodigy")
    press(staff, "Save")

    press(stark, "Tourneys")
    press(stark, "Announce a tourney")
    stark.get_by_label("Name").fill("The Harvest Tourney")
    joust = stark.get_by_role("group", name="Joust")
    joust.get_by_label("Champion's prize").fill("1k")
    stark.get_by_label("Time between rounds").fill("1 second")
    press(stark, "Announce it")
    sees(stark, "1,000 gold to the champion")
    tourney = stark.url
    assert figure(staff, "stark", "Gold") == before[0] - 1_000

    press(lannister, "Tourneys")
    press(lannister, "The Harvest Tourney")
    press(lannister, "Enter a character")
    lannister.get_by_label("Character", exact=True).select_option(label="Lancel")
    lannister.get_by_label("As a mystery knight").fill("The Green Knight")
    press(lannister, "Enter")
    sees(lannister, "Lancel could die in the joust")
    lannister.get_by_label("I consent").check()
    press(lannister, "Enter")

    staff.goto(tourney)
    press(staff, "Add others by name")
    staff.get_by_label("Names").fill("Old Tom -90\nOld Wat -90\nOld Hal -90\nOld Ben -90")
    press(staff, "Add them")
    sees(stark, "5 entered so far")
    expect(stark.locator("main")).not_to_contain_text("Lancel")

    press(stark, "Close the entries now")
    press(stark, "Close them and draw")
    sees(stark, "Semi-finals")
    expect(lannister.locator("#now")).to_contain_text(
        "The Green Knight (Lancel) wins the joust, and 1,000 gold"
    )
    assert figure(staff, "lannister", "Gold") == before[1] + 1_000

    lannister.get_by_role("link", name="Unhorsed in tilt 1").last.click()
    sees(lannister, "The Green Knight unhorses Old")
    lannister.go_back()
    unfold(lannister, "Fair dice")
    press(lannister, "Check every die")
    sees(lannister, "the draw, its 4 bouts and the prizes follow from the rules")


def test_a_duel_round_by_round(visit):
    stark, lannister, staff = map(visit, ("stark", "lannister", "staff"))
    add_knight(stark, staff, "Jory")
    add_knight(lannister, staff, "Lancel")
    stark.goto("/characters/")
    press(stark, "Lancel")
    press(stark, "Challenge to a duel")
    stark.get_by_label("Your character").select_option(label="Jory")
    stark.get_by_label("To the death").check()
    press(stark, "Send the challenge")

    lannister.goto("/")
    press(lannister, "Answer Jory's challenge")
    press(lannister, "Accept")
    sees(lannister, "Wins 50.0%")
    sees(lannister, "Whoever falls is killed")
    press(lannister, "Accept")
    press(lannister, "Fight round 1")
    press(stark, "Fight round 2")
    expect(lannister.get_by_role("button", name="Fight round 3")).to_be_visible()
    press(lannister, "Fight to the end")
    sees(stark, "is killed.")
