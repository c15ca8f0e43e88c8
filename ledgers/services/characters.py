"""Characters: their making, titles, whereabouts and deaths."""

from django.urls import reverse

from ledgers.models import Character, Force, House, Place, Resource, Toll
from ledgers.services.adjustments import open_adjustment
from ledgers.services.forces import disband_if_empty, require_active, require_free
from ledgers.services.journal import Journal
from ledgers.services.records import record_edit, save_changes
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action


@write_lock()
def add_character(
    *,
    actor: Member,
    name: str,
    player: Member | None,
    house: House | None = None,
    place: Place | None = None,
    is_dwarf: bool = False,
) -> Character:
    """A member's own character waits for approval. One that staff make needs none."""
    if player != actor:
        require_staff(actor)
    if house and house.is_extinct:
        raise Refusal("extinct", f"{house} is extinct, and can have no characters.", field="house")
    character = Character(player=player, house=house, place=place, is_dwarf=is_dwarf)
    save_changes(character, {"name": name})
    if actor.is_staff:
        approve_character(actor=actor, character=character)
    else:
        notify_staff(f"{actor} proposes the character {character}.", reverse("staff-desk"))
    return character


@write_lock()
def approve_character(*, actor: Member, character: Character) -> None:
    require_staff(actor)
    _require_proposed(character)
    character.state = Character.State.FREE
    _start_at_home(character)
    notify([character.player], f"{character} is approved.", character.get_absolute_url(), but=actor)
    summary = f"Approved the character {character}"
    record_staff_action(actor, summary, url=character.url_in_list, house_id=character.house_id)


@write_lock()
def decline_character(*, actor: Member, character: Character, reason: str) -> None:
    require_staff(actor)
    _require_proposed(character)
    notify([character.player], f"{character} was not approved: {reason}", reverse("characters"))
    summary = f"Declined the character {character}"
    record_staff_action(actor, summary, reason=reason, house_id=character.house_id)
    character.delete()


@write_lock()
def edit_character(*, actor: Member, character: Character, reason: str, **fields: object) -> None:
    """Takes `name`, `player`, `house`, `title`, `state`, `is_dwarf`, and `force` or `place`."""
    journal = open_adjustment(actor, reason)
    reread(character)
    require_approved(character)
    changed = {name: value for name, value in fields.items() if getattr(character, name) != value}
    if changed.keys() - {"player", "title", "is_dwarf"}:
        require_free(character)
    dies = changed.get("state") == Character.State.DEAD
    if dies:
        del changed["state"]
    settle_whereabouts(character, changed)
    _require_title_is_open(character, changed)
    left = character.force

    if changes := save_changes(character, changed):
        _note(journal, character, f"{character}: {changes}")
        record_edit(actor, f"Character {character}: {changes}", character, reason)
    if character.is_free and "house" in changed:
        _start_at_home(character)
    if dies:
        kill(journal, character, "dies")
        record_edit(actor, f"Recorded the death of {character}", character, reason)
    require_a_captor(character)
    if left and not left.claim:
        disband_if_empty(left)


def require_a_captor(character: Character) -> None:
    if character.is_captive and (not character.force or character.force.house == character.house):
        message = "A captive must be with a force of another House."
        raise Refusal("no_captor", message, field="force")


def require_approved(character: Character) -> None:
    if character.state == Character.State.PROPOSED:
        raise Refusal("not_approved", f"Approve {character} first.")


def kill(journal: Journal, character: Character, how: str) -> None:
    reread(character)
    if character.is_living:
        Character.objects.filter(pk=character.pk).update(claim=None)
        record_death(journal, character, how)


def record_death(journal: Journal, character: Character, how: str) -> None:
    """It writes only through the journal, so an import can plan it."""
    if character.house:
        journal.note(character.house, f"{character} {how}", Resource.CHARACTERS, toll=Toll.DEAD)
        pass_the_headship(journal, character.house, character)
    url = character.get_absolute_url()
    if character.title:
        title = character.get_title_display()
        journal.tell_staff(f"{character}, {title}, is dead. The title is empty.", url)
    journal.tell([character.player], f"{character} {how}.", journal.posting.url or url)
    journal.set(character, state=Character.State.DEAD, title="", force=None, place=None)


def pass_the_headship(journal: Journal, house: House, dead: Character) -> None:
    if dead not in (house.head, house.heir):
        return
    if dead == house.head:
        news = f"{house.heir} succeeds {dead}" if house.heir else f"{dead} leaves no heir"
    else:
        news = f"{dead} was the heir"
    journal.set(house, head=house.heir if dead == house.head else house.head, heir=None)
    journal.note(house, news, Resource.CHARACTERS)
    journal.tell_staff(f"{house}: {news}. Name a new heir.", house.get_absolute_url())


def _start_at_home(character: Character) -> None:
    """One who is nowhere yet joins the House's seat, or else its first force that is not busy."""
    house = character.house
    if house and not character.force:
        idle = house.forces.active().filter(claim=None, lent_to=None).first()
        home = house.seat.garrison if house.seat else idle
        if home and character.place in (None, home.place):
            character.force, character.place = home, None
    character.save()


def _note(journal: Journal, character: Character, detail: str) -> None:
    if character.house:
        journal.note(character.house, detail, Resource.CHARACTERS)


def _require_proposed(character: Character) -> None:
    reread(character)
    if character.state != Character.State.PROPOSED:
        raise Refusal.stale(f"{character} has already been approved.")


def settle_whereabouts(character: Character, changed: dict[str, object]) -> None:
    """Whichever of force and place was newly given replaces the other."""
    force, place = changed.get("force"), changed.get("place")
    if force and place:
        raise Refusal("two_places", "Choose a force or a place, not both.", field="place")
    if (force or place) and changed.get("state", character.state) == Character.State.DEAD:
        raise Refusal("dead", f"{character} is dead, and so is nowhere.", field="state")
    if isinstance(force, Force):
        require_active(force, field="force")
        changed["place"] = None
    elif place:
        changed["force"] = None


def _require_title_is_open(character: Character, changed: dict[str, object]) -> None:
    if not (title := changed.get("title")):
        return
    if changed.get("state", character.state) == Character.State.DEAD:
        raise Refusal("dead", "The dead hold no title.", field="title")
    require_no_holder(Character.objects.filter(title=str(title)).first())


def require_no_holder(holder: Character | None) -> None:
    """Of a title that is to be given."""
    if holder:
        message = f"{holder} is {holder.get_title_display()}. Take the title away first."
        raise Refusal("title_taken", message, field="title")
