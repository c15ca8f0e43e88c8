"""What becomes of the beaten: captivity, retreat and shipwreck."""

from collections.abc import Sequence
from typing import Literal

from django.db.models import Q

from battles.models import Topic
from battles.rules.sides import How, Side, enemy_of
from ledgers.models import Character, Force, Resource
from ledgers.parts import Part
from ledgers.services.captives import capture_character, capture_men, pass_captives
from ledgers.services.forces import disband_if_empty, hand_over, suits
from ledgers.services.journal import Journal
from ledgers.services.movements import order_retreat
from ledgers.services.wrecks import salvage
from warroom.world.lock import reread

Lot = Literal["stay", "retreat", "surrender", "destroyed"]

LOT_OF_THE_BEATEN: dict[How, Lot] = {
    "destroyed": "destroyed",
    "surrender": "surrender",
    "retreat": "retreat",
    "standing_order": "retreat",
    "rout": "retreat",
    "hunger": "retreat",  # for a relief army; the garrison is dead
    "deserted": "stay",
}


def strongest_force(topic: Topic, side: Side) -> Force:
    """The leading House's largest force, or an ally's if the leading House has nobody left."""
    leader = topic.party(side).house_id
    return max(
        topic.forces_on(side),
        key=lambda it: (bool(it.men or it.ships), it.house_id == leader, it.ships, it.men),
    )


def dismiss(
    topic: Topic,
    journal: Journal,
    side: Side,
    forces: Sequence[Force],
    lot: Lot,
    *,
    whole_side: bool = True,
) -> None:
    """Sets these forces of one side free of the topic, each to its lot."""
    if lot in ("surrender", "destroyed"):
        take_prisoners(topic, journal, side, forces, surrendered=lot == "surrender")
    if lot == "retreat" and whole_side:
        _gather_lone_commanders(topic, journal, side, forces)
    Character.objects.filter(force__in=forces, claim=topic.claim).update(claim=None)
    Force.objects.filter(pk__in=[force.pk for force in forces]).update(claim=None)
    for fleet in Force.objects.filter(pk__in=[it.pk for it in forces], landing_waits=True):
        journal.set(fleet, landing_waits=False)
    salvage(journal, forces)
    for force in sorted(forces, key=lambda it: it.is_fleet):
        if force.aboard and not Part.all_of(force):
            journal.set(force, aboard=None)
        disband_if_empty(force)
    for force in forces if lot == "retreat" else ():
        send_back(topic, journal, force, side)


def take_prisoners(
    topic: Topic, journal: Journal, beaten: Side, forces: Sequence[Force], *, surrendered: bool
) -> None:
    """Whoever else is inside a castle stays safe, unless the castle itself falls."""
    captor = strongest_force(topic, enemy_of(beaten))
    in_the_field = [force for force in forces if not hasattr(force, "castle")]
    for force in in_the_field:
        pass_captives(journal, force, captor)
    if not surrendered:
        return
    for force in forces:
        capture_men(journal, force, captor)
        if force.is_fleet or force.aboard:
            hand_over(journal, force, captor, Part(goods=Part.all_of(force).goods))
        journal.move(force, captor, Resource.SHIPS, force.ships, name="taken as prizes,")
    commanding = Q(pk__in=_commanders(topic, beaten))
    for character in Character.objects.filter(Q(force__in=in_the_field) | commanding, state="free"):
        capture_character(journal, character, captor)


def send_back(topic: Topic, journal: Journal, force: Force, side: Side) -> None:
    """A garrison stays, and so does a force with no way back that stands at its own castle."""
    reread(force, force.house)
    is_carried = force.aboard or (topic.nature.is_at_sea and not force.is_fleet)
    if force.is_disbanded or force.is_garrison or is_carried:
        return
    seat = force.house.seat.place if force.house.seat else None
    ways = [topic.party(side).retreat_to, force.came_from, seat]
    way = next((it for it in ways if it and it != force.place and suits(force, it)), None)
    is_home = topic.place.forces.filter(castle__isnull=False, house=force.house).exists()
    if way or not is_home:
        days = topic.rulings.retreat_days
        order_retreat(force, way, days, is_secret=topic.is_hidden, ordered_by=journal.posting)


def _gather_lone_commanders(
    topic: Topic, journal: Journal, side: Side, forces: Sequence[Force]
) -> None:
    """One who came alone leaves with the army, and with their own House's if it has one."""
    reread(*forces)
    left = sorted((it for it in forces if it.men or it.ships), key=lambda it: bool(it.lent_to_id))
    for character in Character.objects.filter(pk__in=_commanders(topic, side), force=None):
        if company := [it for it in left if it.house_id == character.house_id] or left:
            journal.set(character, force=company[0], place=None)


def _commanders(topic: Topic, side: Side) -> list[int]:
    commanding = Character.objects.filter(commands__engagement__topic=topic, commands__side=side)
    return list(commanding.filter(claim=topic.claim).values_list("pk", flat=True))
