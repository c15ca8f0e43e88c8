"""A row of characters."""

from typing import Any

from ledgers.models import Character, House, Place, Resource
from ledgers.models.named import name_key
from ledgers.services.characters import (
    record_death,
    require_a_captor,
    require_approved,
    require_no_holder,
    settle_whereabouts,
)
from ledgers.services.skills import rate
from ledgers.sheets.armies import place_in
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values, ratings_in
from warroom.accounts.models import Member
from warroom.core.errors import Refusal


def import_character(draft: Draft, row: Values) -> None:
    name, place = row["character"], place_in(draft, row)
    house = draft.house(row["house"]) if row.get("house") else None
    player = _player(draft, row.get("player"))
    character = draft.characters.get(name_key(name)) or _new(draft, name, house, player, place)
    draft.consult(character.force)
    wanted = {"house": house, "player": player, "title": row.get("title")}
    edits = {key: it for key, it in wanted.items() if it and it != getattr(character, key)}
    if Character.State.DEAD in (row.get("state"), character.state):
        edits.pop("title", None)  # the dead hold none, and are nowhere
    elif place and place != character.whereabouts:
        edits["place"] = place
    if row.get("state") not in (None, character.state):
        if row["state"] == Character.State.DEAD:
            edits["state"] = row["state"]
        else:
            draft.note(f"{name} stays {character.state}: a sheet cannot capture, free or revive.")
    if edits and (claim := character.claim or (character.force and character.force.claim)):
        draft.note(f"{character} is in {claim}, and was left alone.")
    elif edits:
        change = f"{character}: " + ", ".join(f"{key} {it}" for key, it in edits.items())
        at = next(iter(edits)) if len(edits) == 1 else "character"
        try:
            _edit(draft, character, edits)
        except Refusal as refusal:
            raise Refusal(refusal.code, refusal.message, field=at) from None
        draft.changes.append(change)
    _rate(draft, character, row)


def _edit(draft: Draft, character: Character, edits: dict[str, Any]) -> None:
    """As `edit_character`, for one who is in no claim."""
    require_approved(character)
    dies, left = edits.pop("state", None), character.force
    settle_whereabouts(character, edits)
    if title := edits.get("title"):
        require_no_holder(next((it for it in draft.characters.values() if it.title == title), None))
    if changes := draft.edit(character, **edits):
        if character.house:
            draft.pending.note(character.house, f"{character}: {changes}", Resource.CHARACTERS)
        draft.pending.log(f"Character {character}: {changes}", character)
    if character.is_free and "house" in edits and not character.force:
        _start_at_home(draft, character, edits["house"])
    if dies:
        record_death(draft.pending, character, "dies")
        draft.pending.log(f"Recorded the death of {character}", character)
    require_a_captor(character)
    if left and left is not character.force:
        draft.pending.vacated.add(left.pk)


def _start_at_home(draft: Draft, character: Character, house: House) -> None:
    idle = [it for it in draft.forces_of(house) if not (it.claim or it.lent_to_id)]
    seat = draft.seats.get(house.key)
    home = seat.garrison if seat else next(iter(idle), None)
    if home and character.place in (None, home.place):
        draft.pending.edit(character, force=home, place=None)


def _rate(draft: Draft, character: Character, row: Values) -> None:
    """No tally reads a skill, so one who is in a battle is rated too."""
    if changes := rate(character, ratings_in(row), draft.skills):
        draft.pending.edited(character, "skills")
        draft.changes.append(f"{character}: {changes}")
        if character.house:
            draft.pending.note(character.house, f"{character}: {changes}", Resource.CHARACTERS)


def _player(draft: Draft, username: str | None) -> Member | None:
    if not username:
        return None
    if ("player", username) not in draft.given:
        named = Member.objects.filter(username__iexact=username, is_active=True)
        draft.given["player", username] = named.first()
    if ("members",) not in draft.given:
        draft.given["members",] = True
        draft.pending.watch(Member.objects.filter(is_active=True), "pk", "username")
    player: Member | None = draft.given["player", username]
    if player is None:
        draft.note(f"There is no member {username} yet. Import again once they have signed up.")
    return player


def _new(
    draft: Draft, name: str, house: House | None, player: Member | None, place: Place | None
) -> Character:
    """They join a free force of their House at their place, or else stand there alone."""
    character = Character(name=name, house=house, player=player, state=Character.State.FREE)
    if house:
        seat = draft.seats.get(house.key)
        place = place or (seat.place if seat else None)
        free = [it for it in draft.forces_of(house) if not draft.is_busy(it)]
        character.force = next((it for it in free if place in (None, it.place)), None)
        draft.pending.note(house, f"{name}: added", Resource.CHARACTERS)
    character.place = None if character.force else place
    draft.characters[draft.pending.add(character).key] = character
    draft.changes.append(f"New character {name}" + (f" of {house}" if house else ""))
    return character
