"""A character's duels and tourneys, as lines of their record."""

from collections.abc import Iterator

from django.db.models import Q

from battles.selectors.fights import Fight
from battles.tourneys.access import sees_under_mask
from battles.tourneys.models import Duel, Entry, Tourney
from ledgers.models import Character
from warroom.accounts.viewer import Viewer


def duels_fought(viewer: Viewer, character: Character) -> Iterator[Fight]:
    """One that was accepted is public."""
    own = Duel.objects.filter(Q(challenger=character) | Q(opponent=character))
    for duel in own.filter(bout_data__isnull=False).defer("proof_data", "rounds_data"):
        other = duel.names[duel.challenger_id == character.pk]
        yield Fight(
            when=duel.ended_at or duel.at,
            what=f"A duel with {other}, {duel.get_stakes_display().lower()}",
            url=duel.get_absolute_url(),
            result=duel.outcome or "It is under way.",
            is_void=duel.state == Duel.State.VOID,
        )


def events_entered(viewer: Viewer, character: Character) -> Iterator[Fight]:
    entries = Entry.objects.filter(entrant__character=character, event__stages__gt=0)
    if not sees_under_mask(viewer, character):
        entries = entries.filter(entrant__is_masked=False)
    related = entries.select_related("entrant", "event__tourney__good")
    for entry in related.defer("event__tourney__proof_data"):
        tourney, entrant = entry.event.tourney, entry.entrant
        won = f", with {tourney.in_goods(entry.won)}" * bool(entry.won)
        yield Fight(
            when=tourney.ended_at or tourney.closes_at,
            what=f"{tourney}: {str(entry.event).lower()}" + f", as {entrant}" * entrant.is_mystery,
            url=f"{tourney.get_absolute_url()}#{entry.event.kind}",
            result=f"{entry.standing.capitalize() or 'Still in it'}{won}.",
            is_void=tourney.state == Tourney.State.VOID,
        )
