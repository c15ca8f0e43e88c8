"""Reading a roll as people type it: `4d6kh3 + 2 Climbing the wall`."""

import operator
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedInput, v_args

from warroom.core.errors import Refusal
from warroom.core.text import one_line

MAX_DICE = 100
MAX_FACES = 1_000_000
MAX_TOTAL = 10**15  # which every reader of JSON still takes exactly
MAX_CHARACTERS = 1_000

_GRAMMAR = r"""
    ?sum: product | sum "+" product -> add | sum "-" product -> subtract
    ?product: signed | product "*" signed -> multiply
    ?signed: term | "-" term -> negate
    ?term: DICE -> dice | NUMBER -> number | "(" sum ")"

    DICE.2: /[0-9]*d([0-9]+|%)(k[hl][0-9]+)?/i
    NUMBER: /[0-9]+/
    %ignore " "
"""
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_PHONE_SIGNS = str.maketrans("−–×", "--*")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%)(?:k([hl])([0-9]+))?")
# A comma between digits ends nothing, or `d20+1,000` would be read as `d20+1`.
_WORD_END = re.compile(r"(?<=[^ ])(?= |$|[,:](?![0-9]))")
_BEFORE_A_LABEL = " ,:-–—−"
_MORE_OF_THE_ROLL = re.compile(
    r"""[( ]*[0-9]*d[0-9%] | k[hl](?![^\W\d]) | [+/÷] | [x*×](?!-?[^\W\d])
    | [(\[]\ ?(?:[0-9]+\ ?[-+*] | [-+−]\ ?d?[0-9])  # (2 + d4, or (+3)
    | [(\[][^)\]]*[)\]]\ ?[-+−*×]\ ?d?[0-9]  # (Arms) + 1
    """,
    re.VERBOSE | re.IGNORECASE,
)
_A_DASHED_NUMBER = re.compile(r"[ ,:]*[-–—−] ?[0-9][0-9.,]*(?!\w)")
_EXAMPLE = "Write it like 2d6 + 3, and then any words."


@dataclass(frozen=True)
class Handful:
    """`4d6kh3`: dice of one size, and which of them count."""

    notation: str
    count: int
    faces: int
    keeps: int
    keeps_lowest: bool


Step = int | Handful | str  # a number, dice, or a sign to work on the two values before it
Steps = tuple[Step, ...]


@dataclass(frozen=True)
class Roll:
    expression: str
    label: str
    steps: Steps

    @property
    def handfuls(self) -> list[Handful]:
        """From left to right."""
        return [it for it in self.steps if isinstance(it, Handful)]

    def total(self, sums: Iterable[int]) -> int:
        """`sums` are what each handful came to."""
        return _work_out(self.steps, iter(sums), lambda a, b: a - b)

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest total that it can give, and the highest."""
        values: list[tuple[int, int]] = []
        for step in self.steps:
            if isinstance(step, str):
                right, left = values.pop(), values.pop()
                ends = [_SIGNS[step](a, b) for a in left for b in right]
                values.append((min(ends), max(ends)))
            elif isinstance(step, int):
                values.append((step, step))
            else:
                values.append((step.keeps, step.keeps * step.faces))
        return values[0]


def read_roll(text: str) -> Roll:
    if len(text) > MAX_CHARACTERS:
        raise Refusal("past_limit", f"A roll has at most {MAX_CHARACTERS:,} characters.")
    line = one_line(text)
    end, steps = _longest_expression(line.translate(_PHONE_SIGNS))
    roll = Roll(line[:end], line[end:].lstrip(_BEFORE_A_LABEL), steps)
    if _MORE_OF_THE_ROLL.match(roll.label) or _A_DASHED_NUMBER.match(line[end:]):
        rest = line[end:].lstrip()
        raise _unreadable(
            f"“{rest[:20]}”, at character {len(line) - len(rest) + 1}, looks like more of the "
            "roll, but cannot be read. Terms are numbers and dice like 4d6kh3, joined by + - or *."
        )
    _require_within_limits(roll)
    return roll


def _longest_expression(line: str) -> tuple[int, Steps]:
    try:
        return len(line), _parse(line)
    except UnexpectedInput as error:
        is_cut_short = getattr(getattr(error, "token", None), "type", "") == "$END"
        stuck_at = len(line) if is_cut_short else error.pos_in_stream or 0
    for end in reversed([it.start() for it in _WORD_END.finditer(line) if it.start() <= stuck_at]):
        if line.count("(", 0, end) == line.count(")", 0, end):
            try:
                return end, _parse(line[:end])
            except UnexpectedInput:
                continue
    if not line:
        raise _unreadable(f"There is nothing to roll. {_EXAMPLE}")
    if is_cut_short:
        raise _unreadable(f"It stops short at its end: a term or a bracket is missing. {_EXAMPLE}")
    where = f"“{line[stuck_at:][:20]}”, at character {stuck_at + 1}"
    raise _unreadable(f"Cannot read {where}. {_EXAMPLE}")


def _require_within_limits(roll: Roll) -> None:
    if not roll.handfuls:
        raise Refusal("no_die", f"“{roll.expression[:40]}” has no die to roll. {_EXAMPLE}")
    for it in roll.handfuls:
        named = f"“{it.notation[:40]}”"
        if not it.count:
            raise Refusal("no_die", f"{named} has no die to roll.")
        if not 2 <= it.faces <= MAX_FACES:
            raise Refusal("bad_die", f"{named}: a die has from 2 to {MAX_FACES:,} faces.")
        if not 1 <= it.keeps <= it.count:
            keeps = "none of its dice" if it.keeps < 1 else "more dice than it rolls"
            raise Refusal("bad_keep", f"{named} keeps {keeps}.")
    if sum(it.count for it in roll.handfuls) > MAX_DICE:
        raise Refusal("past_limit", f"A roll has at most {MAX_DICE} dice in all.")
    highest = (it.keeps * it.faces for it in roll.handfuls)
    if _work_out(roll.steps, highest, lambda a, b: a + b) > MAX_TOTAL:
        raise Refusal("past_limit", f"Its total could pass {MAX_TOTAL:,}. Use smaller numbers.")


def _work_out(steps: Steps, sums: Iterator[int], minus: Callable[[int, int], int]) -> int:
    values: list[int] = []
    for step in steps:
        if isinstance(step, str):
            b, a = values.pop(), values.pop()
            values.append(a + b if step == "+" else a * b if step == "*" else minus(a, b))
        else:
            values.append(step if isinstance(step, int) else next(sums))
    return values[0]


def _unreadable(message: str) -> Refusal:
    return Refusal("unreadable_roll", message)


@v_args(inline=True)
class _InWorkingOrder(Transformer[Token, Steps]):
    """Flat steps in place of a tree, so that no depth of brackets can exhaust the stack."""

    def add(self, left: Steps, right: Steps) -> Steps:
        return (*left, *right, "+")

    def subtract(self, left: Steps, right: Steps) -> Steps:
        return (*left, *right, "-")

    def multiply(self, left: Steps, right: Steps) -> Steps:
        return (*left, *right, "*")

    def negate(self, term: Steps) -> Steps:
        return (0, *term, "-")

    def number(self, token: Token) -> Steps:
        return (int(token),)

    def dice(self, token: Token) -> Steps:
        ((count, faces, end, keeps),) = _DICE.findall(notation := token.lower())
        rolled, sides = int(count or 1), 100 if faces == "%" else int(faces)
        return (Handful(notation, rolled, sides, int(keeps or rolled), end == "l"),)


def _parse(expression: str) -> Steps:
    steps: Steps = _parser().parse(expression)  # type: ignore[assignment]
    return steps


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_InWorkingOrder())
