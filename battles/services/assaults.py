"""The fights of a siege: assaults, raids, archers, sallies and relief."""

from collections.abc import Mapping, Sequence

from battles.access import require_captain
from battles.dice.typed import TypedDice
from battles.models import Engagement, Topic
from battles.rules.sides import SIDES, Side
from battles.selectors.eligibility import why_cannot_command
from battles.selectors.sieges import Siege
from battles.services.beacon_waits import settle_when_able
from battles.services.captains import appoint
from battles.services.chronicle import (
    chronicle,
    log_if_standing_in,
    log_staff,
    record_for_side,
    record_staff,
)
from battles.services.engagements import open_engagement, set_phrase
from battles.services.enlisting import enlist, name_commander
from battles.services.settlement import settle
from battles.services.sieges import allow, siege_of
from battles.services.waits import tell_what_waits
from ledgers.models import Blockade, Character, Force
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.world.lock import reread, write_lock


@write_lock()
def assault(*, actor: Member, topic: Topic, phrase: str = "") -> Engagement:
    require_captain(actor, topic, "attacker")
    siege = siege_of(topic)
    allow(siege.why_not_assault())
    Topic.objects.filter(pk=topic.pk).update(last_assault_day=topic.days)
    log_if_standing_in(topic, actor, "attacker", "assaulted the wall")
    return _strike(actor, siege, Engagement.Kind.BREACH, "attacker", phrase)


@write_lock()
def loose_dragons(*, actor: Member, topic: Topic, side: Side, phrase: str = "") -> Engagement:
    require_captain(actor, topic, side)
    siege = siege_of(topic)
    allow(siege.why_not_raid(side))
    topic.parties.filter(side=side).update(last_raid_day=topic.days)
    log_if_standing_in(topic, actor, side, "loosed its dragons")
    return _strike(actor, siege, Engagement.Kind.RAID, side, phrase)


@write_lock()
def type_blow(*, actor: Member, blow: Engagement, dice: Mapping[str, Sequence[int]]) -> None:
    require_staff(actor)
    reread(blow)
    if not blow.called_by or not blow.awaits_typing:
        raise Refusal.stale("This is not an assault or a raid that is waiting for its dice.")
    log_staff(blow.topic, actor, f"Typed in the dice of {blow.name.lower()}")
    typed = TypedDice(dice)
    settle(blow, typed, actor)
    typed.refuse_spares()


@write_lock()
def call_archers(*, actor: Member, topic: Topic) -> Engagement:
    require_captain(actor, topic, "defender")
    siege = siege_of(topic)
    allow(siege.why_not_archers())
    record_for_side(topic, actor, "defender", "called out its archers")
    return _open_battle(actor, siege, Engagement.Kind.ARCHERY, "", [siege.castle.garrison])


@write_lock()
def sally(*, actor: Member, topic: Topic) -> Engagement:
    require_captain(actor, topic, "defender")
    siege = siege_of(topic)
    allow(siege.why_not_strike())
    record_for_side(topic, actor, "defender", "sallied out")
    garrison = [siege.castle.garrison]
    return _open_battle(actor, siege, Engagement.Kind.FIELD, Engagement.Occasion.SALLY, garrison)


@write_lock()
def relieve(
    *,
    actor: Member,
    topic: Topic,
    forces: Sequence[Force],
    with_sally: bool = False,
    captain: Member | None = None,
) -> Engagement:
    require_staff(actor)
    siege = siege_of(topic)
    allow(siege.why_not_strike())
    if not forces:
        raise Refusal("empty_side", "Choose the forces that come to the relief.", field="forces")
    for force in forces:
        enlist(topic, force, "defender", field="forces")
    if captain:
        appoint(topic, "defender", captain)
    record_staff(topic, actor, f"{listed(forces)} came to the castle's relief")
    defenders = [*forces, *[siege.castle.garrison] * with_sally]
    return _open_battle(actor, siege, Engagement.Kind.FIELD, Engagement.Occasion.RELIEF, defenders)


def _strike(actor: Member, siege: Siege, kind: str, side: Side, phrase: str) -> Engagement:
    topic = siege.topic
    blow = open_engagement(topic, kind, [*siege.besiegers, siege.castle.garrison])
    blow.called_by, blow.stage = side, Engagement.Stage.FIGHTING
    set_phrase(blow, side, phrase or topic.party(side).phrase)
    blow.nature.draw_up(blow, actor)
    if blow.typed_dice or blow.beacon:
        topic.own_claim.update(is_fighting=True)
        Blockade.objects.filter(castle=siege.castle).update(garrison_is_fighting=True)
        chronicle(topic, actor, f"{blow.name} by {topic.party(side)} waits for its dice")
    if not blow.typed_dice:
        settle_when_able(blow, actor)
    return blow


def storm(topic: Topic, actor: Member) -> None:
    """The battle inside the walls, which follows a breach."""
    siege = Siege(topic)
    _open_battle(
        actor, siege, Engagement.Kind.FIELD, Engagement.Occasion.STORM, [siege.castle.garrison]
    )


def _open_battle(
    actor: Member, siege: Siege, kind: str, occasion: str, defenders: list[Force]
) -> Engagement:
    """Characters with the forces are named commanders, except among the archers."""
    topic, castle = siege.topic, siege.castle
    battle = open_engagement(topic, kind, [*siege.besiegers, *defenders], occasion=occasion)
    for side, forces in zip(SIDES, (siege.besiegers, defenders), strict=True):
        for character in Character.objects.filter(force__in=forces) if occasion else ():
            if not why_cannot_command(character, topic, side):
                name_commander(battle, character, side)
    if occasion == Engagement.Occasion.STORM and battle.rulings.siege_level_inside:
        battle.modifiers.create(
            side="defender", name="Siege Level", amount=castle.siege_level, reason="A house rule"
        )
    Blockade.objects.filter(castle=castle).update(garrison_is_fighting=castle.garrison in defenders)
    Topic.objects.filter(pk=topic.pk).update(state=Topic.State.TALLY)
    battle.nature.draw_up(battle, actor)
    tell_what_waits(topic, actor, f"{battle.name.lower()} has its tally ready to check.")
    return battle
