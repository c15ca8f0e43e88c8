from django.db.models import Q, QuerySet

from ledgers.models import Character, Force, Movement, Place
from ledgers.models.forces import ForceQuerySet


def free_forces_beside(force: Force) -> QuerySet[Force]:
    """The other forces of its House that stand at its place with nothing to do."""
    beside = force.house.forces.active().filter(place=force.place, claim=None, aboard=None)
    return beside.exclude(pk=force.pk).prefetch_related("stocks")


def places_open_to(force: Force) -> QuerySet[Place]:
    barred = Place.Terrain.INLAND if force.is_fleet else Place.Terrain.SEA
    return Place.objects.exclude(terrain=barred).exclude(forces=force).select_related("region")


def listed_movements() -> QuerySet[Movement]:
    return Movement.objects.select_related("force__house", "origin", "destination")


def fleets_beside(army: Force) -> QuerySet[Force]:
    fleets = Force.objects.active().filter(kind=Force.Kind.FLEET, place=army.place, claim=None)
    return fleets.detailed()


def listed_characters() -> QuerySet[Character]:
    return Character.objects.select_related("house", "player", "place", "force__place")


def gaolers() -> ForceQuerySet:
    """The forces that hold any captive."""
    men = Q(stocks__of_house__isnull=False, stocks__amount__gt=0)
    return Force.objects.filter(men | Q(characters__state=Character.State.CAPTIVE)).distinct()
