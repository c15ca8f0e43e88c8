"""A stand-in for a drand relay, on a chain with a key of its own."""

import hashlib
import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from django.utils import timezone
from py_arkworks_bls12381 import G1Point, G2Point, Scalar

from battles.dice import beacon

KEY = Scalar(0xBEAC0)
TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
CHAIN = replace(
    beacon.CHAIN, hash="5e" * 32, public_key=(G2Point() * KEY).to_compressed_bytes().hex()
)


def sign(number, key=KEY):
    signed = G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8, "big")).digest(), TAG)
    return (signed * key).to_compressed_bytes().hex()


def answer(number, signature):
    randomness = hashlib.sha256(signature.encode()).hexdigest()
    return json.dumps({"round": number, "signature": signature, "randomness": randomness}).encode()


# How it can behave, as a round's status and body.
ANSWERS = {
    "honest": lambda number: (200, answer(number, sign(number))),
    "forges": lambda number: (200, answer(number, sign(number, Scalar(7)))),
    "replays": lambda number: (200, answer(number, sign(number - 1))),
    "shouts": lambda number: (200, answer(number, sign(number).upper())),
    "babbles": lambda number: (200, b"<html>Sign in to the hotel's network</html>"),
    "floods": lambda number: (200, b" " * 5_000_000 + answer(number, sign(number))),
    "fails": lambda number: (502, b""),
}
FAULTS = [*(it for it in ANSWERS if it != "honest"), "hangs", "drips", "hangs up"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        relay = self.server
        path, _, number = self.path.rpartition("/")
        assert path == f"/{CHAIN.hash}/public"
        relay.asked.append(number := int(number))
        relay.as_asked()
        with suppress(OSError):
            if relay.manner == "hangs":
                relay.closing.wait()
            elif relay.manner == "drips":
                self.wfile.write(b"HTTP/1.1 200 OK\r\nSlowly: ")
                while not relay.closing.wait(0.02):
                    self.wfile.write(b".")
            elif relay.manner != "hangs up":
                is_out = beacon.time_of(number) <= timezone.now()
                status, body = ANSWERS[relay.manner](number) if is_out else (425, b"")
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body)

    def log_message(self, *_):
        pass


class Relay(ThreadingHTTPServer):
    def __init__(self, manner="honest"):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.manner, self.asked, self.closing = manner, [], threading.Event()
        self.as_asked = lambda: None
        self.url = f"http://127.0.0.1:{self.server_port}"

    @contextmanager
    def running(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield self
        finally:
            self.stop()

    def stop(self):
        self.closing.set()
        self.shutdown()
        self.server_close()
