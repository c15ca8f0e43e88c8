"""Posting the difference between two outcomes, on a realm that may have moved on since.

What both outcomes agree on is never touched. These are steps of services that hold the lock.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from django.db.models import Sum

from ledgers.models import Castle, Cause, Entry, Force, House, Posting, Resource
from ledgers.services.effects import Account, Effects, difference
from ledgers.services.journal import Journal
from ledgers.services.restoring import require_castles_unmoved, shift_rows
from ledgers.services.shortfalls import fetch_back, moved_on
from ledgers.services.tidying import aside_from, put_in_order


@dataclass(frozen=True)
class Change:
    journal: Journal
    account: Account
    amount: int
    detail: str
    naming_id: int | None = None


def amend(
    journal: Journal, old: Effects, new: Effects, since: Posting, also: Iterable[Change] = ()
) -> set[int]:
    """`since` is the posting that began the old outcome. Returns the forces that it touched."""
    due = difference(old, new)
    changes = [*also, *_changes(journal, due), *_days_at_castles(journal, due, since)]
    if house := House.objects.filter(forces__in=due.force_ids, is_extinct=True).first():
        gone = f"{house} has since been extinguished, so it can get nothing back."
        raise moved_on(f"{gone} Leave the result, and adjust the other Houses' ledgers.")
    require_castles_unmoved(journal, due)
    changes += list(_fetched_back(journal, changes, since))
    touched = due.force_ids | {it.account.force_id for it in changes}
    Force.objects.filter(pk__in=touched).update(is_disbanded=False)
    forces = Force.objects.in_bulk(touched)
    _require_not_fighting_elsewhere(changes, forces, journal.posting.topic_id)
    # Gains come first, so that no balance dips below nothing on the way.
    for it in sorted(changes, key=lambda it: it.amount < 0):
        _post(it, forces)
    shift_rows(journal, due)
    if any(due.changed_rows()):
        _post_notes(journal, old.notes, new.notes)
    put_in_order(journal, touched)
    return touched


def _changes(journal: Journal, due: Effects) -> Iterator[Change]:
    for account, amount in due.balances.items():
        if amount:
            first = due.first_entries[account]
            if (amount < 0) == (first.change < 0):
                detail = first.detail
            else:
                detail = f"undoes “{first.detail}”" if first.detail else "undone"
            yield Change(journal, account, amount, detail, first.other_force_id)


def _days_at_castles(journal: Journal, due: Effects, since: Posting) -> Iterator[Change]:
    """What a castle has eaten and yielded since goes with it, whoever turns out to hold it.

    Taxes, payments and upkeep were its holder's own, and stay so.
    """
    for row, shifts in due.changed_rows():
        if "garrison_id" not in shifts:
            continue
        loser, holder = shifts["garrison_id"]
        later = Entry.objects.filter(force=loser, posting_id__gt=since.pk).order_by()
        days = later.filter(posting__cause=Cause.DAILY)
        sums = list(days.values_list("resource").annotate(net=Sum("change")).exclude(net=0))
        if not sums:
            continue
        castle, held = Castle.objects.get(pk=row.pk), Force.objects.get(pk=loser).amounts
        daily = Journal(Cause.DAILY, actor=journal.actor, about=castle)
        for resource, net in sums:
            left = held.get(resource, 0) + due.balances[Account(loser, resource)]
            amount = min(net, max(left, 0))  # yields that were spent stay spent
            detail = f"{'yielded' if net > 0 else 'eaten'} while {castle} was in the wrong hands"
            yield Change(daily, Account(loser, resource), -amount, detail)
            yield Change(daily, Account(holder, resource), amount, detail)


def _fetched_back(journal: Journal, changes: list[Change], since: Posting) -> Iterator[Change]:
    if moves := list(fetch_back(_net(changes), since)):
        aside = aside_from(journal)
        names = Force.objects.in_bulk(it.force_id for move in moves for it in move[:2])
        for source, target, amount in moves:
            yield Change(aside, source, -amount, f"back to {names[target.force_id]}")
            yield Change(aside, target, amount, f"back from {names[source.force_id]}")


def _net(changes: Iterable[Change]) -> Counter[Account]:
    net: Counter[Account] = Counter()
    for it in changes:
        net[it.account._replace(toll="")] += it.amount
    return net


def _require_not_fighting_elsewhere(
    changes: list[Change], forces: Mapping[int, Force], topic_id: int | None
) -> None:
    """Its tally is fixed, and its losses there will be posted from that."""
    for account, net in _net(changes).items():
        claim = forces[account.force_id].claim
        is_counted = account.resource in (Resource.MEN, Resource.SHIPS)
        if net < 0 and is_counted and claim and claim.is_fighting and claim.topic_id != topic_id:
            raise moved_on(
                f"{forces[account.force_id]} must give up {-net:,} {account.resource}, but is "
                f"fighting in topic {claim.topic_id}. Wait for that to end, or void it."
            )


def _post(change: Change, forces: Mapping[int, Force]) -> None:
    account = change.account
    change.journal.change(
        forces[account.force_id],
        account.resource,
        change.amount,
        of_house=House.objects.get(pk=account.of_house_id) if account.of_house_id else None,
        detail=change.detail,
        toll=account.toll,
        naming=Force.objects.filter(pk=change.naming_id or 0).first(),
    )


def _post_notes(journal: Journal, old: list[Entry], new: list[Entry]) -> None:
    def gist(note: Entry) -> tuple[int, str]:
        return note.house_id, note.detail

    was, now = set(map(gist, old)), set(map(gist, new))
    for note in reversed(old):
        if gist(note) not in now:
            detail = f"Undone: {note.detail}"
            journal.note(note.house, detail, note.resource, toll=note.toll, undoes=note)
    for note in new:
        if gist(note) not in was:
            force = Force.objects.filter(pk=note.force_id or 0, house=note.house).first()
            journal.note(note.house, note.detail, note.resource, force, note.toll)
