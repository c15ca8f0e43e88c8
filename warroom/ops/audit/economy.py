"""Taxes, standing payments, upkeep and desertion, against the journal."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import F, Q, QuerySet, Sum

from ledgers.models import Cause, Day, Entry, Good, House, Posting, Resource, StandingPayment

_DUES = (Cause.TAX, Cause.PAYMENT, Cause.UPKEEP, Cause.DESERTION)


def faults(checked: Counter[str]) -> Iterator[str]:
    yield from _of_oaths()
    yield from _of_days(checked)
    yield from _of_entries()
    yield from _of_payments(checked)


def _of_oaths() -> Iterator[str]:
    sworn = House.objects.exclude(liege=None)
    for it in sworn.filter(Q(is_extinct=True) | Q(liege__is_extinct=True) | Q(tax_percent__gt=100)):
        yield f"House {it.pk} ({it}): its oath is with an extinct House, or for over 100%."
    lieges = dict(sworn.values_list("pk", "liege"))
    while lieges:
        start, above = lieges.popitem()
        chain = {start}
        while above in lieges:
            chain.add(above)
            above = lieges.pop(above)
        if above in chain:
            yield f"House {above} ({House.objects.get(pk=above)}): it is its own liege."


def _of_days(checked: Counter[str]) -> Iterator[str]:
    """A source is unique, so one that names its cause and its day is posted once."""
    days = set(Day.objects.values_list("number", flat=True))
    postings = Posting.objects.filter(cause__in=_DUES).order_by("pk")
    for pk, cause, source, revision in postings.values_list("pk", "cause", "source", "revision"):
        checked["dues"] += 1
        *_, named, day = f":{source}".split(":")
        if named != cause or not day.isdigit() or int(day) not in days or revision != 1:
            yield f"Posting {pk} ({cause}) is not the one of a day that has ended."


def _of_entries() -> Iterator[str]:
    def of(*causes: Cause) -> QuerySet[Entry]:
        return Entry.objects.filter(posting__in=Posting.objects.filter(cause__in=causes)).order_by()

    moved = of(Cause.TAX, Cause.PAYMENT).values_list("posting", "resource")
    for pk, resource, net in moved.annotate(net=Sum("change")).exclude(net=0):
        yield f"Posting {pk} should only move {resource}, but is {net:+,} out."
    deserted = of(Cause.DESERTION).values_list("posting", "house")
    for pk, house, net in deserted.annotate(net=Sum("change")).filter(net__gt=0):
        yield f"Posting {pk} gives House {house}'s pool {net:,} more men than deserted."
    goods = Q(resource__in=Good.objects.values("slug"))
    leaves = Q(resource=Resource.MEN, force__kind="army", change__lt=0)
    lawful = {
        Cause.TAX: Q(resource="gold", force__kind="garrison"),
        Cause.PAYMENT: goods,
        Cause.UPKEEP: goods & Q(change__lt=0),
        Cause.DESERTION: leaves | Q(resource=Resource.LEVY, change__gt=0),
    }
    for cause, allowed in lawful.items():
        for seq in of(cause).exclude(allowed).values_list("seq", flat=True):
            yield f"Entry {seq} is not a change that {cause} can make."


def _of_payments(checked: Counter[str]) -> Iterator[str]:
    payments, state = StandingPayment.objects.order_by("pk"), StandingPayment.State
    running, agreed = Q(state=state.RUNNING), ~Q(state__in=[state.OFFERED, state.DROPPED])
    accepted = Q(deal__state="accepted")
    wrongs = {
        "it has paid more than was agreed": Q(paid__gt=F("amount") * F("days_run")),
        "it runs past its last day": running & Q(days_run__gte=F("days")),
        "it runs, but one of its Houses is extinct": running
        & (Q(payer__is_extinct=True) | Q(payee__is_extinct=True)),
        "its state is not that of its deal": agreed & ~accepted | accepted & ~agreed,
    }
    for wrong, which in wrongs.items():
        for it in payments.filter(which):
            yield f"Standing payment {it.pk} ({it}): {wrong}."

    due: Counter[tuple[int, str]] = Counter()
    for payer, payee, good, paid in payments.values_list("payer", "payee", "resource", "paid"):
        checked["standing payments"] += 1
        due[payer, good] -= paid
        due[payee, good] += paid
    entries = Entry.objects.filter(posting__in=Posting.objects.filter(cause=Cause.PAYMENT))
    sums = entries.order_by().values_list("house", "resource").annotate(net=Sum("change"))
    posted = Counter({(house, good): net for house, good, net in sums})
    for house, good in {**due, **posted}:
        if due[house, good] != posted[house, good]:
            yield (
                f"House {house}'s standing payments come to {due[house, good]:+,} {good}, "
                f"but the journal says {posted[house, good]:+,}."
            )
