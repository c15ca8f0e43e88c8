"""Bringing one force or one commander into a topic, and sending back those that came early."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.access import require_player_of
from battles.models import Engagement, Participant, Topic
from battles.rules.sides import Side, enemy_of
from battles.selectors.eligibility import coin_answer_of, movement_of, why_cannot_command, why_not
from battles.services.chronicle import chronicle, record_staff
from battles.services.engagements import require_before_first_die
from battles.services.secrecy import apply_secrecy
from battles.services.tallies import redraw
from ledgers.models import Character, Force, Movement
from ledgers.services.movements import hurry, undo_landing
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.models import World


@write_lock()
def take_command(*, actor: Member, battle: Engagement, character: Character, side: Side) -> None:
    """Staff can name a commander in any battle. Among archers, a player may volunteer one."""
    require_player_of(actor, character)
    require_before_first_die(battle)
    if not battle.nature.is_skirmish:
        require_staff(actor)
    name_commander(battle, character, side, field="character")
    if character.player == actor:
        battle.commands.filter(character=character).update(consented_by=actor.username)
        chronicle(battle.topic, actor, f"{character} takes command, and will face the God's Coin")
    else:
        record_staff(battle.topic, actor, f"Named {character} a commander")
    redraw(battle, actor)


def enlist(topic: Topic, force: Force, side: Side, *, field: str) -> None:
    """Brings a force into the topic, with its passengers. One that is due there arrives now."""
    reread(force)
    company, movement = (force, *force.passengers.all()), movement_of(force)
    enemies = {enemy.house for enemy in topic.forces_on(enemy_of(side))}
    for house in enemies & {it.house for it in company}:
        raise Refusal("both_sides", f"{house} cannot be on both sides.", field=field)
    if fault := why_not(force, movement, topic.place, topic.nature):
        raise Refusal("may_not_fight", f"{force} {fault}.", field=field)
    if movement:
        hurry(movement)
    for joining in company:
        Force.objects.filter(pk=joining.pk).update(claim=topic.claim)
        defaults = {
            "side": side,
            "has_left": False,
            "joined_at": timezone.now(),
            **({"hurried": movement} if movement and joining == force else {}),
        }
        topic.participants.update_or_create(force=joining, defaults=defaults)
    apply_secrecy(topic)


def put_back_on_the_road(participants: QuerySet[Participant]) -> list[Force]:
    """A battle that does not count must not have been a shortcut.

    Call it once the forces are free, and back from any retreat. One that would have arrived by now
    stays. Returns those that cannot go back, for they have marched, fought or been merged since.
    """
    early = participants.filter(hurried__was_due_at__gte=World.load().stopped_at or timezone.now())
    gone = []
    for participant in early.select_related("hurried__force"):
        movement = participant.hurried
        assert movement is not None
        force = movement.force
        later = force.participations.filter(pk__gt=participant.pk)
        later = later.exclude(topic__state=Topic.State.VOID)
        if _stands_where_it_landed(movement) and not any(it.topic.has_begun for it in later):
            undo_landing(movement)
        else:
            later.filter(hurried=None).update(hurried=movement)  # in case those are undone too
            gone.append(force)
    return gone


def _stands_where_it_landed(movement: Movement) -> bool:
    force = movement.force
    is_busy = force.claim or force.aboard or force.is_disbanded
    riders = Character.objects.filter(Q(force=force) | Q(force__aboard=force))
    made = force.movements.exclude(state__in=[Movement.State.REJECTED, Movement.State.WITHDRAWN])
    is_there = force.place_id == movement.destination_id and made.last() == movement
    return is_there and not is_busy and not riders.exclude(claim=None).exists()


def name_commander(battle: Engagement, character: Character, side: Side, field: str = "") -> None:
    topic = battle.topic
    reread(character)
    fault = why_cannot_command(character, topic, side)
    if battle.commands.filter(character=character, side=enemy_of(side), has_left=False).exists():
        fault = fault or "cannot command both sides"
    if fault:
        raise Refusal("may_not_command", f"{character} {fault}.", field=field)
    Character.objects.filter(pk=character.pk).update(claim=topic.claim)
    command, _ = battle.commands.update_or_create(
        character=character, defaults={"side": side, "has_left": False}
    )
    if not command.consented_by and coin_answer_of(character):
        command.consented_by = character.player.username if character.player else "staff"
        command.save()
