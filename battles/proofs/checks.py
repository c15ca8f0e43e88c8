"""What the checks of every kind of proof share."""

import hashlib
import json
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from warroom.core.errors import Refusal
from warroom.core.values import describe_errors
from warroom.core.words import listed

Shape = TypeVar("Shape", bound=BaseModel)


def parsed(shape: type[Shape], data: object) -> Shape:
    try:
        return shape.model_validate(data)
    except ValidationError as error:
        first = describe_errors(error).splitlines()[0]
        raise Refusal("not_a_proof", f"The proof is incomplete or damaged. {first}") from None


def digest_of(data: Any) -> str:
    """The same however the file is indented or its keys are ordered."""
    return hashlib.sha256(
        json.dumps(data, sort_keys=True, separators=(",", ":")).encode()
    ).hexdigest()


def compare(what: str, derived: object, claimed: object) -> None:
    if derived != claimed:
        raise differs(
            f"{what}: the replay gives {derived!s:.300}, but the proof says {claimed!s:.300}."
        )


def differs(message: str) -> Refusal:
    return Refusal("proof_differs", message)


def about_the_dice(commitments: Sequence[str]) -> str:
    """Dice that were typed in have no commitment."""
    if not commitments:
        return "Its dice were typed in, so they are replayed but unproven."
    return f"Every die follows from the phrases and the secret behind {listed(commitments)}."
