import pytest

from tests.browser.steps import DESKTOP, accept, figure, march, press, sees, standing, use_tool

pytestmark = pytest.mark.browser


def sail(page, staff, house, to):
    page.goto(f"/houses/{house.lower()}/")
    press(page, f"1st {house} fleet")
    press(page, "Move")
    page.get_by_label("To", exact=True).select_option(label=to)
    press(page, "Ask to move")
    accept(staff, page.url)


def test_a_sea_battle(visit):
    staff, lannister = visit("staff", DESKTOP), visit("lannister")
    men, bay = figure(lannister, "lannister", "Men"), "Blackwater Bay (The Crownlands)"
    press(lannister, "Split or hand over")
    lannister.get_by_label("Men", exact=True).fill("3k")
    press(lannister, "Hand them over")
    press(lannister, "Board a fleet")
    press(lannister, "Board")
    sail(lannister, staff, "Lannister", bay)
    sail(staff, staff, "Targaryen", bay)

    press(staff, "Open a battle at Blackwater Bay")
    staff.get_by_label("1st Lannister fleet attacks").check()
    staff.get_by_label("1st Targaryen fleet defends").check()
    press(staff, "Open the topic")
    lannister.goto(staff.url)
    press(lannister, "Confirm for Lannister")
    press(staff, "Confirm for Targaryen")
    press(staff, "Play to the end")
    press(staff, "Play")
    sees(lannister, "Posted to the ledgers")
    ships = standing(lannister, "attacker")
    assert figure(lannister, "lannister", "Ships") == ships
    assert figure(lannister, "lannister", "Men") == men - (30 - ships) * 100


def confirm_both(lannister, stark):
    for page, house in ((lannister, "Lannister"), (stark, "Stark")):
        press(page, f"Confirm for {house}")


def type_turn(staff, lannister, stark):
    press(staff, "Type in the dice")
    staff.get_by_label("Lannister's dice").fill(lannister)
    staff.get_by_label("Stark's dice").fill(stark)
    press(staff, "Play the turn")


def test_a_siege_from_the_arrival_to_a_new_owner(visit):
    staff, stark, lannister = visit("staff", DESKTOP), visit("stark"), visit("lannister")
    staff.goto("/houses/stark/")
    use_tool(staff, "Add a castle")
    staff.get_by_label("Place").select_option(label="Harrenhal")
    for label, value in (
        ("Siege Level", "2"),
        ("Garrison", "1k"),
        ("Food", "10"),
        ("Reason", "Held"),
    ):
        staff.get_by_label(label).fill(value)
    press(staff, "Save")
    accept(staff, march(lannister, "Casterly Rock", "9k", "Harrenhal (The Riverlands)"))
    press(staff, "Open a battle at Harrenhal")
    press(staff, "Siege")
    staff.locator("li", has_text="9,000 men").get_by_label("Lannister army attacks").check()
    staff.get_by_label("Roll the dice on the forum").check()
    press(staff, "Open the topic")
    for page in (stark, lannister):
        page.goto(staff.url)

    press(lannister, "Bargain")
    lannister.get_by_label("its garrison marches out free").check()
    lannister.locator("[name='give_goods.gold']").fill("500")
    press(lannister, "Offer these terms")
    sees(stark, "Lannister hands over 500 gold")
    press(stark, "Refuse")

    for _ in range(2):
        use_tool(staff, "End a day by hand")
        staff.get_by_label("Reason").fill("Time passes")
        press(staff, "End the day")
    sees(lannister, "Day 2: hunger kills 100 men")
    sees(stark, "the castle falls on day 11")

    press(stark, "Call out the archers")
    press(stark, "Draw up the tally")
    for page in (lannister, staff):
        press(page, "Go to the archers' fight")
    confirm_both(lannister, stark)
    type_turn(staff, "1 1 1", "20 20 20")
    sees(lannister, "Lannister loses the unit")
    press(lannister, "Break off")
    press(lannister, "Break off")
    for page in (lannister, stark, staff):
        press(page, "Back to the siege")

    press(lannister, "Assault the wall")
    press(lannister, "Assault")
    press(staff, "Type in the dice")
    staff.get_by_label("The wall's dice").fill("3 4 5")
    staff.get_by_label("The assault's dice").fill("19 20")
    press(staff, "Play it")
    sees(stark, "Lannister breaches the wall")
    for page in (lannister, stark, staff):
        press(page, "Go to the battle inside the walls")
    confirm_both(lannister, stark)
    type_turn(staff, "20 20 20", "1 1 1")
    sees(stark, "Harrenhal passes to Lannister")
    lannister.goto("/houses/lannister/")
    sees(lannister, "Castle of Siege Level 2 at Harrenhal")
