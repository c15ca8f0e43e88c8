"""Checking a stored proof, and holding what is stored beside it to that proof."""

from collections.abc import Iterator
from typing import Any

from battles.proofs.checks import digest_of
from battles.proofs.verifier import verify
from warroom.core.errors import Refusal


def why_unproven(proof: object) -> list[str]:
    if proof is None:
        return ["it has no proof."]
    try:
        verify(proof)
    except Refusal as refusal:
        return [f"its proof does not verify. {refusal.message}"]
    return []


def differences(stored: dict[str, Any], proof: Any) -> Iterator[str]:
    for name, value in stored.items():
        # As JSON, a tuple and a list are the same.
        if value != proof.get(name) and digest_of(value) != digest_of(proof.get(name)):
            yield f"what is stored as its {name} is not what its proof says."
