"""Several rolls at once, one to a line. All are read before any is made."""

import re
from collections.abc import Iterable
from dataclasses import replace

from battles.rules.rolls.notation import MAX_CHARACTERS, Roll, read_roll
from warroom.core.errors import Refusal
from warroom.core.text import one_line

MAX_LINES = 20

Numbered = tuple[int, str]  # a line, and its place in what was typed

_A_BOTS_COMMAND = re.compile(r"^\s*[/!](?:roll|r)(?![^\W\d])[ :]*", re.IGNORECASE)
_A_MODIFIER = re.compile(r"[-+−*×] ?[(0-9]|[-+−*×] ?d[0-9%]|\+", re.IGNORECASE)
_MEANT_AS_A_ROLL = re.compile(r"[( ]*(?:[0-9]* ?d ?[0-9%]|[0-9]+d|[0-9]+(?!\w))", re.IGNORECASE)


def typed_lines(text: str) -> list[Numbered]:
    return [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]


def read_lines(lines: Iterable[Numbered], table_dice: str = "") -> list[Roll]:
    """With a table's dice, a line may be only a modifier or a label, or nothing at all."""
    typed = list(lines) or [(1, "")]
    if len(typed) > MAX_LINES:
        message = f"At most {MAX_LINES} lines are rolled at once, and this has {len(typed):,}."
        raise Refusal("past_limit", message)
    return [_read(number, _A_BOTS_COMMAND.sub("", line), table_dice) for number, line in typed]


def _read(number: int, line: str, table_dice: str) -> Roll:
    text = ""
    try:
        text = line if len(line) > MAX_CHARACTERS else one_line(line)
        if table_dice and _A_MODIFIER.match(text):
            is_one_term = len(read_roll(table_dice).steps) == 1
            text = f"{table_dice} {text}" if is_one_term else f"({table_dice}) {text}"
        elif table_dice and len(text) <= MAX_CHARACTERS and not _MEANT_AS_A_ROLL.match(text):
            return replace(read_roll(table_dice), label=text)
        return read_roll(text)
    except Refusal as refusal:
        # Quoted, since the message counts characters from the start of what was read.
        quoted = f", “{text[:40]}{'…' * (len(text) > 40)}”" if text else ""
        raise Refusal(refusal.code, f"Line {number}{quoted}: {refusal.message}") from None
