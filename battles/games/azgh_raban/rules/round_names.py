"""Which pool is for which round, when a whisper names its rounds. The text is in lower case."""

import re
from itertools import permutations

_CARDINALS = {"one": 1, "two": 2, "three": 3}
_NUMERALS = {"1": 1, "2": 2, "3": 3, "i": 1, "ii": 2, "iii": 3, **_CARDINALS}
_ORDINALS = {
    **dict.fromkeys(("first", "1st", "opening", "opener", "to start", "to open"), 1),
    **dict.fromkeys(("second", "2nd", "middle", "mid", "penultimate"), 2),
    **dict.fromkeys(("third", "3rd", "last", "final", "finale", "closing", "decider"), 3),
    **dict.fromkeys(("open with", "start with", "begin with"), 1),
    **dict.fromkeys(("to finish", "the end", "finish with", "end with", "close with"), 3),
}
_ROUND = r"(?:round|rnd|rd|turn|pool)"
_NUMERAL, _ORDINAL = "|".join(_NUMERALS), "|".join(_ORDINALS)
_NAME = re.compile(
    rf"\b(?:(?P<ordinal>{_ORDINAL}) {_ROUND}"
    rf"|(?:{_ROUND}s?\.? ?(?:#|no\.? |number )?|r ?#?)(?P<numeral>{_NUMERAL})"
    rf"|(?P<word>{_ORDINAL}|{'|'.join(_CARDINALS)})(?: one)?)\b ?[:=)-]?"
)
_LIST_MARK = re.compile(r"(?:^|(?<=[ ,;]))#?([123])(?:[:.)]| ?=)(?= ?[0-9])")
_THE_REST = re.compile(r"\b(?:(?:first|last|other|remaining) two|others?|the rest|remaining)\b")
_TALK = re.compile(
    rf"\b(?:(?:{_ORDINAL}|one|two|three) (?:time|game|try|answer|offer|split|pools|rounds|numbers)"
    r"|at last|(?:this|best) one|all three|rounds 1(?:-| to )3)\b"
)
_ANOTHER_ORDER = re.compile(
    r"\b(?:backwards?|revers\w+|(?:from|starting with) the (?:last|end|third|back)"
    r"|fourth|4th|(?:round|r) ?(?:four|[04])(?! ?[-/,]))\b"
)
# These put a pool somewhere in time, without saying in which round.
_A_VAGUE_TIME = re.compile(
    r"\b(?:later?|earl(?:y|ier)|before|after|sav(?:e|ing)|(?:finish|end)ing)\b"
)
_NEW_CLAUSE = re.compile(r"[,;/|.!?]|\b(?:and|then|but)\b")
_DASHED = re.compile(r"[0-9]+ ?([-/]) ?[0-9]+ ?\1 ?[0-9]+")
# Each name is swapped for a character that is no letter or digit, and that nobody types.
_MARKS, _REST = "\x01\x02\x03", "\x04"


def names_a_round(text: str) -> bool:
    return any(it in _MARKS for it in mark_rounds(text.lower()))


def mark_rounds(typed: str) -> str:
    """So that the 3 of "round 3" is not taken for a pool."""
    typed = re.sub(f"[{_MARKS}{_REST}]", " ", typed)
    typed = _TALK.sub("talk", _THE_REST.sub(_REST, typed))
    if len(_LIST_MARK.findall(typed)) == 3 and not re.search(rf"\b(?:{_ROUND}|r) [123]\b", typed):
        return _LIST_MARK.sub(lambda it: _mark(it[1]), typed)
    names = list(_NAME.finditer(typed))
    if len(names) == 1 and names[0]["word"] and _DASHED.search(typed):
        return typed  # "last but not least, 20-40-40"
    return _NAME.sub(lambda it: _mark(it["ordinal"] or it["numeral"] or it["word"]), typed)


def in_round_order(marked: str) -> list[int] | None:
    """The three numbers of a marked text, or None unless it can be read in just one way."""
    numbers = list(re.finditer(r"[0-9]+", marked))
    names = list(re.finditer(f"[{_MARKS}]", marked))
    if _ANOTHER_ORDER.search(marked):
        return None
    pools = [int(it[0]) for it in numbers]
    if not names:
        is_in_doubt = _REST in marked or _A_VAGUE_TIME.search(marked)
        return None if is_in_doubt and not _DASHED.search(marked) else pools
    rounds = [_MARKS.index(it[0]) for it in names]
    are_apart = names[-1].end() < numbers[0].start() or numbers[-1].end() < names[0].start()
    if are_apart and sorted(rounds) == [0, 1, 2]:  # "third, first, second: 54, 15, 31"
        return [pool for _, pool in sorted(zip(rounds, pools, strict=True))]
    beside = [(_MARKS.index(it[0]), _numbers_beside(it, numbers, len(names))) for it in names]
    if all(places == [round_] for round_, places in beside):
        return pools
    if len(names) == 1 and _REST not in marked:
        return None  # one stray "last" is too little to move a pool by
    readings = {
        tuple(pools[place] for place in order)
        for order in permutations(range(3))
        if all(order[round_] in places for round_, places in beside)
    }
    return list(readings.pop()) if len(readings) == 1 else None


def _mark(name: str) -> str:
    return f" {_MARKS[(_NUMERALS | _ORDINALS)[name] - 1]} "


def _numbers_beside(name: re.Match[str], numbers: list[re.Match[str]], names: int) -> list[int]:
    """The places of those that the name may be for: one on each side, its own clause's first."""
    after = sum(it.start() < name.start() for it in numbers)
    beside = [place for place in (after - 1, after) if 0 <= place < len(numbers)]

    def shares_a_clause(place: int) -> bool:
        start, end = sorted((name.start(), numbers[place].start()))
        return not _NEW_CLAUSE.search(name.string[start:end])

    is_in_place = [_MARKS.index(name[0])] == beside
    return list(filter(shares_a_clause, beside)) or (beside if names == 3 or is_in_place else [])
