"""Voiding a topic, and reopening one whose battle turns out not to be over."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.models import Engagement, Topic
from battles.rules.siege import IMPREGNABLE
from battles.selectors.departures import last_movement, what_has_moved_on
from battles.services.chronicle import record_staff, tell_sides
from battles.services.engagements import lapse_offers
from battles.services.enlisting import put_back_on_the_road
from battles.services.secrecy import apply_secrecy, new_claim
from battles.services.tallies import redraw_waiting_tallies
from battles.services.waits import tell_what_waits
from ledgers.models import Blockade, Cause, Character, Claim, Force, Movement, Posting
from ledgers.services.tidying import disband_the_empty
from ledgers.services.undoing import undo, undo_retreat
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.notices.services import notify_staff
from warroom.world.lock import reread, write_lock


@write_lock()
def void_topic(*, actor: Member, topic: Topic, reason: str) -> None:
    """Every loss is given back. The topic stays listed, with its secrets."""
    require_staff(actor)
    reread(topic)
    if topic.state == Topic.State.VOID:
        raise Refusal.stale(f"{topic} is already void.")
    require_no_later_siege(topic)
    record_staff(topic, actor, "Voided the topic", reason)
    tell_sides(topic, f"staff have voided it. {reason}", but=actor)
    outcomes = Q(cause__in=[Cause.BATTLE, Cause.SIEGE]) | Q(source__startswith="engagement:")
    postings = Posting.objects.filter(outcomes, topic_id=topic.pk, undone_by=None)
    touched = take_back(topic, postings, actor, reason, what_has_moved_on(topic))

    if not topic.is_over:
        topic.own_blockade.delete()
    topic.own_claim.delete()
    lapse_offers(topic)
    outcome = f"Void: {reason}"
    topic.engagements.update(stage=Engagement.Stage.VOID, outcome=outcome)
    Topic.objects.filter(pk=topic.pk).update(
        state=Topic.State.VOID, result="", outcome=outcome, finished_at=timezone.now()
    )
    disband_the_empty([force.pk for force in touched])
    if early := put_back_on_the_road(topic.participants.all()):
        news = f"{topic} brought {listed(early)} in early. Too much has happened to undo that."
        notify_staff(news, topic.get_absolute_url())
    redraw_waiting_tallies(actor)
    tell_what_waits(topic, actor)


def require_no_later_siege(topic: Topic) -> None:
    sieges = Topic.objects.filter(castle=topic.castle_id or 0, pk__gt=topic.pk)
    if later := sieges.exclude(state=Topic.State.VOID).first():
        again = f"{topic.castle} has been besieged again, in topic {later.pk}."
        raise blocked(f"{again} Void that first, or adjust the ledgers.")


def take_back(
    topic: Topic,
    postings: QuerySet[Posting],
    actor: Member,
    reason: str,
    gone: dict[Force, str],
    *,
    spare_the_dead: bool = False,
) -> list[Force]:
    """Undoes the postings, and the retreats of all but those `gone`. Returns who was touched."""
    retreats = Movement.objects.filter(ordered_by__in=postings)
    call_back(retreats, gone, "The topic is void")
    standing = list(postings.order_by("id"))
    if not standing:
        return []
    try:
        return undo(
            standing[0],
            later=standing[1:],
            actor=actor,
            reason=reason,
            about=topic,
            spare_the_dead=spare_the_dead,
        )
    except Refusal as refusal:
        refusal.raise_if_temporary()
        raise blocked(refusal.message) from None


def blocked(what: str) -> Refusal:
    return Refusal("blocked", f"The ledgers have moved on. {what}")


def call_back(retreats: Iterable[Movement], gone: dict[Force, str], reason: str) -> None:
    """A force that has done something else since stays where it is."""
    for retreat in retreats:
        force = retreat.force
        is_busy = force in gone or (force.claim and force.claim.topic_id)
        if not is_busy and retreat == last_movement(force):
            undo_retreat(retreat, reason)


def on_the_field(battle: Engagement) -> QuerySet[Force]:
    """Its forces, and those that stood by in its siege."""
    standing_by = battle.topic.participants.filter(has_left=False).values("force")
    return Force.objects.filter(Q(pk__in=battle.forces.all()) | Q(pk__in=standing_by))


def reopen(battle: Engagement) -> None:
    """Puts the topic back as it stood before this battle's settlement."""
    topic = battle.topic
    reread(topic)
    topic.claim = topic.claim or new_claim(topic)
    topic.state, topic.result, topic.outcome, topic.finished_at = Topic.State.FIGHTING, "", "", None
    topic.save()
    Claim.objects.filter(pk=topic.claim.pk).update(is_fighting=True)
    apply_secrecy(topic)
    topic.participants.filter(force__in=battle.forces.all()).update(has_left=False)
    on_the_field(battle).update(claim=topic.claim, is_disbanded=False)
    commanding = battle.commands.filter(has_left=False).values("character")
    Character.objects.filter(pk__in=commanding, claim=None, state="free").update(claim=topic.claim)
    if castle := topic.castle:
        reread(castle)
        as_it_was = {
            "settings": topic.settings,
            "days": topic.days,
            "cuts_supply": castle.siege_level < IMPREGNABLE,
        }
        Blockade.objects.get_or_create(castle=castle, defaults=as_it_was)
        is_fighting = castle.garrison in battle.forces.all()
        Blockade.objects.filter(castle=castle).update(garrison_is_fighting=is_fighting)
