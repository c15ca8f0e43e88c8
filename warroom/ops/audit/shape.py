"""Checking the shape of the world: that everything is somewhere it can be, and in a ledger.

Each check is one query for the rows that are wrong, so a sound realm of any size returns none.
"""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from battles.models import Offer, Participant, Topic
from ledgers.models import (
    Blockade,
    Castle,
    Character,
    Claim,
    Dragon,
    Force,
    House,
    Movement,
    Place,
    Resource,
    Stock,
)

Checks = Iterator[tuple[QuerySet[Any], str]]  # the rows that are wrong, and what is wrong with each

ARMY, FLEET = Force.Kind.ARMY, Force.Kind.FLEET
GARRISON, POOL = Force.Kind.GARRISON, Force.Kind.POOL


def faults_of_shape() -> Iterator[str]:
    for checks in (_castles, _whereabouts, _ledgers, _dragons, _characters, _claims, _topics):
        for rows, wrong in checks():
            for it in rows.order_by("pk").iterator():
                yield f"{rows.model.__name__} {it.pk} ({it}): {wrong}."


def _castles() -> Checks:
    yield (
        Force.objects.active().filter(kind=GARRISON, castle=None),
        "it is a garrison with no castle, so no ledger lists it",
    )
    in_place = Q(garrison__kind=GARRISON, garrison__is_disbanded=False, garrison__place=F("place"))
    yield Castle.objects.exclude(in_place), "it has no garrison standing in it"
    yield (
        House.objects.filter(seat__isnull=False).exclude(seat__garrison__house=F("pk")),
        "its seat is another House's castle",
    )


def _whereabouts() -> Checks:
    afoot = Force.objects.active().filter(aboard=None)
    yield (
        afoot.filter(place__terrain=Place.Terrain.SEA).exclude(kind=FLEET),
        "it is on the open sea, and aboard no fleet",
    )
    yield afoot.filter(kind=FLEET, place__terrain=Place.Terrain.INLAND), "it is a fleet, and inland"
    on_its_way = Exists(Movement.objects.filter(force=OuterRef("pk"), state="accepted"))
    yield afoot.filter(~on_its_way, place=None), "it is at no place, and on its way to none"
    yield afoot.filter(on_its_way, place__isnull=False), "it is on its way, but also at a place"

    passengers = Force.objects.active().filter(aboard__isnull=False)
    yield (
        passengers.exclude(kind=ARMY, aboard__kind=FLEET, aboard__is_disbanded=False),
        "it is aboard, but is not an army on a fleet that stands",
    )
    places = passengers.alias(own=Coalesce("place", 0), fleets=Coalesce("aboard__place", 0))
    yield places.exclude(own=F("fleets")), "it is not where its fleet is"


def _ledgers() -> Checks:
    held = Stock.objects.filter(amount__gt=0)
    yield (
        Force.objects.filter(Exists(held.filter(force=OuterRef("pk"))), is_disbanded=True),
        "it is disbanded, but still holds men, ships or goods",
    )
    yield (
        Force.objects.active().filter(house__is_extinct=True),
        "it stands, but its House is extinct",
    )
    misplaced = held.filter(
        Q(resource=Resource.MEN, force__kind=FLEET)
        | Q(resource=Resource.SHIPS) & ~Q(force__kind=FLEET)
        | Q(resource=Resource.SMALLFOLK) & ~Q(force__kind=GARRISON)
        | Q(resource=Resource.LEVY) ^ Q(force__kind=POOL)
    )
    yield (
        Force.objects.filter(pk__in=misplaced.values("force")),
        "it holds something that a force of its kind cannot",
    )
    yield (
        Force.objects.filter(pk__in=held.filter(of_house=F("force__house")).values("force")),
        "it holds men of its own House captive",
    )


def _dragons() -> Checks:
    dead = Q(state=Dragon.State.DEAD)
    yield (
        Dragon.objects.exclude(dead).exclude(force__house=F("house"), force__is_disbanded=False),
        "it is alive, but with no standing force of its House",
    )
    yield Dragon.objects.filter(dead, force__isnull=False), "it is dead, but with a force"
    stock = Stock.objects.filter(force=OuterRef("pk"), resource=Resource.DRAGONS).values("amount")
    counted = Force.objects.alias(named=Count("dragons"), held=Coalesce(Subquery(stock), 0))
    yield counted.exclude(named=F("held")), "the journal does not count the dragons that it has"


def _characters() -> Checks:
    everyone, state = Character.objects, Character.State
    yield everyone.filter(force__is_disbanded=True), "they are with a force that is disbanded"
    yield (
        everyone.filter(Q(force=None) | Q(force__house=F("house")), state=state.CAPTIVE),
        "they are a captive, but no other House holds them",
    )
    yield (
        everyone.filter(state=state.DEAD).exclude(force=None, claim=None),
        "they are dead, but with a force or in a battle",
    )


def _claims() -> Checks:
    under_way = Movement.objects.filter(state__in=Movement.UNDER_WAY)
    open_topics = Topic.objects.exclude(state__in=Topic.OVER)
    of_a_topic = Exists(open_topics.filter(claim=OuterRef("claim")))
    is_moving = Exists(under_way.filter(force=OuterRef("pk")))
    takes_part = Exists(
        Participant.objects.filter(
            force=OuterRef("pk"),
            has_left=False,
            topic__in=open_topics,
            topic__claim=OuterRef("claim"),
        )
    )
    claimed = Force.objects.filter(claim__isnull=False)
    yield (
        claimed.filter(~takes_part & (of_a_topic | ~is_moving) | Q(is_disbanded=True)),
        "it is held by a movement or a topic that has ended, or that it is not in",
    )
    yield (
        Character.objects.filter(~of_a_topic, claim__isnull=False),
        "they are held by a topic that has ended",
    )
    yield (
        Claim.objects.filter(
            ~Exists(open_topics.filter(claim=OuterRef("pk"))),
            ~Exists(under_way.filter(force__claim=OuterRef("pk"))),
        ),
        "it belongs to no movement or topic that is going on",
    )
    in_a_topic = Exists(Topic.objects.filter(claim=OuterRef("force__claim")))
    yield (
        under_way.filter(Q(force__claim=None) | in_a_topic),
        "it is under way, but does not hold its force",
    )


def _topics() -> Checks:
    open_topics = Topic.objects.exclude(state__in=Topic.OVER)
    yield open_topics.filter(claim=None), "it is open, but holds nobody"
    present = Participant.objects.filter(topic__in=open_topics, has_left=False)
    loose = present.exclude(force__claim=F("topic__claim"))
    yield (
        Force.objects.active().filter(pk__in=loose.values("force")),
        "it is in a topic that does not hold it",
    )
    sieges = open_topics.filter(castle__isnull=False)
    yield sieges.filter(castle__blockade=None), "it is an open siege, but its castle is not shut"
    shut = Blockade.objects.filter(~Exists(sieges.filter(castle=OuterRef("castle"))))
    yield Castle.objects.filter(blockade__in=shut), "it is shut, but no siege of it is open"
    yield (
        Offer.objects.filter(state=Offer.State.OPEN, topic__state__in=Topic.OVER),
        "it is still open, but its topic is over",
    )
