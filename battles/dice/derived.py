"""Dice derived from a committed secret, the players' phrases and any beacon. See docs/dice.md."""

import hashlib
import hmac
import json
import secrets
from dataclasses import dataclass

from battles.dice.source import Address
from warroom.core.errors import Refusal

SCHEME = "warroom-dice-1"
SCHEME_WITH_BEACON = "warroom-dice-2"
MAX_SEED_CHARACTERS = 1_000  # the secret and the phrases together: every die hashes them again
_DIGEST_RANGE = 2**256


def new_secret() -> str:
    return secrets.token_hex(32)


def commitment_to(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def awaiting_beacon() -> Refusal:
    return Refusal("awaiting_beacon", "No die is rolled until the beacon has answered.", status=409)


@dataclass(frozen=True, repr=False)
class DerivedDice:
    secret: str
    phrases: tuple[str, ...] = ()
    signature: str | None = ""  # the beacon's. Empty with no beacon, and None until it has come

    def __post_init__(self) -> None:
        if len(self.secret) + sum(map(len, self.phrases)) > MAX_SEED_CHARACTERS:
            message = f"A secret and its phrases may have {MAX_SEED_CHARACTERS:,} characters."
            raise Refusal("past_limit", message)

    def roll(self, address: Address, faces: int) -> int:
        if self.signature is None:
            raise awaiting_beacon()
        scheme = [SCHEME_WITH_BEACON, self.signature] if self.signature else [SCHEME]
        message = json.dumps([*scheme, self.phrases, *address], separators=(",", ":")).encode()
        # The last, partial run of faces would favour the low ones, so it is hashed again.
        unbiased_below = _DIGEST_RANGE - _DIGEST_RANGE % faces
        while True:
            message = hmac.digest(self.secret.encode(), message, "sha256")
            number = int.from_bytes(message, "big")
            if number < unbiased_below:
                return number % faces + 1
