"""A row of castles, and the castle in a row of Houses."""

from ledgers.models import Castle, Force, House, Region, Resource
from ledgers.models.named import name_key
from ledgers.parts import Part
from ledgers.services.castles import edit_castle
from ledgers.services.economy import set_yields
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values, goods_in, yields_in
from warroom.core.errors import Refusal


def import_castle(draft: Draft, row: Values) -> None:
    house, castle = draft.house(row["house"]), draft.castles.get(name_key(row["castle"]))
    if castle is None:
        region = draft.region(row["region"]) if row.get("region") else house.region
        castle = found_castle(draft, house, region, row)
    elif (holder := castle.house).key != house.key:
        if draft.is_busy(castle.garrison):
            draft.leave_alone(castle.garrison)
            return
        change = f"{castle} passes from {holder} to {house}"
        draft.call(edit_castle, change, "house", castle=_saved(draft, castle), house=house)
        draft.reload([holder, house])
        castle = draft.castles[castle.key]
    update_castle(draft, castle, row)
    for resource, amount in {"men": row.get("garrison"), **goods_in(row)}.items():
        draft.set_amount(castle.garrison, resource, amount)


def found_castle(draft: Draft, house: House, region: Region | None, row: Values) -> Castle:
    name = row["castle"]
    place = draft.place(row.get("place") or draft.spellings.of("place", name), region)
    if other := draft.castle_at.get(place.key):
        message = f"{place} already has a castle, {other}. Name another Place for this one."
        raise Refusal("has_castle", message, field="place" if row.get("place") else "castle")
    level = draft.default(row.get("siege_level"), "Siege Level")
    garrison = draft.new_force(house, Force.Kind.GARRISON, place, f"{name} garrison")
    yields = {slug: amount for slug, amount in yields_in(row).items() if amount}
    castle = Castle(
        name=name,
        place=place,
        garrison=garrison,
        siege_level=level,
        yields=yields,
        last_day=draft.day,
    )
    draft.batch.add(castle)
    draft.castles[castle.key] = draft.castle_at[place.key] = castle
    draft.seats.setdefault(house.key, castle)
    summary = f"{castle}, Siege Level {level}"
    summary += "".join(f", {it:,} {draft.goods[slug]} a day" for slug, it in yields.items())
    draft.batch.note(house, f"Holds {summary}", force=garrison)
    draft.changes.append(f"New castle of {house}: {summary}")
    return castle


def update_castle(draft: Draft, castle: Castle, row: Values) -> None:
    if row.get("place") and name_key(row["place"]) != castle.place.key:
        message = f"{castle} stands at {castle.place}, and a castle cannot move."
        raise Refusal("castle_stays", message, field="place")
    level = row.get("siege_level") or castle.siege_level
    yields = {slug: it for slug, it in (castle.yields | yields_in(row)).items() if it}
    has_new_yields = yields != {slug: it for slug, it in castle.yields.items() if it}
    if (level != castle.siege_level or has_new_yields) and draft.is_busy(castle.garrison):
        draft.leave_alone(castle.garrison)
        return
    if level != castle.siege_level:
        change = f"{castle}: Siege Level {castle.siege_level} → {level}"
        draft.call(
            edit_castle, change, "siege_level", castle=_saved(draft, castle), siege_level=level
        )
    if has_new_yields:
        change = f"{castle} yields {Part(goods=yields)} a day"
        draft.call(set_yields, change, "castle", castle=_saved(draft, castle), goods=yields)
    draft.set_amount(castle.garrison, Resource.SMALLFOLK, row.get("smallfolk"))


def _saved(draft: Draft, castle: Castle) -> Castle:
    """A copy, since a service reloads its row, which would cut it off from the draft's garrison."""
    draft.batch.flush()
    return Castle.objects.get(pk=castle.pk)
