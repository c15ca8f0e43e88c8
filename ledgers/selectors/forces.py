from django.db.models import Q, QuerySet

from ledgers.access import (
    of_a_visible_force,
    of_a_visible_ledger,
    visible_forces,
    visible_movements,
)
from ledgers.models import Character, Force, Movement, Place, Stock
from ledgers.models.forces import ForceQuerySet
from warroom.accounts.viewer import Viewer


def free_forces_beside(force: Force) -> QuerySet[Force]:
    """The other forces of its House that stand at its place with nothing to do."""
    beside = force.house.forces.active().filter(place=force.place, claim=None, aboard=None)
    return beside.exclude(pk=force.pk).prefetch_related("stocks")


def places_open_to(force: Force) -> QuerySet[Place]:
    barred = Place.Terrain.INLAND if force.is_fleet else Place.Terrain.SEA
    return Place.objects.exclude(terrain=barred).exclude(forces=force).select_related("region")


def listed_movements(viewer: Viewer) -> QuerySet[Movement]:
    return visible_movements(viewer).select_related("force__house", "origin", "destination")


def fleets_beside(viewer: Viewer, army: Force) -> QuerySet[Force]:
    """Those that the viewer may put the army aboard, if they have room."""
    fleets = Force.objects.active().filter(kind=Force.Kind.FLEET, place=army.place, claim=None)
    own = Q(house=army.house) & of_a_visible_force(viewer)  # a borrower may not know of them
    open_to_it = Q() if viewer.is_staff else own | Q(passage_for=army.house)
    return fleets.filter(open_to_it).distinct().detailed()


def listed_characters(viewer: Viewer) -> QuerySet[Character]:
    """A character tells where a force is, so goes with its ledger; but never from the player."""
    seen = Q(house=None) | of_a_visible_ledger(viewer)
    seen &= Q(force=None) | of_a_visible_force(viewer, "force__")
    own = Q(player=viewer.member) if viewer.member else Q(pk__in=[])
    characters = Character.objects.filter(Q() if viewer.is_staff else seen | own)
    return characters.select_related("house", "player", "place", "force__place")


def gaolers(viewer: Viewer) -> ForceQuerySet:
    """The forces that hold any captive."""
    men = Stock.objects.filter(of_house__isnull=False, amount__gt=0)
    people = Character.objects.filter(state=Character.State.CAPTIVE)
    holders = [*men.values_list("force", flat=True), *people.values_list("force", flat=True)]
    return visible_forces(viewer).filter(pk__in=holders)
