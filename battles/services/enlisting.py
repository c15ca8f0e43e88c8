"""Bringing one force or one commander into a topic."""

from django.utils import timezone

from battles.access import require_player_of
from battles.models import Engagement, Topic
from battles.rules.sides import Side, enemy_of
from battles.selectors.eligibility import movement_of, why_cannot_command, why_not
from battles.selectors.waiting import awaited_consents
from battles.services.chronicle import chronicle, record_staff
from battles.services.engagements import require_before_first_die
from battles.services.secrecy import keep_the_veil
from battles.services.tallies import redraw
from ledgers.models import Character, Force
from ledgers.services.movements import land
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def take_command(*, actor: Member, battle: Engagement, character: Character, side: Side) -> None:
    """Staff can name a commander in any battle. Among archers, a player may volunteer one."""
    require_player_of(actor, character)
    require_before_first_die(battle)
    if battle.kind != Engagement.Kind.ARCHERY:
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
    if fault := why_not(force, movement, topic.place, topic.kind):
        raise Refusal("may_not_fight", f"{force} {fault}.", field=field)
    hurry = {"hurried": movement, "was_due_at": movement.arrives_at} if movement else {}
    if movement:
        land(movement)
    for joining in company:
        Force.objects.filter(pk=joining.pk).update(claim=topic.claim)
        defaults = {
            "side": side,
            "has_left": False,
            "joined_at": timezone.now(),
            **(hurry if joining == force else {}),
        }
        topic.participants.update_or_create(force=joining, defaults=defaults)
    keep_the_veil(topic)


def name_commander(battle: Engagement, character: Character, side: Side, field: str = "") -> None:
    topic = battle.topic
    reread(character)
    fault = why_cannot_command(character, topic, side)
    if battle.commands.filter(character=character, side=enemy_of(side), has_left=False).exists():
        fault = fault or "cannot command both sides"
    if fault:
        raise Refusal("may_not_command", f"{character} {fault}.", field=field)
    Character.objects.filter(pk=character.pk).update(claim=topic.claim)
    command, is_new = battle.commands.update_or_create(
        character=character, defaults={"side": side, "has_left": False}
    )
    if is_new and command in awaited_consents(battle):
        news = f"{topic}: {character} is named a commander, and needs your consent."
        notify([character.player], news, battle.get_absolute_url())
