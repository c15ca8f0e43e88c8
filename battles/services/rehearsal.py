"""Finding what a corrected battle would have posted, had it been played that way at the time.

The realm is wound back to the settlement, the ordinary code settles the battle, and all of it is
rolled back. So there is one set of rules for what a battle costs, and a correction has no other.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max, Q, QuerySet

from battles.models import Engagement, Participant, Topic
from battles.services.losses import downed_dragons, post_downed_dragons, post_unposted_losses
from battles.services.settlement import carry_out
from battles.services.voiding import on_the_field, reopen
from ledgers.models import Cause, Character, Force, Posting, Toll
from ledgers.services.effects import Account, Effects
from ledgers.services.journal import Journal
from ledgers.services.rewinding import rewind
from warroom.world.trials import trial


@dataclass(frozen=True)
class Posted:
    """What stands of a battle's result. Its earlier phases have postings of their own."""

    postings: QuerySet[Posting]  # its settlements and corrections
    effects: Effects
    settlement: Posting | None  # None while the battle is under way

    @property
    def starved(self) -> int:
        return -sum(n for it, n in self.effects.balances.items() if it.toll == Toll.STARVED)


@dataclass(frozen=True)
class Rehearsal:
    effects: Effects
    raised: list[Force]  # that it made, and that were rolled back with it
    topic: Topic  # as it was left
    departed: list[int]  # the forces that are no longer in the topic


def miscount_source(battle: Engagement) -> str:
    return f"miscount:{battle.pk}"


def rehearse(battle: Engagement, old: Posted, miscounts: Mapping[Account, int]) -> Rehearsal:
    with trial():
        battle = Engagement.objects.get(pk=battle.pk)
        last_force = Force.objects.aggregate(last=Max("pk"))["last"]
        _wind_back(battle, old)
        recount = Journal(Cause.CORRECTION, actor=None)
        for account, change in miscounts.items():
            recount.change(Force.objects.get(pk=account.force_id), account.resource, change)

        journal = Journal(Cause.BATTLE, actor=None, about=battle)
        post_unposted_losses(journal, battle)
        if battle.is_open:
            # One that falls either way is left as staff have recorded it.
            already = old.effects.ids_with_changed("dragon", "state")
            post_downed_dragons(journal, battle, already & downed_dragons(battle))
        else:
            post_downed_dragons(journal, battle, downed_dragons(battle))
            carry_out(journal, battle)

        effects = Effects.of(Posting.objects.filter(pk=journal.posting.pk))
        departed = battle.topic.participants.filter(has_left=True)
        return Rehearsal(
            effects,
            list(Force.objects.filter(pk__gt=last_force, pk__in=effects.force_ids)),
            Topic.objects.get(pk=battle.topic_id),
            list(departed.values_list("force", flat=True)),
        )


def _wind_back(battle: Engagement, old: Posted) -> None:
    topic, settlement = battle.topic, old.settlement
    participants = topic.participants.all()
    if settlement:
        participants = participants.exclude(joined_at__gt=settlement.at)
    forces = {*participants.values_list("force", flat=True), *old.effects.force_ids}
    undone = Q(pk__in=list(old.postings.values_list("pk", flat=True)))
    if settlement:
        # A miscount was posted later, but says what the force had all along.
        undone |= Q(pk__gt=settlement.pk) & ~Q(source=miscount_source(battle))
    rewind(forces, Posting.objects.filter(undone), settlement.at if settlement else None)
    if marker := old.postings.last():
        old.postings.update(undone_by=marker)
    if settlement:
        _take_the_field_again(battle, old, settlement.at)


def _take_the_field_again(battle: Engagement, old: Posted, then: datetime) -> None:
    topic = battle.topic
    Character.objects.filter(commands__engagement=battle).update(claim=None)
    Force.objects.filter(kind=Force.Kind.GARRISON).exclude(claim=None).update(claim=None)
    reopen(battle)
    on_the_field(battle).update(place=topic.place)
    for pk, retreat in old.effects.retreats.items():
        Force.objects.filter(pk=pk).update(came_from=retreat.came_from)
    topic.own_blockade.update(owed_dead=old.starved)
    # Freed men go home only to a castle that is not shut, so shut those that were.
    busy = Participant.objects.filter(force__kind=Force.Kind.GARRISON, joined_at__lte=then)
    busy = busy.exclude(topic__finished_at__lte=then)
    Force.objects.filter(pk__in=busy.values("force")).update(claim=topic.claim)
