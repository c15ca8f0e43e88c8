"""An export's states and towns, each with a name of its own."""

import re
from collections.abc import Iterator
from itertools import chain, count

from msgspec import Struct

from ledgers.cartography.azgaar.export import Burg, Export, Point, State
from warroom.core.text import as_one_line, name_key

NEUTRAL = 0
_LONGEST_NAME = 60


class Country(Struct):
    name: str
    colour: str  # like #66c2a5, or empty


class Town(Struct):
    name: str
    at: Point
    cell: int
    state: int
    island: int
    water: int  # 0 unless it is a port
    people: int
    is_capital: bool
    defences: int  # walls and a citadel count one each
    name_in_file: str


def read_states(export: Export, notes: list[str]) -> dict[int, Country]:
    names = _Names()
    found = {NEUTRAL: Country(names.take("Neutral lands"), "")}
    for state in export.pack.states:
        if not isinstance(state, State) or state.removed:
            continue
        given = as_one_line(state.name or "")
        if state.i != NEUTRAL:
            name = names.take(given or f"State {state.i}")
            colour = re.fullmatch(r"#[0-9a-f]{6}", (state.color or "").lower())
            found[state.i] = Country(name, colour[0] if colour else "")
            if name != given:
                notes.append(f"The state “{given[:80]}” is called {name} here.")
        elif given not in ("", "Neutrals"):
            found[NEUTRAL] = Country(names.take(given), "")
    return found


def read_towns(export: Export, states: dict[int, Country], notes: list[str]) -> list[Town]:
    """Capitals first, and then by size. The first of a name keeps it, whichever are taken."""
    burgs = [it for it in export.pack.burgs if isinstance(it, Burg) and it.i and not it.removed]
    burgs.sort(key=lambda it: (not it.capital, -(it.population or 0), it.i))
    names, towns = _Names(), []
    rate = export.settings.population_rate * export.settings.urbanization
    for burg in burgs:
        given, state = as_one_line(burg.name or ""), burg.state if burg.state in states else None
        if burg.x is None or burg.y is None:
            notes.append(f"“{given[:80]}” has no position, and was left out.")
            continue
        town = Town(
            name=names.take(given or f"Town {burg.i}", states[state or NEUTRAL].name),
            at=(burg.x, burg.y),
            cell=-burg.i if burg.cell is None else burg.cell,
            state=state or NEUTRAL,
            island=burg.feature or 0,
            water=int(burg.port or 0),
            people=max(0, round((burg.population or 0) * rate)),
            is_capital=bool(burg.capital),
            defences=bool(burg.walls) + bool(burg.citadel),
            name_in_file=given[:80],
        )
        towns.append(town)
    return towns


class _Names:
    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._numbers: dict[str, Iterator[int]] = {}

    def take(self, name: str, where: str = "") -> str:
        numbers = self._numbers.setdefault(name_key(name[:50]), count(2))
        endings = chain(["", f" ({where[:25]})" if where else ""], (f" {it}" for it in numbers))
        tries = (name[: _LONGEST_NAME - len(it)].rstrip() + it for it in endings)
        free = next(it for it in tries if name_key(it) not in self._taken)
        self._taken.add(name_key(free))
        return free
