"""A day's refill of the levy pools, which never takes a pool and the living men past the cap."""

from collections import Counter

from django.db.models import Sum

from ledgers.models import Cause, Day, House, Resource, Stock
from ledgers.services.days.daybook import Change, Daybook, addresses
from ledgers.services.days.progress import Progress
from ledgers.services.levies import pools_of
from warroom.world.bulk import any_of
from warroom.world.models import World


def recover(day: Day, progress: Progress, room: int) -> int:
    levying = House.objects.filter(levy_cap__isnull=False, is_extinct=False)
    if not (ids := progress.next_of(levying, room)):
        return 0
    stocks = Stock.objects.order_by()
    own = stocks.filter(force__house__in=any_of(ids), resource__in=[Resource.MEN, Resource.LEVY])
    counted = Counter(dict(own.values_list("force__house").annotate(Sum("amount"))))
    captive = stocks.filter(of_house__in=any_of(ids))
    counted.update(dict(captive.values_list("of_house").annotate(Sum("amount"))))

    percent = World.load().rulings.levy_recovery_percent
    houses = House.objects.filter(pk__in=any_of(ids))
    columns = ("pk", "name", "slug", "levy_cap", "seat__blockade__cuts_supply")
    gains = {
        pk: (name, slug, men)
        for pk, name, slug, cap, is_besieged in houses.values_list(*columns)
        if not is_besieged and (men := min(-(-cap * percent // 100), cap - counted[pk])) > 0
    }
    pools = pools_of(gains)
    book, address, detail = Daybook(day), addresses("house"), f"came of age on day {day.number}"
    for pk, (name, slug, men) in gains.items():
        changes = [Change(pk, pools[pk], Resource.LEVY.value, men, detail)]
        source = f"house:{pk}:day:{day.number}"
        book.add(Cause.DAILY, source, changes, label=name, url=address(slug), house_id=pk)
    book.post()
    return len(ids)
