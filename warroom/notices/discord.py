"""One call to Discord, and what its answer means."""

import json
import re
from contextlib import closing
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from ssl import SSLCertVerificationError
from typing import Any, Literal
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit, urlunsplit

from django.conf import settings
from django.utils.encoding import iri_to_uri
from urllib3 import encode_multipart_formdata

from warroom.notices.addresses import at_current_version, is_allowed
from warroom.tls import client_context

TIMEOUT = 10.0
_USUAL_WAIT = 5.0
_LONGEST_ANSWER = 2**20  # bytes
_PICTURE = "card.png"

Json = dict[str, Any]
NO_PINGS: Json = {"allowed_mentions": {"parse": []}}

# Discord's own codes. A status alone cannot tell a deleted webhook from a deleted thread.
_GONE = (10015, 50027)  # an unknown webhook, and a wrong token for one
UNKNOWN_MESSAGE = 10008
_ADVICE = {
    10003: "Its channel or thread was deleted. Give a new address.",
    160005: "The thread is locked. Unlock it in Discord, then resend.",
    220001: "A forum channel needs a thread's ID. Give the address again, with one.",
}


@dataclass(frozen=True)
class Message:
    text: str
    picture: bytes | None = None  # a PNG. If it is empty, an edit takes the old one away.
    components: list[Json] | None = None

    def body(self) -> Json:
        body: Json = {"content": self.text} | NO_PINGS
        if self.picture is not None:
            body["attachments"] = [{"id": "0", "filename": _PICTURE}] if self.picture else []
        if self.components is not None:
            body["components"] = self.components
        return body


@dataclass(frozen=True)
class Answer:
    fate: Literal["sent", "slow_down", "try_again", "refused", "gone", "unknown"]
    problem: str = ""  # our own words: an error's or a server's could hold the address
    wait: float = 0  # seconds before this webhook may be called again
    status: int = 0
    code: int = 0  # Discord's own, for an error
    body: Any = None  # the JSON that came with a success

    @property
    def id(self) -> str:
        """Of what was made. Another service's webhook may give none."""
        named = str(self.body.get("id")) if isinstance(self.body, dict) else ""
        return named if re.fullmatch(r"[0-9]{1,20}", named) else ""


def send(address: str, message: Message | None, message_id: str = "") -> Answer:
    """To a webhook. With a `message_id` it is an edit, or with no message a deletion."""
    if not is_allowed(address):
        return Answer("refused", "The operator no longer allows this address.")
    url = urlsplit(at_current_version(address))
    if message_id:
        method = "PATCH" if message else "DELETE"
        url = url._replace(path=f"{url.path.rstrip('/')}/messages/{message_id}")
    else:
        # Without `wait`, Discord gives no error for a message that it did not save.
        method = "POST"
        url = url._replace(query=urlencode(dict(parse_qsl(url.query)) | {"wait": "true"}))
    if message is None:
        return call(method, url.geturl())
    return call(method, url.geturl(), message.body(), picture=message.picture)


def call(
    method: str,
    address: str,
    body: object = None,
    *,
    headers: dict[str, str] | None = None,
    picture: bytes | None = None,
) -> Answer:
    """http.client follows no redirect, and tells a failure to connect from a lost answer."""
    url, data = urlsplit(address), None
    headers = {"User-Agent": _user_agent(), **(headers or {})}
    if picture:
        data, headers["Content-Type"] = encode_multipart_formdata(
            {"payload_json": json.dumps(body), "files[0]": (_PICTURE, picture, "image/png")}
        )
    elif body is not None:
        data, headers["Content-Type"] = json.dumps(body).encode(), "application/json"
    with closing(_connection_to(url)) as connection:
        try:
            connection.connect()
        except SSLCertVerificationError:
            return Answer("try_again", "The certificate at that address could not be trusted.")
        except OSError:
            return Answer("try_again", "Discord could not be reached.")
        try:
            connection.request(method, urlunsplit(("", "", *url[2:])), data, headers)
            with connection.getresponse() as response:
                return replace(_meaning(response), status=response.status)
        except (OSError, HTTPException):
            return Answer("unknown", "It was sent, but no answer came.")


def _user_agent() -> str:
    """In the form that Discord demands. The version is this client's own."""
    site = iri_to_uri(settings.SITE_URL or "http://localhost")
    return f"DiscordBot ({site}, 1.0)"


def _connection_to(url: SplitResult) -> HTTPConnection:
    if url.scheme == "https":
        return HTTPSConnection(url.netloc, timeout=TIMEOUT, context=client_context())
    return HTTPConnection(url.netloc, timeout=TIMEOUT)


def _meaning(response: HTTPResponse) -> Answer:
    status = response.status
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    wait = _seconds(response, "X-RateLimit-Reset-After") if is_spent else 0
    if 200 <= status < 300:
        return Answer("sent", wait=wait, body=_json_of(response))
    if status == 429:
        wait = max(wait, _seconds(response, "Retry-After"))
        return Answer("slow_down", "Discord asked for a pause.", wait)
    if status in (500, 502, 503):
        return Answer("try_again", f"Discord had a fault ({status}).", wait)
    if status > 500:
        return Answer("unknown", f"A gateway lost Discord's answer ({status}).", wait)
    code = _error_code(response)
    which = f"{status}, code {code}" if code else status
    if code in _GONE:
        return Answer("gone", f"Discord no longer knows this webhook ({which}).", code=code)
    problem = f"Discord refused it ({which}). {_ADVICE.get(code, '')}".strip()
    return Answer("refused", problem, wait, code=code)


def _seconds(response: HTTPResponse, header: str) -> float:
    asked = response.headers.get(header, "").strip()
    return float(asked) if re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", asked) else _USUAL_WAIT


def _json_of(response: HTTPResponse) -> Any:
    """None if it is not JSON, like the page of a firewall that stands in front of Discord."""
    try:
        return json.loads(response.read(_LONGEST_ANSWER))
    except (OSError, HTTPException, ValueError, RecursionError):
        return None


def _error_code(response: HTTPResponse) -> int:
    """0 if there is none."""
    body = _json_of(response)
    code = body.get("code") if isinstance(body, dict) else None
    return code if isinstance(code, int) and 0 < code < 10**9 else 0
