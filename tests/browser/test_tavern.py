import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, press, sees

pytestmark = pytest.mark.browser


def test_two_players_a_judicator_and_onlookers_who_bet(visit):
    stark, lannister, reader = map(visit, ("stark", "lannister", "reader"))
    judicator, stranger = visit("staff", DESKTOP), visit()
    stranger.goto("/accounts/signup/")
    stranger.get_by_label("Username").fill("ori")
    for box in stranger.locator("[type=password]").all():
        box.fill("a long and dull phrase")
    stranger.locator("main form button").click()

    press(stark, "Tavern")
    press(stark, "Challenge a member")
    stark.get_by_label("Opponent").select_option("lannister")
    stark.get_by_label("Judicator").select_option("staff")
    press(stark, "Challenge")
    for page in (lannister, judicator, reader, stranger):
        page.goto(stark.url)
    press(lannister, "Accept")
    press(lannister, "Accept")
    press(judicator, "Accept")

    reader.get_by_label("Coins to stake").fill("25")
    press(reader, "Back stark")
    press(stranger, "Take it")
    stranger.get_by_label("Say something").fill("/me bangs a pot")
    press(stranger, "Say")
    reader.get_by_label("Say something").fill("Half a thou")
    press(judicator, "Hush")
    sees(stranger, "The judicator has hushed you")

    for player in (stark, lannister):
        press(player, "Share the meal and ale")
    press(judicator, "Share with me your tactics!")
    for player, split in ((stark, "My war points will be 13-16-71"), (lannister, "20/40/40")):
        player.get_by_label("Split 100 war points").fill(split)
        press(player, "Check")
        press(player, "Whisper")
    sees(judicator, "13-16-71")
    sees(reader, "Waiting for staff to call round 1")
    assert not any("16-71" in page.content() for page in (lannister, reader))
    expect(reader.get_by_label("Say something")).to_have_value("Half a thou")

    for number in (1, 2, 3):
        press(judicator, "Azgh RABAN!")
        for player in (stark, lannister):
            press(player, "Roll")
        press(judicator, "Announce the round")
        sees(judicator, f"Round {number}: Esteemed stark rolls")
    result = judicator.locator("#now h2").inner_text()
    paid = (
        "returned" if "drawn" in result else f"paid to {'reader' if 'stark' in result else 'ori'}"
    )
    sees(reader, paid)
    press(reader, "Check every die")
    sees(reader, "The proof is consistent")


def test_judging_a_game_played_elsewhere(visit):
    page = visit("reader", permissions=["clipboard-read", "clipboard-write"])
    page.goto("/tavern/")
    press(page, "Judge a game played elsewhere")
    page.get_by_label("The first player").fill("Thrain")
    page.get_by_label("The first is a dwarf").check()
    page.get_by_label("The second player").fill("Elfwine")
    press(page, "Call for tactics")
    page.get_by_label("Thrain's split").fill("0 wp - 46 wp - 54 wp")
    page.get_by_label("Elfwine's split").fill("20-40-40")
    press(page, "Check")
    press(page, "Save the splits")
    page.get_by_label("Thrain's roll").fill("95")
    page.get_by_label("Elfwine's roll").fill("12")
    press(page, "Announce the round")
    press(page, "Copy")
    sees(page, "Copied")
    assert "total of 100: Perfect strike!" in page.evaluate("navigator.clipboard.readText()")
    press(page, "Mend the names")
    page.get_by_label("The second player").fill("Elfhelm")
    press(page, "Save")
    expect(page.get_by_label("Line 2")).to_have_value(re.compile("Esteemed Elfhelm rolls 12"))


def test_a_misreading_is_put_right_before_it_binds(visit):
    page = visit("reader")
    page.goto("/tavern/computer/")
    press(page, "Sit down")
    press(page, "Share the meal and ale")
    page.get_by_label("Split 100 war points").fill("60 20 20")
    press(page, "Check")
    page.get_by_label("Your split").fill("round 3 gets 60, the others 20 and 20")
    press(page, "Check again")
    expect(page.locator(".reading dd")).to_have_text(["20", "20", "60"])
    press(page, "Whisper")
    sees(page, "You whisper 20-20-60.")


def test_a_phone_shows_every_figure_of_the_standings_and_records(visit):
    page = visit("reader")
    page.goto("/tavern/tournaments/new/")
    page.get_by_label("Name", exact=True).fill("Cup")
    page.get_by_label("its players").fill("Thorinoakenshieldthegrey\nOin\nGloin")
    for button in ("Open it", "Start", "Draw lots and start"):
        press(page, button)
    row = page.locator(".ranking tbody tr").last
    expect(row).to_contain_text(
        re.compile(r"0 lost · lot.3\s+Among the level 0 · rounds"), use_inner_text=True
    )
    page.goto("/tavern/")
    press(page, "Records")
    press(page, "Show those who played elsewhere")
    expect(row).to_contain_text("0 drawn, 0 lost, under reader", use_inner_text=True)
