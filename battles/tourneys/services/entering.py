"""Entering a tourney, and leaving it."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet
from django.utils import timezone

from battles.rules.bouts.records import MAX_ENTRANTS
from battles.tourneys import access
from battles.tourneys.guests import Guest
from battles.tourneys.models import Entrant, Entry, Event, Tourney
from battles.tourneys.selectors.fitness import require_fit
from battles.tourneys.services.heralds import log_if_staff
from battles.tourneys.services.hosting import require_open
from ledgers.access import plays
from ledgers.models import Character
from ledgers.models.named import name_key
from ledgers.selectors.forces import listed_characters
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted, listed
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock

_STYLES = ("ser", "sir", "lord", "lady", "king", "queen", "prince", "princess", "maester")


@write_lock()
def enter(
    *,
    actor: Member,
    tourney: Tourney,
    character: Character,
    events: Collection[str],
    consents: bool = False,
    mystery_name: str = "",
    phrase: str = "",
) -> Entrant:
    reread(tourney, character)
    access.require_plays(actor, character, "character")
    require_takes_entries(tourney)
    chosen = _chosen(tourney, events)
    if not consents and (risky := [str(it).lower() for it in chosen if it.is_risky]):
        message = f"{character} could die in the {listed(risky)}. Consent, or leave that out."
        raise Refusal("no_consent", message, field="consents")
    if mystery_name and _called(mystery_name, listed_characters(Viewer(actor))):
        raise Refusal("name_taken", "A character has that name.", field="mystery_name")
    entrant = _as_entrant(character, "character")
    entrant.name, entrant.phrase = mystery_name or character.name, phrase
    entrant.is_mystery = entrant.is_masked = bool(mystery_name)
    _admit(tourney, [entrant], chosen, "mystery_name" if mystery_name else "character")
    return entrant


@write_lock()
def add_entrants(
    *, actor: Member, tourney: Tourney, names: Sequence[Guest], events: Collection[str]
) -> list[Entrant]:
    """A name that a character has enters that character. Any other is a guest."""
    require_staff(actor)
    reread(tourney)
    require_takes_entries(tourney)
    chosen, everyone = _chosen(tourney, events), Character.objects.select_related("player")
    entrants = [_named(actor, it, _called(it.name, everyone), chosen) for it in names]
    _admit(tourney, entrants, chosen, "names")
    log_if_staff(tourney, actor, f"added {counted(len(entrants), 'entrant')}")
    for it in entrants:
        notify([it.player], f"Staff entered {it} in {tourney}.", it.get_absolute_url(), but=actor)
    return entrants


@write_lock()
def withdraw(*, actor: Member, entrant: Entrant, events: Collection[str]) -> None:
    """After the draw, whoever they would have met goes through."""
    if not Entrant.objects.filter(pk=entrant.pk).exists():
        raise Refusal.stale(f"{entrant} has already been withdrawn.")
    reread(entrant)
    tourney, character = entrant.tourney, entrant.character
    access.require_may_withdraw(actor, entrant)
    leaving = [it for it in entries_to_come(entrant) if it.event.kind in events]
    if not leaving:
        raise Refusal.stale(f"{entrant} has nothing more to fight there.")
    entries = Entry.objects.filter(pk__in=[it.pk for it in leaving])
    if tourney.state == Tourney.State.OPEN:
        entries.delete()
        Entrant.objects.filter(pk=entrant.pk, entries=None).delete()
    else:
        entries.update(has_withdrawn=True)
    tourney.save_news()
    if not (character and plays(actor, character)):
        did = f"withdrew {entrant} from the {listed(str(it.event).lower() for it in leaving)}"
        log_if_staff(tourney, actor, did)
        told = [character.player] if character else []
        notify(told, f"{tourney}: {actor} {did}.", tourney.get_absolute_url())


def entries_to_come(entrant: Entrant) -> list[Entry]:
    return [] if entrant.tourney.is_over else [it for it in entrant.entries.all() if it.is_still_in]


def require_takes_entries(tourney: Tourney) -> None:
    require_open(tourney)
    if tourney.closes_at <= timezone.now():
        raise Refusal.stale(f"The entries to {tourney} have closed.")


def _chosen(tourney: Tourney, kinds: Collection[str]) -> list[Event]:
    chosen = list(tourney.events.filter(kind__in=kinds))
    if not chosen or len(chosen) < len(set(kinds)):
        held = listed(it.kind for it in tourney.events.all())
        raise Refusal("no_events", f"Choose from its events: {held}.", field="events")
    return chosen


def _called(name: str, among: QuerySet[Character]) -> Character | None:
    """`Ser Garlan Tyrell` is Garlan Tyrell, and the other way round."""
    first, _, rest = (key := name_key(name)).partition(" ")
    others = [rest] if first in _STYLES else [f"{it} {key}" for it in _STYLES]
    return min(among.filter(key__in=[key, *others]), key=lambda it: it.key != key, default=None)


def _as_entrant(character: Character, field: str) -> Entrant:
    """A command may be over by the day, so it bars nobody yet."""
    if not character.is_free:
        require_fit(character, field)
    return Entrant(name=character.name, character=character, player=character.player)


def _named(
    actor: Member, guest: Guest, character: Character | None, events: list[Event]
) -> Entrant:
    if character is None:
        return Entrant(name=guest.name, guests_skill=guest.skill or 0)
    if guest.skill is not None:
        message = f"{character} is a character, with skills of their own. Leave the number out."
        raise Refusal("invalid", message, field="names")
    if not plays(actor, character) and any(it.is_risky for it in events):
        message = f"Only {character}'s player can consent to these stakes, and so must enter them."
        raise Refusal("no_consent", message, field="names")
    return _as_entrant(character, "names")


def _admit(tourney: Tourney, entrants: list[Entrant], events: list[Event], field: str) -> None:
    present = list(tourney.entrants.all())
    if len(present) + len(entrants) > MAX_ENTRANTS:
        message = f"A tourney takes {MAX_ENTRANTS} entrants, and this has {len(present)}."
        raise Refusal("past_limit", message)
    names, characters = {name_key(it.name) for it in present}, {it.character_id for it in present}
    for it in entrants:
        if it.character and it.character_id in characters:
            raise Refusal("entered_twice", f"{it.character} is already entered.", field=field)
        if name_key(it.name) in names:
            raise Refusal("name_taken", f"Another entrant is called {it}.", field=field)
        it.tourney = tourney
        names.add(name_key(it.name))
    Entrant.objects.bulk_create(entrants)
    Entry.objects.bulk_create(Entry(event=event, entrant=it) for it in entrants for event in events)
    tourney.save_news()
