"""Finding a lawful place for whatever an amendment left in a force that cannot hold it."""

from collections.abc import Collection

from ledgers.models import Castle, Cause, Force, Place, Resource
from ledgers.parts import Part
from ledgers.services.captives import nearest_land
from ledgers.services.forces import disband_if_empty, is_overloaded, merge_into, split_off
from ledgers.services.journal import Journal
from ledgers.services.shortfalls import moved_on


def put_in_order(journal: Journal, force_ids: Collection[int]) -> None:
    forces = Force.objects.filter(pk__in=force_ids)
    for garrison in forces.filter(kind=Force.Kind.GARRISON, castle=None):
        _march_out(journal, garrison)
    for army in forces.filter(aboard__isnull=False).select_related("aboard"):
        assert army.aboard is not None
        Force.objects.filter(pk=army.pk).update(place=army.aboard.place)
        Force.objects.filter(pk=army.aboard.pk).update(is_disbanded=False)
    at_sea = forces.filter(kind=Force.Kind.ARMY, aboard=None, place__terrain=Place.Terrain.SEA)
    for army in at_sea:
        if Part.all_of(army):
            shore = nearest_land(army, army.house)
            Force.objects.filter(pk=army.pk).update(place=shore, came_from=None)
            aside_from(journal).note(army.house, f"{army} has no ships, and is ashore at {shore}")
    for force in forces.all():
        if is_overloaded(fleet := force.aboard or force):
            raise moved_on(
                f"{fleet} would have {fleet.men_aboard:,} men aboard, more than its ships hold. "
                "First land some, or give it more ships with Adjust."
            )


def disband_the_empty(force_ids: Collection[int]) -> None:
    # Passengers first: a fleet is not empty while it has any.
    for force in Force.objects.filter(pk__in=force_ids, claim=None).order_by("kind"):
        if not (force.aboard and force.aboard.claim):
            disband_if_empty(force)


def _march_out(journal: Journal, garrison: Force) -> None:
    """Its House does not hold the castle after all. What that House brought in stays its own."""
    smallfolk = garrison.amounts.get(Resource.SMALLFOLK, 0)
    if not (smallfolk or Part.all_of(garrison)):
        return
    aside = aside_from(journal)
    castle = Castle.objects.get(place=garrison.place)
    aside.move(garrison, castle.garrison, Resource.SMALLFOLK, smallfolk)
    if Part.all_of(garrison):
        merge_into(aside, garrison, split_off(garrison))


def aside_from(journal: Journal) -> Journal:
    """A posting of its own, so that a later correction does not take it for part of the result."""
    reason = f"Put in order after a change to {journal.posting.label}"
    aside = Journal(Cause.CORRECTION, actor=journal.actor, reason=reason)
    aside.posting.topic_id = journal.posting.topic_id
    aside.posting.save(update_fields=["topic_id"])
    return aside
