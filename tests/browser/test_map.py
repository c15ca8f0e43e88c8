import re

import pytest
from playwright.sync_api import expect

from tests.browser.mapping import (
    a_picture,
    card,
    collisions,
    mark,
    on_screen,
    open_map,
    says,
    wait_for_map,
    zoom,
)
from tests.browser.steps import DESKTOP, accept, press, sees

pytestmark = pytest.mark.browser


def places_of(page):
    return {it["name"]: it for it in page.request.get("/api/v1/places/").json()["results"]}


def roads_of(page):
    return page.request.get("/api/v1/roads/").json()["results"]


def upload(staff, picture):
    open_map(staff, "/realm/edit/")
    press(staff, "Upload a picture")
    staff.locator("[type=file]").set_input_files(picture)
    staff.locator("form.card button.primary").click()
    wait_for_map(staff)


def add_castle(staff, name, house, at):
    staff.get_by_label("Add a place").check()
    staff.mouse.click(*on_screen(staff, *at))
    staff.keyboard.type(name)
    card(staff).get_by_label("With a castle of").select_option(label=house)
    press(staff, "Add it")
    expect(mark(staff, f"{name}, held by {house}")).to_be_visible()


def join(staff, first, second):
    staff.get_by_label("Road", exact=True).check()
    mark(staff, first).click()
    mark(staff, second).click()
    return card(staff).get_by_label(f"Days from {first} to {second}")


def test_staff_make_a_map_and_a_player_marches_across_it(visit):
    staff = visit("staff", DESKTOP)
    upload(staff, a_picture(4_000, 2_400))
    add_castle(staff, "Westwatch", "Stark", (76, 8))
    add_castle(staff, "Midkeep", "Tully", (88, 14))
    add_castle(staff, "Eastwatch", "Lannister", (94, 80))
    days = join(staff, "Westwatch", "Midkeep")
    expect(days).to_have_value(re.compile(r"^\d"))
    days.fill("2")
    days.press("Enter")
    says(staff, "Saved the road")
    proposed = float(join(staff, "Midkeep", "Eastwatch").input_value())
    assert proposed > 3
    assert (places_of(staff)["Eastwatch"]["across"], places_of(staff)["Midkeep"]["down"]) == (
        94,
        14,
    )

    staff.goto("/houses/stark/forces/new/")
    staff.get_by_label("Place").select_option(label="Westwatch")
    staff.get_by_label("Men, or a fleet's ships").fill("1,234")
    staff.get_by_label("Reason").fill("A new levy")
    staff.locator("form.card button.primary").click()

    stark = visit("stark", has_touch=True, is_mobile=True, device_scale_factor=3)
    tiles = []
    stark.on("request", lambda it: "/pictures/" in it.url and tiles.append(it.url))
    open_map(stark)
    expect(stark.locator(".leaflet-tile-loaded").first).to_be_visible()
    assert 0 < len(tiles) <= 4  # of the 40 at full size
    mark(stark, "Stark, 1,234 men, at Westwatch").tap()
    expect(card(stark)).to_contain_text("Tap a place")
    stark.touchscreen.tap(*on_screen(stark, 94, 80))
    expect(card(stark)).to_contain_text(f"{proposed + 2:g} days, by way of Midkeep")
    expect(card(stark)).to_contain_text("it would arrive")
    expect(stark.locator("path.route")).to_be_visible()
    card(stark).get_by_role("button", name="Ask to march").tap()
    says(stark, "waiting for staff")
    expect(card(stark)).to_contain_text("Westwatch → Eastwatch")

    accept(staff, card(stark).get_by_role("link", name="→").get_attribute("href"))
    expect(mark(stark, "Stark, 1,234 men, at Eastwatch")).to_be_attached()  # with no reload


def test_each_slip_in_the_editor_is_undone(visit):
    staff = visit("staff", DESKTOP)
    before = places_of(staff), roads_of(staff)
    open_map(staff, "/realm/edit/")
    pyke = mark(staff, "Pyke").bounding_box()
    staff.mouse.move(pyke["x"] + 12, pyke["y"] + 12)
    staff.mouse.down()
    staff.mouse.move(*on_screen(staff, 95, 95), steps=5)
    staff.mouse.up()
    says(staff, "Pyke is in place")
    assert places_of(staff)["Pyke"]["across"] == pytest.approx(95, abs=1)

    mark(staff, "Sunspear").click()
    card(staff).get_by_role("button", name="Remove").first.click()
    says(staff, "It is gone")
    press(staff, "Clear its spot")
    staff.get_by_role("radio", name="Put down").check()
    expect(staff.get_by_label("The place to put down")).to_contain_text("Sunspear")
    staff.mouse.click(*on_screen(staff, 50, 97))
    says(staff, "Sunspear is in place")
    expect(join(staff, "Winterfell", "Riverrun")).to_be_visible()
    staff.get_by_label("Add a place").check()
    staff.mouse.click(*on_screen(staff, 90, 10))
    staff.keyboard.type("Skagos\n")
    says(staff, "Skagos is added")
    expect(card(staff)).to_be_hidden()

    for _ in range(6):
        staff.keyboard.press("Control+z")
    expect(staff.get_by_role("button", name="Undo")).to_be_disabled()

    def without_ids(roads):
        return sorted(str(it | {"id": None}) for it in roads)

    assert (places_of(staff), without_ids(roads_of(staff))) == (before[0], without_ids(before[1]))


def test_names_thin_out_and_nothing_collides(visit):
    page, counts = visit(), []
    open_map(page)
    zoom(page, -0.5)
    for _ in range(5):
        assert collisions(page) == []
        counts.append(page.locator(".mark > .name:not(.region)").count())
        zoom(page, 0.4)
    assert 3 < counts[0] < max(counts)


def test_on_a_phone_no_tap_hides_ones_own_armies_or_a_battle(visit):
    page = visit("stark", has_touch=True)
    open_map(page)
    vital = ("Stark, 3,000 men, at King's Landing", "The Green Fork, battle")
    for name in vital:
        expect(mark(page, name)).to_be_visible()
    mark(page, "Stark, 4,000 men, at The Twins").tap()
    expect(card(page)).to_contain_text("Tap a place")
    for name in vital:
        expect(mark(page, name)).to_be_attached()


def test_the_keyboard_finds_a_house_pans_and_replays_the_war(visit):
    page = visit(viewport=DESKTOP)
    open_map(page)
    expect(mark(page, "Highgarden, held")).to_be_visible()  # though an army has just left it
    page.get_by_role("searchbox").press_sequentially("lannis\n")
    expect(card(page)).to_contain_text("Casterly Rock garrison")
    expect(card(page)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("searchbox")).to_be_focused()

    page.keyboard.press("Tab")
    was = mark(page, "Riverrun").bounding_box()["x"]
    page.keyboard.press("ArrowRight")
    page.wait_for_timeout(500)
    assert mark(page, "Riverrun").bounding_box()["x"] == pytest.approx(was - 80, abs=2)

    open_map(page)
    expect(mark(page, "Moat Cailin, held by Lannister")).to_be_visible()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".map-replay output")).to_have_text("Day 1")
    expect(mark(page, "Moat Cailin, held by")).to_have_count(0)
    press(page, "Replay")
    expect(page.locator(".map-replay output")).to_have_text("Now")
    expect(mark(page, "Moat Cailin, held by Lannister")).to_be_visible()


def test_a_war_and_a_topic_have_maps_of_their_own(visit):
    page = visit(viewport=DESKTOP)
    open_map(page, "/wars/1/")
    expect(mark(page, re.compile("^Martell,"))).to_have_count(0)
    mark(page, "The Green Fork, battle under way").click()
    card(page).get_by_role("link", name="The battle of the Green Fork").click()
    sees(page, "The log")
    wait_for_map(page)
    expect(mark(page, "The Green Fork, battle under way")).to_be_in_viewport()


def test_without_scripts_the_places_are_listed(visit):
    page = visit(java_script_enabled=False)
    page.goto("/realm/")
    expect(page.locator("war-map")).to_be_hidden()
    expect(page.get_by_role("link", name="The Eyrie")).to_be_attached()
    expect(page.get_by_role("heading", name="The realm")).to_be_in_viewport()
