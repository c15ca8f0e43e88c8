"""axe-core on a page of every kind, in both themes, and its layout at both widths."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.axe import Audit
from tests.browser.crawl import Crawler, Reader, page_routes
from tests.browser.layout import LONGEST_NAMES, WIDE
from tests.browser.mapping import card, open_map
from tests.browser.scenes import set_scenes
from tests.browser.steps import DESKTOP, press, sees
from tests.browser.test_beer_cart import give
from tests.commands import serving

pytestmark = pytest.mark.browser

NOT_CRAWLED = {
    "not HTML": "picture healthz cart-judge journal-sheet ledger-sheet topic-log "
    "rules-file chronicle-feed map-geography map-situation import-progress",
    "a part of a page that is checked whole": "topic-live tavern-live cart-live route "
    "duel-live tourney-live place-on-map force-on-map house-on-map",
    "takes a POST and redirects": "demo-sign-in mail-wish revoke-token upload-batch upload-rules",
    "redirects, as codes by e-mail are off": "account_confirm_login_code "
    "account_confirm_reauthentication_code account_request_reauthentication_code",
    "needs the Discord bot": "discord-interactions link-discord change-discord-link discord-set-up",
    "needs a house rule, and is checked below": "answer-for-champion",
    "needs a webhook, and has only fields of the form that adds one": "choose-news",
    "needs a relay that is down, and is a plain form": "skip-beacon",
    "needs an answer from Discord": "socialaccount_signup",
    "checked on an empty site, below": "first-staff account_change_password account_reauthenticate "
    "account_confirm_email account_reset_password_from_key socialaccount_login_error",
}


@pytest.fixture
def audit(visit):
    return Audit(visit)


def test_a_page_of_every_kind(audit):
    pages = {name: audit.open_as(name) for name in (None, "stark", "lannister", "reader")}
    pages["staff"] = audit.open_as("staff", viewport=WIDE)
    starts = set_scenes(**{name: page for name, page in pages.items() if name})
    crawler, excused = Crawler(), set(" ".join(NOT_CRAWLED.values()).split())
    for name in (None, "stark", "staff"):
        for address, html in crawler.new_kinds(Reader(pages[name]), "/", *starts):
            audit.check_crawled(pages[name], address, html)
    for name in ("staff", "stark", "lannister", None):
        for address, html in crawler.unlinked(Reader(pages[name]), but=excused):
            audit.check_crawled(pages[name], address, html)

    routes = {name for name, _ in page_routes()}
    assert not audit.found, audit.report()
    assert routes - audit.routes == excused


def test_a_champion_who_is_asked_to_consent(audit):
    staff, stark = audit.open_as("staff"), audit.open_as("stark")
    Reader(staff).send("/rules/edit/", single_combat="duel", reason="For the songs", preview="")
    audit.check(staff, "/topics/3/champions/new/?side=attacker")
    staff.get_by_label("Greatjon Umber").check()
    press(staff, "Throw down the gauntlet")
    audit.check(stark, "/champions/1/answer/")
    assert not audit.found, audit.report()


def test_what_only_a_sent_form_shows(audit):
    visitor, staff = audit.open_as(), audit.open_as("staff", has_touch=True)
    for address in ("/accounts/login/", "/accounts/signup/"):
        visitor.goto(address)
        for box in visitor.locator("main input[required]").all():
            box.fill("stark")
        visitor.locator("main form button").first.click()
        expect(visitor.get_by_role("alert")).to_be_visible()
        audit.check(visitor)
    visitor.goto("/sandbox/")
    for side, name in zip(("Attacker", "Defender"), LONGEST_NAMES, strict=True):
        army = visitor.get_by_role("group", name=side)
        army.get_by_label("Name", exact=True).fill(name)
        army.get_by_label("Men", exact=True).fill("9k")
    press(visitor, "Work out the odds")
    press(visitor, "Play a sample battle")
    sees(visitor, "A sample battle")
    visitor.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
    audit.check(visitor)

    staff.goto("/tavern/computer/")
    press(staff, "Sit down")
    press(staff, "Share the meal and ale")
    staff.get_by_label("Split 100 war points").fill("20-40-40")
    press(staff, "Check")
    audit.check(staff)

    for address in ("/topics/1/", "/topics/5/", "/houses/stark/"):
        staff.goto(address)
        staff.evaluate("document.querySelectorAll('details').forEach((it) => (it.open = true))")
        audit.check(staff)

    staff.goto("/houses/new/")
    press(staff, "Save")
    sees(staff, "Nothing was saved")
    audit.check(staff)
    staff.goto("/sheets/import/")
    staff.locator("textarea").fill("House,Region,Men,Castle\nReed,The Neck,900,Greywater")
    press(staff, "Preview")
    sees(staff, "Greywater")
    audit.check(staff)
    staff.goto("/topics/4/engagements/1/correct/")
    staff.get_by_label("For", exact=True).select_option("attacker")
    for label, value in (("Name", "The wind"), ("Amount", "100"), ("Reason", "Missed")):
        staff.get_by_label(label).fill(value)
    staff.keyboard.press("Enter")
    sees(staff, "The attacker gets The wind +100")
    audit.check(staff)
    staff.goto("/account/")
    staff.get_by_label("What is the token for?").fill("A bot")
    with staff.expect_navigation():
        staff.keyboard.press("Enter")
    audit.check(staff)

    staff.goto("/beer-cart/new/")
    staff.get_by_label("Arrange my own deployment").check()
    press(staff, "Start")
    staff.locator(".chips button").first.click()
    audit.check(staff)
    give(staff, "Deploy")
    while not staff.locator(".chips").count():  # the dice may bring a step with no units to order
        give(staff, "Leave it to the computer")
    staff.locator(".chips button").first.click()
    audit.check(staff)
    assert not audit.found, audit.report()


def test_the_maps_cards_and_its_editor(audit):
    stark, staff = audit.open_as("stark"), audit.open_as("staff")
    open_map(stark)
    for sought, told in (("Lannister", "garrison"), ("The Twins", "5th Stark army")):
        stark.get_by_role("searchbox").press_sequentially(f"{sought}\n")
        expect(card(stark)).to_contain_text(told)
        audit.check(stark)
    press(stark, "5th Stark army")
    expect(card(stark)).to_contain_text("Tap a place")
    stark.get_by_role("searchbox").press_sequentially("Sunspear\n")
    expect(card(stark)).to_contain_text("Ask to march")
    audit.check(stark)

    open_map(staff, "/realm/edit/")
    staff.get_by_role("searchbox").press_sequentially("Riverrun\n")
    expect(card(staff)).to_contain_text("Days from Riverrun")
    audit.check(staff)
    assert not audit.found, audit.report()


def test_the_api_docs(audit):
    page = audit.open_as(viewport=DESKTOP)
    page.goto("/api/v1/docs/")
    for method in ("post", "get"):
        drawn = page.locator(f".opblock-{method}")
        for _ in range(100):  # a long list is drawn only as far as it is scrolled
            if drawn.count():
                break
            page.mouse.wheel(0, 300 * page.locator(".opblock").first.is_visible())
            page.wait_for_timeout(200)
        route = page.locator(f"[id='{drawn.first.get_attribute('id')}']")
        route.locator(".opblock-summary-control").click()
        expect(route.locator(".responses-table")).to_be_visible()
        route.get_by_role("button", name="Try it out").click()
    route.get_by_role("button", name="Execute").click()
    expect(route.locator(".live-responses-table")).to_be_visible()
    audit.check(page)
    assert not audit.found, audit.report()


def test_the_error_pages(audit, demo_folder):
    page = audit.open_as("stark")

    def check(address, status):
        audit.check(page, address, status)
        sees(page, "Back to the war table")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def spoil(statement):
        with closing(sqlite3.connect(demo_folder / "warroom.sqlite3")) as database, database:
            database.execute(statement)

    check("/topics/?" + "a&" * 20_000, 400)
    check("/staff/", 403)
    check("/nowhere/", 404)
    check("/notices/mail/", 405)
    page.goto("/")
    page.context.clear_cookies()
    press(page, "staff")
    sees(page, "This form has expired")
    audit.check(page)

    page.goto("/accounts/login/")
    reader = Reader(page)
    assert any(reader.try_to_send("/accounts/login/")[0].status == 429 for _ in range(500))
    page.locator("main form").first.evaluate("(form) => form.submit()")
    sees(page, "Too many tries")
    audit.check(page)

    spoil("UPDATE battles_turn SET record_data = '[]'")
    check("/topics/2/", 500)
    spoil("ALTER TABLE world_world RENAME TO out_of_reach")
    check("/", 503)
    assert not audit.found, audit.report()


class TestAnEmptySite:
    @pytest.fixture
    def site(self, tmp_path):
        with serving(folder=tmp_path) as server:
            yield server

    def test_its_first_pages(self, audit, site):
        page = audit.open_as()
        audit.check(page, "/")
        audit.check(page, re.search(r"\S+/setup/\S+", site.announcement)[0])
        page.get_by_label("Username").fill("maester")
        for box in page.locator("[type=password]").all():
            box.fill("a raven at dawn")
        press(page, "Make the account")
        sees(page, "Import it")
        audit.check(page)
        for address in ("/houses/", "/characters/", "/topics/", "/rolls/", "/tavern/players/"):
            audit.check(page, address)
        # The demo's members have no password, so these pages are here.
        for address, status in (
            ("password/change/", 200),
            ("reauthenticate/", 200),
            ("confirm-email/stale/", 200),
            ("password/reset/key/1-stale/", 200),
            ("3rdparty/login/error/", 401),
        ):
            audit.check(page, f"/accounts/{address}", status)
        assert audit.routes >= set(NOT_CRAWLED["checked on an empty site, below"].split())
        assert not audit.found, audit.report()


def test_the_audit_finds_a_fault_that_only_the_dark_theme_has(audit):
    page = audit.open_as()
    page.goto("/")
    page.locator("h1").evaluate("(heading) => (heading.style.color = '#222')")
    audit.check(page)
    [place] = audit.found["serious", "color-contrast"]
    assert "(dark) <h1" in place


def test_the_audit_finds_a_fault_in_a_crawled_page(audit):
    page = audit.open_as()
    html = Reader(page).read("/verify/").replace("</h1>", "</h1><button></button>")
    audit.check_crawled(page, "/verify/", html)
    assert list(audit.found) == [("critical", "button-name")]


def test_the_audit_finds_a_fault_of_layout_in_a_crawled_page(audit):
    page = audit.open_as()
    html = Reader(page).read("/verify/").replace("</h1>", "</h1><table><td>Stark</table>")
    audit.check_crawled(page, "/verify/", html)
    assert ("layout", "a table hides a column") in audit.found
