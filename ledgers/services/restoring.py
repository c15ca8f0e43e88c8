"""The part of an amendment that has no balance: characters, dragons, castles and berths."""

from typing import Any

from ledgers.models import Castle, Character, Dragon, Force, House
from ledgers.services.castles import keep_a_seat
from ledgers.services.characters import pass_the_headship
from ledgers.services.effects import Effects, Shifts
from ledgers.services.journal import Journal
from ledgers.services.shortfalls import moved_on
from warroom.notices.services import notify, notify_staff


def shift_rows(journal: Journal, due: Effects) -> None:
    rows = [(row.query.get(), shifts) for row, shifts in due.changed_rows()]
    for row, shifts in rows:
        match row:
            case Character():
                _shift_character(journal, row, shifts)
            case Dragon():
                _shift_dragon(journal, row, shifts)
            case Castle():
                _set(journal, row, shifts)
            case _:
                _set(journal, row, _untouched_since(row, shifts))
    for row, shifts in rows:
        if isinstance(row, Castle):
            for house in House.objects.filter(forces__in=shifts["garrison_id"]):
                keep_a_seat(journal, house)
        elif isinstance(row, Character) and row.house and not row.is_living:
            pass_the_headship(journal, House.objects.get(pk=row.house.pk), row)


def _untouched_since(row: object, shifts: Shifts) -> Shifts:
    """What somebody has changed since, they meant."""
    return {name: it for name, it in shifts.items() if getattr(row, name) == it.before}


def _set(journal: Journal, row: Any, shifts: Shifts) -> None:
    if shifts:
        journal.set(row, **{name: it.after for name, it in shifts.items()})


def _shift_character(journal: Journal, character: Character, shifts: Shifts) -> None:
    if "state" not in shifts:
        if _untouched_since(character, shifts) == shifts:
            _set(journal, character, shifts)
        return
    if character.state == shifts["state"].after:
        return
    _require_within_reach(journal, character, shifts)
    whereabouts = {name: shifts[name].after for name in ("force_id", "place_id") if name in shifts}
    fields: dict[str, object] = {"state": shifts["state"].after}
    if whereabouts:
        fields |= {"force_id": None, "place_id": None} | whereabouts
    title = shifts["title"].after if "title" in shifts else character.title
    if fields["state"] == Character.State.DEAD:
        fields |= {"title": "", "force_id": None, "place_id": None}
        if character.title:
            news = f"{character}, {character.get_title_display()}, is dead. The title is empty."
            notify_staff(news, character.get_absolute_url())
    elif title and not Character.objects.filter(title=title).exists():
        fields["title"] = title
    journal.set(character, **fields)
    Character.objects.filter(pk=character.pk).update(claim=None)
    news = f"Staff have put a result right: {character} is {character.get_state_display().lower()}."
    notify([character.player], news, journal.posting.url)


def _require_within_reach(journal: Journal, character: Character, shifts: Shifts) -> None:
    expected = Character.State(shifts["state"].before)
    captor = Force.objects.filter(pk=shifts["force_id"].before if "force_id" in shifts else 0)
    is_sold = character.is_captive and captor.exclude(house__forces=character.force).exists()
    if character.state != expected or is_sold:
        where = f", with {character.force}" if character.force else ""
        now = character.get_state_display().lower()
        raise moved_on(
            f"Since then {character} has become {now}{where}. Edit the character to "
            f"“{Character.State(shifts['state'].after).label}” first."
        )
    if character.claim and character.claim.topic_id != journal.posting.topic_id:
        raise moved_on(
            f"{character} commands in topic {character.claim.topic_id}. "
            "Wait for that to end, or void it."
        )


def _shift_dragon(journal: Journal, dragon: Dragon, shifts: Shifts) -> None:
    shifts = {name: it for name, it in shifts.items() if getattr(dragon, name) != it.after}
    if dragon.state == Dragon.State.DEAD and "state" in shifts:
        if shifts["state"].after != Dragon.State.FIT:
            return
        raise moved_on(
            f"{dragon} is recorded as dead, but would not be shot down. Edit it to wounded first."
        )
    if _untouched_since(dragon, shifts) != shifts:
        raise moved_on(f"{dragon} has changed forces since the battle. Hand it back first.")
    _set(journal, dragon, shifts)
    if "state" in shifts:
        is_down = dragon.state == Dragon.State.WOUNDED
        Dragon.objects.filter(pk=dragon.pk).update(awaits_fate=is_down)
        if is_down:
            notify_staff(f"{dragon} is shot down. Is it wounded or dead?", journal.posting.url)


def require_castles_unmoved(journal: Journal, due: Effects) -> None:
    for row, shifts in due.changed_rows():
        if row.model == "castle":
            _require_unmoved(journal, row.query.get(), shifts)


def _require_unmoved(journal: Journal, castle: Castle, shifts: Shifts) -> None:
    if _untouched_since(castle, shifts) != shifts:
        holder = Force.objects.get(pk=shifts["garrison_id"].before).house
        raise moved_on(
            f"{castle} has since passed to {castle.house}. Edit the castle to give it back to "
            f"{holder} first."
        )
    claim = castle.garrison.claim
    if claim and claim.topic_id != journal.posting.topic_id:
        raise moved_on(
            f"{castle.garrison} is in topic {claim.topic_id}. Wait for that to end, or void it."
        )
