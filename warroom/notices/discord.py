"""Sending one message to a webhook, and what its answer means."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Literal
from urllib.parse import parse_qsl, urlencode, urlsplit

from warroom.notices.addresses import is_allowed

TIMEOUT = 10.0
_USUAL_WAIT = 5.0
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Warroom"}


@dataclass(frozen=True)
class Answer:
    fate: Literal["sent", "slow_down", "try_again", "refused", "gone", "unknown"]
    problem: str = ""  # our own words: an error's or a server's could hold the address
    wait: float = 0


def send(address: str, text: str) -> Answer:
    """http.client follows no redirect, and tells a failure to connect from a lost answer."""
    if not is_allowed(address):
        return Answer("refused", "The operator no longer allows this address.")
    url = urlsplit(address)
    # Without `wait`, Discord gives no error for a message that it did not save.
    query = urlencode(dict(parse_qsl(url.query)) | {"wait": "true"})
    body = json.dumps({"content": text, "allowed_mentions": {"parse": []}}).encode()
    kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(kind(url.netloc, timeout=TIMEOUT)) as connection:
        try:
            connection.connect()
        except OSError:
            return Answer("try_again", "Discord could not be reached.")
        try:
            connection.request("POST", f"{url.path}?{query}", body, _HEADERS)
            with connection.getresponse() as response:
                return _meaning(response)
        except (OSError, HTTPException):
            return Answer("unknown", "It was sent, but no answer came.")


def _meaning(response: HTTPResponse) -> Answer:
    status = response.status
    if 200 <= status < 300:
        return Answer("sent")
    if status == 429:
        asked = response.headers.get("Retry-After", "").strip()
        wait = float(asked) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", asked) else _USUAL_WAIT
        return Answer("slow_down", "Discord asked for a pause.", wait)
    if status in (401, 404):
        return Answer("gone", f"Discord no longer knows this webhook ({status}).")
    if status in (500, 503):
        return Answer("try_again", f"Discord had a fault ({status}).")
    if status > 500:
        return Answer("unknown", f"A gateway lost Discord's answer ({status}).")
    hint = " A forum channel needs a thread's ID." * (status == 400)
    return Answer("refused", f"Discord refused it ({status}).{hint}")
