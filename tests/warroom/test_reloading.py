"""A page that shows a secret answers its own form, so reloading it sends the form again."""

import re

from warroom.accounts.services import owner_of_reset_key
from warroom.world.models import Receipt, StaffLogEntry


def filled(page, **typed):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page.text)) | typed


def test_a_reload_makes_no_second_token(cast, browse):
    ned = browse(cast.ned)
    form = filled(ned.get("/account/"), name="bot")
    shown = ned.post("/account/", form)
    secret = re.search(r'id="new-token">(\w+)', shown.text)[1]
    again = ned.post("/account/", form, follow=True).text
    assert cast.ned.tokens.count() == 1
    assert "already made" in again
    assert secret not in again + str(list(Receipt.objects.values()))

    ned.post("/account/", filled(shown, name="bot"))
    assert cast.ned.tokens.count() == 2


def test_a_reload_does_not_end_the_reset_link_that_was_sent(cast, browse):
    staff, page = browse(cast.staff), "/members/ned/reset/"
    form = filled(staff.get(page), reason="Asked on the forum")
    key = re.search(r'id="reset-link">[^#]+#(\w+)', staff.post(page, form).text)[1]
    again = staff.post(page, form, follow=True).text
    assert owner_of_reset_key(key) == cast.ned
    assert "already issued" in again
    assert key not in again + str(list(Receipt.objects.values()))
    assert StaffLogEntry.objects.filter(summary__contains="reset link").count() == 1
    assert cast.ned.notices.filter(text__contains="resets your password").count() == 1
