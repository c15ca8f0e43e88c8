"""Doing a write once, however often it is sent."""

import hashlib
import json
from datetime import timedelta
from typing import Any, Self

from django.core.files import File
from django.http import HttpRequest
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.world.models import Receipt

KEPT_FOR = timedelta(days=7)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=_plain).encode()).hexdigest()


def _plain(value: Any) -> object:
    if isinstance(value, File):
        digest = hashlib.sha256()
        for chunk in value.chunks():
            digest.update(chunk)
        value.seek(0)
        return digest.hexdigest()
    return dict(value) if isinstance(value, dict) else str(value)  # a dict here is a lazy one


def key_of_form(request: HttpRequest) -> tuple[str, object]:
    """And what was sent. One drawing of a form with the same input is a double click or reload."""
    typed = [it for it in request.POST.lists() if it[0] != "csrfmiddlewaretoken"]
    sent = [request.path, [*typed, *request.FILES.lists()]]
    return digest_of(sent) if request.POST.get("once") else "", sent


class Once:
    """One write, known by its key. With no key, every request is new.

    Callers hold the lock, or expect an `IntegrityError` if a twin of the write got there first.
    """

    def __init__(self, member: Member, key: str, request: object) -> None:
        self._identity = {"member": member, "key": digest_of(key)} if key else {}
        self._request_digest = digest_of(request)

    @classmethod
    def of_form(cls, request: HttpRequest) -> Self:
        return cls(signed_in(request), *key_of_form(request))

    def is_first(self) -> bool:
        """For a write whose answer is a secret: it remembers only that the write was made."""
        return not self.earlier_answer() and bool(self.remember({"is_done": True}))

    def earlier_answer(self) -> Any:
        receipt = Receipt.objects.filter(**self._identity).first() if self._identity else None
        if receipt and receipt.request_digest != self._request_digest:
            message = "This Idempotency-Key was already used for a different request."
            raise Refusal("key_reused", message, status=409)
        return receipt and receipt.answer

    def remember(self, answer: Any) -> Any:
        if self._identity:
            Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
            Receipt.objects.create(
                **self._identity, request_digest=self._request_digest, answer=answer
            )
        return answer
