import pytest
from allauth.account.models import EmailAddress

from warroom.world.services import name_world

PASSWORD = "winter is coming"
SIGN_UP = {
    "username": "arya",
    "email": "arya@example.org",
    "password1": PASSWORD,
    "password2": PASSWORD,
}


@pytest.fixture(autouse=True)
def _with_mail(settings):
    settings.EMAIL_ENABLED, settings.ACCOUNT_EMAIL_VERIFICATION = True, "optional"


@pytest.fixture
def mail_is_down(monkeypatch):
    def refuse(*letters):
        raise ConnectionRefusedError

    monkeypatch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)


def test_letters_name_the_realm(cast, browse, mailoutbox):
    name_world(actor=cast.staff, name="Ice & Fire")
    assert (
        "Confirmation email sent" in browse().post("/accounts/signup/", SIGN_UP, follow=True).text
    )
    browse().post("/accounts/password/reset/", {"email": "arya@example.org"})
    assert len(mailoutbox) == 2
    for letter in mailoutbox:
        assert letter.subject.startswith("Ice & Fire: ")
        assert letter.body.startswith("Hello from Ice & Fire!")


def test_a_sign_up_while_mail_is_down_makes_the_account_and_says_so(browse, mail_is_down):
    client = browse()
    page = client.post("/accounts/signup/", SIGN_UP, follow=True).text
    assert "could not send the e-mail" in page
    assert "Confirmation email sent" not in page
    assert client.get("/account/").status_code == 200


def test_an_address_added_while_mail_is_down_is_kept(browse, mail_is_down):
    client = browse()
    client.post("/accounts/signup/", SIGN_UP | {"email": ""})
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    added = {"email": "arya@example.org", "action_add": ""}
    page = client.post("/accounts/email/", added, follow=True).text
    assert "could not send the e-mail" in page
    assert "Confirmation email sent" not in page
    assert not EmailAddress.objects.get().verified
