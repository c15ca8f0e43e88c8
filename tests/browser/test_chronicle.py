import pytest

from tests.browser.steps import press, sees

pytestmark = pytest.mark.browser


def test_staff_name_the_months_and_a_visitor_copies_the_weeks_news(visit):
    staff = visit("staff")
    staff.goto("/staff/")
    press(staff, "The calendar")
    staff.get_by_label("The months, in order").fill("Thaw\nHarvest\nFrost")
    staff.get_by_label("Era").fill("AL")
    staff.get_by_label("Real days in a month").fill("30")
    staff.get_by_label("The month now").fill("Harvst")
    staff.get_by_label("The year now").fill("12")
    staff.get_by_label("real days is today").fill("15")
    staff.get_by_label("Reason").fill("Our own lore")
    press(staff, "Save the calendar")
    sees(staff, "Give one of the months above")
    staff.get_by_label("The month now").fill("Harvest")
    press(staff, "Save the calendar")
    sees(staff, "It is Harvest, 12 AL.")

    visitor = visit(at="/")
    assert visitor.locator("#today").inner_text().startswith("Today: Harvest, 12 AL (")
    press(visitor, "The week's news")
    first = visitor.locator(".timeline li").first.inner_text()
    assert visitor.evaluate("document.documentElement.scrollWidth <= innerWidth")
    press(visitor, "Post it to your forum")
    press(visitor, "Plain text")
    assert first.split(maxsplit=1)[1] in visitor.get_by_label("The post").input_value()
    visitor.goto("/chronicle/")
    visitor.get_by_text("Choose the days").click()
    visitor.get_by_label("First day").fill("2020-01-01")
    press(visitor, "Show these days")
    sees(visitor, "Ask for at most 366")
