"""Closing a topic, and what a siege does after each of its fights."""

from django.utils import timezone

from battles.models import Engagement, Topic
from battles.rules.sides import SIDES, Ending
from battles.services.captains import replace_if_departed
from battles.services.chronicle import chronicle
from battles.services.defeats import (
    LOT_OF_THE_BEATEN,
    Lot,
    dismiss,
    send_back,
    strongest_force,
    take_prisoners,
)
from battles.services.engagements import lapse_offers
from battles.services.waits import tell_what_waits
from ledgers.models import Blockade, Castle, Character, Resource, Toll
from ledgers.services.captives import capture_character
from ledgers.services.castles import pass_castle
from ledgers.services.journal import Journal
from warroom.world.lock import reread

_CASTLE_TAKEN = Ending(result="attacker", how="terms")


def close_topic(topic: Topic, journal: Journal, ending: Ending, lot: Lot, outcome: str) -> None:
    """`lot` is what becomes of the beaten. A siege that the attacker wins takes the castle."""
    reread(topic)
    topic.own_blockade.delete()
    if topic.castle and ending.result == "attacker":
        outcome = f"{outcome} {_take_castle(topic, topic.castle, journal, lot)}"
        lot = "stay"
    if ending.result == "draw" and lot == "destroyed":
        lot = "stay"  # nobody is left to take prisoners
    for side in sorted(SIDES, key=lambda side: side not in ending.beaten):
        dismiss(
            topic, journal, side, topic.forces_on(side), lot if side in ending.beaten else "stay"
        )

    mark_finished(topic, ending.result, outcome)
    chronicle(topic, None, outcome)
    tell_what_waits(topic, journal.actor, outcome)


def mark_finished(topic: Topic, result: str, outcome: str) -> None:
    """Frees whoever is still in it."""
    reread(topic)
    topic.own_blockade.delete()
    lapse_offers(topic)
    topic.engagements.filter(stage__in=Engagement.OPEN).update(stage=Engagement.Stage.DROPPED)
    topic.own_claim.delete()
    topic.claim, topic.state, topic.finished_at = None, Topic.State.FINISHED, timezone.now()
    topic.result, topic.outcome = result, outcome
    topic.save()


def after_siege_battle(battle: Engagement, journal: Journal, ending: Ending) -> None:
    topic, lot = battle.topic, LOT_OF_THE_BEATEN[ending.how]
    assert topic.castle is not None
    take_owed_dead(topic.castle, journal)
    chronicle(topic, None, f"{battle.name}: {battle.outcome}", battle)
    is_skirmish = battle.nature.is_skirmish
    if "attacker" in ending.beaten and not is_skirmish:
        close_topic(topic, journal, ending, lot, f"The siege is broken. {battle.outcome}")
    elif battle.occasion == Engagement.Occasion.STORM:
        if ending.how == "hunger":
            close_topic(topic, journal, ending, "destroyed", "The garrison is starved out.")
        else:
            close_topic(topic, journal, ending, lot, "The castle is taken by storm.")
    else:
        if not is_skirmish:
            _send_off_beaten_defenders(battle, journal, lot)
        resume_siege(topic, journal)
        if not topic.is_over:
            tell_what_waits(
                topic, journal.actor, f"{battle.name.lower()} is over. {battle.outcome}"
            )


def resume_siege(topic: Topic, journal: Journal) -> None:
    """The siege goes on, unless one side has nobody left."""
    reread(topic)
    assert topic.castle is not None
    take_owed_dead(topic.castle, journal)
    stand_down(topic)
    if not any(force.men for force in topic.forces_on("attacker")):
        ending = Ending(result="defender", how="destroyed")
        close_topic(topic, journal, ending, "destroyed", "The siege ends: no besieger is left.")
    elif not topic.castle.garrison.men:
        close_topic(topic, journal, _CASTLE_TAKEN, "destroyed", "Nobody is left to hold the walls.")


def stand_down(topic: Topic) -> None:
    """Back to waiting at the gates."""
    Character.objects.filter(claim=topic.claim).update(claim=None)
    topic.own_claim.update(is_fighting=False)
    topic.own_blockade.update(owed_dead=0, garrison_is_fighting=False, awaits_settlement=False)
    Topic.objects.filter(pk=topic.pk).update(state=Topic.State.BESIEGED)


def take_owed_dead(castle: Castle, journal: Journal) -> None:
    reread(castle)
    dead = min(castle.blockade.owed_dead, castle.garrison.men)
    journal.change(
        castle.garrison, Resource.MEN, -dead, detail="starved during the fight", toll=Toll.STARVED
    )
    Blockade.objects.filter(castle=castle).update(
        owed_dead=0, garrison_is_fighting=False, awaits_settlement=False
    )


def _send_off_beaten_defenders(battle: Engagement, journal: Journal, lot: Lot) -> None:
    """After a sally or a relief: the garrison goes back inside, and a relief army leaves."""
    topic = battle.topic
    engaged = [force for force in topic.forces_on("defender") if force in battle.forces.all()]
    relief = [force for force in engaged if not force.is_garrison]
    if lot == "surrender":
        take_prisoners(topic, journal, "defender", engaged, surrendered=True)
    dismiss(topic, journal, "defender", relief, lot)
    topic.participants.filter(force__in=relief).update(has_left=True)
    replace_if_departed(topic.party("defender"), None)


def _take_castle(topic: Topic, castle: Castle, journal: Journal, lot: Lot) -> str:
    """A garrison that retreats marches out free. Otherwise whoever is inside is taken."""
    captor, garrison = strongest_force(topic, "attacker"), castle.garrison
    if lot != "retreat":
        take_prisoners(topic, journal, "defender", [garrison], surrendered=True)
        for character in garrison.characters.filter(state=Character.State.FREE):
            capture_character(journal, character, captor)
    Character.objects.filter(claim=topic.claim).update(claim=None)
    garrison.claim = None
    garrison.save(update_fields=["claim"])
    heir = topic.prize_to if topic.prize_to and topic.prize_to != castle.house else captor.house
    leavers = pass_castle(journal, castle, heir)
    if leavers and lot == "retreat":
        send_back(topic, journal, leavers, "defender")
    return f"{castle} passes to {heir}."
