import re

import pytest

from tests.cast import Api, refused
from warroom.accounts.models import Member, Token
from warroom.accounts.services import issue_setup_key
from warroom.world.services import set_staff

PASSWORDS = {"password1": "a raven at dawn", "password2": "a raven at dawn"}


def test_a_member_signs_up_and_is_not_staff(browse):
    browse().post("/accounts/signup/", {"username": "arya", "is_staff": "on", **PASSWORDS})
    assert not Member.objects.get(username="arya").is_staff


def test_the_setup_link_works_once(browse):
    link = f"/setup/{issue_setup_key()}/"
    assert browse().post(link, {"username": "first", **PASSWORDS}).url == "/staff/"
    assert browse().post(link, {"username": "second", **PASSWORDS}).status_code == 404
    assert [(it.username, it.is_staff) for it in Member.objects.all()] == [("first", True)]
    assert issue_setup_key() is None


def test_a_new_setup_link_replaces_the_old(browse):
    old, new = issue_setup_key(), issue_setup_key()
    assert [browse().get(f"/setup/{key}/").status_code for key in (old, new)] == [404, 200]


@pytest.mark.parametrize(
    ("demo_mode", "demo_account", "status"),
    [(True, True, 302), (False, True, 404), (True, False, 404)],
)
def test_one_click_sign_in_is_for_the_demo_alone(browse, settings, demo_mode, demo_account, status):
    settings.DEMO = demo_mode
    Member.objects.create_user("staff", is_demo=demo_account)
    assert browse().post("/demo/staff/").status_code == status


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(cast, browse):
    ned = browse(cast.ned)
    secret = re.search(r'id="new-token">(\w+)', ned.post("/account/", {"name": "bot"}).text)[1]
    assert secret not in ned.get("/account/").text
    assert secret not in str(Token.objects.values().get())

    def status():
        return Api().get("ledgers/", headers={"Authorization": f"Bearer {secret}"}).status_code

    revoke = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    browse(cast.tywin).post(revoke)
    assert status() == 200
    ned.post(revoke)
    assert status() == 401


def test_the_last_member_of_staff_cannot_step_down(cast):
    with refused("last_staff"):
        set_staff(member=cast.staff, is_staff=False, **cast.by_staff)
    set_staff(member=cast.ned, is_staff=True, **cast.by_staff)
    set_staff(member=cast.staff, is_staff=False, **cast.by_staff)
    assert Member.objects.get(is_staff=True) == cast.ned
