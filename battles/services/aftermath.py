"""Closing a topic: what becomes of the beaten, and setting every force free."""

from typing import Literal

from django.db.models import Q
from django.utils import timezone

from battles.models import Engagement, Topic
from battles.rules.sides import SIDES, Ending, How, Side, enemy_of
from battles.services.chronicle import chronicle, tell_sides
from battles.services.engagements import lapse_offers
from ledgers.models import Character, Claim, Force, Place
from ledgers.services.captives import capture_character, capture_men, pass_captives
from ledgers.services.forces import disband_if_empty, suits
from ledgers.services.journal import Journal
from ledgers.services.movements import order_retreat
from warroom.words import counted
from warroom.world.lock import reread

Lot = Literal["stay", "retreat", "surrender", "destroyed"]

LOT_OF_THE_BEATEN: dict[How, Lot] = {
    "destroyed": "destroyed",
    "surrender": "surrender",
    "retreat": "retreat",
    "standing_order": "retreat",
}
_ONE_SIDE = {
    "destroyed": "is destroyed",
    "surrender": "surrenders",
    "retreat": "retreats",
    "standing_order": "retreats on a standing order",
}
_BOTH_SIDES = {"destroyed": "are destroyed", "standing_order": "retreat on standing orders"}


def describe_ending(topic: Topic, ending: Ending, turns: int) -> str:
    when = f"after {counted(turns, 'turn')}" if turns else "with no turn fought"
    if ending.result == "draw":
        return f"A draw: both sides {_BOTH_SIDES[ending.how]} {when}."
    winner, loser = topic.party(ending.result), topic.party(enemy_of(ending.result))
    return f"{winner} wins: {loser} {_ONE_SIDE[ending.how]} {when}."


def close_topic(topic: Topic, journal: Journal, ending: Ending, lot: Lot, outcome: str) -> None:
    reread(topic)
    if ending.result != "draw" and lot in ("surrender", "destroyed"):
        take_prisoners(topic, journal, enemy_of(ending.result), surrendered=lot == "surrender")
    retreating = ending.beaten if lot == "retreat" else ()
    for side in retreating:
        _gather_commanders(topic, side)

    lapse_offers(topic)
    topic.engagements.filter(stage__in=Engagement.OPEN).update(stage=Engagement.Stage.DROPPED)
    Claim.objects.filter(pk=topic.claim_id or 0).delete()
    topic.claim, topic.state, topic.finished_at = None, Topic.State.FINISHED, timezone.now()
    topic.result, topic.outcome = ending.result, outcome
    topic.save()
    for side in SIDES:
        for force in topic.forces_on(side):
            disband_if_empty(force)
            if side in retreating and not force.is_disbanded:
                send_back(topic, force, side)
    chronicle(topic, None, outcome)
    tell_sides(topic, outcome, but=journal.actor)


def strongest_force(topic: Topic, side: Side) -> Force:
    """The leading House's largest force, or an ally's if the leading House has nobody left."""
    leader = topic.party(side).name
    return max(
        topic.forces_on(side),
        key=lambda it: (bool(it.men or it.ships), it.house.name == leader, it.ships, it.men),
    )


def take_prisoners(topic: Topic, journal: Journal, beaten: Side, *, surrendered: bool) -> None:
    """Whoever else is inside a castle stays safe: a field battle does not take it."""
    captor, forces = strongest_force(topic, enemy_of(beaten)), topic.forces_on(beaten)
    in_the_field = [force for force in forces if not hasattr(force, "castle")]
    for force in in_the_field:
        pass_captives(journal, force, captor)
    if not surrendered:
        return
    for force in forces:
        capture_men(journal, force, captor)
    for character in Character.objects.filter(
        Q(force__in=in_the_field) | Q(pk__in=_commanders(topic, beaten)), state=Character.State.FREE
    ):
        capture_character(journal, character, captor)


def send_back(topic: Topic, force: Force, side: Side) -> None:
    """A garrison, or an army that has never left its own castle's ground, has nowhere to go."""
    seat = force.house.seat.place if force.house.seat else None
    ways = [topic.party(side).retreat_to, force.came_from, seat]
    way: Place | None = next(
        (it for it in ways if it and it != force.place and suits(force, it)), None
    )
    is_home = topic.place.forces.filter(castle__isnull=False, house=force.house).exists()
    if force.is_garrison or (way is None and is_home):
        return
    order_retreat(force, way, topic.engagements.all()[0].rulings.retreat_days)


def _commanders(topic: Topic, side: Side) -> list[int]:
    commanding = Character.objects.filter(commands__engagement__topic=topic, commands__side=side)
    return list(commanding.filter(claim=topic.claim).values_list("pk", flat=True))


def _gather_commanders(topic: Topic, side: Side) -> None:
    """A commander who came alone leaves with the army."""
    alone = Character.objects.filter(pk__in=_commanders(topic, side), force=None)
    alone.update(force=strongest_force(topic, side), place=None)
