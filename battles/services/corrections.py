"""Staff correcting a battle in the open: its turns are replayed, and the difference is posted."""

from dataclasses import dataclass, field

from django.db.models import F, Max, Q, Sum

from battles.access import sides_with_visible_secrets
from battles.dice.replayed import ShownDice, as_rows, by_address
from battles.dice.source import Address
from battles.models import Engagement, Revision, Turn
from battles.posts.plain import turn_in_brief
from battles.rules.corrections import Correction, carried_on, mend_dice, mend_tally
from battles.rules.shown import dice_of_roll, dice_shown
from battles.rules.sides import SIDES
from battles.services.chronicle import chronicle, record_staff, tell_sides
from battles.services.differences import Resettlement, open_correction, posted_by
from battles.services.engagements import take_next_secret
from battles.services.limits import require_room_for_correction
from battles.services.losses import downed_dragons, goods_due, losses_due, publish_proof
from battles.services.overrides import keep_corrections
from battles.services.replaying import AsPlayed, replay
from battles.services.stops import ask_after_correction
from battles.services.tallies import redraw_waiting_tallies
from battles.services.voiding import blocked, require_no_later_siege
from battles.services.waits import tell_what_waits
from ledgers.models import Cause, Entry, Movement, Posting, Resource
from ledgers.services.effects import Account
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer, require_staff
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by
from warroom.world.trials import trial


@dataclass(frozen=True)
class Difference:
    changes: list[str]
    turns: list[tuple[int, str, str]]  # those that differ: number, before and after
    outcome_before: str
    outcome_after: str
    ledgers: list[tuple[str, str, int]]  # holding, resource and net change
    stopped_at: str  # the first die or coin not yet shown, if the replay met one
    events: list[str] = field(default_factory=list)  # deaths, captures, castles and retreats


@write_lock()
def correct(
    *,
    actor: Member,
    battle: Engagement,
    revision: int,
    turn: int,
    mending: Correction,
    reason: str,
    commit: bool,
) -> Difference:
    """Without `commit` nothing is kept, and no die that is still hidden is ever rolled."""
    require_staff(actor)
    _require_correctable(battle, revision, turn, mending)
    hidden = battle.orders.exclude(side__in=sides_with_visible_secrets(Viewer(actor), battle.topic))
    if battle.is_open and hidden.exists():
        raise Refusal.forbidden("A replay would show you the enemy's orders. Ask other staff.")
    with trial() as tried:
        difference = _Correcting(actor, battle, reason, mending).apply(commit=commit)
        tried.is_kept = commit
    reread(battle)
    return difference


def _require_correctable(battle: Engagement, revision: int, turn: int, mending: Correction) -> None:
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
        kind__in=Engagement.COMBATS, stage="dropped"
    )
    if battle.topic.is_siege and (following := later.first()):
        rests = f"{following.name} has come since, and its tally rests on this result."
        raise blocked(f"{rests} Void the topic, or adjust the ledgers.")
    if battle.topic.is_siege and battle.topic.is_over and not battle.is_open:
        # Whatever ends a siege posts, so the last posting says what did.
        endings = Q(cause__in=[Cause.BATTLE, Cause.SIEGE]) | Q(source__startswith="engagement:")
        postings = Posting.objects.filter(endings, topic_id=battle.topic_id)
        if postings.latest("pk").engagement_id != battle.pk:
            ended = f"The siege has since ended: {battle.topic.outcome}"
            raise blocked(f"{ended} Void the topic, or adjust the ledgers.")


def _result_of(battle: Engagement) -> object:
    """All that the ledgers take from a battle."""
    dead = {fate.name for fate in battle.fates if fate.dies}
    lost = losses_due(battle) + goods_due(battle)
    return battle.outcome, battle.state.ending, lost, downed_dragons(battle), dead


class _Correcting:
    def __init__(self, actor: Member, battle: Engagement, reason: str, mending: Correction) -> None:
        self.actor, self.battle, self.reason, self.mending = actor, battle, reason, mending
        self.played = AsPlayed.of(battle, mending.from_turn)
        self.posted, self.result = posted_by(battle), _result_of(battle)
        self.first_turn = self.played.tally_versions[0].first_turn
        self.turns = list(battle.turns.filter(number__gte=self.first_turn))
        self.last_seq = Entry.objects.aggregate(last=Max("seq"))["last"]
        self.last_movement = Movement.objects.aggregate(last=Max("pk", default=0))["last"]

    def apply(self, *, commit: bool) -> Difference:
        battle, outcome_before = self.battle, self.battle.outcome or "It is under way."
        shown = self._dice_shown()
        changes = self._tally_changes() + mend_dice(shown, battle.rulings, self.mending)
        if not changes:
            raise Refusal("no_change", "That would change nothing.")
        summary = f"Corrected the battle, knowing the dice ({'; '.join(changes)})"
        record_staff(battle.topic, self.actor, summary, self.reason)
        self._keep_the_old_version(changes)
        if not battle.is_open:
            self._retire_the_secret(shown)
        self._rewind(shown)
        dice = battle.dice if commit and not battle.typed_dice else ShownDice(shown)
        stopped_at = replay(battle, self.played, self.mending, dice, self.actor)
        is_in_last_phase = (
            battle.tally_version.first_turn == self.played.tally_versions[-1].first_turn
        )
        if commit and not is_in_last_phase:
            raise Refusal(
                "too_few_dice", f"Type in {stopped_at} too: the battle went on from there."
            )
        # A preview that meets a hidden die cannot tell what the ledgers will get.
        if is_in_last_phase and (battle.typed_dice or not stopped_at):
            keep_corrections(battle, self.played.tally_versions[-1])
            self._post_the_difference()
        outcome = battle.outcome or f"It goes on, at turn {battle.next_turn}."
        tell_sides(
            battle.topic, f"staff corrected the battle. {outcome} {self.reason}", but=self.actor
        )
        ask_after_correction(battle)
        tell_what_waits(battle.topic, self.actor)
        turns, ledgers = self._turns_that_differ(), self._net_changes()
        events = self._events()
        return Difference(changes, turns, outcome_before, outcome, ledgers, stopped_at, events)

    def _post_the_difference(self) -> None:
        battle, topic, miscounts = self.battle, self.battle.topic, self._miscounts()
        reread(topic)
        outcome_before = topic.outcome
        if miscounts or _result_of(battle) != self.result:
            resettlement = Resettlement(battle, self.posted, self.actor, self.reason)
            resettlement.apply(miscounts, ends_alike=battle.state.ending == self.played.ending)
        else:
            open_correction(battle, self.posted, self.actor, self.reason)
        reread(topic)
        if battle.is_open:
            Engagement.objects.filter(pk=battle.pk).update(settled_at=None)
            topic.own_blockade.update(awaits_settlement=battle.stage == Engagement.Stage.COINS)
        else:
            publish_proof(battle)
            if topic.is_siege:
                chronicle(topic, None, f"{battle.name}: {battle.outcome}", battle)
            if topic.is_over and (not topic.is_siege or topic.outcome != outcome_before):
                chronicle(topic, None, topic.outcome)
        redraw_waiting_tallies(self.actor)

    def _tally_changes(self) -> list[str]:
        changes: list[str] = []
        tally_versions, mending = self.played.tally_versions, self.mending
        for drawn, following in zip(
            tally_versions, (*tally_versions[1:], tally_versions[-1]), strict=True
        ):
            changes += mend_tally(drawn.tally, drawn.roster, mending, {})[2]
            mending = carried_on(mending, drawn.tally, drawn.roster, following.tally)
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
            turns_data=list(battle.turns.values("record_data", sheet_id=F("tally_version_id"))),
            fates_data=battle.fates_data,
            outcome=battle.outcome,
            proof_data=battle.proof_data,
            changes="; ".join(changes),
            reason=self.reason,
            **signed_by(self.actor),
        )

    def _rewind(self, shown: dict[Address, int]) -> None:
        battle = self.battle
        battle.turns.filter(number__gte=self.first_turn).delete()
        battle.tallies.filter(first_turn__gte=self.first_turn).update(end_state_data=None)
        battle.stage, battle.revision = Engagement.Stage.FIGHTING, battle.revision + 1
        battle.outcome, battle.fates_data = "", []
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

    def _miscounts(self) -> dict[Account, int]:
        sides = (drawn.roster.sides[side] for drawn in self.played.tally_versions for side in SIDES)
        lines, found = [line for side in sides for line in side.forces], {}
        for pk, size in self.mending.sizes.items():
            line = next(it for it in lines if it.force_id == pk)
            resource = Resource.SHIPS if line.ships else Resource.MEN
            found[Account(pk, resource.value)] = size - (line.ships or line.men)
        return {account: change for account, change in found.items() if change}

    def _net_changes(self) -> list[tuple[str, str, int]]:
        entries = Entry.objects.filter(seq__gt=self.last_seq).exclude(change=0).order_by("force")
        sums = entries.values_list("house__name", "force__name", "resource").annotate(
            net=Sum("change")
        )
        return [(f"{house}: {name}", resource, net) for house, name, resource, net in sums if net]

    def _events(self) -> list[str]:
        notes = Entry.objects.filter(seq__gt=self.last_seq, change=0)
        retreats = Movement.objects.filter(pk__gt=self.last_movement)
        told = [*(it.detail for it in notes), *(f"{it.force} begins {it}" for it in retreats)]
        return list(dict.fromkeys(told))

    def _turns_that_differ(self) -> list[tuple[int, str, str]]:
        def lines(turns: list[Turn]) -> dict[int, str]:
            return {turn.number: turn_in_brief(turn.record) for turn in turns}

        before, after = lines(self.turns), lines(list(self.battle.turns.all()))
        return [
            (number, before[number], after.get(number, "Not fought"))
            for number in before
            if before[number] != after.get(number)
        ]
