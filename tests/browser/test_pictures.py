from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import press, sees
from tests.pictures import GREEN, RED, drawn, is_near

pytestmark = pytest.mark.browser


def choose(page, content):
    file = {"name": "wolf.png", "mimeType": "image/png", "buffer": content}
    page.get_by_label("Picture").set_input_files(file)
    press(page, "Upload it")


def test_a_holder_uploads_a_sigil_and_staff_choose_a_device(visit):
    stark = visit("stark")
    stark.goto("/houses/stark/")
    press(stark, "Sigil")
    choose(stark, b"<svg/>")
    sees(stark, "Export the drawing as a PNG")
    choose(stark, drawn())
    sees(stark, "The sigil is on the shield")
    stark.wait_for_load_state()
    seen = Image.open(BytesIO(stark.locator(".banner .shield").screenshot()))
    left, right = (seen.getpixel((seen.width * it // 4, seen.height // 4)) for it in (1, 3))
    assert (is_near(left, RED), is_near(right, GREEN)) == (True, True)
    press(stark, "Sigil")
    press(stark, "Remove the sigil")
    press(stark, "Remove it")
    expect(stark.locator(".banner .shield image")).to_have_count(0)

    staff = visit("staff")
    staff.goto("/houses/stark/edit/")
    staff.get_by_label("Colour of the shield").fill("#123456")
    expect(staff.locator(".divisions path").first).to_have_attribute("fill", "#123456")
    staff.get_by_label("Crescent").check()
    chosen = staff.locator(".divisions label:has(:checked) .shield").inner_html()
    staff.get_by_label("Reason").fill("A new lord")
    press(staff, "Save")
    assert staff.locator(".banner .shield").inner_html() == chosen
