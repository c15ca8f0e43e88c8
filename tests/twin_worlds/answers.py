"""What the site answers, with nothing left in it that is drawn at random."""

import hashlib
import json
import re
from io import BytesIO
from zipfile import ZipFile

from django.core.cache import cache
from django.db import transaction
from django.test import Client

from tests.cast import Api
from tests.twin_worlds.asking import API
from warroom.notices.models import Delivery

NOBODYS = 987_000  # added to an id, it makes one that nothing has

_RANDOM = re.compile(r'(name="(?:csrfmiddlewaretoken|once)" value=")[^"]*')
_NEW_ID = re.compile(r'("id": ?|offer-|/(?:deals|forces|movements|petitions)/)\d+')


class Outsider:
    def __init__(self, member):
        self.member, self.pages, self.api = member, Client(), Api(member).client
        if member:
            self.pages.force_login(member)

    def ask(self, question, *, guesses_miss):
        """The status, the headers that can differ and the body, as lines."""
        shift = NOBODYS * guesses_miss

        def with_ids(text):
            return re.sub(r"<(\d+)>", lambda it: str(int(it[1]) + shift), text)

        address, is_api = with_ids(question.address), question.address.startswith(API)
        client = self.api if is_api else self.pages
        cache.clear()  # of the rate limits
        with transaction.atomic():
            if question.body is None:
                response = client.get(address)
            else:
                body = json.loads(with_ids(json.dumps(question.body, default=str)))
                response = client.post(address, body, *["application/json"] * is_api)
            text = f"{response.status_code} {response.get('Location', '')}\n{_text_of(response)}"
            transaction.set_rollback(True)
        self.pages.cookies.pop("messages", None)
        assert response.status_code < 500, question
        if question.body is not None and response.status_code < 400:
            text = _NEW_ID.sub(r"\1", text)  # hidden things have used some ids up
        text = re.sub(r"(?<!\d)987(\d{3})(?!\d)", lambda it: str(int(it[1])), text)
        return _RANDOM.sub(r"\1", text)


def feed():
    """What waits to be posted to the world's webhook."""
    return "\n".join(Delivery.objects.filter(state="waiting").values_list("text", flat=True))


def _text_of(response):
    content = response.getvalue()
    if content.startswith(b"\x89PNG"):
        digest = hashlib.sha256(content).hexdigest()
        return f"{digest} {response.get('ETag')}".replace("987", "nine")  # which is no id
    if not content.startswith(b"PK"):
        return content.decode()
    with ZipFile(BytesIO(content)) as workbook:
        return "\n".join(workbook.read(it).decode() for it in workbook.namelist())
