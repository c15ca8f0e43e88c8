import pytest

from tests.browser.steps import press, sees, use_tool

pytestmark = pytest.mark.browser


def test_a_house_is_taxed_agrees_a_tribute_and_sees_its_gold_run_out(visit):
    staff, stark, lannister = visit("staff"), visit("stark"), visit("lannister")
    staff.goto("/rules/")
    press(staff, "the rates that staff set")
    press(staff, "Set upkeep")
    staff.get_by_label("For 1,000 men in armies").fill("5")
    press(staff, "Save")
    sees(staff, "5 for 1,000 men")
    staff.goto("/houses/lannister/")
    use_tool(staff, "Liege")
    staff.get_by_label("Liege").select_option(label="Stark")
    staff.get_by_label("Tax, in %").fill("20")
    press(staff, "Save")
    sees(staff, "Sworn to Stark (20% tax)")

    lannister.goto("/houses/lannister/deals/new/?partner=stark")
    lannister.get_by_text("Add a standing payment").click()
    lannister.get_by_label("How much a day").first.fill("9k")
    press(lannister, "Propose it")
    sees(lannister, "needs both an amount a day and a number of days")
    lannister.get_by_label("For how many days").first.fill("10")
    press(lannister, "Propose it")
    stark.goto(lannister.url)
    press(stark, "Accept")
    sees(stark, "10 of 10 days left")

    lannister.goto("/houses/lannister/")
    sees(lannister, "Lannister will run out of gold in")
    press(lannister, "See its income and costs")
    sees(lannister, "Payment to Stark")
    press(stark, "End it")
    press(stark, "End it")
    sees(stark, "Ended early")
