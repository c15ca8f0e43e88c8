"""A battle changing shape between turns: reinforcements, withdrawals and betrayal."""

from collections.abc import Sequence

from django.db.models import Q

from battles.models import Engagement
from battles.rules.sides import SIDES, Ending, Side, enemy_of
from battles.selectors.eligibility import movement_of, why_cannot_command
from battles.services.captains import replace_if_departed
from battles.services.chronicle import chronicle, record_staff
from battles.services.defeats import dismiss
from battles.services.engagements import require_between_turns, require_no_duel
from battles.services.enlisting import enlist, name_commander
from battles.services.limits import require_room_for_phase
from battles.services.losses import open_phase_posting, post_phase
from battles.services.settlement import end_battle
from battles.services.tallies import redraw
from ledgers.models import Character, Force, House
from ledgers.services.journal import Journal
from ledgers.services.wrecks import salvage
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.world.lock import write_lock


@write_lock()
def reinforce(
    *,
    actor: Member,
    battle: Engagement,
    turn: int,
    side: Side,
    forces: Sequence[Force],
    reason: str,
) -> None:
    """Their characters are named commanders, and asked to consent."""
    require_staff(actor)
    _pause(actor, battle, turn)
    topic, party = battle.topic, battle.topic.name_of(side)
    for force in forces:
        movement = movement_of(force)
        if movement and movement.destination == topic.place:
            message = f"{force} has not arrived, and only a force that has can join a battle."
            raise Refusal("may_not_fight", message, field="forces")
        enlist(topic, force, side, field="forces")
        battle.forces.add(force, *force.passengers.all())
    for character in Character.objects.filter(Q(force__in=forces) | Q(force__aboard__in=forces)):
        if not why_cannot_command(character, topic, side):
            name_commander(battle, character, side)
    _resume(actor, battle, f"{listed(forces)} {_verb('join', forces)} {party}", reason)


@write_lock()
def withdraw(
    *, actor: Member, battle: Engagement, turn: int, forces: Sequence[Force], reason: str
) -> None:
    require_staff(actor)
    pull_out(battle, turn, forces, actor, reason)


def pull_out(
    battle: Engagement, turn: int, forces: Sequence[Force], actor: Member | None, reason: str
) -> None:
    """They retreat. Their commanders still face the God's Coin when the battle ends."""
    journal = _pause(actor, battle, turn)
    topic = battle.topic
    for force in forces:
        if force.aboard or force not in battle.forces.all():
            raise Refusal("not_here", f"{force} is not in this battle by itself.", field="forces")
        _require_not_the_castle(battle, [force], "forces")
    for side in SIDES:
        leaving = [it for it in topic.forces_on(side) if (it.aboard or it) in forces]
        battle.commands.filter(character__force__in=leaving).update(has_left=True)
        dismiss(topic, journal, side, leaving, "retreat", whole_side=False)
        topic.participants.filter(force__in=leaving).update(has_left=True)
        battle.forces.remove(*leaving)
    _resume(actor, battle, f"{listed(forces)} {_verb('withdraw', forces)}", reason)


@write_lock()
def turn_cloak(*, actor: Member, battle: Engagement, turn: int, house: House, reason: str) -> None:
    """All of the House's forces cross over, with their passengers and commanders."""
    require_staff(actor)
    _pause(actor, battle, turn)
    topic = battle.topic
    present = topic.participants.filter(has_left=False, force__in=battle.forces.all())
    crossing = list(present.filter(Q(force__house=house) | Q(force__aboard__house=house)))
    if not crossing:
        raise Refusal("not_here", f"{house} has no force in this battle.", field="house")
    forces, side = [it.force for it in crossing], enemy_of(crossing[0].on)
    _require_not_the_castle(battle, forces, "house")
    staying = {it.force.house for it in present.filter(side=crossing[0].side) if it not in crossing}
    if any(it.house in staying or (it.aboard and it.aboard not in forces) for it in forces):
        message = "Passengers cannot be parted from their ships, nor a House be on both sides."
        raise Refusal("both_sides", message, field="house")
    news = f"{house} turns its cloak and joins {topic.name_of(side)}"
    topic.participants.filter(force__in=forces).update(side=side)
    with_them = Q(character__house=house) | Q(character__force__in=forces)
    battle.commands.filter(with_them, has_left=False).update(side=side)
    _resume(actor, battle, news, reason)


def _pause(actor: Member | None, battle: Engagement, turn: int) -> Journal:
    """Posts the losses so far, so that the ledgers hold the men standing."""
    require_between_turns(battle, turn)
    require_no_duel(battle.topic)
    if battle.nature.is_skirmish:
        raise Refusal("not_a_battle", "The archers were counted when the fight was called.")
    require_room_for_phase(battle)
    journal = open_phase_posting(battle, actor)
    post_phase(journal, battle)
    for side in SIDES:
        salvage(journal, battle.topic.forces_on(side))
    battle.topic.own_claim.update(is_fighting=False)
    return journal


def _resume(actor: Member | None, battle: Engagement, change: str, reason: str) -> None:
    """Draws the tally again, as at a start. A side left empty has lost."""
    topic, engaged = battle.topic, set(battle.forces.all())
    summary = f"Before turn {battle.next_turn}, {change}"
    if actor:
        record_staff(topic, actor, summary, reason)
    else:
        chronicle(topic, None, f"{summary} {reason}")
    empty: list[Side] = [
        side
        for side in SIDES
        if not any(it.men or it.ships for it in topic.forces_on(side) if it in engaged)
    ]
    if ending := Ending.when_beaten(empty, "deserted"):
        end_battle(battle, ending, actor)
        return
    for party in topic.parties.all():
        replace_if_departed(party, actor)
    redraw(battle, actor, change=change)


def _require_not_the_castle(battle: Engagement, forces: Sequence[Force], field: str) -> None:
    if battle.topic.castle and battle.topic.castle.garrison in forces:
        message = "The besieged garrison can only retreat or surrender."
        raise Refusal("garrison_stays", message, field=field)


def _verb(verb: str, forces: Sequence[Force]) -> str:
    return f"{verb}s" if len(forces) == 1 else verb
