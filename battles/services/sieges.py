"""Opening a siege, changing who is in it, and giving it up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from battles.access import require_captain
from battles.models import Topic
from battles.rules.sides import Ending, Side, enemy_of
from battles.rules.siege import IMPREGNABLE
from battles.selectors.sieges import Siege
from battles.services.captains import replace_if_departed
from battles.services.chronicle import record_for_side, record_staff, tell_sides, touch
from battles.services.closing import close_topic, resume_siege
from battles.services.defeats import dismiss
from battles.services.engagements import require_not_over
from battles.services.enlisting import enlist
from battles.services.lineups import Lineup, appoint_captains, create_topic, take_sides
from ledgers.models import Blockade, Castle, Cause, Force, House, Place
from ledgers.services.journal import Journal, require_clock_not_held
from ledgers.services.regrouping import merge
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.world.lock import reread, write_lock


@write_lock()
def open_siege(
    *, actor: Member, place: Place, lineups: Mapping[Side, Lineup], **details: object
) -> Topic:
    """The defender is the garrison. Armies of its House that are listed with it go inside."""
    require_staff(actor)
    require_clock_not_held()
    castle = Castle.objects.filter(place=place).first()
    if castle is None:
        raise Refusal("no_castle", f"{place} has no castle to besiege.", field="defenders")
    for army in lineups["defender"].forces:
        if army.house != castle.house:
            message = f"{army} is not {castle.house}'s. It can come to the castle's relief later."
            raise Refusal("may_not_fight", message, field="defenders")
        if army != castle.garrison:
            merge(actor=actor, source=army, target=castle.garrison)
    defence = replace(lineups["defender"], forces=[castle.garrison])
    sides: dict[Side, Lineup] = {"attacker": lineups["attacker"], "defender": defence}

    topic = create_topic(actor, Topic.Kind.SIEGE, place, castle, details)
    take_sides(topic, sides)
    appoint_captains(topic, sides)
    _name_parties(topic)
    cuts_supply = castle.siege_level < IMPREGNABLE
    Blockade.objects.create(castle=castle, settings=topic.settings, cuts_supply=cuts_supply)
    record_staff(topic, actor, f"Opened the topic: {topic.party('attacker')} is at the gates")
    tell_sides(topic, "an army is at the gates.", but=actor)
    resume_siege(topic, Journal(Cause.SIEGE, actor=actor, about=topic))
    reread(topic)
    return topic


def siege_of(topic: Topic) -> Siege:
    """Read afresh. The caller holds the lock."""
    require_not_over(topic)
    return Siege(topic)


def allow(refusal: Refusal | None) -> None:
    if refusal:
        raise refusal


@write_lock()
def change_besiegers(
    *, actor: Member, topic: Topic, join: Sequence[Force], leave: Sequence[Force], reason: str
) -> None:
    require_staff(actor)
    siege = siege_of(topic)
    allow(siege.why_not_now())
    if not join and not leave:
        raise Refusal("nothing_chosen", "Choose a force to join or to leave.")
    for force in leave:
        if force not in siege.besiegers:
            raise Refusal("not_here", f"{force} is not among the besiegers.", field="leave")
    for force in join:
        enlist(topic, force, "attacker", field="join")
    journal = Journal(Cause.SIEGE, actor=actor, about=topic, reason=reason)
    dismiss(topic, journal, "attacker", leave, "stay")
    topic.participants.filter(force__in=leave).update(has_left=True)
    if not any(force.men for force in topic.forces_on("attacker")):
        raise Refusal("empty_side", "Nobody would be left. Lift the siege instead.", field="leave")
    _name_parties(topic)
    replace_if_departed(topic.party("attacker"), actor)
    changes = [f"{listed(it)} {did}" for it, did in ((join, "joined"), (leave, "left")) if it]
    record_staff(topic, actor, f"{listed(changes)} the siege", reason)


@write_lock()
def give_up(*, actor: Member, topic: Topic, side: Side) -> None:
    """The attacker lifts the siege and is free to march. The defender yields the castle."""
    require_captain(actor, topic, side)
    allow(siege_of(topic).why_not_now())
    did = "lifted the siege" if side == "attacker" else "yielded the castle"
    record_for_side(topic, actor, side, did)
    journal = Journal(Cause.SIEGE, actor=actor, about=topic)
    ending = Ending(result=enemy_of(side), how="surrender")
    if side == "attacker":
        close_topic(topic, journal, ending, "stay", "The siege is lifted.")
    else:
        close_topic(topic, journal, ending, "surrender", "The garrison surrenders.")


@write_lock()
def rule_on_siege(
    *, actor: Member, topic: Topic, is_paused: bool, prize_to: House | None, reason: str
) -> None:
    require_staff(actor)
    require_clock_not_held()
    siege = siege_of(topic)
    if prize_to == siege.castle.house:
        raise Refusal("own_castle", f"{prize_to} holds the castle now.", field="prize_to")
    if is_paused != siege.blockade.is_paused:
        Blockade.objects.filter(castle=siege.castle).update(is_paused=is_paused)
        record_staff(
            topic, actor, "Paused the siege" if is_paused else "Let the siege go on", reason
        )
    if prize_to != topic.prize_to:
        Topic.objects.filter(pk=topic.pk).update(prize_to=prize_to)
        heir = prize_to or "the attacker's leading House"
        record_staff(topic, actor, f"Ruled that the castle would pass to {heir}", reason)


@write_lock()
def set_standing_phrase(*, actor: Member, topic: Topic, side: Side, phrase: str) -> None:
    """For the rolls that the enemy may call at any time."""
    require_captain(actor, topic, side)
    require_not_over(topic)
    topic.parties.filter(side=side).update(phrase=phrase)
    touch(topic)


def _name_parties(topic: Topic) -> None:
    for party in topic.parties.all():
        men: Counter[House] = Counter()
        for force in topic.forces_on(party.on):
            men[force.house] += force.men
        leader = max(men, key=men.__getitem__)
        topic.parties.filter(pk=party.pk).update(house=leader, name=leader.name)
