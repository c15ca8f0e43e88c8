"""When a force must give up what it no longer has."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Q

from ledgers.models import Cause, Entry, Force, Good, Posting, Resource, Stock
from ledgers.services.effects import Account
from warroom.core.errors import Refusal
from warroom.core.words import listed

_REGROUPINGS = (Cause.TRANSFER, Cause.MOVEMENT)
_NAMED = 50


def fetch_back(net: Counter[Account], since: Posting) -> Iterator[tuple[Account, Account, int]]:
    """From where, to where and how much, so that every force can bear its `net` change.

    What a force has handed to others of its House is followed. Anything else is refused.
    """
    short: list[tuple[Account, int]] = []
    for account in list(net):
        missing = -net[account] - _held(account)
        for other in _later_holders(account, since) if missing > 0 else ():
            if (share := min(missing, _held(other) + net[other])) > 0:
                net[other], missing = net[other] - share, missing - share
                yield other, account, share
        if missing > 0:
            short.append((account, missing))
    if short:
        (first, missing), *others = short
        raise moved_on(_how_to_mend(first, -net[first], missing, since) + _also_short(others))


def moved_on(what: str) -> Refusal:
    return Refusal("moved_on", what, status=409)


def _held(account: Account) -> int:
    stock = Stock.objects.filter(**_holding(account)).first()
    return stock.amount if stock else 0


def _holding(account: Account) -> dict[str, object]:
    return {
        "force": account.force_id,
        "resource": account.resource,
        "of_house": account.of_house_id,
    }


def _outgoings(account: Account, since: Posting) -> list[Entry]:
    later = Entry.objects.filter(**_holding(account), posting_id__gt=since.pk, change__lt=0)
    return list(later.exclude(posting__cause=Cause.DAILY).select_related("posting"))


def _later_holders(account: Account, since: Posting) -> list[Account]:
    found = [] if account.resource == Resource.DRAGONS else [account]  # a dragon is no mere count
    for holder in found:
        # A move is two entries in a row.
        seqs = [it.seq + 1 for it in _outgoings(holder, since) if it.posting.cause in _REGROUPINGS]
        for pk in Entry.objects.filter(seq__in=seqs).values_list("force", flat=True):
            if (other := account._replace(force_id=pk)) not in found:
                found.append(other)
    return found[1:]


def _what(account: Account) -> str:
    good = Good.objects.filter(slug=account.resource).first()
    return good.name.lower() if good else account.resource


def _also_short(others: list[tuple[Account, int]]) -> str:
    """Or staff would find them out one try at a time."""
    named = [
        f"{Force.objects.get(pk=account.force_id)} by {missing:,} {_what(account)}"
        for account, missing in others[:_NAMED]
    ]
    named += [f"{len(others) - _NAMED:,} more"] * (len(others) > _NAMED)
    return f" Also short: {listed(named)}." if others else ""


def _how_to_mend(account: Account, due: int, missing: int, since: Posting) -> str:
    what, force = _what(account), account.force_id
    sentences = [
        f"{Force.objects.get(pk=force)} must give up {due:,} {what}, and is {missing:,} short."
    ]
    holders = [account, *_later_holders(account, since)]
    outgoings = (entry for holder in holders for entry in _outgoings(holder, since))
    others = (it for it in outgoings if it.posting.cause not in (*_REGROUPINGS, Cause.CORRECTION))
    spent = list(others)
    if spent:
        amounts: Counter[str] = Counter()
        for entry in spent:
            amounts[_why(entry)] -= entry.change
        ((why, amount),) = amounts.most_common(1)
        first = next(it for it in spent if _why(it) == why)
        did = "lost" if first.toll else "parted with"
        sentences.append(f"{first.force} has since {did} {amount:,} {what}: {why}.")
    home = Force.objects.active().filter(pk__in=[it.force_id for it in holders]).first()
    if home is None:
        sentences.append("It no longer exists, so leave the result and adjust the ledgers.")
    elif takers := _takers(account, spent):
        sentences.append(
            f"With Adjust, take {missing:,} from {listed(takers)}, put them back in {home}, and "
            "give back anything that was paid for them. Then try again."
        )
    else:
        sentences.append(f"Put {missing:,} back in {home} with Adjust, and try again.")
    return " ".join(sentences)


def _why(entry: Entry) -> str:
    return entry.posting.label or entry.posting.get_cause_display()


def _takers(account: Account, spent: list[Entry]) -> list[str]:
    """Who has them now. Captives who were freed are their own House's men again."""
    same = Q(resource=account.resource, of_house=account.of_house_id)
    freed = Q(resource=Resource.MEN, house=account.of_house_id or 0)
    postings = [it.posting for it in spent if not it.is_daily]  # a day's are every House's
    gains = Entry.objects.filter(same | freed, posting__in=postings, change__gt=0)
    kinds = {Resource.MEN.value: "the men of "} if account.of_house_id else {}
    return list(dict.fromkeys(f"{kinds.get(it.resource, '')}{it.force}" for it in gains))
