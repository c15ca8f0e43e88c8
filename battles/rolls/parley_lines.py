"""Finding the `/roll` lines of a parley's post, and laying the post out around them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from django.template.loader import render_to_string
from markdown_it import MarkdownIt

from battles.rolls.models import Roll
from battles.rules.rolls.lines import Numbered
from warroom.core.errors import Refusal
from warroom.core.prose import MAX_HTML_CHARACTERS, render

_A_ROLL = re.compile(r" {0,3}/roll(?![^\W\d]|/)", re.IGNORECASE)
_blocks = MarkdownIt("js-default").disable(["table", "inline"])


def lines_of(body: str) -> list[str]:
    """As Markdown counts them."""
    return re.split(r"\r\n?|\n", body)


def roll_lines(body: str) -> list[Numbered]:
    """Not those in code or behind a `>`, which is how a post shows a command or quotes one."""
    found = [(number, it) for number, it in enumerate(lines_of(body), 1) if _A_ROLL.match(it)]
    tokens = _blocks.parse(body) if found else []
    code = [it.map for it in tokens if it.map and it.type in ("fence", "code_block")]
    in_code = {number for start, end in code for number in range(start + 1, end + 1)}
    return [it for it in found if it[0] not in in_code]


def laid_out(body: str, rolls: Sequence[Roll]) -> str:
    """Each stretch of words is rendered alone, so none can wrap a roll in a link or hide it."""
    lines, cuts = lines_of(body), [number for number, _ in roll_lines(body)]
    stretches = pairwise([0, *cuts, len(lines) + 1])
    words = [render("\n".join(lines[after : cut - 1]), field="body") for after, cut in stretches]
    if sum(map(len, words)) > MAX_HTML_CHARACTERS:
        message = "Laid out around its rolls, this is too large. Split it in two."
        raise Refusal("too_large", message, field="body")
    results = [render_to_string("rolls/parts/in_post.html", {"roll": it}) for it in rolls]
    return words[0] + "".join(map("".join, zip(results, words[1:], strict=True)))
