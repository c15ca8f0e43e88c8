"""Resetting a password, by e-mail and with a link from staff."""

import re
import secrets
from datetime import timedelta
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.signals import pre_social_login
from django.apps import apps
from django.utils import timezone

from tests.cast import fresh, refused
from warroom.accounts.models import Member
from warroom.members.resets import issue_reset_key, use_reset_key
from warroom.world.models import StaffLogEntry

OLD, NEW = "a raven at dawn", "the north remembers"
TWICE = {"password1": NEW, "password2": NEW}


@pytest.fixture
def ned(cast):
    cast.ned.set_password(OLD)
    cast.ned.save()
    EmailAddress.objects.create(user=cast.ned, email="ned@example.org", verified=True, primary=True)
    return cast.ned


@pytest.fixture
def issue(cast, ned, browse):
    def link():
        sent = {"reason": "Asked on the forum", "once": secrets.token_hex(8)}
        page = browse(cast.staff).post("/members/ned/reset/", sent)
        assert "no-store" in page["Cache-Control"]
        return re.search(r'id="reset-link">([^<]+)', page.text)[1]

    return link


def use(client, link, **passwords):
    return client.post("/account/reset/", {"link": link, **TWICE, **passwords})


def signs_in(client, password):
    client.post("/accounts/login/", {"login": "ned", "password": password})
    return client.get("/account/").status_code == 200


def test_a_member_resets_their_password_by_e_mail(ned, browse, settings, mailoutbox):
    settings.EMAIL_ENABLED = True
    client, elsewhere = browse(), browse(ned)
    assert 'href="/accounts/password/reset/"' in client.get("/accounts/login/").text
    page = client.post("/accounts/password/reset/", {"email": "ned@example.org"}, follow=True)
    assert "is on its way" in page.text
    (letter,) = mailoutbox
    assert letter.to == ["ned@example.org"]
    link = re.search(r"http://\S+/reset/key/\S+", letter.body)[0]
    assert "now changed" in client.post(client.get(link).url, TWICE, follow=True).text
    assert (signs_in(browse(), OLD), signs_in(browse(), NEW)) == (False, True)
    assert elsewhere.get("/account/").status_code == 302
    assert "already been used" in browse().get(link, follow=True).text


def test_a_site_without_e_mail_says_to_ask_staff(ned, browse, mailoutbox):
    client, reset = browse(), "/accounts/password/reset/"
    pages = [client.get(reset), client.post(reset, {"email": "ned@example.org"})]
    for page in (*pages, client.get(f"{reset}done/")):
        assert "sends no e-mail, so ask staff" in page.text
    assert mailoutbox == []


def test_a_mail_server_that_is_down_is_owned_up_to(ned, browse, settings, monkeypatch):
    def fail(*args):
        raise ConnectionRefusedError

    settings.EMAIL_ENABLED = True
    monkeypatch.setattr("django.core.mail.EmailMessage.send", fail)
    page = browse().post("/accounts/password/reset/", {"email": "ned@example.org"})
    assert (page.status_code, "could not send" in page.text) == (503, True)


def test_a_link_from_staff_works_once_and_ends_other_sessions(ned, issue, browse):
    link, elsewhere = issue(), browse(ned)
    assert use(browse(), link).url == "/accounts/login/"
    assert (signs_in(browse(), OLD), signs_in(browse(), NEW)) == (False, True)
    assert elsewhere.get("/account/").status_code == 302
    again = use(browse(), link, password1="a third password", password2="a third password")
    assert "Ask staff for a new one" in again.text
    assert fresh(ned).check_password(NEW)


def test_a_link_is_logged_and_the_member_is_told(ned, issue, browse):
    use(browse(), issue())
    entry = StaffLogEntry.objects.first()
    assert (entry.actor_name, entry.reason) == ("maester", "Asked on the forum")
    assert entry.summary == "Issued a password reset link for ned"
    used, issued = ned.notices.all()[:2]
    assert ("maester issued a link" in issued.text, "was reset" in used.text) == (True, True)


def test_the_key_is_in_no_table_and_no_address_that_a_server_sees(issue, browse):
    link, client = issue(), browse()
    address, key = link.split("#")
    assert address == "http://testserver/account/reset/"
    assert use(client, link, password2="a slip").status_code == 400
    rows = [list(model._base_manager.values()) for model in apps.get_models()]
    sessions = [it.get_decoded() for it in apps.get_model("sessions.Session").objects.all()]
    assert key not in f"{rows} {sessions} {client.cookies}"


def test_a_link_runs_out_after_a_day(issue, browse, time_machine):
    link = issue()
    time_machine.move_to(timezone.now() + timedelta(hours=24, seconds=1))
    assert "has run out" in use(browse(), link).text


def test_a_newer_link_or_a_change_of_password_ends_a_link(ned, issue, browse):
    first, second = issue(), issue()
    assert "was replaced" in use(browse(), first).text
    browse(ned).post("/accounts/password/change/", {"oldpassword": OLD, **TWICE})
    assert "was replaced" in use(browse(), second).text


def test_a_weak_password_is_refused_and_the_link_still_works(issue, browse):
    link = issue()
    assert "too common" in use(browse(), link, password1="password", password2="password").text
    assert use(browse(), link).status_code == 302


def test_a_link_gives_a_first_password_to_a_member_who_had_none(cast):
    use_reset_key(key=issue_reset_key(member=cast.tywin, **cast.by_staff), password=NEW)
    assert fresh(cast.tywin).check_password(NEW)


def test_only_staff_issue_a_link_and_never_for_themselves(cast):
    with refused("forbidden", "Only staff"):
        issue_reset_key(actor=cast.tywin, member=cast.ned, reason="Why not")
    with refused("forbidden", "your own password"):
        issue_reset_key(member=cast.staff, **cast.by_staff)


def test_a_stranger_at_the_keyboard_cannot_add_an_address_to_reset_by(ned, browse):
    client, added = browse(ned), EmailAddress.objects.filter(email="thief@example.org")
    asked = client.post("/accounts/email/", {"email": "thief@example.org", "action_add": ""})
    assert asked.url.startswith("/accounts/reauthenticate/")
    assert not added.exists()
    client.post(asked.url, {"password": OLD})
    assert added.exists()


def test_a_first_password_needs_a_fresh_sign_in(cast, browse, time_machine):
    client = browse(cast.ned)
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    assert "Sign in again" in client.post("/accounts/password/set/", TWICE).text
    sent = {"email": "thief@example.org", "action_add": ""}
    assert "Sign in again" in client.post("/accounts/email/", sent).text
    assert not fresh(cast.ned).has_usable_password()
    browse(cast.ned).post("/accounts/password/set/", TWICE)
    assert fresh(cast.ned).check_password(NEW)


def test_linking_discord_needs_a_fresh_sign_in(ned, browse, time_machine):
    request = browse(ned).get("/account/").wsgi_request
    linking = {"request": request, "sociallogin": SimpleNamespace(state={"process": "connect"})}
    pre_social_login.send(Member, **linking)
    time_machine.move_to(timezone.now() + timedelta(minutes=6))
    with pytest.raises(ImmediateHttpResponse):
        pre_social_login.send(Member, **linking)
