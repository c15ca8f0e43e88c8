"""Putting fleets and their passengers in order after ships were lost."""

from collections.abc import Sequence

from ledgers.models import Force, Resource, Toll
from ledgers.parts import Part
from ledgers.services.captives import nearest_land
from ledgers.services.forces import disband_if_empty, is_overloaded, merge_into, new_force
from ledgers.services.journal import Journal
from warroom.core.words import listed
from warroom.world.lock import reread


def salvage(journal: Journal, forces: Sequence[Force]) -> None:
    """Losses are shared by House, so one fleet may be left with more men than berths."""
    reread(*forces)
    fleets = [force for force in forces if force.is_fleet]
    for house in dict.fromkeys(fleet.house for fleet in fleets):
        own = sorted((it for it in fleets if it.house == house), key=lambda it: -it.ships)
        if not own[0].ships:
            for fleet in own:
                _sink(journal, fleet)
        elif any(is_overloaded(fleet) or not fleet.ships for fleet in own):
            for fleet in own[1:]:
                merge_into(journal, fleet, own[0])


def _sink(journal: Journal, fleet: Force) -> None:
    """The cargo goes down with the last ship. Dragons and characters reach the shore."""
    shore = nearest_land(fleet, fleet.house)
    for force in (*fleet.passengers.all(), fleet):
        cargo = Part.all_of(force)
        if force.aboard:
            journal.set(force, aboard=None)  # now, as disbanding it would leave no imprint
        for slug, amount in cargo.goods.items():
            journal.change(force, slug, -amount, detail="lost with the ships")
        for house, men in cargo.captives.items():
            journal.change(
                force, Resource.CAPTIVES, -men, of_house=house, detail="drowned", toll=Toll.DEAD
            )
        if cargo.dragons or cargo.characters:
            merge_into(journal, force, new_force(force.house, Force.Kind.ARMY, shore))
            survivors = listed([*cargo.characters, *cargo.dragons])
            journal.note(force.house, f"Ashore at {shore}, with no ships: {survivors}")
        disband_if_empty(force)
