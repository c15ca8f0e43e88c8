from smtplib import SMTPException

import pytest
import time_machine
from allauth.account.models import EmailAddress
from django.utils import timezone

from warroom.notices import mail
from warroom.notices.services import notify


@pytest.fixture
def ned(cast, browse, settings):
    settings.EMAIL_ENABLED, settings.SITE_URL = True, "https://war.example.org"
    for member in (cast.ned, cast.tywin):
        EmailAddress.objects.create(user=member, email=f"{member}@example.org", verified=True)
    client = browse(cast.ned)
    assert (
        "Stop the e-mails" in client.post("/notices/mail/", {"wants_mail": "yes"}, follow=True).text
    )
    return client


def test_one_letter_goes_to_each_who_wished_and_confirmed(cast, ned, mailoutbox):
    EmailAddress.objects.create(user=cast.reader, email="stranger@example.org")
    mail.set_wish(member=cast.reader, wants_mail=True)
    for text in ("A raven", "Another"):
        notify([cast.ned, cast.tywin, cast.reader], text, "/topics/1/")
    mail.send_due()
    with time_machine.travel(timezone.now() + mail.RETRY_AFTER * 2):
        mail.send_due()
    [letter] = mailoutbox
    assert letter.to == ["ned@example.org"]
    assert "A raven\nhttps://war.example.org/topics/1/\n\nAnother" in letter.body


def test_nothing_goes_after_the_member_says_stop(cast, ned, mailoutbox):
    notify([cast.ned], "A raven", "/")
    ned.post("/notices/mail/", {"wants_mail": "no"})
    notify([cast.ned], "Another", "/")
    mail.send_due()
    assert not mailoutbox


def test_a_letter_that_fails_is_tried_later(cast, ned, mailoutbox, monkeypatch):
    def fail(*letter):
        raise SMTPException

    notify([cast.ned], "A raven", "/")
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send_mail", fail)
        mail.send_due()
    mail.send_due()
    assert not mailoutbox
    with time_machine.travel(timezone.now() + mail.RETRY_AFTER):
        mail.send_due()
    assert len(mailoutbox) == 1


def test_a_stored_name_turns_no_line_of_a_letter_round(cast, ned, mailoutbox):
    notify([cast.ned], "The \u202eHost has arrived", "/")
    mail.send_due()
    assert "The Host has arrived" in mailoutbox[0].body
