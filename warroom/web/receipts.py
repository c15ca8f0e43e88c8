"""Doing a write once, however often it is sent."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from django.utils import timezone

from warroom.accounts.models import Member
from warroom.errors import Refusal
from warroom.world.models import Receipt

KEPT_FOR = timedelta(days=7)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


class Once:
    """One write, known by its key. With no key, every request is new. Callers hold the lock."""

    def __init__(self, member: Member, key: str, request: object) -> None:
        self._identity = {"member": member, "key": digest_of(key)} if key else {}
        self._request_digest = digest_of(request)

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
