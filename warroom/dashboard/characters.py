"""A character's page, and the same in the API. Both draw on the ledgers and on the battles."""

from collections.abc import Callable, Iterable
from dataclasses import asdict
from datetime import datetime
from typing import TypedDict, cast

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from rest_framework import serializers
from rest_framework.generics import RetrieveAPIView

from battles.selectors.fights import Fight, battles_commanded, single_combats
from battles.tourneys.options import challenge_options
from battles.tourneys.selectors.record import duels_fought, events_entered
from ledgers.access import plays, visible_forces
from ledgers.api.serializers import CharacterSerializer
from ledgers.models import Character
from ledgers.options.characters import staff_options
from ledgers.selectors.forces import listed_characters
from ledgers.selectors.skills import Fitness
from ledgers.services.likenesses import require_may_portray
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not
from warroom.web.visible import as_seen

FIGHTS_A_PAGE = 50

# Each gives only what the viewer may see.
RECORD_SOURCES: tuple[Callable[[Viewer, Character], Iterable[Fight]], ...] = (
    battles_commanded,
    single_combats,
    duels_fought,
    events_entered,
)


def record_of(viewer: Viewer, character: Character) -> list[Fight]:
    """Newest first."""
    fights = (fight for source in RECORD_SOURCES for fight in source(viewer, character))
    return sorted(fights, key=lambda it: it.when, reverse=True)


def options_for(viewer: Viewer, character: Character) -> list[Option]:
    """The buttons under the character's name."""
    options = list(challenge_options(viewer, character))
    if viewer.member and character.is_living and plays(viewer.member, character):
        options.append(Option("Roll as them", "make-roll", data={"character": character.pk}))
        options.append(Option("Answer the God's Coin for good", "answer-for-good", (character.pk,)))
    if viewer.member and not why_not(require_may_portray, viewer.member, character):
        options.append(Option("Portrait", "upload-portrait", (character.pk,)))
    return [*options, *staff_options(viewer, character)]


def _with_injuries(viewer: Viewer) -> QuerySet[Character]:
    return listed_characters(viewer).prefetch_related("injuries")


def character(request: HttpRequest, pk: int) -> HttpResponse:
    viewer, fitness = Viewer.of(request), Fitness()
    character = get_object_or_404(_with_injuries(viewer), pk=pk)
    record = Paginator(record_of(viewer, character), FIGHTS_A_PAGE)
    context = {
        "character": character,
        # A player sees their captive, but maybe not the captor's ledger.
        "sees_force": visible_forces(viewer).filter(pk=character.force_id or 0).exists(),
        "options": options_for(viewer, character),
        "ratings": fitness.ratings(character),
        "injuries": fitness.injuries(character),
        "record": record.get_page(request.GET.get("page")),
    }
    return render(request, "dashboard/character.html", context)


class FightLine(TypedDict):
    when: datetime
    what: str
    url: str
    result: str
    is_void: bool


class CharacterDetailSerializer(CharacterSerializer):
    record = serializers.SerializerMethodField(help_text="Their fights, newest first.")

    class Meta(CharacterSerializer.Meta):
        fields = [*CharacterSerializer.Meta.fields, "record"]

    def get_record(self, character: Character) -> list[FightLine]:
        fights = record_of(Viewer.of(self.context["request"]), character)
        return [cast(FightLine, asdict(it)) for it in fights]


class OneCharacter(RetrieveAPIView[Character]):
    get_queryset = as_seen(_with_injuries)
    serializer_class = CharacterDetailSerializer
