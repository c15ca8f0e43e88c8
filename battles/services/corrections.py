"""Staff correcting a battle in the open: the settlement is undone, and the turns replayed."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, Sum

from battles.access import sides_with_visible_secrets
from battles.dice.replayed import NotYetShownError, ShownDice, as_rows, by_address
from battles.dice.source import Address, Dice
from battles.models import Engagement, Revision, Turn
from battles.posts.plain import turn_in_brief
from battles.rules.engine import clash_roll
from battles.rules.mending import Mending, mend_dice, mend_tally
from battles.rules.shown import dice_of_roll, dice_shown
from battles.rules.sides import SIDES, Ending
from battles.rules.state import start
from battles.services.chronicle import record_staff, tell_sides
from battles.services.engagements import take_next_secret
from battles.services.settlement import await_coins, settle
from battles.services.tallies import add_version, name_parties
from battles.services.turns import record_turn
from battles.services.unsettling import (
    blocked,
    call_back_retreats,
    reopen,
    require_no_later_siege,
    take_back,
    what_has_moved_on,
)
from ledgers.models import Cause, Entry, Force, Posting, Resource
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
        difference = _Correction(actor, battle, reason, commit).apply(mending)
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
    if not battle.tally_is_fixed:
        raise Refusal(
            "not_fought", "No die has been rolled under this tally, so there is nothing to replay."
        )
    if (mending.dice or mending.flips) and not battle.typed_dice:
        raise Refusal("wrong_dice", "The site rolled these dice, so none can have been mistyped.")
    if mending.dice and not battle.sheet.first_turn <= mending.turn < battle.next_turn:
        message = f"Give a turn from {battle.sheet.first_turn} to {battle.next_turn - 1}."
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
    """One correction of the turns fought under the battle's last tally."""

    def __init__(self, actor: Member, battle: Engagement, reason: str, commit: bool) -> None:
        self.actor, self.battle, self.reason, self.commit = actor, battle, reason, commit
        self.sheet, self.ending = battle.sheet, battle.state.ending
        self.turns = list(self.sheet.turns.all())
        self.opening_roll, self.next_turn = battle.opening_roll, battle.next_turn
        self.last_seq = Entry.objects.aggregate(last=Max("seq"))["last"]
        self.gone: dict[Force, str] = {}
        self.touched: list[Force] = []

    def apply(self, mending: Mending) -> Difference:
        battle, outcome_before = self.battle, self.battle.outcome or "It is under way."
        shown = self._dice_shown()
        tally, roster, changes = mend_tally(self.sheet.tally, self.sheet.roster, mending)
        changes += mend_dice(shown, battle.rulings, mending)
        if not changes:
            raise Refusal("no_change", "That would change nothing.")
        self._keep_the_old_version(changes)
        if battle.stage == Engagement.Stage.SETTLED:
            self._unsettle(shown)

        self.sheet.turns.all().delete()
        battle.tallies.filter(pk=self.sheet.pk).update(end_state_data=None)
        battle.state_data = start(tally, turns_played=self.sheet.first_turn - 1).model_dump(
            mode="json"
        )
        battle.stage, battle.revision = Engagement.Stage.FIGHTING, battle.revision + 1
        battle.outcome, battle.fates_data, battle.settled_at = "", [], None
        battle.opening_roll_data = battle.proof_data = None
        battle.shown_dice = as_rows(shown)
        battle.save()
        name_parties(battle.topic, add_version(battle, tally, roster, self.actor))
        summary = f"Corrected the battle, knowing the dice ({'; '.join(changes)})"
        record_staff(battle.topic, self.actor, summary, self.reason)
        try:
            self._mend_the_ledger(mending)
            stopped_at = self._replay(
                battle.dice if self.commit and not battle.typed_dice else ShownDice(shown)
            )
        except Refusal as refusal:
            raise blocked(refusal.message, self.gone.values()) from None
        ledgers = self._net_changes()
        self._require_the_departed_unharmed()
        disband_the_empty(Force.objects.filter(pk__in=[force.pk for force in self.touched]))
        outcome = battle.outcome or f"It goes on, at turn {battle.next_turn}."
        tell_sides(
            battle.topic, f"staff corrected the battle. {outcome} {self.reason}", but=self.actor
        )
        return Difference(
            changes, self._turns_that_differ(), outcome_before, outcome, ledgers, stopped_at
        )

    def _dice_shown(self) -> dict[Address, int]:
        battle = self.battle
        shown = by_address(battle.shown_dice) | dice_shown(
            [it.record for it in battle.turns.all()], battle.fates
        )
        return shown | (
            dice_of_roll(self.next_turn, self.opening_roll) if self.opening_roll else {}
        )

    def _keep_the_old_version(self, changes: list[str]) -> None:
        battle = self.battle
        Revision.objects.create(
            engagement=battle,
            number=battle.revision,
            sheet=self.sheet,
            turns_data=[turn.record_data for turn in self.turns],
            fates_data=battle.fates_data,
            outcome=battle.outcome,
            proof_data=battle.proof_data,
            changes="; ".join(changes),
            reason=self.reason,
            **signed_by(self.actor),
        )

    def _unsettle(self, shown: dict[Address, int]) -> None:
        battle, topic, posting = self.battle, self.battle.topic, _settlement(self.battle)
        forces = list(
            {*battle.forces.all(), *(it for side in SIDES for it in topic.forces_on(side))}
        )
        self.gone = what_has_moved_on(topic, forces, posting.at)
        staying = [force for force in forces if force not in self.gone]
        call_back_retreats(topic, staying)
        self.touched = take_back(topic, [posting], self.actor, self.reason, self.gone)
        reopen(battle, staying)
        if not battle.typed_dice:
            # The secret is out, so whatever has not been shown must come from a new one.
            earlier = {it for old in battle.retired_secrets for it in by_address(old["dice"])}
            own = as_rows(
                {address: face for address, face in shown.items() if address not in earlier}
            )
            retired = {"commitment": battle.commitment, "secret": battle.secret, "dice": own}
            battle.retired_secrets = [*battle.retired_secrets, retired]
            battle.secret, battle.commitment = take_next_secret(topic)

    def _mend_the_ledger(self, mending: Mending) -> None:
        """A wrong number in the tally was a wrong number in the ledger too."""
        lines = [line for side in self.sheet.roster.sides.values() for line in side.forces]
        for line in (it for it in lines if it.force_id in mending.sizes):
            journal = Journal(
                Cause.CORRECTION, actor=self.actor, reason=self.reason, about=self.battle
            )
            resource = Resource.SHIPS if line.ships else Resource.MEN
            change = mending.sizes[line.force_id] - (line.ships or line.men)
            journal.change(
                Force.objects.get(pk=line.force_id), resource, change, detail="miscounted"
            )

    def _replay(self, dice: Dice) -> str:
        """As far as it had been played. Returns where it stopped for want of a die, if it did."""
        battle = self.battle
        try:
            while battle.next_turn < self.next_turn and not battle.state.ending:
                record_turn(battle, self.actor, dice)
            if ending := battle.state.ending or self._ending_that_was_chosen():
                await_coins(battle, ending)
                settle(battle, dice, self.actor)
            elif self.opening_roll:
                roll = clash_roll(battle.sheet.tally, battle.state, dice, self.opening_roll.side)
                battle.opening_roll_data = roll.model_dump(mode="json")
                battle.save()
        except NotYetShownError as stop:
            turn, purpose, subject = stop.address[:3]
            return f"the {subject}'s {purpose} dice in turn {turn}" if turn else f"{subject}'s coin"
        return ""

    def _ending_that_was_chosen(self) -> Ending | None:
        was_chosen = self.ending and self.ending.how not in ("destroyed", "standing_order")
        return self.ending if was_chosen else None

    def _net_changes(self) -> list[tuple[str, str, int]]:
        entries = Entry.objects.filter(seq__gt=self.last_seq).exclude(change=0).order_by("force")
        sums = entries.values_list("force__name", "resource").annotate(net=Sum("change"))
        return [(str(name), resource, net) for name, resource, net in sums if net]

    def _require_the_departed_unharmed(self) -> None:
        """A force that has moved on can get men back, but cannot lose more or fight on."""
        ending = self.battle.state.ending
        is_the_same = ending is not None and self.ending is not None and ending == self.ending
        for force, cause in self.gone.items():
            men = force.entries.filter(seq__gt=self.last_seq, resource__in=["men", "ships"])
            if (lost := -(men.aggregate(net=Sum("change"))["net"] or 0)) > 0:
                raise blocked(f"{force} should have lost {lost:,} more.", [cause])
            if not is_the_same:
                raise blocked(f"The battle would not end as it did, so it needs {force}.", [cause])

    def _turns_that_differ(self) -> list[tuple[int, str, str]]:
        def lines(turns: list[Turn]) -> dict[int, str]:
            return {turn.number: turn_in_brief(turn.record) for turn in turns}

        before, after = lines(self.turns), lines(list(self.battle.sheet.turns.all()))
        return [
            (number, before[number], after.get(number, "Not fought"))
            for number in before
            if before[number] != after.get(number)
        ]
