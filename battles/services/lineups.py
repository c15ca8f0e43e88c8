"""Opening a topic: who fights on which side, under which captain and commanders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from battles.dice.derived import new_secret
from battles.models import Engagement, Topic
from battles.rules.sides import SIDES, Ending, Side
from battles.rules.systems import rules_for
from battles.services.beacons import new_beacon
from battles.services.captains import appoint, default_captain
from battles.services.chronicle import log_staff, record_staff
from battles.services.closing import close_topic
from battles.services.engagements import (
    open_engagement,
    require_before_first_die,
    require_not_over,
    stop_awaiting_beacon,
)
from battles.services.enlisting import enlist, name_commander, put_back_on_the_road
from battles.services.secrecy import apply_secrecy, new_claim
from battles.services.tallies import redraw
from battles.services.waits import tell_what_waits
from ledgers.models import Castle, Cause, Character, Force, Place
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import mid_sentence
from warroom.world.lock import reread, write_lock
from warroom.world.models import World, signed_by


@dataclass(frozen=True)
class Lineup:
    forces: Sequence[Force]
    commanders: Sequence[Character] = ()
    captain: Member | None = None  # by default, a holder of the largest force
    royal: bool = False
    name: str = ""  # for a side that has no force to be named after


@write_lock()
def open_topic(
    *,
    actor: Member,
    place: Place,
    lineups: Mapping[Side, Lineup],
    kind: str = Topic.Kind.FIELD,
    **details: object,
) -> Topic:
    """A topic that is one fight, such as a field or naval battle.

    `details` are its `title`, `thread_url`, `typed_dice`, `war`, `follows` and `rules_system`,
    which is the house rules' unless it is given.
    """
    require_staff(actor)
    topic = create_topic(actor, kind, place, None, details)
    fight = open_engagement(topic, kind)
    _line_up(fight, lineups)
    fight.nature.draw_up(fight, actor)
    record_staff(topic, actor, "Opened the topic")
    tell_what_waits(topic, actor, "the tally is ready to check.")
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
    if battle.topic.nature.outlasts_its_fights or battle.has_rolled:
        raise Refusal("not_a_battle", "Now forces can only join, withdraw or turn their cloaks.")
    dice_change = typed_dice != battle.typed_dice
    if dice_change:
        _change_dice(battle, typed_dice)
    Topic.objects.filter(pk=battle.topic_id).update(typed_dice=typed_dice)
    _line_up(battle, lineups)
    redraw(battle, actor, even_if_same=dice_change)
    record_staff(battle.topic, actor, "Changed the line-up", reason)


def _change_dice(battle: Engagement, are_typed: bool) -> None:
    stop_awaiting_beacon(battle)
    if battle.proven_round:
        message = (
            "The beacon's round is out, so these dice stay the site's. There is no second try."
        )
        raise Refusal("no_second_try", message, field="typed_dice", status=409)
    battle.typed_dice, battle.beacon = are_typed, None if are_typed else new_beacon()
    battle.save()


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
    apply_secrecy(topic)
    topic.parties.update(captain=None)
    for side in SIDES:
        if retreats[side] == topic.place:
            message = f"A retreat must lead away from {topic.place}."
            raise Refusal("already_there", message, field=f"{side}_retreats_to")
        topic.parties.filter(side=side).update(retreat_to=retreats[side])
        appoint(topic, side, captains[side])
    names = " and ".join(str(captains[side] or "staff") for side in SIDES)
    record_staff(topic, actor, f"Edited the topic; its captains are {names}", reason)


@write_lock()
def call_off(*, actor: Member, topic: Topic, reason: str) -> None:
    """For a topic that was opened by mistake. It stays listed, and its forces are free again."""
    require_staff(actor)
    require_not_over(topic)
    if topic.has_begun:
        raise Refusal.stale("It has begun, so it must be played to an end.")
    log_staff(topic, actor, "Called the topic off", reason)
    journal = Journal(Cause.BATTLE, actor=actor, about=topic, reason=reason)
    outcome = f"Called off by staff: {reason}"
    held = list(Force.objects.filter(claim=topic.claim, landing_waits=True))
    close_topic(topic, journal, Ending(result="draw", how="terms"), "stay", outcome)
    for fleet in held:
        journal.set(fleet, landing_waits=True)
    put_back_on_the_road(topic.participants.all())


def create_topic(
    actor: Member, kind: str, place: Place, castle: Castle | None, details: Mapping[str, object]
) -> Topic:
    name = (
        f"siege of {mid_sentence(castle.name)}"
        if castle
        else f"battle of {mid_sentence(place.name)}"
    )
    rulings = World.load().rulings
    defaults = {"title": f"The {name}", "rules_system": rulings.battle_system}
    topic = Topic.objects.create(
        kind=kind,
        place=place,
        castle=castle,
        settings=rulings.model_dump(mode="json"),
        next_secret=new_secret(),
        **{**details, **{key: details.get(key) or it for key, it in defaults.items()}},
        **signed_by(actor),
    )
    if topic.follows and not topic.follows.is_over:
        message = "A battle has two sides. A third army joins one, or waits for the survivor."
        raise Refusal("not_over", message, field="follows")
    topic.war = topic.war or (topic.follows.war if topic.follows else None)
    topic.rules_version = rules_for(topic.rules_system).version
    topic.claim = new_claim(topic)
    topic.save()
    for side in SIDES:
        topic.parties.create(side=side)
    return topic


def take_sides(topic: Topic, lineups: Mapping[Side, Lineup]) -> None:
    """Replaces whoever was in the topic."""
    if all(lineup.royal for lineup in lineups.values()):
        raise Refusal("both_royal", "Only one side can fight for the King.", field="royal")
    Force.objects.filter(claim=topic.claim).update(claim=None)
    Character.objects.filter(claim=topic.claim).update(claim=None)
    staying = [force for lineup in lineups.values() for force in lineup.forces]
    put_back_on_the_road(topic.participants.exclude(force__in=staying))
    topic.participants.exclude(force__in=staying).delete()
    topic.participants.update(has_left=True)
    for side, lineup in lineups.items():
        if not lineup.forces and topic.nature.needs_forces:
            raise Refusal("empty_side", f"The {side} needs at least one force.", field=f"{side}s")
        topic.parties.filter(side=side).update(royal=lineup.royal, captain=None)
        if lineup.name:
            topic.parties.filter(side=side).update(name=lineup.name)
        for force in lineup.forces:
            enlist(topic, force, side, field=f"{side}s")


def appoint_captains(topic: Topic, lineups: Mapping[Side, Lineup]) -> None:
    # Named captains go first, so that a default never takes someone whom the other side named.
    for side in sorted(SIDES, key=lambda side: lineups[side].captain is None):
        appoint(topic, side, lineups[side].captain or default_captain(topic, side))


def _line_up(battle: Engagement, lineups: Mapping[Side, Lineup]) -> None:
    topic = battle.topic
    take_sides(topic, lineups)
    battle.forces.set(force for side in SIDES for force in topic.forces_on(side))
    for side, lineup in lineups.items():
        battle.commands.filter(side=side).exclude(character__in=lineup.commanders).delete()
    for side, lineup in lineups.items():
        for character in lineup.commanders:
            name_commander(battle, character, side, field=f"{side}_commanders")
    appoint_captains(topic, lineups)
