"""Frozen, validated values, and plain words for what is wrong with one."""

from difflib import get_close_matches

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def describe_errors(error: ValidationError, known_keys: frozenset[str] = frozenset()) -> str:
    """One line for each fault, such as `attacker.forces[0].men: ...`."""
    details = error.errors()
    # A list whose only item is bad is also reported as too short, which would mislead.
    causes = [
        detail
        for detail in details
        if not any(_is_inside(other["loc"], detail["loc"]) for other in details)
    ]
    return "\n".join(_describe(detail, known_keys) for detail in causes)


def plain_message(detail: ErrorDetails) -> str:
    return detail["msg"].removeprefix("Value error, ")


def _is_inside(inner: tuple[int | str, ...], outer: tuple[int | str, ...]) -> bool:
    return len(inner) > len(outer) and inner[: len(outer)] == outer


def _describe(detail: ErrorDetails, known_keys: frozenset[str]) -> str:
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"])
    message = plain_message(detail)
    if detail["type"] == "extra_forbidden":
        key = str(detail["loc"][-1])
        close = get_close_matches(key, known_keys - {key}, n=1, cutoff=0.75)
        message = "Unknown key" + (f"; did you mean {close[0]}?" if close else "")
    elif isinstance(detail["input"], int | float | str) and detail["type"] != "json_invalid":
        message = f"{message.rstrip('.')} (got {detail['input']!r:.60})"
    return f"{path.lstrip('.')}: {message}" if path else message
