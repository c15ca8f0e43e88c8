"""Bringing the ledgers and the topic into line with a battle that has been replayed."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import F

from battles.models import Engagement, Topic
from battles.selectors.departures import what_has_marched_or_fought, what_has_moved_on
from battles.selectors.proofs import postings_of
from battles.services.captains import replace_if_departed
from battles.services.closing import mark_finished, stand_down
from battles.services.rehearsal import Posted, Rehearsal, miscount_source, rehearse
from battles.services.voiding import blocked, call_back, on_the_field, reopen
from ledgers.models import Cause, Force, Movement, Posting, Resource
from ledgers.services.amending import Change, amend
from ledgers.services.effects import Account, Effects
from ledgers.services.forces import new_force
from ledgers.services.journal import Journal
from ledgers.services.movements import order_retreat, recount
from ledgers.services.tidying import disband_the_empty
from warroom.accounts.models import Member
from warroom.core.errors import Refusal

_INSTEAD = "Adjust the ledgers instead, or first void any later topic that it was in."


def posted_by(battle: Engagement) -> Posted:
    ids = postings_of(battle).exclude(source__contains=":turn:").values_list("pk", flat=True)
    postings = Posting.objects.filter(pk__in=list(ids)).order_by("pk")
    settlement = postings.filter(source=f"engagement:{battle.pk}").last()
    return Posted(postings, Effects.of(postings), None if battle.is_open else settlement)


def open_correction(battle: Engagement, old: Posted, actor: Member, reason: str) -> Journal:
    """A correction that ends a running battle is that battle's settlement."""
    settles = old.settlement is None and not battle.is_open
    return Journal(
        Cause.CORRECTION,
        actor=actor,
        about=battle,
        reason=reason,
        source=f"engagement:{battle.pk}{'' if settles else ':correction'}",
        revision=battle.revision,
    )


class Resettlement:
    def __init__(self, battle: Engagement, old: Posted, actor: Member, reason: str) -> None:
        self.battle, self.topic, self.old = battle, battle.topic, old
        self.actor, self.reason = actor, reason
        self.gone = what_has_moved_on(self.topic)

    def apply(self, miscounts: Mapping[Account, int], *, ends_alike: bool) -> None:
        battle, topic, old = self.battle, self.topic, self.old
        try:
            rehearsal = rehearse(battle, old, miscounts)
        except Refusal as refusal:
            refusal.raise_if_temporary()
            raise blocked(f"{refusal.message} Adjust the ledgers instead.") from None
        goes_on = battle.is_open or (topic.is_over and not rehearsal.topic.is_over)
        reopens = old.settlement is not None and goes_on
        if old.settlement and (reopens or not ends_alike):
            self._require_everyone()
        new = rehearsal.effects.with_forces(self._real_forces(rehearsal))
        self._require_the_departed_unharmed(new, miscounts)

        retreats = old.effects.retreats
        dropped = [it for pk, it in retreats.items() if pk not in new.retreats]
        call_back(dropped, self.gone, "The battle was corrected")
        journal, touched = self._post(new, miscounts)
        if reopens:
            self._reopen()
        if not battle.is_open:
            self._close(rehearsal, was_fighting=reopens or old.settlement is None)
        for pk in new.retreats.keys() - retreats.keys():
            self._send_back(journal, Force.objects.get(pk=pk), new.retreats[pk])
        under_way = Movement.objects.filter(is_retreat=True, state__in=Movement.UNDER_WAY)
        for retreat in under_way.filter(ordered_by__topic_id=topic.pk):
            recount(retreat)
        present = topic.participants.values_list("force", flat=True)
        disband_the_empty({*touched, *present, *retreats})

    def _real_forces(self, rehearsal: Rehearsal) -> dict[int, int]:
        """An army that both outcomes raise, such as one that marches out, is the same army."""
        armies = Force.objects.filter(pk__in=self.old.effects.force_ids, kind=Force.Kind.ARMY)
        earlier: defaultdict[int, list[Force]] = defaultdict(list)
        for army in armies.exclude(participations__topic=self.topic):
            earlier[army.house_id].append(army)
        real = {}
        for it in rehearsal.raised:
            if earlier[it.house_id] and not it.is_garrison:
                real[it.pk] = earlier[it.house_id].pop(0).pk
            else:
                force = new_force(it.house, it.kind, it.place or self.topic.place, it.name)
                real[it.pk] = force.pk
        return real

    def _require_everyone(self) -> None:
        for force in on_the_field(self.battle):
            if cause := self.gone.get(force):
                needs = f"The battle would not end as it did, so it needs {force}."
                raise blocked(f"{needs} {cause}. {_INSTEAD}")

    def _require_the_departed_unharmed(self, new: Effects, recounts: Mapping[Account, int]) -> None:
        """A force that has marched or fought since can get men back, but cannot lose more."""
        due = new.balances.copy()
        due.subtract(self.old.effects.balances)
        due.update(recounts)
        for force, cause in what_has_marched_or_fought(self.topic).items():
            own = (it for it in due if it.force_id == force.pk)
            if (lost := -sum(due[it] for it in own if it.resource in ("men", "ships"))) > 0:
                raise blocked(f"{force} should have lost {lost:,} more. {cause}. {_INSTEAD}")

    def _post(self, new: Effects, miscounts: Mapping[Account, int]) -> tuple[Journal, set[int]]:
        battle, recounts = self.battle, []
        if miscounts:
            # A wrong number in the tally was a wrong number in the ledger too. A void leaves it.
            count = Journal(
                Cause.CORRECTION,
                actor=self.actor,
                about=battle,
                reason=self.reason,
                source=miscount_source(battle),
                revision=battle.revision,
            )
            recounts = [Change(count, it, change, "miscounted") for it, change in miscounts.items()]
        journal = open_correction(battle, self.old, self.actor, self.reason)
        since = self.old.settlement or journal.posting
        try:
            return journal, amend(journal, self.old.effects, new, since, recounts)
        except Refusal as refusal:
            refusal.raise_if_temporary()
            raise blocked(refusal.message) from None

    def _reopen(self) -> None:
        battle, topic = self.battle, self.topic
        reopen(battle)
        for party in topic.parties.filter(captain__is_active=False):  # deleted since it ended
            replace_if_departed(party, self.actor)
        if not battle.is_open:
            return
        topic.own_blockade.update(owed_dead=F("owed_dead") + self.old.starved)
        for side in battle.tally_version.roster.sides.values():
            for line in side.forces:
                force = Force.objects.get(pk=line.force_id)
                for resource, due in ((Resource.MEN, line.men), (Resource.SHIPS, line.ships)):
                    if (held := force.amounts.get(resource, 0)) < due:
                        raise blocked(
                            f"The battle would go on with {due:,} {resource} in {force}, which "
                            f"would have only {held:,}. Make them up first, with Adjust."
                        )

    def _close(self, rehearsal: Rehearsal, *, was_fighting: bool) -> None:
        topic, ended = self.topic, rehearsal.topic
        if ended.is_over and topic.is_over:
            Topic.objects.filter(pk=topic.pk).update(result=ended.result, outcome=ended.outcome)
        elif ended.is_over:
            mark_finished(topic, ended.result, ended.outcome)
        elif was_fighting:
            topic.participants.filter(force__in=rehearsal.departed).update(has_left=True)
            Force.objects.filter(pk__in=rehearsal.departed, claim=topic.claim).update(claim=None)
            stand_down(topic)
            replace_if_departed(topic.party("defender"), None)

    def _send_back(self, journal: Journal, force: Force, rehearsed: Movement) -> None:
        if force.place == self.topic.place and not force.claim:
            order_retreat(
                force,
                rehearsed.destination,
                self.topic.rulings.retreat_days,
                is_secret=self.topic.is_hidden,
                ordered_by=journal.posting,
            )
