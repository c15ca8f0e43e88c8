"""The table of all Houses."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from ledgers.access import visible_ledgers
from ledgers.models import Good, House, Stock
from ledgers.models.named import name_key
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer

# By the name in the address: the heading, and what it sorts by.
COLUMNS = {
    "name": ("House", "key"),
    "men": ("Men", "men"),
    "ships": ("Ships", "ships"),
    "dragons": ("Dragons", "living_dragons"),
    "scorpions": ("Scorpions", "scorpions"),
    "strength": ("Strength", "strength"),
    "sea": ("Sea", "sea"),
    "region": ("Region", "region__key"),
}


def matching(houses: QuerySet[House], search: str) -> QuerySet[House]:
    """By the name of the House, its region, one of its castles or one of its holders."""
    if not (key := name_key(search.replace("\0", ""))):
        return houses
    by_castle = House.objects.filter(forces__castle__key__contains=key)
    by_holder = House.objects.filter(holders__username__icontains=key)
    return houses.filter(
        Q(key__contains=key)
        | Q(region__key__contains=key)
        | Q(pk__in=by_castle)
        | Q(pk__in=by_holder)
    )


def house_table(viewer: Viewer, search: str = "", sort: str = "name") -> QuerySet[House]:
    column = F(COLUMNS[sort.removeprefix("-")][1])
    order = column.desc(nulls_last=True) if sort.startswith("-") else column.asc(nulls_last=True)
    scorpions = Good.objects.filter(use=Good.Use.SCORPION).values("slug")
    return (
        matching(visible_ledgers(viewer), search)
        .select_related("region")
        .prefetch_related("holders")
        .annotate(
            men=_total(resource="men"),
            ships=_total(resource="ships"),
            living_dragons=_total(resource="dragons"),
            scorpions=_total(resource__in=scorpions),
        )
        .order_by(order, "key")
    )


def _total(**which: object) -> Coalesce:
    stocks = Stock.objects.filter(force__house=OuterRef("pk"), **which).order_by()
    total = stocks.values("force__house").annotate(total=Sum("amount")).values("total")
    return Coalesce(Subquery(total), 0, output_field=Stock._meta.get_field("amount"))


def holders_by_house(ids: Collection[int]) -> defaultdict[int, list[Member]]:
    found = defaultdict(list)
    for it in House.holders.through.objects.filter(house__in=ids).select_related("member"):
        found[it.house_id].append(it.member)
    return found
