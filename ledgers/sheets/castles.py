"""A row of castles, and the castle in a row of Houses."""

from functools import partial

from ledgers.models import Castle, Force, House, Region, Resource
from ledgers.models.named import name_key
from ledgers.services.adjustments import open_adjustment
from ledgers.services.castles import edit_castle
from ledgers.services.economy import set_yields
from ledgers.sheets.cells import after
from ledgers.sheets.draft import Draft, require_not_extinct
from ledgers.sheets.rows import Values, goods_in, yields_in
from warroom.core.errors import Refusal
from warroom.core.words import amount_of, listed


def import_castle(draft: Draft, row: Values) -> None:
    house, castle = draft.house(row["house"]), draft.castles.get(name_key(row["castle"]))
    if castle is None:
        region = draft.region(row["region"]) if row.get("region") else house.region
        castle = found_castle(draft, house, region, row)
    elif castle.house is not house:
        if draft.is_busy(castle.garrison):
            draft.leave_alone(castle.garrison)
        else:
            _plan_handover(draft, castle, house, row)
        return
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
    draft.pending.add(castle)
    draft.castles[castle.key] = draft.castle_at[place.key] = castle
    if draft.seats.setdefault(house.key, castle) is castle:
        draft.pending.edit(house, seat=castle)
    summary = f"{castle}, Siege Level {level}"
    summary += "".join(f", {it:,} {draft.goods[slug]} a day" for slug, it in yields.items())
    draft.pending.note(house, f"Holds {summary}", force=garrison)
    draft.changes.append(f"New castle of {house}: {summary}")
    return castle


def update_castle(draft: Draft, castle: Castle, row: Values) -> None:
    level, yields = _wanted(castle, row)
    if (level or yields is not None) and draft.is_busy(castle.garrison):
        draft.leave_alone(castle.garrison)
        return
    _say(draft, castle, level, yields)
    note = partial(draft.pending.note, castle.house, force=castle.garrison)
    try:
        if level:
            note(summary := f"{castle}: {draft.edit(castle, siege_level=level)}")
            draft.pending.log(f"Castle {summary}", castle)
        if yields is not None:
            draft.pending.edit(castle, yields=yields)
            note(summary := _yielding(draft, castle, yields))
            draft.pending.log(summary, castle)
    except Refusal as refusal:
        at = "siege_level" if level else "castle"
        raise Refusal(refusal.code, refusal.message, field=at) from None
    draft.set_amount(castle.garrison, Resource.SMALLFOLK, row.get("smallfolk"))


def _wanted(castle: Castle, row: Values) -> tuple[int | None, dict[str, int] | None]:
    """Its Siege Level and its yields. Each is None if the row leaves it as it is."""
    if row.get("place") and name_key(row["place"]) != castle.place.key:
        message = f"{castle} stands at {castle.place}, and a castle cannot move."
        raise Refusal("castle_stays", message, field="place")
    level = row.get("siege_level")
    yields = {slug: it for slug, it in (castle.yields | yields_in(row)).items() if it}
    is_same = yields == {slug: it for slug, it in castle.yields.items() if it}
    return None if level == castle.siege_level else level, None if is_same else yields


def _say(draft: Draft, castle: Castle, level: int | None, yields: dict[str, int] | None) -> None:
    if level:
        draft.changes.append(f"{castle}: Siege Level {castle.siege_level} → {level}")
    if yields is not None:
        draft.changes.append(_yielding(draft, castle, yields))


def _yielding(draft: Draft, castle: Castle, yields: dict[str, int]) -> str:
    amounts = listed(amount_of(it, draft.goods.get(slug, slug)) for slug, it in yields.items())
    return f"{castle} yields {amounts or 'nothing'} a day"


def _plan_handover(draft: Draft, castle: Castle, house: House, row: Values) -> None:
    """Men march out and captives change hands, so the usual services do it, under the lock."""
    old = castle.garrison
    require_not_extinct(house)
    draft.pending.require_changeable(old)
    level, yields = _wanted(castle, row)
    draft.changes.append(f"{castle} passes from {castle.house} to {house}")
    _say(draft, castle, level, yields)
    given = {"smallfolk": row.get("smallfolk"), "men": row.get("garrison"), **goods_in(row)}
    amounts = {resource: it for resource, it in given.items() if it is not None}
    for resource, amount in amounts.items():
        held = 0 if resource == Resource.MEN else draft.pending.held(old, resource)
        if after(amount, held) != held:
            draft.say_amount(old, resource, held, after(amount, held))
            draft.pending.changed_houses.add(house.pk)
    draft.seats.setdefault(house.key, castle)

    def hand_over() -> None:
        saved = Castle.objects.get(pk=castle.pk)
        edit = partial(edit_castle, actor=draft.actor, castle=saved, reason=draft.reason)
        edit(house=House.objects.get(pk=house.pk))
        if level:
            edit(siege_level=level)
        if yields is not None:
            set_yields(actor=draft.actor, castle=saved, goods=yields, reason=draft.reason)
        for resource, amount in amounts.items():
            held = saved.garrison.amounts.get(resource, 0)
            if change := after(amount, held) - held:
                open_adjustment(draft.actor, draft.reason).change(saved.garrison, resource, change)

    draft.pending.later(hand_over)
