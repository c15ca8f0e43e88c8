"""One change to many Houses, and taking it back."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.urls import reverse

from ledgers.listener import listener
from ledgers.models import Cause, Entry, Force, Posting, Resource, Stock
from ledgers.models.bookkeeping import HouseBatch
from ledgers.selectors.batches import Plan, Step, Wish, changeable, with_holdings
from ledgers.services.batch import Batch
from ledgers.services.shortfalls import moved_on
from ledgers.services.tidying import disband_the_empty
from ledgers.services.undoing import undo
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.services import record_staff_action

_NAMED_IN_A_REFUSAL = 10


@write_lock()
def apply_batch(
    *,
    actor: Member,
    wishes: Sequence[Wish],
    summary: str,
    reason: str,
    allow_short: bool = False,
    seen: str | None = None,
) -> tuple[Plan, HouseBatch | None]:
    """All or nothing. With `seen`, it is made only if that is still the plan's digest.

    With `allow_short`, a House that cannot take its whole change takes what it can.
    """
    _require_staff_with(actor, reason)
    if unknown := {it.resource for it in wishes} - changeable().keys():
        raise Refusal("no_such_good", f"There is no good {min(unknown)!r:.40}.", field="resource")
    plan = Plan(wishes)
    if plan.shortfalls and not (allow_short and plan.steps):
        raise Refusal("falls_short", _first_of(plan.shortfalls), field="allow_short")
    if not plan.steps:
        raise Refusal("no_change", "That would change no House.")
    if seen not in (None, plan.digest()):
        return plan, None
    journal = Batch()
    journal.begin(Cause.ADJUSTMENT, actor=actor, reason=reason)
    _post(journal, plan.steps)
    houses = counted(len(plan.house_ids), "House")
    batch = HouseBatch.objects.create(posting=journal.posting, summary=f"{houses}: {summary}")
    _tell(actor, f"Changed the ledgers of {houses} in {batch}", journal.posting, plan.house_ids)
    return plan, batch


@write_lock()
def undo_batch(*, actor: Member, batch: HouseBatch, reason: str) -> None:
    """Whole, or not at all."""
    _require_staff_with(actor, reason)
    reread(batch)
    require_not_undone(batch)
    posting = batch.posting
    entries = list(posting.entries.all())
    house_ids = {it.house_id for it in entries}
    forces = {it.pk: it for it in with_holdings(house_ids)}
    steps = [_reversal(it, forces.get(it.force_id or 0)) for it in entries]
    # `undo` follows what has moved, an account at a time. If nothing has, bulk is far quicker.
    if all(steps) and len({(it.force_id, it.resource) for it in entries}) == len(entries):
        journal = Batch()
        journal.begin(Cause.CORRECTION, actor=actor, reason=reason, about=batch)
        _post(journal, list(filter(None, steps)), "undone")
        Posting.objects.filter(pk=posting.pk).update(undone_by=journal.posting)
    else:
        _disband_the_emptied(undo(posting, actor=actor, reason=reason, about=batch))
    reread(posting)
    assert posting.undone_by
    _tell(actor, f"Undid {batch}", posting.undone_by, house_ids)


def require_not_undone(batch: HouseBatch) -> None:
    if batch.posting.undone_by_id:
        raise Refusal("undone", "This batch is already undone.", status=409)


def _require_staff_with(actor: Member, reason: str) -> None:
    require_staff(actor)
    if not reason.strip():
        raise Refusal("no_reason", "Every adjustment needs a reason.", field="reason")


def _first_of(shortfalls: list[str]) -> str:
    more = len(shortfalls) - _NAMED_IN_A_REFUSAL
    return " ".join(shortfalls[:_NAMED_IN_A_REFUSAL] + [f"There are {more:,} more."] * (more > 0))


def _reversal(entry: Entry, force: Force | None) -> Step | None:
    """None if the force is gone, is short, or is so placed that more must be checked."""
    if force is None or force.house.is_extinct:
        return None
    if force.is_fighting:
        raise moved_on(f"{force} is fighting in {force.claim}. Undo the batch when that is over.")
    own = (it for it in force.stocks.all() if it.resource == entry.resource and not it.of_house_id)
    held = sum(it.amount for it in own)
    if entry.resource == Resource.LEVY and held < entry.change:
        raise moved_on(
            f"{force.house}'s levy must give up {entry.change:,} men, and has only {held:,} left. "
            "Put the rest back under the House's Levy, and try again."
        )
    is_ousted = force.is_garrison and not hasattr(force, "castle")
    if is_ousted or force.aboard_id or force.passengers.all():
        return None
    balance = held - entry.change
    return (
        Step(force, entry.resource, -entry.change, balance) if 0 <= balance <= MAX_NUMBER else None
    )


def _post(journal: Batch, steps: Sequence[Step], detail: str = "") -> None:
    for force in {id(it.force): it.force for it in steps}.values():
        if force.pk:
            journal.track(force)
        else:
            journal.add(force)
    for step in steps:
        journal.set_balance(step.force, step.resource, step.balance, detail)
    journal.flush()
    _disband_the_emptied([it.force for it in steps if not it.balance])


def _disband_the_emptied(forces: Collection[Force]) -> None:
    stocked = Stock.objects.filter(amount__gt=0).values("force")
    spared = Q(kind=Force.Kind.POOL) | Q(castle__isnull=False) | Q(pk__in=stocked)
    bare = Force.objects.filter(pk__in=[it.pk for it in forces]).exclude(spared)
    disband_the_empty(list(bare.values_list("pk", flat=True)))


def _tell(actor: Member, summary: str, posting: Posting, house_ids: Collection[int]) -> None:
    """With no amounts, since some of the ledgers may be hidden."""
    url = reverse("posting", args=[posting.pk])
    holders = Member.objects.filter(houses__in=house_ids).distinct()
    notify(holders, f"Staff changed your ledger. {posting.reason}", url, but=actor)
    record_staff_action(actor, summary, reason=posting.reason, url=reverse("journal"))
    listener().ledgers_edited(actor)
