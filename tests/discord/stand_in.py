"""A server on loopback that answers as Discord's documentation says."""

import json
import re
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Lock, Thread
from urllib.parse import parse_qs, unquote, urlsplit

from tests.discord import description

TOKEN = "very-secret-token"  # of every channel's webhook
BOT_TOKEN = "very.secret.bot"
APPLICATION_ID = "4242"
NONCE_SECONDS = 120  # "the past few minutes"


@dataclass
class Message:
    id: str
    place: str  # "webhook 1", "user 7" or "interaction TOKEN"
    body: dict
    files: dict
    at: float = field(default_factory=lambda: time.time())
    edits: int = 0

    @property
    def text(self):
        return "\n".join([self.body.get("content") or "", *_embedded(self.body)]).strip()

    @property
    def buttons(self):
        return [it for row in self.body.get("components") or [] for it in row["components"]]


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.script = []  # the next answers: a status, (status, code), "hang up" or "stall"
        self.allowance = (5, 2.0)  # calls to one webhook or channel, and in how many seconds
        self.rate_limit = {}  # headers for every answer, in place of the true ones
        self.closed = set()  # users who take no direct messages
        self.application = {"id": APPLICATION_ID, "name": "Warroom"}
        self.commands = []
        self.messages = []
        self.requests = []
        self.agents = []
        self.faults = []  # what Discord would have held against the caller
        self.on_saved = lambda: None  # runs before the caller is answered
        self.lock = Lock()
        self._ids = count(10**18)
        self._windows = {}

    @property
    def api(self):
        return f"{self.origin}/api/v10"

    def address(self, number=1):
        return f"{self.origin}/api/webhooks/{number}/{TOKEN}"

    def at(self, place):
        return [it for it in self.messages if it.place == place]

    def channel(self, number=1):
        return self.at(f"webhook {number}")

    def texts(self, number=1):
        return [it.text for it in self.channel(number)]

    def direct(self, user_id):
        return self.at(f"user {user_id}")

    def answers_to(self, token):
        """What was filled in for an interaction, and what followed it up."""
        return self.at(f"interaction {token}")

    @contextmanager
    def running(self):
        with self:
            Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
            try:
                yield self
            finally:
                self.shutdown()

    def spend(self, bucket):
        """Whether the call is allowed, and the headers that say what is left."""
        (calls, seconds), now = self.allowance, time.time()
        began, used = self._windows.get(bucket, (now, 0))
        if not began <= now < began + seconds:
            began, used = now, 0
        self._windows[bucket] = (began, used + 1)
        reset = f"{began + seconds - now + 0.001:.3f}"
        left = {"X-RateLimit-Remaining": max(0, calls - used - 1), "X-RateLimit-Reset-After": reset}
        return used < calls, left | ({} if used < calls else {"Retry-After": reset})

    def serve(self, method, path, body, files, authorization):
        """The status and the JSON of the answer."""
        if found := re.fullmatch(r"/webhooks/(\d+)/([^/]+)(?:/messages/(.+))?", path):
            number, token, message_id = found.groups()
            place = f"interaction {token}" if number == APPLICATION_ID else f"webhook {number}"
            if number != APPLICATION_ID and any("custom_id" in it for it in _buttons(body)):
                self.faults.append("A channel's webhook cannot carry buttons that act")
            return self._message(method, place, message_id, body, files)
        if authorization != f"Bot {BOT_TOKEN}":
            return 401, {"code": 0}
        if found := re.fullmatch(r"/channels/9(\d+)/messages(?:/(\d+))?", path):
            if method == "POST" and found[1] in self.closed:
                return 403, {"code": 50007}
            return self._message(method, f"user {found[1]}", found[2], body, files)
        if (method, path) == ("POST", "/users/@me/channels"):
            return 200, {"id": f"9{body['recipient_id']}", "type": 1}
        if path in ("/applications/@me", "/oauth2/applications/@me"):
            self.application |= body or {}
            return 200, self.application
        if path == f"/applications/{APPLICATION_ID}/commands":
            self.commands = body if method == "PUT" else self.commands
            return 200, self.commands
        return 404, {"code": 0}

    def _message(self, method, place, message_id, body, files):
        if method != "DELETE" and (faults := list(_faults_of(body, files, method))):
            self.faults += faults
            return 400, {"code": 50035}
        here = self.at(place)
        if message_id is None or (message_id == "@original" and not here):
            twins = [it for it in here if body.get("enforce_nonce") and _is_twin(it, body)]
            if not twins:
                self.messages.append(Message(str(next(self._ids)), place, body, files))
            return 200, {"id": (twins or self.messages)[-1].id}
        if not (named := [it for it in here if message_id in (it.id, "@original")]):
            return 404, {"code": 10008}
        message = named[0]
        if method == "DELETE":
            self.messages.remove(message)
            return 204, None
        message.files = files if "attachments" in body else message.files | files
        message.body, message.edits = message.body | body, message.edits + 1
        return 200, {"id": message.id}


def _is_twin(message, body):
    return message.body.get("nonce") == body["nonce"] and time.time() < message.at + NONCE_SECONDS


def _buttons(body):
    return [it for row in (body or {}).get("components") or [] for it in row["components"]]


def _embedded(body):
    for embed in body.get("embeds") or []:
        yield from (embed[key] for key in ("title", "description") if key in embed)
        yield from (it[key] for it in embed.get("fields", []) for key in ("name", "value"))
        yield embed.get("footer", {}).get("text", "")


def _length(text):
    return len(text.encode("utf-16-le")) // 2


def _faults_of(body, files, method):
    rows = body.get("components") or []
    checks = {
        "could ping": body.get("allowed_mentions") != {"parse": []},
        "is empty": method == "POST" and not (body.get("content") or body.get("embeds") or files),
        "is too long": _length(body.get("content") or "") > 2000,
        "has too much in its embeds": _length("".join(_embedded(body))) > 6000,
        "has too many buttons": len(rows) > 5 or any(len(it["components"]) > 5 for it in rows),
        "has too long a label": any(_length(it.get("label", "")) > 80 for it in _buttons(body)),
        "has too long an id": any(len(it.get("custom_id", "")) > 100 for it in _buttons(body)),
        "has too long a nonce": len(body.get("nonce", "")) > 25,
    }
    return (f"A message {fault}: {body!r:.300}" for fault, holds in checks.items() if holds)


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, url = self.server, urlsplit(self.path)
        path, query = re.sub(r"^(/api)?(/v10)?", "", unquote(url.path)), parse_qs(url.query)
        body, files = self._read()
        with server.lock:
            server.requests.append(self.path)
            server.agents.append(self.headers["User-Agent"])
            server.faults += description.faults_of(self.command, path, query, body)
            scripted = server.script.pop(0) if server.script else 200
            is_allowed, headers = server.spend(path.partition("/messages")[0])
            if not is_allowed:
                status, answer = 429, {"retry_after": float(headers["Retry-After"])}
            elif scripted in (200, "hang up", "stall"):
                who = self.headers["Authorization"]
                status, answer = server.serve(self.command, path, body, files, who)
                server.on_saved()
            else:
                status, code = scripted if isinstance(scripted, tuple) else (scripted, None)
                answer = code and {"code": code, "message": TOKEN}
                headers |= {"Retry-After": "90.5", "Location": server.address(99)}
        if scripted == "stall":
            time.sleep(0.6)
        if isinstance(scripted, str):
            return
        # Without `wait`, Discord says nothing of the message, nor that it was not saved.
        is_unheard = path.endswith(TOKEN) and query.get("wait") != ["true"]
        self.send_response(204 if is_unheard and status not in (404, 429) else status)
        for name, value in (headers | server.rate_limit).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(b"<p>" if answer is None else json.dumps(answer).encode())

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer  # noqa: N815

    def _read(self):
        """The JSON, and each file by its name."""
        data = self.rfile.read(int(self.headers["Content-Length"] or 0))
        if self.headers.get_content_type() != "multipart/form-data":
            return json.loads(data) if data else None, {}
        head = f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode()
        parts = message_from_bytes(head + data, policy=policy.HTTP).iter_parts()
        files = {it.get_filename(): it.get_payload(decode=True) for it in parts}
        return json.loads(files.pop(None)), files

    def log_message(self, *args):
        pass
