"""The drand beacon: when a round comes out, and whether a signature is that round's."""

import hashlib
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from py_arkworks_bls12381 import GT, G1Point, G2Point

LAST_ROUND = 10**10  # some 950 years on, so that its time is still a date
_TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


@dataclass(frozen=True)
class Chain:
    hash: str
    public_key: str
    genesis: datetime
    period: timedelta


# drand's quicknet. It is no setting, or an operator could name a chain whose key they hold.
CHAIN = Chain(
    hash="52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971",
    public_key=(
        "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
        "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
        "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
    ),
    genesis=datetime.fromtimestamp(1692803367, UTC),
    period=timedelta(seconds=3),
)


def time_of(number: int) -> datetime:
    return CHAIN.genesis + (number - 1) * CHAIN.period


def round_after(moment: datetime) -> int:
    """The first that is still to come then."""
    return (moment - CHAIN.genesis) // CHAIN.period + 2


def round_in_words(number: int) -> str:
    due = time_of(number)
    return f"round {number} of the drand beacon, due on {due.day} {due:%b %Y at %H:%M:%S} UTC"


def path_of(number: int) -> str:
    """Where any relay has it."""
    return f"/{CHAIN.hash}/public/{number}"


def is_signature_of(number: int, signature: str) -> bool:
    """Only in the one spelling that the chain gives it, since another would roll other dice."""
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(signature))
    except ValueError:
        return False
    if point.to_compressed_bytes().hex() != signature:
        return False
    signed = G1Point.hash_to_curve(hashlib.sha256(number.to_bytes(8, "big")).digest(), _TAG)
    key = G2Point.from_compressed_bytes(bytes.fromhex(CHAIN.public_key))
    return GT.pairing_check([-point, signed], [G2Point(), key])
