"""Frozen, validated values, and plain words for what is wrong with one."""

import hashlib
from difflib import get_close_matches
from math import inf
from typing import Any

from pydantic import BaseModel, ConfigDict, GetCoreSchemaHandler, ValidationError
from pydantic_core import CoreSchema, ErrorDetails

MAX_FAULTS_NAMED = 50
_SHORT_LIST = 200  # items; in a list that may be no longer, every fault is found


def _stop_long_lists_at_first_fault(schema: Any) -> None:
    """Or a file of a million bad items would fill the memory with their errors."""
    if isinstance(schema, list):
        for part in schema:
            _stop_long_lists_at_first_fault(part)
    elif isinstance(schema, dict):
        is_list = schema.get("type") == "list" or "variadic_item_index" in schema
        if is_list and schema.get("max_length", inf) > _SHORT_LIST:
            schema["fail_fast"] = True
        _stop_long_lists_at_first_fault(list(schema.values()))


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: type[BaseModel], handler: GetCoreSchemaHandler, /
    ) -> CoreSchema:
        schema = handler(source)
        _stop_long_lists_at_first_fault(schema)
        return schema

    def fingerprint(self) -> str:
        """Short, and the same for equal values."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()[:16]


def describe_errors(error: ValidationError, known_keys: frozenset[str] = frozenset()) -> str:
    """One line for each fault, such as `attacker.forces[0].men: ...`."""
    details = error.errors(include_url=False, include_context=False)[:MAX_FAULTS_NAMED]
    # A list whose only item is bad is also reported as too short, which would mislead.
    causes = [
        detail
        for detail in details
        if not any(_is_inside(other["loc"], detail["loc"]) for other in details)
    ]
    lines = [_describe(detail, known_keys) for detail in causes]
    if error.error_count() > MAX_FAULTS_NAMED:
        lines.append(f"There are more faults than these first {MAX_FAULTS_NAMED}.")
    return "\n".join(lines)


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
    elif detail["type"] == "model_type":
        message = f"Give an object, in curly brackets (got {detail['input']!r:.60})"
    elif isinstance(detail["input"], int | float | str) and detail["type"] != "json_invalid":
        message = f"{message.rstrip('.')} (got {detail['input']!r:.60})"
    return f"{path.lstrip('.')}: {message}" if path else message
