"""A tourney as its page, its post and the API tell it, in a fixed number of queries."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet

from battles.posts.bouts import stakes_in_words
from battles.rules.bouts.events import meetings
from battles.rules.brackets import stage_name
from battles.tourneys.access import sees_under_mask
from battles.tourneys.models import Entrant, Entry, Event, PlayedMatch, Tourney
from ledgers.models import Character
from ledgers.selectors.forces import listed_characters
from warroom.accounts.viewer import Viewer


class Fixture(NamedTuple):
    entries: list[Entry]  # who is due, as far as that is known
    played: PlayedMatch | None
    is_bye: bool = False


class Stage(NamedTuple):
    name: str
    fixtures: list[Fixture]


@dataclass
class Listing:
    """One event, with all who are in it and all that has been played."""

    event: Event
    entries: list[Entry]
    matches: list[PlayedMatch]

    @property
    def stakes(self) -> str:
        return stakes_in_words(self.event.stakes, self.event.tourney.rulings)

    @property
    def prizes(self) -> str:
        in_goods, event = self.event.tourney.in_goods, self.event
        prizes = ((event.prize, "the champion"), (event.second_prize, "the runner-up"))
        return ", and ".join(f"{in_goods(amount)} to {whom}" for amount, whom in prizes if amount)

    @property
    def placed(self) -> list[Entry]:
        return sorted((it for it in self.entries if it.place), key=lambda it: it.place or 0)

    @cached_property
    def stages(self) -> list[Stage]:
        event, by_lot = self.event, {it.lot: it for it in self.entries}
        played = {(it.stage, it.slot): it for it in self.matches}
        stages, winners = [], list[int | None]()
        for number in range(1, event.stages + 1):
            due = meetings(event.terms[0], len(self.entries), winners)
            fixtures = [
                Fixture(
                    [by_lot[lot] for lot in lots],
                    played.get((number, slot)),
                    is_bye=number == len(lots) == 1,
                )
                for slot, lots in enumerate(due)
            ]
            winners = [it.played.winner if it.played else None for it in fixtures]
            stages.append(Stage(name_of_stage(event, number), fixtures))
        return stages


class Programme:
    def __init__(self, tourney: Tourney, viewer: Viewer) -> None:
        self.tourney, self.viewer = tourney, viewer

    @cached_property
    def entrants(self) -> list[Entrant]:
        entrants = self.tourney.entrants.select_related("character__house")
        return list(entrants.prefetch_related("entries__event"))

    @cached_property
    def listings(self) -> list[Listing]:
        entries = [entry for it in self.entrants for entry in it.entries.all()]
        matches = list(self.tourney.matches.defer("data"))
        return [
            Listing(
                event,
                [it for it in entries if it.event_id == event.pk],
                [it for it in matches if it.event_id == event.pk],
            )
            for event in self.tourney.events.all()
        ]

    @cached_property
    def characters(self) -> dict[int, Character]:
        """By entrant: those whom the viewer may know, and whose pages they can open."""
        entered = listed_characters(self.viewer).filter(
            pk__in=self.tourney.entrants.values("character")
        )
        seen = entered.in_bulk()
        return {
            it.pk: character
            for it in self.entrants
            if (character := seen.get(it.character_id))
            and (not it.is_masked or sees_under_mask(self.viewer, character))
        }

    @property
    def unmasked(self) -> list[str]:
        known = (it for it in self.entrants if it.is_mystery and not it.is_masked)
        return [f"{it} was {it.character}." for it in known]

    @property
    def next_up(self) -> str:
        """The round that is to be played next."""
        event = next((it.event for it in self.listings if it.event.is_to_come), None)
        if event is None or self.tourney.is_over:
            return ""
        return title_of(event, event.stages_played + 1)


def listed_tourneys() -> QuerySet[Tourney]:
    tourneys = Tourney.objects.select_related("place", "host", "good").defer("proof_data")
    return tourneys.prefetch_related("events")


def name_of_stage(event: Event, number: int) -> str:
    return stage_name(number, event.stages) if event.is_knock_out else str(event)


def title_of(event: Event, stage: int) -> str:
    """Such as `Joust: semi-finals`."""
    return f"{event}: {name_of_stage(event, stage).lower()}" if event.is_knock_out else str(event)
