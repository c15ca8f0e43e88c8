import pytest
from playwright.sync_api import expect

from tests.browser.steps import figure, press, sees

pytestmark = pytest.mark.browser


def test_a_plot_from_its_opening_to_its_proof(visit):
    stark, lannister, staff = map(visit, ("stark", "lannister", "staff"))
    gold = figure(lannister, "lannister", "Gold")

    stark.goto("/plots/")
    press(stark, "Open a plot")
    stark.get_by_label("Title").fill("The lion's purse")
    stark.get_by_label("What do you mean to do").fill("Rob the **pay chest**.")
    stark.get_by_label("Against the House").select_option("lannister")
    stark.get_by_label("Keep it from staff").check()
    press(stark, "Send it to staff")
    sees(stark, "Waiting for staff")
    address = stark.url

    staff.goto("/plots/")
    press(staff, "The lion's purse")
    press(staff, "Add a step")
    staff.get_by_label("What is tried").fill("Pick the lock")
    staff.get_by_label("Outcomes").fill("0 It jams\n1-100 It opens")
    press(staff, "Add the step")
    sees(staff, "100.0%")
    staff.get_by_role("link", name="Set what follows “It opens”").click()
    expect(staff.get_by_label("Taken from")).to_be_hidden()
    staff.get_by_label("Take goods from a House").check()
    staff.get_by_label("What", exact=True).select_option("gold")
    staff.get_by_label("Up to how much").fill("100")
    staff.get_by_label("Taken by").select_option("stark")
    staff.get_by_label("What the journal says").fill("A chest is light")
    press(staff, "Save")
    press(staff, "Seal the steps")
    press(staff, "Seal the steps")
    staff.get_by_role("button", name="Roll step 1").dblclick()
    sees(staff, "Lannister lost 100 gold")
    press(staff, "Tell the victim")
    staff.get_by_label("What they learn").fill("Your paymaster cannot make the sums meet.")
    press(staff, "Send the notice")

    assert figure(lannister, "lannister", "Gold") == gold - 100
    lannister.goto("/notices/")
    sees(lannister, "cannot make the sums meet")
    assert lannister.goto(address).status == 404
    stark.reload()
    sees(stark, "Staff roll in secret")
    expect(stark.locator("main")).not_to_contain_text("Pick the lock")

    press(staff, "Reveal it")
    press(staff, "Reveal it to everyone")
    lannister.goto(address)
    sees(lannister, "It opens")
    expect(lannister.locator("main")).not_to_contain_text("pay chest")
    press(lannister, "Check it")
    sees(lannister, "The odds were fixed before the dice")
