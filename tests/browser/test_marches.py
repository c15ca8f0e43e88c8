import pytest

from tests.browser.steps import march, press, sees

pytestmark = pytest.mark.browser


def test_a_way_round_is_accepted_with_the_rest_and_its_goal_is_warned(visit):
    stark, staff, lannister = visit("stark"), visit("staff"), visit("lannister")
    stark.goto("/forces/1/move/")
    stark.get_by_label("To", exact=True).select_option(label="Casterly Rock (The Westerlands)")
    stark.get_by_text("Places to go by or to avoid").click()
    stark.get_by_label("Avoid, place 1").select_option(label="Moat Cailin")
    sees(stark, "No road leads from Winterfell to Casterly Rock that avoids Moat Cailin.")
    stark.get_by_label("Avoid, place 1").select_option(label="The Golden Tooth")
    stark.get_by_label("Go by, place 1").select_option(label="White Harbor")
    sees(stark, "25 days, by way of White Harbor, Moat Cailin")
    stark.get_by_label("Men", exact=True).fill("100")
    press(stark, "Ask to move")
    left = march(stark, "Winterfell", "50", "Harrenhal (The Riverlands)")

    press(staff, "Movements")
    press(staff, "Accept marches")
    staff.get_by_label("Winterfell → Harrenhal").uncheck()
    press(staff, "Accept those ticked")
    lannister.goto("/notices/")
    sees(lannister, "(100 men) is marching on Casterly Rock, 25 days away.")
    stark.goto(left)
    sees(stark, "Pending")
