"""Keeping a column that the import does not know: as an own column, or as a new good."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledgers.models import Resource
from ledgers.models.bookkeeping import LONGEST_COLUMN_NAME, OwnColumn
from ledgers.selectors.headings import heading_key, heading_keys
from ledgers.sheets import cells
from ledgers.sheets.columns import MAP_KINDS, Column, columns_by_kind, extra_columns, own_column
from ledgers.sheets.rows import own_key
from warroom.core.errors import Refusal

KEEP = "keep:"  # in a mapping, before one of `WAYS`
WAYS = {
    "public": "Keep as a public column",
    "private": "Keep as a private column",
    "good": "Keep as a new good",
}


@dataclass(frozen=True)
class Kept:
    name: str
    way: str

    @property
    def column(self) -> Column:
        if self.way == "good":
            return Column(f"new good:{self.name}", self.name, cells.amount)
        return own_column(self.name)


class Keeper:
    """Says how a sheet's unknown headings can be kept."""

    def __init__(self, kind: str, by_kind: dict[str, list[Column]], extra: list[Column]) -> None:
        self._kind, self._known = kind, [*by_kind[kind], *extra]
        self._taken = _headings_of(self._known)
        # A good gets a column in three kinds of sheet, and one in a batch.
        others = (it for name in ("houses", "armies", "castles") for it in by_kind.get(name, ()))
        self._taken_for_goods = self._taken | _headings_of(others) | {*Resource.values}
        self.kept: list[Kept] = []

    def ways_for(self, name: str, texts: Iterable[str]) -> list[str]:
        ways = [it for it in WAYS if not self._why_not(name, it)]
        return [it for it in ways if it != "good" or _are_amounts(texts)]

    def keep(self, name: str, way: str) -> Column:
        """What an earlier import kept in this way is used again."""
        if earlier := self._kept_before(name, way):
            return earlier
        if why_not := self._why_not(name, way):
            raise Refusal("cannot_keep", why_not)
        if any(heading_key(it.name) == heading_key(name) for it in self.kept):
            raise Refusal("cannot_keep", "Another column is kept under this name. Rename one.")
        self.kept.append(Kept(name, way))
        return self.kept[-1].column

    def _kept_before(self, name: str, way: str) -> Column | None:
        alike = [it for it in self._known if heading_key(name) in it.headings]
        if way == "good":
            return next((it for it in alike if it.key.startswith("good:")), None)
        keys = {own_key(it.name) for it in OwnColumn.objects.filter(of=self._kind, visibility=way)}
        return next((it for it in alike if it.key in keys), None)

    def _why_not(self, name: str, way: str) -> str:
        if way not in WAYS:
            return f"A column is kept as one of: {', '.join(WAYS)}."
        if way == "good" and self._kind == "characters":
            return "Characters hold no goods."
        if self._kind in MAP_KINDS:
            return f"A sheet of {self._kind} has no other columns."
        if way != "good" and self._kind not in OwnColumn.Of.values:
            return "Only Houses and characters have own columns."
        return _fault_of(name, self._taken_for_goods if way == "good" else self._taken)


def require_free_heading(name: str, of: str, but: str = "") -> None:
    """Or the download could not be read back. `but` is the column's old name."""
    columns = [it for it in (*columns_by_kind()[of], *extra_columns(of)) if it.key != own_key(but)]
    if fault := _fault_of(name, _headings_of(columns)):
        raise Refusal("bad_name", fault, field="name")


def _headings_of(columns: Iterable[Column]) -> set[str]:
    taken = {key for it in columns for key in it.headings | heading_keys(it.perhaps)}
    return taken | heading_keys("character, character name")  # which settle a sheet's kind


def _fault_of(name: str, taken: set[str]) -> str:
    if not heading_key(name) or "," in name or cells.tidy(name) != name:
        return "A column's name needs a letter or a digit, and no comma or markup."
    if len(name) > LONGEST_COLUMN_NAME:
        return f"A column's name has at most {LONGEST_COLUMN_NAME} characters."
    if heading_key(name) in taken:
        return f"“{name}” already heads a column of the sheets. Choose another name."
    return ""


def _are_amounts(texts: Iterable[str]) -> bool:
    try:
        return bool([cells.amount(it) for it in texts if it])
    except Refusal:
        return False
