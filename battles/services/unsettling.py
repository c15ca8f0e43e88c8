"""Taking back what a topic did to the ledgers, for a correction or to void it."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from battles.models import Engagement, Topic
from battles.rules.siege import IMPREGNABLE
from battles.services.chronicle import record_staff, tell_sides
from battles.services.engagements import lapse_offers
from battles.services.secrecy import keep_the_veil
from ledgers.models import Blockade, Cause, Character, Claim, Entry, Force, House, Movement, Posting
from ledgers.services.undoing import disband_the_empty, undo, undo_retreat
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.errors import Refusal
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
    gone = what_has_moved_on(topic)
    postings = Posting.objects.filter(
        url__startswith=topic.get_absolute_url(),
        cause__in=[Cause.BATTLE, Cause.SIEGE],
        undone_by=None,
    )
    touched = take_back(topic, postings, actor, reason, gone, spare_the_dead=False)
    forces = {*touched, *(participant.force for participant in topic.participants.all())}
    call_back_retreats(topic, [force for force in forces if force not in gone])

    Blockade.objects.filter(
        castle=topic.castle_id or 0, castle__garrison__claim=topic.claim_id or 0
    ).delete()
    topic.own_claim.delete()
    lapse_offers(topic)
    topic.engagements.update(stage=Engagement.Stage.VOID)
    Topic.objects.filter(pk=topic.pk).update(
        state=Topic.State.VOID, result="", outcome=f"Void: {reason}", finished_at=timezone.now()
    )
    disband_the_empty(Force.objects.filter(pk__in=[force.pk for force in touched]))


def require_no_later_siege(topic: Topic) -> None:
    sieges = Topic.objects.filter(castle=topic.castle_id or 0, pk__gt=topic.pk)
    if later := sieges.exclude(state=Topic.State.VOID).first():
        raise blocked(f"{topic.castle} has been besieged again, in topic {later.pk}.", ())


def what_has_moved_on(topic: Topic) -> dict[Force, str]:
    """The forces that have marched, fought or handed men over since they joined the topic."""
    found = {
        it.force: _what_it_did(topic, it.force, it.joined_at) for it in topic.participants.all()
    }
    return {force: f"{force} has since {did}" for force, did in found.items() if did}


def _what_it_did(topic: Topic, force: Force, since: datetime) -> str:
    fights = force.participations.filter(joined_at__gt=since).exclude(topic__state=Topic.State.VOID)
    if fight := fights.exclude(topic=topic).first():
        return f"been in {fight.topic} (topic {fight.topic_id})"
    marches = Movement.objects.filter(
        Q(force=force.aboard or force) | Q(split_from=force), at__gt=since
    )
    if (
        march := marches.filter(is_retreat=False)
        .exclude(state__in=["rejected", "withdrawn"])
        .first()
    ):
        return f"been sent on {march} (movement {march.pk})"
    handed = force.entries.filter(
        posting__at__gt=since, change__lt=0, posting__cause=Cause.TRANSFER
    )
    if entry := handed.first():
        return f"handed {-entry.change:,} {entry.resource} {entry.detail}"
    return ""


def take_back(
    topic: Topic,
    postings: QuerySet[Posting],
    actor: Member,
    reason: str,
    gone: dict[Force, str],
    *,
    spare_the_dead: bool,
) -> list[Force]:
    """Undoes the postings, the latest first. Returns the forces that they had touched."""
    if house := House.objects.filter(entries__posting__in=postings, is_extinct=True).first():
        raise blocked(f"{house} has since been extinguished, so it can get nothing back.", ())
    touched: list[Force] = []
    for posting in postings.order_by("-id"):
        try:
            with transaction.atomic():
                touched += undo(
                    posting, actor=actor, reason=reason, about=topic, spare_the_dead=spare_the_dead
                )
        except Refusal as refusal:
            raise blocked(refusal.message, [*gone.values(), *_spent_since(posting)]) from None
    return touched


def _spent_since(posting: Posting) -> Iterator[str]:
    """What became of the things that a posting gave."""
    for gain in posting.entries.filter(change__gt=0):
        later = Entry.objects.filter(force=gain.force, resource=gain.resource, seq__gt=gain.seq)
        if entry := later.filter(change__lt=0).exclude(posting__cause=Cause.CORRECTION).first():
            why = entry.posting.label or entry.posting.get_cause_display()
            yield f"{entry.force} has since parted with {-entry.change:,} {entry.resource}: {why}"


def blocked(what: str, causes: Iterable[str]) -> Refusal:
    sentences = [what, *(f"{cause}." for cause in causes)]
    return Refusal("blocked", f"The ledgers have moved on. {' '.join(sentences)}")


def call_back_retreats(topic: Topic, forces: Iterable[Force]) -> None:
    for force in forces:
        last = force.movements.exclude(state__in=["rejected", "withdrawn"]).last()
        if last and last.is_retreat and last.origin == topic.place and last.at >= topic.at:
            undo_retreat(last)


def reopen(battle: Engagement, forces: list[Force]) -> None:
    """Puts the topic back as it stood before this battle's settlement, with these forces in it."""
    topic = battle.topic
    reread(topic)
    topic.claim = topic.claim or Claim.objects.create(
        label=topic.title, url=topic.get_absolute_url()
    )
    topic.state, topic.result, topic.outcome, topic.finished_at = Topic.State.FIGHTING, "", "", None
    topic.save()
    Claim.objects.filter(pk=topic.claim.pk).update(is_fighting=True)
    keep_the_veil(topic)
    topic.participants.filter(force__in=battle.forces.all()).update(has_left=False)
    Force.objects.filter(pk__in=[it.pk for it in forces]).update(
        claim=topic.claim, is_disbanded=False
    )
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
        Blockade.objects.filter(castle=castle).update(
            garrison_is_fighting=is_fighting, awaits_settlement=False
        )
