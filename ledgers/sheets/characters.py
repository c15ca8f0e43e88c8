"""A row of characters."""

from ledgers.models import Character, House, Place, Resource
from ledgers.models.named import name_key
from ledgers.services.characters import edit_character
from ledgers.services.skills import rate
from ledgers.sheets.armies import place_in
from ledgers.sheets.draft import Draft
from ledgers.sheets.rows import Values, ratings_in
from warroom.accounts.models import Member


def import_character(draft: Draft, row: Values) -> None:
    name, place = row["character"], place_in(draft, row)
    house = draft.house(row["house"]) if row.get("house") else None
    player = _player(draft, row.get("player"))
    character = draft.characters.get(name_key(name)) or _new(draft, name, house, player, place)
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
        draft.call(edit_character, change, at, character=character, **edits)
    _rate(draft, character, row)


def _rate(draft: Draft, character: Character, row: Values) -> None:
    """No tally reads a skill, so one who is in a battle is rated too."""
    if changes := rate(character, ratings_in(row), draft.skills):
        draft.batch.save_ratings(character)
        draft.changes.append(f"{character}: {changes}")
        if character.house:
            draft.batch.note(character.house, f"{character}: {changes}", Resource.CHARACTERS)


def _player(draft: Draft, username: str | None) -> Member | None:
    if not username:
        return None
    if ("player", username) not in draft.given:
        named = Member.objects.filter(username__iexact=username, is_active=True)
        draft.given["player", username] = named.first()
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
        free = [it for it in draft.forces[house.key] if not draft.is_busy(it)]
        character.force = next((it for it in free if place in (None, it.place)), None)
        draft.batch.note(house, f"{name}: added", Resource.CHARACTERS)
    character.place = None if character.force else place
    draft.batch.add(character)
    draft.changes.append(f"New character {name}" + (f" of {house}" if house else ""))
    return character
