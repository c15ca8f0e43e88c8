"""Checking a proof of any kind."""

from collections.abc import Callable
from dataclasses import dataclass

from battles import installed
from battles.proofs import battle
from battles.proofs.checks import differs, digest_of
from battles.proofs.format import FORMAT
from warroom.core.errors import Refusal
from warroom.core.registry import Registry

# Each replays a proof, refuses at the first thing that differs, and says what it found.
CHECKS: Registry[Callable[[object], list[str]]] = Registry(installed.PROOFS)
CHECKS[FORMAT] = battle.check


@dataclass(frozen=True)
class Verdict:
    digest: str
    lines: list[str]


def verify(data: object, expected_digest: str = "") -> Verdict:
    kind = data.get("format") if isinstance(data, dict) else None
    if not isinstance(kind, str) or kind not in CHECKS:
        message = f"It is not a proof: a proof's format is one of {', '.join(CHECKS)}."
        raise Refusal("not_a_proof", message)
    lines, digest = CHECKS[kind](data), digest_of(data)
    if not expected_digest:
        return Verdict(digest, lines)
    if expected_digest.strip().lower() != digest:
        raise differs(
            f"The proof is consistent, but is not the one expected: its digest is {digest}."
        )
    return Verdict(digest, [*lines, "It is the proof that was published under that digest."])
