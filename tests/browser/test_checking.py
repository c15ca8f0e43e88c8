import pytest

from tests.browser.steps import DESKTOP, press, sees, unfold, use_tool

pytestmark = pytest.mark.browser


def test_staff_correct_a_settled_battle_and_a_visitor_checks_it(visit):
    staff, visitor = visit("staff", DESKTOP), visit()
    staff.goto("/topics/4/")
    use_tool(staff, "Correct it")
    staff.get_by_label("For", exact=True).select_option("attacker")
    staff.get_by_label("Name").fill("The wind")
    staff.get_by_label("Amount").fill("100")
    staff.get_by_label("Reason").fill("It was in the thread")
    staff.keyboard.press("Enter")
    sees(staff, "The attacker gets The wind +100")
    press(staff, "Commit the correction")
    sees(staff, "Corrected by staff, knowing the dice")

    visitor.goto(staff.url)
    unfold(visitor, "Fair dice")
    with visitor.expect_download() as download:
        press(visitor, "Download the proof")
    press(visitor, "Check every die")
    sees(visitor, "It is revision 2")
    visitor.get_by_label("The proof's file").set_input_files(download.value.path())
    visitor.get_by_label("The digest that was published").fill("0" * 64)
    press(visitor, "Check it")
    sees(visitor, "not the one expected")
