import pytest

from tests.browser.steps import accept, march, press, sees

pytestmark = pytest.mark.browser

SHEET = "House\tLiege\tKnights\tWords\nStark\tBaratheon\t2,000\tWinter is coming\nTully\tStark\t\t"


def import_the_forums_sheet(staff):
    staff.goto("/sheets/")
    press(staff, "Import a sheet")
    staff.get_by_label("Or paste cells").fill(SHEET)
    press(staff, "Preview")
    staff.get_by_label("Knights", exact=True).select_option(label="Keep as a new good")
    staff.get_by_label("Words", exact=True).select_option(label="Keep as a public column")
    press(staff, "Preview again")
    staff.locator("button[name=save]").click()


def test_staff_import_knights_write_a_bonus_for_them_and_see_it_in_a_tally(visit):
    staff, stark, lannister = visit("staff"), visit("stark"), visit("lannister")
    import_the_forums_sheet(staff)
    stark.goto("/houses/stark/")
    for told in ("Winter is coming", "Sworn to Baratheon", "Knights"):
        sees(stark, told)

    press(staff, "Rules")
    press(staff, "Own bonuses")
    press(staff, "Write a bonus")
    staff.get_by_label("Name").fill("Knights")
    staff.get_by_label("Points").fill("+1")
    staff.get_by_label("How many of the good").fill("500")
    staff.locator("[name=good]").select_option(label="Knights")
    staff.get_by_label("Most times that it counts").fill("5")
    press(staff, "Preview")
    sees(staff, "The defender has 2,500 knights")
    staff.get_by_label("Reason").fill("As the forum voted")
    press(staff, "Save the bonus")
    sees(staff, "Knights: +1 for each 500 knights, up to +5")

    harrenhal = "Harrenhal (The Riverlands)"
    accept(staff, march(stark, "Winterfell", "6k", harrenhal, knights="1,200"))
    accept(staff, march(lannister, "Casterly Rock", "7,000", harrenhal))
    press(staff, "Open a battle at Harrenhal")
    staff.locator("li", has_text="7,000 men").get_by_label("attacks").check()
    staff.locator("li", has_text="6,000 men").get_by_label("defends").check()
    press(staff, "Open the topic")
    stark.goto(staff.url)
    sees(stark, "Knights 1,200 knights, +1 for each full 500, up to +5 +2")
