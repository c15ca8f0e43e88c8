"""Staff correcting a battle in the open: the settlement is undone, and the turns replayed."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, Sum

from battles.access import sides_with_visible_secrets
from battles.dice.replayed import ShownDice, as_rows, by_address
from battles.dice.source import Address
from battles.models import Engagement, Revision, Turn
from battles.posts.plain import turn_in_brief
from battles.rules.mending import Mending, carried_on, mend_dice, mend_tally
from battles.rules.shown import dice_of_roll, dice_shown
from battles.rules.sides import SIDES
from battles.selectors.proofs import postings_of
from battles.services.captains import replace_if_departed
from battles.services.chronicle import record_staff, tell_sides
from battles.services.engagements import take_next_secret
from battles.services.limits import require_room_for_correction
from battles.services.replaying import AsPlayed, replay
from battles.services.unsettling import (
    blocked,
    call_back_retreats,
    reopen,
    require_no_later_siege,
    take_back,
    what_has_moved_on,
)
from ledgers.models import Cause, Dragon, Entry, Force, Posting, Resource
from ledgers.services.journal import Journal
from ledgers.services.undoing import disband_the_empty
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by


@dataclass(frozen=True)
class Difference:
    changes: list[str]
    turns: list[tuple[int, str, str]]  # those that differ: number, before and after
    outcome_before: str
    outcome_after: str
    ledgers: list[tuple[str, str, int]]  # holding, resource and net change
    stopped_at: str  # the first die or coin not yet shown, if the replay met one


@write_lock()
def correct(
    *,
    actor: Member,
    battle: Engagement,
    revision: int,
    turn: int,
    mending: Mending,
    reason: str,
    commit: bool,
) -> Difference:
    """Without `commit` nothing is kept, and no die that is still hidden is ever rolled."""
    require_staff(actor)
    _require_correctable(battle, revision, turn, mending)
    hidden = battle.orders.exclude(side__in=sides_with_visible_secrets(Viewer(actor), battle.topic))
    if battle.is_open and hidden.exists():
        raise Refusal.forbidden("A replay would show you the enemy's orders. Ask other staff.")
    with transaction.atomic():
        difference = _Correction(actor, battle, reason, mending).apply(commit=commit)
        transaction.set_rollback(not commit)
    reread(battle)
    return difference


def _require_correctable(battle: Engagement, revision: int, turn: int, mending: Mending) -> None:
    reread(battle)
    if battle.state_data is None or battle.stage in (
        Engagement.Stage.VOID,
        Engagement.Stage.DROPPED,
    ):
        raise Refusal(
            "not_a_battle", "Only a battle fought in turns is corrected. Void anything else."
        )
    if (revision, turn) != (battle.revision, battle.next_turn):
        raise Refusal.stale("The battle has moved on since you saw it. Look again.")
    require_room_for_correction(battle)
    if not battle.has_rolled:
        raise Refusal("not_fought", "No die has been rolled, so there is nothing to replay.")
    if (mending.dice or mending.flips) and not battle.typed_dice:
        raise Refusal("wrong_dice", "The site rolled these dice, so none can have been mistyped.")
    if mending.dice and not mending.from_turn <= mending.turn < battle.next_turn:
        message = f"Give a turn from {mending.from_turn} to {battle.next_turn - 1}."
        raise Refusal("no_such_turn", message, field="dice_turn")
    for name in mending.flips.keys() - {fate.name for fate in battle.fates}:
        raise Refusal("not_here", f"{name} flipped no coin.", field="commander")
    require_no_later_siege(battle.topic)
    later = battle.topic.engagements.filter(number__gt=battle.number).exclude(
        kind="duel", stage="dropped"
    )
    if battle.topic.is_siege and (following := later.first()):
        raise blocked(f"{following.name} has come since, and its tally rests on this result.", ())
    if battle.topic.is_over and battle.topic.finished_at and battle.settled_at:
        ended_later = Posting.objects.filter(url=battle.topic.get_absolute_url(), cause=Cause.SIEGE)
        if battle.topic.is_siege and ended_later.filter(
            at__gte=battle.topic.at, pk__gt=_settlement(battle).pk
        ):
            raise blocked(f"The siege has since ended: {battle.topic.outcome}", ())


def _settlement(battle: Engagement) -> Posting:
    return Posting.objects.get(source=f"engagement:{battle.pk}", revision=battle.revision)


class _Correction:
    def __init__(self, actor: Member, battle: Engagement, reason: str, mending: Mending) -> None:
        self.actor, self.battle, self.reason, self.mending = actor, battle, reason, mending
        self.played = AsPlayed.of(battle, mending.from_turn)
        self.first_turn = self.played.sheets[0].first_turn
        self.turns = list(battle.turns.filter(number__gte=self.first_turn))
        self.last_seq = Entry.objects.aggregate(last=Max("seq"))["last"]
        self.gone = what_has_moved_on(battle.topic)

    def apply(self, *, commit: bool) -> Difference:
        battle, outcome_before = self.battle, self.battle.outcome or "It is under way."
        shown = self._dice_shown()
        changes = self._tally_changes() + mend_dice(shown, battle.rulings, self.mending)
        if not changes:
            raise Refusal("no_change", "That would change nothing.")
        self._keep_the_old_version(changes)
        touched = self._take_back(shown)
        self._rewind(shown)
        summary = f"Corrected the battle, knowing the dice ({'; '.join(changes)})"
        record_staff(battle.topic, self.actor, summary, self.reason)
        dice = battle.dice if commit and not battle.typed_dice else ShownDice(shown)
        try:
            self._mend_the_ledger()
            stopped_at = replay(battle, self.played, self.mending, dice, self.actor)
        except Refusal as refusal:
            raise blocked(refusal.message, self.gone.values()) from None
        if commit and stopped_at and battle.sheet.first_turn < self.played.sheets[-1].first_turn:
            raise Refusal(
                "too_few_dice", f"Type in {stopped_at} too: the battle went on from there."
            )
        self._require_the_departed_unharmed()
        self._require_dead_dragons_to_fall()
        disband_the_empty(Force.objects.filter(pk__in=[force.pk for force in touched]))
        outcome = battle.outcome or f"It goes on, at turn {battle.next_turn}."
        tell_sides(
            battle.topic, f"staff corrected the battle. {outcome} {self.reason}", but=self.actor
        )
        ledgers = [] if battle.is_open else self._net_changes()
        return Difference(
            changes, self._turns_that_differ(), outcome_before, outcome, ledgers, stopped_at
        )

    def _tally_changes(self) -> list[str]:
        changes: list[str] = []
        sheets, mending = self.played.sheets, self.mending
        for sheet, following in zip(sheets, (*sheets[1:], sheets[-1]), strict=True):
            changes += mend_tally(sheet.tally, sheet.roster, mending, {})[2]
            mending = carried_on(mending, sheet.tally, sheet.roster, following.tally)
        if mending.sizes:
            raise Refusal("not_here", "That force did not fight in those turns.", field="force")
        return list(dict.fromkeys(changes))

    def _dice_shown(self) -> dict[Address, int]:
        battle = self.battle
        shown = by_address(battle.shown_dice) | dice_shown(
            [it.record for it in battle.turns.all()], battle.fates
        )
        return shown | (
            dice_of_roll(battle.next_turn, battle.opening_roll) if battle.opening_roll else {}
        )

    def _keep_the_old_version(self, changes: list[str]) -> None:
        battle = self.battle
        Revision.objects.create(
            engagement=battle,
            number=battle.revision,
            turns_data=list(battle.turns.values("sheet_id", "record_data")),
            fates_data=battle.fates_data,
            outcome=battle.outcome,
            proof_data=battle.proof_data,
            changes="; ".join(changes),
            reason=self.reason,
            **signed_by(self.actor),
        )

    def _take_back(self, shown: dict[Address, int]) -> list[Force]:
        """Undoes what the replayed turns had posted, and reopens a battle that was settled."""
        battle, topic = self.battle, self.battle.topic
        standing = postings_of(battle)
        earlier = [f"engagement:{battle.pk}:turn:{turn}" for turn in range(self.first_turn)]
        replayed = standing.exclude(source__in=earlier)
        touched = take_back(
            topic, replayed, self.actor, self.reason, self.gone, spare_the_dead=True
        )
        if battle.stage == Engagement.Stage.SETTLED:
            present = {
                *battle.forces.all(),
                *(it for side in SIDES for it in topic.forces_on(side)),
            }
            staying = [force for force in present if force not in self.gone]
            marched_out = [it for it in touched if not it.participations.filter(topic=topic)]
            call_back_retreats(topic, [*staying, *marched_out])
            reopen(battle, staying)
            for party in topic.parties.filter(captain__is_active=False):  # deleted since it ended
                replace_if_departed(party, self.actor)
            self._retire_the_secret(shown)
        return touched

    def _rewind(self, shown: dict[Address, int]) -> None:
        battle = self.battle
        battle.turns.filter(number__gte=self.first_turn).delete()
        battle.tallies.filter(first_turn__gte=self.first_turn).update(end_state_data=None)
        battle.stage, battle.revision = Engagement.Stage.FIGHTING, battle.revision + 1
        battle.outcome, battle.fates_data, battle.settled_at = "", [], None
        battle.opening_roll_data = battle.proof_data = None
        battle.shown_dice = as_rows(shown)
        battle.save()

    def _retire_the_secret(self, shown: dict[Address, int]) -> None:
        battle, topic = self.battle, self.battle.topic
        if not battle.typed_dice:
            # The secret is out, so whatever has not been shown must come from a new one.
            earlier = {it for old in battle.retired_secrets for it in by_address(old["dice"])}
            own = as_rows(
                {address: face for address, face in shown.items() if address not in earlier}
            )
            retired = {"commitment": battle.commitment, "secret": battle.secret, "dice": own}
            battle.retired_secrets = [*battle.retired_secrets, retired]
            battle.secret, battle.commitment = take_next_secret(topic)

    def _mend_the_ledger(self) -> None:
        """A wrong number in the tally was a wrong number in the ledger too."""
        lines = [
            it
            for sheet in self.played.sheets
            for side in SIDES
            for it in sheet.roster.sides[side].forces
        ]
        for pk, size in self.mending.sizes.items():
            line = next(it for it in lines if it.force_id == pk)
            journal = Journal(
                Cause.CORRECTION, actor=self.actor, reason=self.reason, about=self.battle
            )
            resource = Resource.SHIPS if line.ships else Resource.MEN
            change = size - (line.ships or line.men)
            journal.change(Force.objects.get(pk=pk), resource, change, detail="miscounted")

    def _require_dead_dragons_to_fall(self) -> None:
        records = [turn.record for turn in self.battle.turns.all()]
        downed = {shot.target for record in records for shot in record.shots if shot.downed}
        for side in self.played.sheets[0].roster.sides.values():
            dead = Dragon.objects.filter(pk__in=side.dragon_ids, state=Dragon.State.DEAD)
            if dragon := dead.exclude(name__in=downed).first():
                raise blocked(f"{dragon} is recorded as dead, but would not be shot down.", ())

    def _net_changes(self) -> list[tuple[str, str, int]]:
        entries = Entry.objects.filter(seq__gt=self.last_seq).exclude(change=0).order_by("force")
        sums = entries.values_list("house__name", "force__name", "resource").annotate(
            net=Sum("change")
        )
        return [(f"{house}: {name}", resource, net) for house, name, resource, net in sums if net]

    def _require_the_departed_unharmed(self) -> None:
        """A force that has moved on can get men back, but cannot lose more or fight on."""
        ending = self.battle.state.ending
        is_the_same = ending is not None and ending == self.played.ending
        for force, cause in self.gone.items():
            men = force.entries.filter(seq__gt=self.last_seq, resource__in=["men", "ships"])
            if (lost := -(men.aggregate(net=Sum("change"))["net"] or 0)) > 0:
                raise blocked(f"{force} should have lost {lost:,} more.", [cause])
            if not is_the_same and force in self.battle.forces.all():
                raise blocked(f"The battle would not end as it did, so it needs {force}.", [cause])

    def _turns_that_differ(self) -> list[tuple[int, str, str]]:
        def lines(turns: list[Turn]) -> dict[int, str]:
            return {turn.number: turn_in_brief(turn.record) for turn in turns}

        before, after = lines(self.turns), lines(list(self.battle.turns.all()))
        return [
            (number, before[number], after.get(number, "Not fought"))
            for number in before
            if before[number] != after.get(number)
        ]
