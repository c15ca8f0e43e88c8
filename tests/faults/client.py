"""An API client that behaves as the docs advise, and writes down what it was told."""

import time
from dataclasses import dataclass

import requests

PATIENCE = 120  # seconds, for one request


@dataclass
class Write:
    key: str
    token: str
    path: str
    body: dict
    answer: dict | None = None
    cut_off_at: float | None = None  # when its first attempt failed


class Client:
    def __init__(self, name, url, dice, may_go_on):
        self.name, self.url, self.dice, self.may_go_on = name, url, dice, may_go_on
        self.acknowledged, self.repeats = [], 0
        self.failures = []  # when each began and ended, and what it was

    @property
    def mark(self):
        """The next write's key. Put in its text, it shows how often that write was done."""
        return f"trial-{self.name}-{len(self.acknowledged)}"

    def page(self, path):
        return self._send("GET", path, {}).text

    def read(self, path, token):
        return self._send("GET", f"/api/v1/{path}", {"Authorization": f"Bearer {token}"}).json()

    def write(self, path, token, **body):
        write, failures = Write(self.mark, token, path, body), len(self.failures)
        write.answer = self._post(write)
        if len(self.failures) > failures:
            write.cut_off_at = self.failures[failures][1]
        self.acknowledged.append(write)
        # A kill seldom falls between a commit and its answer, so some answers are "lost" here.
        if write.cut_off_at or self.dice.random() < 0.1:
            earlier = self.acknowledged[-2:][0]
            assert self._post(earlier) == earlier.answer, f"{earlier.key} got a second answer"
            self.repeats += 1
        return write.answer

    def _post(self, write):
        headers = {"Authorization": f"Bearer {write.token}", "Idempotency-Key": write.key}
        return self._send("POST", f"/api/v1/{write.path}", headers, json=write.body).json()

    def _send(self, method, path, headers, **body):
        """Tries until it has an answer. Nobody else is on its front, so a refusal is a fault."""
        self.may_go_on()
        give_up_at = time.time() + PATIENCE
        while (began := time.time()) < give_up_at:
            try:
                with requests.Session() as session:
                    session.trust_env = False  # no proxy
                    response = session.request(
                        method, self.url + path, headers=headers, timeout=60, **body
                    )
            except requests.RequestException as error:
                failure = type(error).__name__
            else:
                if response.status_code == 409 and "Retry-After" in response.headers:
                    time.sleep(1)  # the clock is catching up
                    continue
                if response.status_code < 500:
                    assert response.ok, f"{method} {path}: {response.text[:300]}"
                    return response
                failure = response.status_code
            self.failures.append((began, time.time(), f"{method} {path}: {failure}"))
            time.sleep(0.1)
            self.may_go_on()
        raise TimeoutError(f"{method} {path}, after {self.failures[-1:]}")
