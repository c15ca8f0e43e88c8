"""A webhook server on loopback that answers as Discord's documentation says."""

import json
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "very-secret-token"


class StandIn(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.script = []  # the next answers: a status, (status, code), "hang up" or "stall"
        self.rate_limit = {}  # headers for every answer
        self.requests = []
        self.agents = []
        self.saved = []  # (webhook number, text)
        self.pings = []

    def address(self, number=1):
        return f"{self.origin}/api/webhooks/{number}/{TOKEN}"

    def texts(self, number=1):
        return [text for webhook, text in self.saved if webhook == number]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        server.requests.append(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        answer = server.script.pop(0) if server.script else 200
        answer, code = answer if isinstance(answer, tuple) else (answer, None)
        server.agents.append(self.headers["User-Agent"])
        if not 0 < len(body["content"]) <= 2000:
            answer = 400
        if answer in (200, "hang up", "stall"):
            server.saved.append((int(url.path.split("/")[-2]), body["content"]))
            if body.get("allowed_mentions") != {"parse": []}:
                server.pings.append(body["content"])
        if answer == "stall":
            time.sleep(0.6)
        if isinstance(answer, str):
            return
        # Without `wait`, Discord does not say that a message was not saved.
        waits = parse_qs(url.query).get("wait") == ["true"]
        self.send_response(answer if waits or answer in (404, 429) else 204)
        self.send_header("Retry-After", "90.5")
        self.send_header("Location", server.address(99))
        for header in server.rate_limit.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(json.dumps({"code": code, "message": TOKEN}).encode() if code else b"<p>")

    def log_message(self, *args):
        pass
