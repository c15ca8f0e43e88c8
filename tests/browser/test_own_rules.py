import pytest

from tests.browser.steps import accept, march, press, sees

pytestmark = pytest.mark.browser


def bring_in_knights(staff):
    """Afterwards Knights are a good, and Winterfell holds at least 1,200."""
    staff.goto("/goods/new/")
    staff.get_by_label("Name").fill("Knights")
    press(staff, "Save")
    staff.goto("/realm/")
    press(staff, "Winterfell")
    staff.locator(".force h3").get_by_role("link", name="Winterfell", exact=True).click()
    adjust = staff.get_by_role("link", name="Adjust", exact=True, include_hidden=True)
    staff.goto(adjust.get_attribute("href"))
    staff.locator("[name=resource]").select_option("knights")
    staff.locator("[name=change]").fill("2,000")
    staff.get_by_label("Reason").fill("From the sheet")
    press(staff, "Post to the journal")


def test_staff_write_a_bonus_for_knights_and_see_it_in_a_tally(visit):
    staff, stark, lannister = visit("staff"), visit("stark"), visit("lannister")
    bring_in_knights(staff)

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
