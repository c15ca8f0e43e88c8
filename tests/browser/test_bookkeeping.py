import pytest
from playwright.sync_api import expect

from tests.browser.steps import figure, press, sees

pytestmark = pytest.mark.browser

SHEET = """House,Liege,Tax,Player,Men,Knights,Words
Flint,Stark,10%,Robin,900,40,Ever Vigilant
Stark,,,,,500,Winter is Coming"""


def test_staff_import_a_sheet_and_a_newcomer_joins_by_its_link(visit):
    staff = visit("staff")
    staff.goto("/sheets/")
    press(staff, "Import a sheet")
    staff.get_by_label("Or paste cells").fill(SHEET)
    press(staff, "Preview")
    staff.get_by_label("Knights", exact=True).select_option(label="Keep as a new good")
    staff.get_by_label("Words", exact=True).select_option(label="Keep as a private column")
    press(staff, "Preview again")
    sees(staff, "Flint is sworn to Stark, at 10%")
    staff.locator("button[name=save]").click()
    link = staff.get_by_label("The link to Flint").input_value()

    robin, asked = visit(), []
    robin.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    robin.goto(link)
    sees(robin, "You are invited to hold Flint")
    press(robin, "Make an account")
    robin.locator("[name=username]").fill("robin")
    for field in ("password1", "password2"):
        robin.locator(f"[name={field}]").fill("widows-watch-9")
    robin.locator("[name=password2]").press("Enter")
    press(robin, "Hold Flint")
    sees(robin, "robin")
    assert figure(robin, "flint", "Knights") == 40
    assert "Ever Vigilant" in robin.request.get("/sheets/houses.csv").text()
    assert "Winter is Coming" not in robin.request.get("/sheets/houses.csv").text()
    assert not any(link.partition("#")[2] in it for it in asked)
    robin.goto(link)
    sees(robin, "This link was used")


def test_staff_change_many_houses_and_undo_it(visit):
    staff = visit("staff")
    before = figure(staff, "stark", "Gold")
    staff.goto("/sheets/")
    press(staff, "Change many Houses")
    press(staff, "The same for each House")
    staff.get_by_label("What", exact=True).select_option(label="Gold")
    staff.get_by_label("Change for each House").fill("+700")
    staff.get_by_label("All", exact=True).check()
    staff.get_by_label("do what can be done").check()
    staff.get_by_label("Reason").fill("The harvest")
    press(staff, "Preview")
    staff.locator("button[name=seen]").click()
    sees(staff, "The harvest")
    assert figure(staff, "stark", "Gold") == before + 700
    staff.goto("/batches/")
    press(staff, "Undo")
    staff.get_by_label("Reason").fill("Too early")
    press(staff, "Undo it")
    sees(staff, "Undone by staff")
    assert figure(staff, "stark", "Gold") == before


def test_a_long_import_shows_how_far_it_is(visit):
    staff = visit("staff")
    staff.goto("/sheets/import/")
    step = {"label": "Checking rows", "done": 500, "total": 2_000}
    staff.route("**/import/progress/", lambda route: route.fulfill(json=step))
    # With this answer the browser stays on the page, as it does while it waits for one.
    staff.route("**/sheets/import/", lambda route: route.fulfill(status=204))
    expect(staff.locator("progress")).to_be_hidden()
    staff.get_by_label("Or paste cells").fill("House\nReed")
    staff.get_by_role("button", name="Preview").click()
    bar = staff.get_by_role("progressbar", name="Checking rows")
    expect(bar).to_have_js_property("position", 0.25)
