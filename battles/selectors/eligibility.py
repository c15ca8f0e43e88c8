"""Who may fight at a place, and why the rest may not."""

from dataclasses import dataclass

from django.db.models import Q

from battles.kinds.table import TOPIC_KINDS, TopicKind
from battles.models import CoinAnswer, Topic
from battles.rules.sides import Side, enemy_of
from ledgers.models import Character, Force, Movement, Place
from warroom.world.models import World


@dataclass(frozen=True)
class Candidate:
    force: Force
    movement: Movement | None  # pending or accepted
    why_not: str
    is_near: bool  # at the place, or bound for it


def candidates(
    place: Place, kind: str, topic: Topic | None = None, far: int = 0
) -> list[Candidate]:
    """The forces that are near, and the first `far` of the rest, none of which may fight.

    Those already in `topic` count as able, for a form that changes its line-up.
    """
    under_way = Movement.objects.filter(state__in=Movement.UNDER_WAY).select_related("destination")
    coming = under_way.filter(destination=place).values_list("force", flat=True)
    near = Q(place=place) | Q(pk__in=list(coming))
    if topic and topic.claim_id:
        near |= Q(claim=topic.claim_id)
    standing = Force.objects.active().order_by("house__key", "id")
    ids = standing.values_list("pk", flat=True)
    shown = [*ids.filter(near), *(ids.exclude(near)[:far] if far else ())]
    movements = {movement.force_id: movement for movement in under_way.filter(force__in=shown)}
    found = []
    for force in standing.filter(pk__in=shown).detailed():
        movement = movements.get(force.pk)
        is_near = force.place == place or (movement is not None and movement.destination == place)
        is_in = topic is not None and force.claim_id == topic.claim_id and not force.aboard
        fault = "" if is_in else why_not(force, movement, place, TOPIC_KINDS[kind])
        found.append(Candidate(force, movement, fault, is_near))
    return found


def movement_of(force: Force) -> Movement | None:
    return force.movements.filter(state__in=Movement.UNDER_WAY).first()


def why_not(force: Force, movement: Movement | None, place: Place, kind: TopicKind) -> str:
    """The rule that keeps the force out, to follow its name; or nothing if it may fight."""
    if fault := _why_unfit(force, kind):
        return fault
    if movement:
        return _why_not_moving(movement, place) or kind.why_not_on_its_way
    if force.claim:
        return f"is already in {force.claim}"
    if force.place != place:
        return f"is at {force.place}, and has no accepted movement to {place}"
    return ""


def _why_unfit(force: Force, kind: TopicKind) -> str:
    if force.is_disbanded:
        return "no longer exists"
    if force.aboard:
        return f"is aboard {force.aboard}, and fights only as its passengers"
    return kind.why_unfit(force)


def _why_not_moving(movement: Movement, place: Place) -> str:
    if movement.is_retreat:
        return "is retreating, and cannot be attacked until it arrives"
    if movement.destination != place:
        verb = "has asked to go" if movement.state == Movement.State.PENDING else "is on its way"
        return f"{verb} to {movement.destination}"
    if movement.state == Movement.State.PENDING:
        return "has a movement here that staff have not accepted yet"
    return ""


def characters_near(place: Place) -> list[Character]:
    """Those at the place, or with a force that is on its way there."""
    coming = place.arrivals.filter(state=Movement.State.ACCEPTED, is_retreat=False).values("force")
    near = Character.objects.filter(
        Q(place=place) | Q(force__place=place) | Q(force__in=coming) | Q(force__aboard__in=coming)
    )
    return list(near.select_related("house", "player", "claim", "force__claim"))


def coin_answer_of(character: Character) -> bool | None:
    """Whether its player has agreed to the God's Coin for good. None if they are to be asked."""
    answers = CoinAnswer.objects.filter(character=character, player=character.player_id)
    return answers.values_list("consents", flat=True).first()


def why_cannot_command(character: Character, topic: Topic | None, side: Side | None = None) -> str:
    """With no side, only what would keep a character who is near from commanding either."""
    if not character.is_free:
        return f"is {character.get_state_display().lower()}"
    own_claim = topic.claim if topic else None
    if character.claim and character.claim != own_claim:
        return f"is already in {character.claim}"
    force = character.force
    if force and force.place_id and force.claim and force.claim != own_claim:
        return f"is with {force}, which is in {force.claim}"
    if coin_answer_of(character) is False and (topic or World.load()).rulings.gods_coin != "off":
        return "will never face the God's Coin, as their player has said"
    if topic is None or side is None:
        return ""
    if character.whereabouts != topic.place:
        return f"is not at {topic.place}"
    fleet = force and (force.aboard or force)
    if fleet and fleet.landing_waits and not topic.nature.is_at_sea:
        return f"is aboard {fleet}, whose landing waits"
    enemies = topic.forces_on(enemy_of(side))
    if force in enemies or character.house in {enemy.house for enemy in enemies}:
        return "belongs to the other side"
    return ""
