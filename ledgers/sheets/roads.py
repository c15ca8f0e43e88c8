"""A row of roads."""

from decimal import Decimal

from ledgers.models import Place
from ledgers.models.named import name_key
from ledgers.sheets.charting import way_called
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values
from warroom.core.errors import Refusal


def import_road(draft: Draft, row: Values) -> None:
    start, end = (_place(draft, row, it) for it in ("from", "to"))
    if start is end:
        raise Refusal("already_there", f"This leads from {start} to itself.", field="to")
    by_sea = row.get("by_sea")
    if by_sea is None:
        by_sea = Place.Terrain.SEA in (start.terrain, end.terrain)
    called = way_called(start, end, by_sea=by_sea)
    days = None if row.get("days") is None else Decimal(str(row["days"]))
    # A sheet may list each road in both directions.
    key = ("road", *sorted((start.key, end.key)), str(by_sea))
    if days is not None and (first := draft.given.setdefault(key, days)) != days:
        message = f"An earlier row gives the {called} {float(first):g} days. It runs both ways."
        raise Refusal("named_twice", message, field="days")
    if road := draft.charting.road(start, end, by_sea=by_sea):
        draft.set_days(road, road.days if days is None else days)
        return
    if barred := next((it for it in (start, end) if not it.is_reached(by_sea=by_sea)), None):
        why = "inland, where no sea lane" if by_sea else "open sea, where no road"
        message = f"{barred} is {why} can reach. A sheet of places can change its Terrain."
        raise Refusal("wrong_terrain", message, field="by_sea")
    days = _proposed(draft, start, end, by_sea=by_sea) if days is None else days
    draft.charting.join(start, end, days, by_sea=by_sea)
    draft.changes.append(f"New {called}, {float(days):g} days")


def _place(draft: Draft, row: Values, key: str) -> Place:
    try:
        name = draft.spellings.known("place", row[key])
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=key) from None
    if name is None:
        near = draft.spellings.nearest("place", row[key])
        advice = f"Did you mean {near}?" if near else "Import the places first."
        raise Refusal("no_such_place", f"There is no place called {row[key]}. {advice}", field=key)
    return draft.places[name_key(name)]


def _proposed(draft: Draft, start: Place, end: Place, *, by_sea: bool) -> Decimal:
    if start.spot is None or end.spot is None:
        message = (
            f"Give the days. {end if start.spot else start} has no position to tell them from."
        )
        raise Refusal("no_days", message, field="days")
    scale = draft.charting.scale
    draft.note(
        f"Empty Days were worked out from the map's scale: {scale.march_days:.3g} days from west "
        f"to east by land, and {scale.sail_days:.3g} by sea."
    )
    return scale.days_between(start.spot, end.spot, by_sea=by_sea)
