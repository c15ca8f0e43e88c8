"""Matching a sheet's names to the realm's, however they were typed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from ledgers.models.named import name_key
from ledgers.sheets.cells import tidy
from ledgers.sheets.rows import Values
from warroom.core.errors import Refusal

# What word processors and phones put in place of the plain marks.
_MARKS = str.maketrans("’‘ʼ´`′“”„‐‑–—−", "''''''\"\"\"-----")
_STYLED = re.compile(r"^(?:the|house|castle|ser|sir|lord|lady) | (?:castle|house)$")
_SHORTEST_MISSPELT = 4  # letters; shorter names are all alike
_MOST_SEARCHES = 30  # through every name, which is slow


def likeness(name: str) -> str:
    """The same for two spellings of one name."""
    return name_key(tidy(name).translate(_MARKS)).removesuffix(".")


def house_likeness(name: str) -> str:
    return re.sub(r"^house (?:of )?", "", likeness(name))


def _slips(name: str) -> set[str]:
    """Two names share one of these if a letter is added, dropped, changed or moved."""
    bare = unicodedata.normalize("NFKD", _STYLED.sub("", likeness(name)))
    letters, digits = re.sub(r"[\W\d_]", "", bare), re.sub(r"\D", "", bare)
    cuts = range(len(letters)) if len(letters) >= _SHORTEST_MISSPELT else ()
    return {it + digits for it in (letters, *(letters[:at] + letters[at + 1 :] for at in cuts))}


class _Register:
    """The names of one kind of thing."""

    def __init__(self, names: Iterable[str], like: Callable[[str], str]) -> None:
        self._old, self._like = list(names), like
        self._nearest: dict[str, str | None] = {}
        self._by_key = {name_key(it): it for it in self._old}
        self._by_likeness: defaultdict[str, list[str]] = defaultdict(list)
        for name in self._by_key.values():
            self._by_likeness[like(name)].append(name)

    def matches(self, name: str) -> list[str]:
        if exact := self._by_key.get(name_key(name)):
            return [exact]
        return self._by_likeness[self._like(name)]

    def add(self, name: str) -> None:
        self._by_likeness[self._like(name)].append(name)

    def close_to(self, name: str) -> str | None:
        if not self._old:
            return None
        return min((self._by_slip[it] for it in _slips(name) if it in self._by_slip), default=None)

    def nearest(self, name: str) -> str | None:
        if close := self.close_to(name):
            return close
        if name not in self._nearest and len(self._nearest) < _MOST_SEARCHES:
            keys = get_close_matches(name_key(name), self._by_key, n=1)
            self._nearest[name] = self._by_key[keys[0]] if keys else None
        return self._nearest.get(name)

    @cached_property
    def _by_slip(self) -> dict[str, str]:
        return {slip: name for name in self._old for slip in _slips(name) if slip}


class Spellings:
    """Gives a name as the realm, or an earlier row, spells it."""

    def __init__(self, names: Callable[[str], Iterable[str]], note: Callable[[str], None]) -> None:
        """`names` gives the realm's names of one kind of thing, such as "house"."""
        self._names, self._note = names, note
        self._registers: dict[str, _Register] = {}

    def of_row(self, values: Values) -> Values:
        row: dict[str, Any] = dict(values)
        for key in ("house", "region", "castle", "place", "character"):
            if row.get(key):
                row[key] = self.of(key, row[key])
        if row.get("army"):
            row["army"] = self.of(f"army {name_key(row['house'])}", row["army"])
        if row.get("dragons"):
            row["dragons"] = [it | {"name": self.of("dragon", it["name"])} for it in row["dragons"]]
        return row

    def known(self, what: str, name: str) -> str | None:
        found, column = self._register(what).matches(name), what.partition(" ")[0]
        if len(found) > 1:
            message = f"{name} could be {' or '.join(sorted(found, key=len))}. Spell it as one is."
            raise Refusal("which_name", message, field=column)
        return found[0] if found else None

    def close_to(self, what: str, name: str) -> str | None:
        return self._register(what).close_to(name)

    def nearest(self, what: str, name: str) -> str | None:
        return self._register(what).nearest(name)

    def of(self, what: str, name: str) -> str:
        if found := self.known(what, name):
            return found
        register = self._register(what)
        if close := register.close_to(name):
            self._note(
                f"“{name}” is new, but close to “{close}”. If they are one, spell them alike."
            )
        register.add(name)
        return name

    def _register(self, what: str) -> _Register:
        if what not in self._registers:
            like = house_likeness if what == "house" else likeness
            self._registers[what] = _Register(self._names(what), like)
        return self._registers[what]
