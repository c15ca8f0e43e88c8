import pytest

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser


def test_staff_add_a_skill_then_rate_wound_and_heal_a_character(visit):
    staff = visit("staff")
    staff.goto("/skills/")
    press(staff, "Add a skill")
    staff.get_by_label("Name").fill("Harping")
    press(staff, "Save")
    staff.goto("/characters/")
    press(staff, "Dacey Mormont")
    press(staff, "Set ratings")
    staff.get_by_label("Harping").fill("11")
    staff.get_by_label("Reason").fill("A gift for it")
    press(staff, "Save")
    sees(staff, "Harping runs from 0 to 10")
    staff.get_by_label("Harping").fill("7")
    press(staff, "Save")
    press(staff, "Wound or maim")
    staff.get_by_label("Reason").fill("A snapped string")
    press(staff, "Save")
    sees(staff, "It heals when day")
    assert staff.get_by_role("row", name="Harping").inner_text().split()[-1] == "5"
    press(staff, "Heal")
    staff.get_by_label("Reason").fill("The maester's poultice")
    press(staff, "Heal it")
    assert staff.get_by_role("row", name="Harping").inner_text().split()[-1] == "7"


def test_champions_duel_to_the_death_and_it_goes_on_their_records(visit):
    staff, stark, lannister = visit("staff"), visit("stark"), visit("lannister")
    staff.goto("/rules/")
    press(staff, "Change the house rules")
    staff.locator("details").evaluate_all("folds => folds.forEach(it => it.open = true)")
    staff.get_by_label("Single combat in a parley").select_option("duel")
    press(staff, "Preview")
    staff.get_by_label("Reason").fill("For the songs")
    press(staff, "Save the house rules")
    for captain in (stark, lannister):
        captain.goto("/topics/")
        press(captain, "The battle of the Golden Tooth")

    press(stark, "Propose single combat")
    stark.get_by_label("Greatjon Umber").check()
    stark.get_by_label("To the death").check()
    stark.get_by_label("Honour alone").check()
    press(stark, "Throw down the gauntlet")
    press(lannister, "Accept")
    lannister.get_by_label("% to win").check()
    press(lannister, "Accept")
    sees(stark, "is killed.")
    stark.get_by_text("Round by round", exact=True).click()
    sees(stark, "Round 1")
    stark.goto("/characters/")
    press(stark, "Jaime Lannister")
    sees(stark, "single combat, to the death")
