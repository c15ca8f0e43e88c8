"""A row of Houses. Its men, ships and goods are all that the House has, wherever they are."""

from collections.abc import Callable
from functools import partial

from ledgers.models import Castle, Dragon, Force, House, Place, Resource
from ledgers.models.named import name_key
from ledgers.sheets.castles import found_castle, update_castle
from ledgers.sheets.cells import Gain, after
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values, goods_in, yield_key, yields_in
from warroom.core.errors import Refusal

Home = Callable[[], Force]  # finds or makes the force that takes what a House gains


def import_house(draft: Draft, row: Values) -> None:
    house = _house(draft, row)
    row = _with_daily_income(draft, house, row)
    castle = _castle(draft, house, row)
    army, fleet = (partial(_force, draft, house, castle, row, it) for it in ("army", "fleet"))

    def home() -> Force:
        return castle.garrison if castle else army()

    forces, men, garrison = draft.forces_of(house), row.get("men"), row.get("garrison")
    if men is not None:  # before the garrison changes what the House has
        men = after(men, sum(draft.pending.held(it, Resource.MEN) for it in forces))
    if castle and garrison is not None:
        garrison = after(garrison, draft.pending.held(castle.garrison, Resource.MEN))
        if men is not None and garrison > men:
            message = f"The garrison is part of the House's {men:,} men, so it cannot be more."
            raise Refusal("garrison_too_large", message, field="garrison")
        draft.set_amount(castle.garrison, Resource.MEN, garrison)
        if men is not None:
            rest = max(0, men - draft.pending.held(castle.garrison, Resource.MEN))
            _set_total(draft, [it for it in forces if it is not castle.garrison], "men", rest, army)
    else:
        _set_total(draft, forces, Resource.MEN, men, home)
    _set_total(draft, forces, Resource.SHIPS, row.get("ships"), fleet)
    for slug, amount in goods_in(row).items():
        _set_total(draft, forces, slug, amount, home)
    for dragon in row.get("dragons", ()):
        _dragon(draft, house, home, **dragon)


def _house(draft: Draft, row: Values) -> House:
    name, cap = row["house"], row.get("levy_cap")
    house = draft.houses.get(name_key(name))
    if house and isinstance(cap, Gain):
        if house.levy_cap is None:
            raise Refusal("no_cap", f"{house} has no levy cap to add to.", field="levy_cap")
        cap = after(cap, house.levy_cap)
    region = house.region if house else None
    if region_name := row.get("region") or (region and region.name):
        region = draft.region(region_name, row.get("homeland"))
    elif row.get("homeland"):
        message = f"Homeland belongs to a region, and {name} has none."
        raise Refusal("no_region", message, field="homeland")
    if house is None:
        strength = draft.default(row.get("strength"), "Strength")
        sea = draft.default(row.get("sea"), "Sea")
        return draft.new_house(name, region, strength=strength, sea=sea, levy_cap=cap)
    wanted = {"region": region, "strength": row.get("strength"), "sea": row.get("sea")}
    if edits := {key: it for key, it in wanted.items() if it and it != getattr(house, key)}:
        said = [f"{key.title()} {getattr(house, key) or 'none'} → {edits[key]}" for key in edits]
        draft.changes.append(f"{house}: {', '.join(said)}")
        summary = f"{house}: {draft.edit(house, **edits)}"
        draft.pending.note(house, summary)
        draft.pending.log(f"House {summary}", house)
    if cap is not None and cap != house.levy_cap:
        _cap_the_levy(draft, house, cap)
    return house


def _cap_the_levy(draft: Draft, house: House, cap: int) -> None:
    pool, summary = draft.pools.get(house.key), f"{house}'s levy cap is {cap:,}"
    unraised = draft.pending.held(pool, Resource.LEVY) if pool else 0
    draft.pending.edit(house, levy_cap=cap)
    draft.pending.note(house, summary)
    if pool and unraised > cap:
        draft.pending.set_balance(pool, Resource.LEVY, cap)
    draft.pending.log(f"{summary}, with {min(cap, unraised):,} in the pool", house)
    draft.changes.append(f"{house}: levy cap {cap:,}")


def _with_daily_income(draft: Draft, house: House, row: Values) -> Values:
    """Weekly Income is the gold of the House's one castle, where it can mean nothing else."""
    if (weekly := row.get("weekly_income")) is None:
        return row
    garrisons = [it for it in draft.forces_of(house) if it.is_garrison]
    castles = {name_key(it.castle.name) for it in garrisons if hasattr(it, "castle")}
    castles |= {name_key(row["castle"])} if row.get("castle") else set()
    if "gold" in yields_in(row):
        draft.note("Weekly Income was passed over in the rows that give a Gold Yield.")
    elif not draft.has_plain_weeks:
        draft.note(
            "Weekly Income was passed over: the clock's week is not 7 days. Give Gold Yield."
        )
    elif len(castles) != 1:
        draft.note(f"{house} has {len(castles)} castles, so its Weekly Income was passed over.")
    else:
        draft.note("Weekly Income was read as gold: a seventh of it each day, to the nearest coin.")
        return {**row, yield_key("gold"): round(weekly / 7)}
    return row


def _castle(draft: Draft, house: House, row: Values) -> Castle | None:
    castle = draft.seats.get(house.key)
    if row.get("castle"):
        castle = draft.castles.get(name_key(row["castle"]))
        castle = castle or found_castle(draft, house, house.region, row)
    if castle is None:
        for key in row:
            if row[key] and (
                key in ("siege_level", "garrison", "smallfolk") or yields_in({key: 1})
            ):
                raise Refusal("no_castle", f"{house} has no castle. Name one.", field=key)
        return None
    if castle.house.key != house.key:
        message = f"{castle.house} holds {castle}. A sheet of castles can hand it over."
        raise Refusal("not_its_castle", message, field="castle")
    update_castle(draft, castle, row)
    return castle


def _force(draft: Draft, house: House, castle: Castle | None, row: Values, kind: str) -> Force:
    """The House's first free army or fleet, the one at its castle for choice, or else a new one."""
    free = [it for it in draft.forces_of(house) if it.kind == kind and not draft.is_busy(it)]
    if free:
        return next((it for it in free if castle and it.place is castle.place), free[0])
    return draft.new_force(house, kind, castle.place if castle else _camp(draft, house, row))


def _camp(draft: Draft, house: House, row: Values) -> Place:
    return draft.place(row.get("place") or f"{house.name[:55]} camp", house.region)


def _set_total(
    draft: Draft, forces: list[Force], resource: str, total: int | None, home: Home
) -> None:
    """A gain goes home. A loss comes from the free forces, in the order that they were made."""
    if total is None:
        return
    held = partial(draft.pending.held, resource=resource)
    before = sum(map(held, forces))
    if not (change := after(total, before) - before):
        return
    for force in forces:
        if held(force) and draft.is_busy(force):
            draft.leave_alone(force)
    if change > 0:
        force = home()
        draft.set_amount(force, resource, held(force) + change)
        return
    for force in forces:
        if not draft.is_busy(force):
            taken = min(held(force), -change)
            draft.set_amount(force, resource, held(force) - taken)
            change += taken


def _dragon(draft: Draft, house: House, home: Home, name: str, size: str) -> None:
    key = name_key(name)
    if ("dragon", key) in draft.given:
        raise Refusal("name_taken", f"The sheet names {name} twice.", field="dragons")
    draft.given["dragon", key] = size
    if dragon := draft.dragons.get(key):
        if dragon.house_id != house.pk:
            raise Refusal("name_taken", f"{name} is {dragon.house}'s dragon.", field="dragons")
        if dragon.force is None:
            draft.note(f"{dragon} is dead, and stays so.")
        elif dragon.size != size and draft.is_busy(dragon.force):
            draft.leave_alone(dragon.force)
        elif dragon.size != size:
            draft.changes.append(f"{dragon}: {dragon.size} → {size}")
            summary = f"{dragon}: {draft.edit(dragon, size=size)}"
            draft.pending.edit(dragon, awaits_fate=False)  # as any edit by staff does
            draft.pending.note(house, summary, Resource.DRAGONS, dragon.force)
            draft.pending.log(f"Dragon {summary}", dragon)
    elif draft.is_busy(lair := home()):
        draft.leave_alone(lair)
    else:
        draft.pending.add(Dragon(name=name, size=size, house=house, force=lair))
        flock = draft.pending.held(lair, Resource.DRAGONS) + 1
        draft.pending.set_balance(lair, Resource.DRAGONS, flock, f"{name} ({size})")
        draft.changes.append(f"New {size} dragon of {house}: {name}")
