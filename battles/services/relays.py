"""Asking drand's relays for rounds. No relay is trusted: each answer is checked."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from functools import cache

import httpx
from django.conf import settings
from pydantic import BaseModel, ValidationError

from battles.dice.beacon import is_signature_of, path_of
from warroom.tls import client_context

TIMEOUT = 2.0  # seconds in all, however slowly a relay drips its answer
_LONGEST_ANSWER = 4_096  # bytes

_tls = cache(client_context)  # reading the roots takes longer than all the rest
logger = logging.getLogger(__name__)


class _Answer(BaseModel):
    signature: str


def fetch(rounds: Collection[int]) -> dict[int, str]:
    """The true signatures that came in time. Every relay is asked at once."""
    return asyncio.run(_fetch(rounds)) if rounds else {}


async def _fetch(rounds: Collection[int]) -> dict[int, str]:
    found: dict[int, str] = {}
    plain = {"Accept-Encoding": "identity"}
    async with httpx.AsyncClient(verify=_tls(), trust_env=False, headers=plain) as client:
        with suppress(TimeoutError):
            async with asyncio.timeout(TIMEOUT) as limit, asyncio.TaskGroup() as asking:

                async def ask(relay: str, number: int) -> None:
                    if signature := await _signature_from(client, relay, number):
                        found[number] = signature
                        if len(found) == len(rounds) and not limit.expired():
                            limit.reschedule(0)  # so as not to wait for a relay that hangs

                for number in rounds:
                    for relay in settings.BEACON_RELAYS:
                        asking.create_task(ask(relay, number))
    return found


async def _signature_from(client: httpx.AsyncClient, relay: str, number: int) -> str:
    body = b""
    try:
        async with client.stream("GET", relay + path_of(number)) as response:
            async for chunk in response.raise_for_status().aiter_raw():
                if len(body := body + chunk) > _LONGEST_ANSWER:
                    break
        signature = _Answer.model_validate_json(body).signature
    except (httpx.HTTPError, ValidationError) as error:
        logger.info("%s did not give round %s: %s", relay, number, type(error).__name__)
        return ""
    if is_signature_of(number, signature):
        return signature
    logger.warning("%s gave a false signature for round %s", relay, number)
    return ""
