"""A line pasted from another chat: who said it, and what they said."""

import re
import unicodedata
from collections.abc import Sequence

from battles.games.azgh_raban.rules.round_names import names_a_round

TIME = r"[0-9]{1,2}:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?(?: ?[ap]\.?m\b\.?)?"
_DATE = r"(?:[0-9]{1,4}[-/.][0-9]{1,2}(?:[-/.][0-9]{2,4})?,?|today at|yesterday at)"
_WHEN = rf"(?:{_DATE}[ t])?{TIME}(?:,? {_DATE})?"
_STAMP = re.compile(rf"[\[(<]{_WHEN}[\])>] ?(?=\S)|{_WHEN}(?: [-|])? (?=[^\W\d]|[\[<])", re.I)
_VERB = r"(?:whispers|whispered|says|said|tells you|told you)(?: to you)?"
_NAME = r"[^\W\d][^\s:]*"
_HEADINGS = [
    re.compile(it, re.I)
    for it in (
        rf"(?P<who>[^:]*?) ?\b{_VERB}(?: ?:|,? (?=.*[0-9]))",  # Dori whispers:
        rf"(?P<who>\D[^:]*?) [-–—] {_WHEN} (?=.*[0-9])",  # Dori — Today at 8:15 PM
        r"(?:\[[^\]]*\] ?)*[\[<](?P<who>[^\W\d][^\]>]*)[\]>]:? (?=.*[0-9])",  # [W From] [Dori]:
        rf"(?:from )?(?P<who>{_NAME}) ?(?::|>>)",  # Dori:
    )
]
_NOBODY = {"", "you", "i", "he", "she", "they"}


def speaker_and_words(line: str) -> tuple[str, str]:
    """The speaker is empty if the line names none."""
    stamp = _STAMP.match(line)
    rest = line[stamp.end() :] if stamp else line
    for number, pattern in enumerate(_HEADINGS):
        heading = pattern.match(rest)
        if heading and (number == 0 or not names_a_round(heading["who"])):
            return heading["who"], rest[heading.end() :].strip()
    # With no speaker and no brackets, 20:40:40 may as well be a split as a time.
    return "", line if line[:1].isdigit() else rest


def without_time(line: str) -> str:
    stamp = _STAMP.match(f"{line} x")
    return line[stamp.end() :].strip() if stamp else line


def is_somebody(speaker: str) -> bool:
    return " ".join(_words(speaker)) not in _NOBODY


def who_is(speaker: str, names: Sequence[str]) -> int | None:
    """Which of the names it is, if it is clearly one. A chat may add a realm or a title."""
    likeness = [_likeness(_words(speaker), _words(name)) for name in names]
    best = max(likeness)
    return likeness.index(best) if best and likeness.count(best) == 1 else None


def _likeness(speaker: list[str], name: list[str]) -> int:
    without_realm = " ".join(speaker).rsplit("-", 1)[0].split()
    tests = [
        bool(speaker) and " ".join(name).startswith(f"{' '.join(speaker)}-"),
        bool(speaker) and name[: len(without_realm)] == without_realm,
        any(f" {' '.join(name)} " in f" {' '.join(it)} " for it in (speaker, without_realm)),
        name == without_realm,
        name == speaker,
    ]
    return max(rank * passes for rank, passes in enumerate(tests, 1))


def _words(name: str) -> list[str]:
    """Without case or accents, which a judicator may not have typed."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w[\w'-]*", "".join(it for it in letters if not unicodedata.combining(it)))
