"""A tourney's card: its events, the matches in hand, or its champions."""

from datetime import UTC
from typing import NamedTuple

from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from battles.tourneys.models import Entry, Tourney
from battles.tourneys.selectors.programme import Listing, Programme, listed_tourneys
from ledgers.models import House
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted, mid_sentence
from warroom.world.models import World

MOST_ROWS = 4


class Rider(NamedTuple):
    name: str
    house: House | None  # None for a guest, a mystery knight, or one of a hidden House


class Row(NamedTuple):
    """An event with its champion or a remark, or else two riders."""

    event: str = ""
    remark: str = ""
    left: Rider | None = None
    right: Rider | None = None
    is_match: bool = False


def tourney_card(pk: int) -> str:
    tourney = get_object_or_404(listed_tourneys(), pk=pk)
    programme = Programme(tourney, Viewer())
    rows, news = _told(programme)
    host = f", held by {mid_sentence(tourney.host.name)}" if tourney.host else ""
    context = {
        "title": tourney.name,
        "about": f"At {mid_sentence(tourney.place.name)}{host}",
        "state": tourney.get_state_display(),
        "rows": rows[:MOST_ROWS],
        "news": news,
    }
    return render_to_string("cards/tourney.svg", context)


def _told(programme: Programme) -> tuple[list[Row], list[str]]:
    tourney, listings = programme.tourney, programme.listings
    if tourney.state == Tourney.State.OPEN:
        rows = [Row(str(it.event), _names(_entered(it))) for it in listings]
        prizes = [f"{tourney.in_goods(tourney.purse)} in prizes."] * bool(tourney.purse)
        closes = tourney.closes_at.astimezone(UTC)
        return rows, [f"Entries close on {closes.day} {closes:%b %Y, %H:%M} UTC.", *prizes]
    if tourney.state == Tourney.State.DRAWING:
        rows = [Row(str(it.event), _names(_entered(it))) for it in listings]
        return rows, ["The entries have closed. The draw waits for the beacon."]
    if listing := next((it for it in listings if programme.next_up and it.event.is_to_come), None):
        rows, size = _in_hand(programme, listing)
        return rows, [f"{programme.next_up}, with {size}.", *_when(tourney)]
    if tourney.state == Tourney.State.FINISHED:
        field = counted(len({it.entrant_id for at in listings for it in _entered(at)}), "entrant")
        news = f"The champion{'s' * (len(listings) > 1)}, from a field of {field}."
        return [_champion(programme, it) for it in listings], [news]
    return [Row(str(it.event), tourney.get_state_display()) for it in listings], [tourney.outcome]


def _entered(listing: Listing) -> list[Entry]:
    return [it for it in listing.entries if not it.has_withdrawn]


def _names(entries: list[Entry]) -> str:
    names = ", ".join(it.entrant.name for it in entries[:10])
    return f"{len(entries)} entered: {names}" if entries else "Nobody has entered yet"


def _in_hand(programme: Programme, listing: Listing) -> tuple[list[Row], str]:
    if listing.event.is_knock_out:
        fixtures = listing.stages[listing.event.stages_played].fixtures
        pairs = [it.entries for it in fixtures if len(it.entries) == 2]
        size = counted(len(pairs), "match", "matches")
    else:
        field = _entered(listing)
        pairs = [field[at : at + 2] for at in range(0, len(field), 2)]
        size = counted(len(field), "entrant")
    riders = [[*(_rider(programme, it) for it in pair), None] for pair in pairs[:MOST_ROWS]]
    return [Row("", "", it[0], it[1], listing.event.is_knock_out) for it in riders], size


def _when(tourney: Tourney) -> list[str]:
    if World.objects.filter(paused_at__isnull=False).exists() or not tourney.due_at:
        return ["It is played once the world runs again."]
    due = tourney.due_at.astimezone(UTC)
    return [f"It is played on {due.day} {due:%b %Y, %H:%M} UTC."]


def _champion(programme: Programme, listing: Listing) -> Row:
    if champion := next((it for it in listing.entries if it.place == 1), None):
        return Row(str(listing.event), right=_rider(programme, champion))
    return Row(str(listing.event), "No champion")


def _rider(programme: Programme, entry: Entry) -> Rider:
    character = programme.characters.get(entry.entrant_id)
    return Rider(entry.entrant.full_name, character.house if character else None)
