"""Liege and Tax, read once all the Houses exist, so that the order of the rows does not matter."""

from collections.abc import Iterator, Mapping

from ledgers.models import House
from ledgers.models.named import name_key
from ledgers.sheets.draft import Draft
from ledgers.sheets.reading import Fault, Row, Sheet
from warroom.core.errors import Refusal

_NOBODY = ("none", "no", "nobody", "no one", "independent")
_NAMED_IN_A_CIRCLE = 12


def import_lieges(draft: Draft, sheet: Sheet, rows: list[Row]) -> Iterator[Fault]:
    rows = [it for it in rows if it.values.get("liege") or it.values.get("tax") is not None]
    if not rows:
        return
    by_key = draft.houses
    by_id = {it.pk: it for it in by_key.values()}
    changed: dict[House, int] = {}  # with its row
    moved: dict[House, int] = {}  # those of them that have another liege
    for row in rows:
        house = by_key[name_key(row.values["house"])]
        before = house.liege_id, house.tax_percent
        try:
            _swear(draft, house, row, by_key, by_id)
        except Refusal as refusal:
            yield sheet.fault_at(row.number, "liege", refusal.message)
        if (house.liege_id, house.tax_percent) != before:
            changed[house] = row.number
        if house.liege_id != before[0]:
            moved[house] = row.number
    # Only the end counts: two Houses that change places pass through a circle on the way.
    for circle in _circles(moved, by_id):
        last = max(circle, key=lambda it: moved.get(it, 0))
        at = circle.index(last)
        names = [it.name for it in (*circle[at:], *circle[:at])]
        names[_NAMED_IN_A_CIRCLE:] = ["…"] * (len(names) > _NAMED_IN_A_CIRCLE)
        message = f"{last} would be its own liege: {' → '.join(names)} → {last}."
        yield sheet.fault_at(moved[last], "liege", message)
    for house in changed:
        draft.pending.edited(house, "liege", "tax_percent")
        liege = by_id.get(house.liege_id or 0)
        sworn = f"is sworn to {liege}, at {house.tax_percent}%" if liege else "has no liege"
        draft.pending.note(house, f"{house} {sworn}")
        draft.changes.append(f"{house} {sworn}")


def _swear(
    draft: Draft, house: House, row: Row, by_key: Mapping[str, House], by_id: Mapping[int, House]
) -> None:
    liege, tax = by_id.get(house.liege_id or 0), row.values.get("tax")
    if named := row.values.get("liege"):
        liege = by_key.get(name_key(draft.spellings.known("house", named) or ""))
        if liege is None and name_key(named) not in _NOBODY:
            # Sheets name "The Crown" or a person here.
            close = draft.spellings.close_to("house", named)
            hint = f" Is it {close}?" if close else ""
            where = f"Row {row.number}: the liege “{named}”"
            draft.note(f"{where} was passed over: there is no such House.{hint}")
            return
    if liege is None and tax:
        draft.note(f"{house} has no liege, so its Tax was passed over.")
    wanted = (liege.pk, house.tax_percent if tax is None else tax) if liege else (None, 0)
    if wanted != (house.liege_id, house.tax_percent):
        if extinct := next((it for it in (house, liege) if it and it.is_extinct), None):
            raise Refusal("extinct", f"{extinct} is extinct.")
        house.liege_id, house.tax_percent = wanted


def _circles(starts: Mapping[House, int], by_id: Mapping[int, House]) -> Iterator[list[House]]:
    walked: set[House] = set()
    for start in starts:
        chain: list[House] = []
        house: House | None = start
        while house and house not in walked:
            walked.add(house)
            chain.append(house)
            house = by_id.get(house.liege_id or 0)
        if house and house in chain:
            yield chain[chain.index(house) :]
