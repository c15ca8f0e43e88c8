"""What a user does, in a user's words."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1200, "height": 800}


def press(page, name):
    """A button, or a link that looks like one."""
    button, link = (page.get_by_role(role, name=name, exact=True) for role in ("button", "link"))
    button.or_(link).first.click()
    page.wait_for_load_state("domcontentloaded")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url


def use_tool(page, name):
    """One of those in staff's menu."""
    page.get_by_text("Staff tools", exact=True).click()
    press(page, name)


def unfold(page, heading):
    page.get_by_role("heading", name=heading, exact=True).click()


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)


def march(page, castle, men, to, *, led_by=None, **goods):
    """Returns the movement's address."""
    page.goto("/realm/")
    page.locator("#places").get_by_role("link", name=castle, exact=True).click()
    page.locator(".force h3").get_by_role("link", name=castle, exact=True).click()
    press(page, "March out")
    page.get_by_label("To", exact=True).select_option(label=to)
    page.get_by_label("Men", exact=True).fill(men)
    if led_by:
        page.get_by_label(led_by).check()
    for good, amount in goods.items():
        page.locator(f"[name='goods.{good}']").fill(amount)
    press(page, "Ask to move")
    sees(page, "Staff must accept or reject it")
    return page.url


def accept(staff, movement):
    staff.goto(movement)
    press(staff, "Accept")
    staff.get_by_label("Days on the way").fill("0")
    press(staff, "Accept")
    sees(staff, "Arrived")


def figure(page, house, name):
    """A number from the top of a House's page."""
    page.goto(f"/houses/{house}/")
    tile = page.locator(".figures > div").filter(has=page.get_by_text(name, exact=True))
    return int(tile.locator("dd").inner_text().replace(",", ""))


def standing(page, side):
    return int(page.locator(f".scoreboard .{side} .standing").inner_text().replace(",", ""))
