"""A row of armies: one army or one fleet."""

from ledgers.models import Force, House, Place
from ledgers.models.named import name_key
from ledgers.services.forces import require_free, require_terrain
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values, goods_in
from warroom.core.errors import Refusal


def import_army(draft: Draft, row: Values) -> None:
    house, men, ships = draft.house(row["house"]), row.get("men"), row.get("ships")
    if men and ships:
        message = "A row is an army or a fleet. Put the men and the ships on two rows."
        raise Refusal("army_and_fleet", message, field="ships")
    if (row.get("type") == Force.Kind.ARMY and ships) or (
        row.get("type") == Force.Kind.FLEET and men
    ):
        message = "An army has Men, and a fleet has Ships. Change the Type, or move the number."
        raise Refusal("wrong_force", message, field="type")
    is_fleet = ships or (ships == 0 and men is None)
    kind = row.get("type") or (Force.Kind.FLEET if is_fleet else Force.Kind.ARMY)
    place, amounts = place_in(draft, row), {"men": men, "ships": ships, **goods_in(row)}
    force = _known(draft, house, kind, place, row.get("army") or "")
    if force is None:
        if not any(amounts.values()):
            draft.note(f"{row.get('army') or f'A row of {house}'} holds nothing, and is not made.")
            return
        seat = draft.seats.get(house.key)
        if (start := place or (seat.place if seat else None)) is None:
            raise Refusal("no_place", f"{house} has no seat. Say where this is.", field="place")
        force = draft.new_force(house, kind, start, row.get("army") or "")
    elif amounts[wrong := "men" if force.is_fleet else "ships"]:
        raise Refusal("wrong_force", f"{force} cannot hold {wrong}.", field=wrong)
    elif place and place is not force.place:
        _move(draft, force, place)
    draft.given["force", str(force.pk)] = True
    for resource, amount in amounts.items():
        draft.set_amount(force, resource, amount)


def place_in(draft: Draft, row: Values) -> Place | None:
    """An unknown place is more often a slip than a new one, so a new one needs its region."""
    if not (name := row.get("place")):
        return None
    if place := draft.places.get(name_key(name)):
        return place
    if not row.get("region"):
        hint = " To add it, give its Region." if "character" not in row else ""
        raise Refusal("no_such_place", f"There is no place called {name}.{hint}", field="place")
    return draft.place(name, draft.region(row["region"]))


def _known(draft: Draft, house: House, kind: str, place: Place | None, name: str) -> Force | None:
    """By name, or with none by kind and place. Rows that are alike take the forces in turn."""
    key, seat = name_key(name), draft.seats.get(house.key)
    place = place or (seat.place if seat else None)
    for force in draft.forces_of(house):
        if force.is_garrison or ("force", str(force.pk)) in draft.given:
            continue
        if name_key(force.name) == key if name else force.kind == kind and force.place is place:
            return force
        if not name and force.kind == kind and force.place is None:
            message = f"{force} is on its way, and may be this one. Name it in an Army column."
            raise Refusal("which_force", message, field="place")
    return None


def _move(draft: Draft, force: Force, place: Place) -> None:
    if draft.is_busy(force):
        draft.leave_alone(force)
        return
    if force.is_fleet:
        draft.open_to_ships(place)
    if ("claimed",) not in draft.given:
        draft.given["claimed",] = [it for it in draft.characters.values() if it.claim]
    require_free(*(it for it in draft.given["claimed",] if it.force is force), field="place")
    require_terrain(force, place, field="place")
    draft.changes.append(f"{force}: at {place}, not {force.place}")
    summary = f"{force} is at {place}, not {force.place}"
    draft.pending.edit(force, place=place, came_from=None)
    draft.pending.note(force.house, summary, force=force)
    draft.pending.log(summary, force)
