import pytest
from playwright.sync_api import expect

from tests.browser.steps import DESKTOP, press, sees, unfold

pytestmark = pytest.mark.browser


def test_a_member_mends_a_roll_and_a_visitor_checks_it(visit):
    member, visitor = visit("reader"), visit()
    member.goto("/rolls/")
    promised = member.locator(".seal code").text_content()
    member.get_by_label("What to roll").fill("2d20kh1 + 3 Spotting the ambush\n4d6kh5")
    press(member, "Roll the dice")
    sees(member, "Line 2, “4d6kh5”")
    member.get_by_label("What to roll").fill("2d20kh1 + 3 Spotting the ambush\n100d1000000")
    member.get_by_role("button", name="Roll the dice").dblclick()
    sees(member, "line 2 of 2")
    dice = member.locator(".roll-card.next .die:not(.dropped)")
    expect(member.locator(".roll-card.next .total")).to_have_text(
        f"Total {int(dice.inner_text()) + 3}"
    )

    visitor.goto(member.url)
    unfold(visitor, "Fair dice")
    press(visitor, "Check every die")
    sees(visitor, promised)
    visitor.goto("/rolls/")
    expect(visitor.get_by_text("100d1000000")).to_have_count(1)


def test_staff_paste_a_table_and_a_member_rolls_on_it(visit):
    staff, member = visit("staff", DESKTOP), visit("stark")
    staff.goto("/rolls/tables/")
    press(staff, "Add a table")
    staff.get_by_label("Name").fill("Spies")
    staff.get_by_label("Rows").fill("Roll\tResult\n1-25\tCaught\n26-00\tSlips away")
    press(staff, "Add it")
    sees(staff, "Rolled with d100")

    member.goto(staff.url)
    member.get_by_label("What it is for").fill("+50 A moonless night")
    press(member, "Roll the dice")
    expect(member.locator(".outcome")).to_have_text("Slips away")
