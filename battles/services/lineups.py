"""Opening a topic: who fights on which side, under which captain and commanders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from battles.access import holders_on
from battles.models import Engagement, Party, Topic
from battles.rules.sides import SIDES, Ending, Side, enemy_of
from battles.selectors.eligibility import movement_of, why_cannot_command, why_not
from battles.selectors.waiting import awaited_consents
from battles.services.aftermath import close_topic
from battles.services.chronicle import log_staff, record_staff, tell_sides
from battles.services.engagements import open_engagement, require_before_first_die, require_not_over
from battles.services.tallies import redraw
from ledgers.models import Cause, Character, Claim, Force, House, Place
from ledgers.services.journal import Journal
from ledgers.services.movements import land
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
from warroom.notices.services import notify
from warroom.words import mid_sentence
from warroom.world.lock import reread, write_lock
from warroom.world.models import World, signed_by


@dataclass(frozen=True)
class Lineup:
    forces: Sequence[Force]
    commanders: Sequence[Character] = ()
    captain: Member | None = None  # by default, a holder of the leading House
    royal: bool = False


@write_lock()
def open_topic(
    *,
    actor: Member,
    place: Place,
    lineups: Mapping[Side, Lineup],
    kind: str = Topic.Kind.FIELD,
    title: str = "",
    thread_url: str = "",
    typed_dice: bool = False,
) -> Topic:
    require_staff(actor)
    topic = Topic.objects.create(
        kind=kind,
        title=title or f"The battle of {mid_sentence(place.name)}",
        place=place,
        thread_url=thread_url,
        **signed_by(actor),
    )
    topic.claim = Claim.objects.create(label=topic.title, url=topic.get_absolute_url())
    topic.save()
    for side in SIDES:
        topic.parties.create(side=side)
    battle = open_engagement(topic, kind, World.load().rulings, typed_dice=typed_dice)
    _line_up(battle, lineups, actor)
    record_staff(topic, actor, "Opened the topic")
    tell_sides(topic, "the tally is ready to check.", but=actor)
    reread(topic)
    return topic


@write_lock()
def change_lineup(
    *,
    actor: Member,
    battle: Engagement,
    version: int,
    lineups: Mapping[Side, Lineup],
    typed_dice: bool,
    reason: str,
) -> None:
    require_staff(actor)
    require_before_first_die(battle, version)
    dice_change = typed_dice != battle.typed_dice
    battle.typed_dice = typed_dice
    battle.save()
    _line_up(battle, lineups, actor, must_confirm_again=dice_change)
    record_staff(battle.topic, actor, "Changed the line-up", reason)


@write_lock()
def edit_topic(
    *,
    actor: Member,
    topic: Topic,
    title: str,
    thread_url: str,
    captains: Mapping[Side, Member | None],
    retreats: Mapping[Side, Place | None],
    reason: str,
) -> None:
    """What can change at any time, since no tally reads it."""
    require_staff(actor)
    require_not_over(topic)
    topic.title, topic.thread_url = title, thread_url
    topic.save()
    Claim.objects.filter(pk=topic.claim_id or 0).update(label=title)
    topic.parties.update(captain=None)
    for side in SIDES:
        if retreats[side] == topic.place:
            message = f"A retreat must lead away from {topic.place}."
            raise Refusal("already_there", message, field=f"{side}_retreats_to")
        topic.parties.filter(side=side).update(retreat_to=retreats[side])
        _appoint(topic, side, captains[side])
    names = " and ".join(str(captains[side] or "staff") for side in SIDES)
    record_staff(topic, actor, f"Edited the topic; its captains are {names}", reason)


@write_lock()
def call_off(*, actor: Member, topic: Topic, reason: str) -> None:
    """For a topic that was opened by mistake. It stays listed, and its forces are free again."""
    require_staff(actor)
    require_not_over(topic)
    if topic.engagements.all()[0].has_rolled:
        raise Refusal.stale("The dice are rolling, so the battle must be fought to an end.")
    log_staff(topic, actor, "Called the topic off", reason)
    journal = Journal(Cause.BATTLE, actor=actor, about=topic, reason=reason)
    outcome = f"Called off by staff: {reason}"
    close_topic(topic, journal, Ending(result="draw", how="terms"), "stay", outcome)


def replace_departed_captains(actor: Member, house: House, **signal: Any) -> None:
    """Nobody goes on giving orders for a House that they no longer hold."""
    parties = Party.objects.filter(topic__participants__force__house=house).distinct()
    for party in parties.exclude(topic__state=Topic.State.FINISHED):
        topic, captain = party.topic, party.captain
        if captain and (captain.is_staff or captain in holders_on(topic, party.on)):
            continue
        successor = _default_captain(topic, party.on)
        if successor != captain:
            _appoint(topic, party.on, successor)
            record_staff(topic, actor, f"{successor or 'Nobody'} is now captain of {party}")


def enlist(topic: Topic, force: Force, side: Side) -> None:
    """Brings a force into the topic. One on an accepted movement to the place arrives now."""
    reread(force)
    movement = movement_of(force)
    if fault := why_not(force, movement, topic.place, topic):
        raise Refusal("may_not_fight", f"{force} {fault}.", field=f"{side}s")
    if any(enemy.house == force.house for enemy in topic.forces_on(enemy_of(side))):
        raise Refusal("both_sides", f"{force.house} cannot be on both sides.", field=f"{side}s")
    if movement:
        land(movement)
    Force.objects.filter(pk=force.pk).update(claim=topic.claim)
    topic.participants.update_or_create(force=force, defaults={"side": side, "has_left": False})


def name_commander(battle: Engagement, character: Character, side: Side) -> None:
    topic, field = battle.topic, f"{side}_commanders"
    reread(character)
    fault = why_cannot_command(character, topic)
    if not fault and character.whereabouts != topic.place:
        fault = f"is not at {topic.place}"
    enemies = topic.forces_on(enemy_of(side))
    if character.force in enemies or character.house in {force.house for force in enemies}:
        fault = fault or "belongs to the other side"
    if battle.commands.filter(character=character, side=enemy_of(side)).exists():
        fault = fault or "cannot command both sides"
    if fault:
        raise Refusal("may_not_command", f"{character} {fault}.", field=field)
    Character.objects.filter(pk=character.pk).update(claim=topic.claim)
    command, is_new = battle.commands.get_or_create(character=character, side=side)
    if is_new and command in awaited_consents(battle):
        news = f"{topic}: {character} is named a commander, and needs your consent."
        notify([character.player], news, battle.get_absolute_url())


def _line_up(
    battle: Engagement,
    lineups: Mapping[Side, Lineup],
    actor: Member,
    *,
    must_confirm_again: bool = False,
) -> None:
    topic = battle.topic
    if all(lineup.royal for lineup in lineups.values()):
        raise Refusal("both_royal", "Only one side can fight for the King.", field="royal")
    Force.objects.filter(claim=topic.claim).update(claim=None)
    Character.objects.filter(claim=topic.claim).update(claim=None)
    topic.participants.all().delete()
    topic.parties.update(captain=None)
    for side, lineup in lineups.items():
        topic.parties.filter(side=side).update(royal=lineup.royal)
        battle.commands.filter(side=side).exclude(character__in=lineup.commanders).delete()
        for force in lineup.forces:
            enlist(topic, force, side)
    battle.forces.set(force for lineup in lineups.values() for force in lineup.forces)
    for side, lineup in lineups.items():
        for character in lineup.commanders:
            name_commander(battle, character, side)
    # Named captains go first, so that a default never takes someone whom the other side named.
    for side in sorted(SIDES, key=lambda side: lineups[side].captain is None):
        _appoint(topic, side, lineups[side].captain or _default_captain(topic, side))
    redraw(battle, actor, even_if_same=must_confirm_again)


def _default_captain(topic: Topic, side: Side) -> Member | None:
    taken = topic.party(enemy_of(side)).captain
    largest_first = sorted(topic.forces_on(side), key=lambda force: (-force.ships, -force.men))
    holders = (holder for force in largest_first for holder in force.house.holders.all())
    return next((holder for holder in holders if holder != taken), None)


def _appoint(topic: Topic, side: Side, captain: Member | None) -> None:
    field = f"{side}_captain"
    if captain and not captain.is_staff:
        if captain not in holders_on(topic, side):
            message = f"{captain} holds no House on that side, so cannot be its captain."
            raise Refusal("not_a_holder", message, field=field)
        if captain == topic.party(enemy_of(side)).captain:
            raise Refusal("both_sides", f"{captain} cannot captain both sides.", field=field)
    topic.parties.filter(side=side).update(captain=captain)
