"""A row of places, and then the positions of them all."""

from ledgers.models import Force, Movement, Place
from ledgers.models.named import name_key
from ledgers.services.forces import require_terrain
from ledgers.sheets.draft import Draft
from ledgers.sheets.positions import frame_of_sheet, is_at, spot_in
from ledgers.sheets.reading import Fault, Row, Sheet
from ledgers.sheets.rows import Values
from warroom.core.errors import Refusal


def import_place(draft: Draft, row: Values) -> None:
    if (row.get("x") is None) != (row.get("y") is None):
        missing = "x" if row.get("x") is None else "y"
        raise Refusal("half_a_position", "Give both X and Y, or neither.", field=missing)
    region = draft.region(row["region"]) if row.get("region") else None
    place = draft.places.get(name_key(row["place"]))
    if place is None:
        place = draft.place(row["place"], region)
        place.terrain, place.ground = row.get("terrain") or place.terrain, row.get("ground") or ""
        draft.changes[-1] += f": {', '.join(filter(None, [place.terrain, place.ground]))}"
        return
    wanted = {"region": region, "terrain": row.get("terrain"), "ground": row.get("ground")}
    if edits := {key: it for key, it in wanted.items() if it and it != getattr(place, key)}:
        said = [f"{key.title()} {getattr(place, key) or 'none'} → {edits[key]}" for key in edits]
        draft.pending.edit(place, **edits)
        for force in _forces_at(draft, place) if "terrain" in edits else ():
            require_terrain(force, place, field="terrain")
        draft.changes.append(f"{place}: {', '.join(said)}")


def _forces_at(draft: Draft, place: Place) -> list[Force]:
    """With those that are on their way there."""
    if ("forces",) not in draft.given:
        marching = Movement.objects.filter(state__in=Movement.UNDER_WAY).select_related("force")
        standing = (it for it in draft.all_forces if not it.aboard_id)
        draft.pending.watch(marching, "force", "destination")
        draft.pending.watch(Force.objects.active(), "pk", "place", "aboard")
        by_place: dict[int | None, list[Force]] = {}
        for at, force in (
            *((it.place_id, it) for it in standing),
            *((it.destination_id, it.force) for it in marching),
        ):
            by_place.setdefault(at, []).append(force)
        draft.given["forces",] = by_place
    return list(draft.given["forces",].get(place.pk, ()))


def position_places(draft: Draft, sheet: Sheet, rows: list[Row], scale: str) -> list[Fault]:
    rows = [it for it in rows if it.values.get("x") is not None]
    given = [
        (draft.places[name_key(it.values["place"])], (it.values["x"], it.values["y"]))
        for it in rows
    ]
    if not given:
        return []
    try:
        frame = frame_of_sheet(draft, given, scale)
    except Refusal as refusal:
        return [Fault(None, None, refusal.message)]
    faults = []
    for row, (place, point) in zip(rows, given, strict=True):
        if is_at(place, point, frame):
            continue
        verb = "moves to" if place.spot else "is put at"
        try:
            draft.charting.move(place, spot_in(frame, point))
            draft.changes.append(f"{place} {verb} X {point[0]:.10g}, Y {point[1]:.10g}")
        except Refusal as refusal:
            faults.append(sheet.fault_at(row.number, refusal.field, refusal.message))
    return faults
