"""The places where forces of different Houses stand together."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Count, Exists, F, Max, Min, OuterRef, Prefetch, Q, QuerySet

from battles.access import visible_topics
from battles.models import Topic
from battles.selectors.declarations import Draft, pending_drafts
from ledgers.access import visible_forces
from ledgers.models import Force, House, Place, Resource, Stock
from warroom.accounts.viewer import Viewer
from warroom.core.words import counted, listed


@dataclass(frozen=True)
class Contact:
    place: Place
    forces: list[Force]
    drafts: list[Draft]

    @property
    def has_a_fight(self) -> bool:
        return any(it.claim and it.claim.topic_id and not it.claim.is_secret for it in self.forces)

    @property
    def hosts(self) -> list[tuple[House, str]]:
        """Each House, with what it has there in words."""
        by_house = groupby(self.forces, lambda force: force.house)
        return [(house, _strength(list(forces))) for house, forces in by_house]


def contact_places(viewer: Viewer, only: Collection[int] | None = None) -> QuerySet[Place]:
    """Each comes with the `forces` that the viewer sees there.

    A place where they are all in topics is a battle, and no longer a contact. With `only`,
    no places but those are searched.
    """
    armed = Stock.objects.filter(
        force=OuterRef("pk"), resource__in=[Resource.MEN, Resource.SHIPS], amount__gt=0
    )
    standing = visible_forces(viewer).active().filter(aboard=None, place__isnull=False)
    standing = standing.filter(Exists(armed) | Q(kind=Force.Kind.GARRISON))
    if only is None:  # most places have one House's forces, and need none of the dearer questions
        searched = standing.filter(place__in=_shared(Force.objects.active()))
    else:
        here = Force.objects.filter(place__in=only).values_list("pk", flat=True)
        searched = standing = standing.filter(pk__in=list(here))
    fights = visible_topics(viewer).filter(state__in=Topic.OPEN, claim=OuterRef("claim"))
    contacts = _shared(searched).alias(idle=Count("pk", filter=~Exists(fights))).filter(idle__gt=0)
    shown = standing.select_related("house", "claim", "lent_to", "castle").order_by("house", "id")
    return Place.objects.filter(pk__in=contacts).prefetch_related(
        Prefetch("forces", shown.prefetch_related("stocks", "house__holders"))
    )


def _shared(forces: QuerySet[Force]) -> QuerySet[Any]:
    """The places at which they are of more than one House."""
    by_place = forces.order_by().values("place").alias(least=Min("house"))
    return by_place.alias(most=Max("house")).filter(least__lt=F("most"))


def own_first(viewer: Viewer) -> QuerySet[Place]:
    if (member := viewer.member) is None:
        return contact_places(viewer)
    own = Force.objects.active().filter(Q(house__holders=member) | Q(lent_to=member))
    is_own = Exists(own.filter(place=OuterRef("pk")))
    return contact_places(viewer).order_by(is_own.desc(), "key")


def contacts_at(viewer: Viewer, places: Iterable[Place]) -> list[Contact]:
    """For some of `contact_places`."""
    places = list(places)
    drafts = pending_drafts(viewer, Q(place__in=places)) if places else []
    return [
        Contact(at, list(at.forces.all()), [it for it in drafts if it.declaration.place == at])
        for at in places
    ]


def _strength(forces: list[Force]) -> str:
    men = sum(it.men for it in forces if not it.is_garrison)
    ships = sum(it.ships for it in forces)
    return listed(
        [
            *[counted(men, "man", "men")] * bool(men),
            *[counted(ships, "ship")] * bool(ships),
            *(f"a garrison of {it.men:,}" for it in forces if it.is_garrison),
        ]
    )
