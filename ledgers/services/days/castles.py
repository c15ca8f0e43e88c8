"""The castles' day: yields, eating and hunger. A castle that fails stops no other."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence

from django.db import transaction
from django.db.models import OuterRef, Q, Subquery
from django.urls import reverse

from ledgers.listener import listener
from ledgers.models import Blockade, Castle, CastleDay, Cause, Day, Resource, Stock, Toll
from ledgers.selectors.castles import larder_with
from ledgers.selectors.houses import holders_by_house
from ledgers.services.days.daybook import Change, Daybook, addresses
from ledgers.services.days.dues import tax_late_yield
from ledgers.services.days.progress import Progress
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.core.hunger import Larder, eat
from warroom.core.numbers import MAX_NUMBER
from warroom.notices.services import News, notify_each, notify_staff
from warroom.world.bulk import any_of, insert_rows
from warroom.world.models import World

SIEGE = 50  # a siege's day takes about as long as those of this many castles at peace

logger = logging.getLogger(__name__)


def end_in_peace(day: Day, progress: Progress, room: int) -> int:
    ids = progress.next_of(Castle.objects.filter(last_day=day.number - 1, blockade=None), room)
    _try(ids, day)
    return len(ids)


def end_under_siege(day: Day, progress: Progress, room: int) -> int:
    """With them go the castles that failed on an earlier day."""
    has_just_failed = Q(last_day=day.number - 1, blockade=None) & ~Q(fault="")
    waiting = Castle.objects.filter(last_day__lt=day.number).exclude(has_just_failed)
    ids = progress.next_of(waiting, -(-room // SIEGE))
    if not ids:
        return 0
    late = set(waiting.filter(last_day__lt=day.number - 1).values_list("pk", flat=True))
    _try([pk for pk in ids if pk not in late or _run_missed_days(pk, before=day.number)], day)
    return len(ids) * SIEGE


def retry_the_failed() -> None:
    """Between days."""
    today = World.load().day
    for pk in Castle.objects.filter(last_day__lt=today).order_by("pk").values_list("pk", flat=True):
        _run_missed_days(pk, before=today + 1)


def _run_missed_days(pk: int, before: int) -> bool:
    last_day = Castle.objects.filter(pk=pk).values("last_day")
    missed = Day.objects.filter(number__gt=last_day, number__lt=before).order_by("number")
    return all(_try([pk], day, is_late=True) for day in missed)


def _try(ids: Sequence[int], day: Day, is_late: bool = False) -> bool:
    """Halves the castles until it finds each that fails. That stays behind, its fault noted."""
    if not ids:
        return True
    try:
        with transaction.atomic():
            left_out = _end_day(ids, day)
            if is_late:
                tax_late_yield(Castle.objects.get(pk=ids[0]), day)
    except Exception as error:
        if half := len(ids) // 2:
            return _try(ids[:half], day) & _try(ids[half:], day)
        castle = Castle.objects.get(pk=ids[0])
        logger.exception("Day %s failed at castle %s", day.number, castle.pk)
        if not castle.fault:
            notify_staff(f"Day {day.number} failed at {castle}.", reverse("clock"))
        Castle.objects.filter(pk=castle.pk).update(fault=type(error).__name__)
        return False
    for pk in left_out:
        _try([pk], day)
    return True


def _end_day(ids: Sequence[int], day: Day) -> list[int]:
    """Returns those that must go by themselves: a castle that falls can change others."""
    castles = Castle.objects.filter(pk__in=any_of(ids)).order_by("pk")
    blockades = {it.castle_id: it for it in Blockade.objects.filter(castle__in=any_of(ids))}
    stores: defaultdict[int, Counter[str]] = defaultdict(Counter)
    stocks = Stock.objects.filter(force__castle__in=any_of(ids)).order_by()
    for garrison, resource, amount in stocks.values_list("force", "resource", "amount"):
        stores[garrison][resource] += amount

    book, address, usual_rulings = Daybook(day), addresses("castle"), World.load().rulings
    yielded, eaten = f"yield of day {day.number}", f"eaten on day {day.number}"
    records, short, sieges, left_out = [], {}, [], []
    columns = ("pk", "name", "garrison", "garrison__house", "yields")
    for pk, name, garrison, house, rates in castles.values_list(*columns):
        blockade, held = blockades.get(pk), stores[garrison]
        if blockade and (blockade.is_paused or blockade.awaits_settlement):
            continue
        rulings = blockade.rulings if blockade else usual_rulings
        besieged = bool(blockade and blockade.cuts_supply)
        yields = {
            good: min(amount, MAX_NUMBER - held[good])
            for good, amount in ({} if besieged else rates).items()
        }
        before = larder_with(held, blockade, more_food=yields.get("food", 0))
        after = eat(before, rulings, besieged=besieged)
        is_hungry = before.food < before.ration(rulings)
        if blockade and len(ids) > 1 and (is_hungry or blockade.owed_dead or not after.garrison):
            left_out.append(pk)
            continue

        if any(yields.values()) or after.food != before.food:
            changes = [Change(house, garrison, *it, yielded) for it in yields.items()]
            changes.append(Change(house, garrison, "food", after.food - before.food, eaten))
            source = f"castle:{pk}:day:{day.number}"
            book.add(Cause.DAILY, source, changes, label=name, url=address(pk))
        gold = held["gold"] + yields.get("gold", 0)
        records.append((pk, after.garrison, after.food, gold, is_hungry))
        if is_hungry and not besieged:
            short[pk] = (name, house)
        if blockade:
            sieges.append((blockade, before, after))

    castles.exclude(pk__in=left_out).update(last_day=day.number, fault="")
    book.post()
    _warn_of_shortfalls(short)
    recorded = ("castle_id", "garrison", "food", "gold", "is_hungry")
    insert_rows(CastleDay, recorded, records, day_id=day.number)
    for blockade, before, after in sieges:
        _end_siege_day(blockade, day, before, after)
    return left_out


def _warn_of_shortfalls(short: dict[int, tuple[str, int]]) -> None:
    """Once for each run of short days. `short` has each castle's name and House."""
    if not short:
        return
    yesterday = CastleDay.objects.filter(castle=OuterRef("pk")).order_by("-day_id")
    castles = Castle.objects.filter(pk__in=short).order_by("pk")
    were_hungry = castles.values_list("pk", Subquery(yesterday.values("is_hungry")[:1]))
    new = {pk: short[pk] for pk, was_hungry in were_hungry if not was_hungry}
    staff, address = list(Member.objects.filter(is_staff=True)), addresses("castle")
    holders = holders_by_house([house for _, house in new.values()])
    warning = "{} is short of food. In peace nobody dies."
    notify_each(
        News([*staff, *holders[house]], warning.format(name), address(pk))
        for pk, (name, house) in new.items()
    )


def _end_siege_day(blockade: Blockade, day: Day, before: Larder, after: Larder) -> None:
    castle, dead = blockade.castle, before.garrison - after.garrison
    blockade.days += 1
    blockade.hungry_from = after.hungry_from
    if after.hungry_from:
        source = f"castle:{castle.pk}:hunger:{day.number}"
        journal = Journal(
            Cause.HUNGER, actor=None, about=castle.garrison.claim, source=source, at=day.due_at
        )
        detail = f"starved on day {blockade.days} of the siege"
        folk = after.smallfolk - before.smallfolk
        journal.change(castle.garrison, Resource.SMALLFOLK, folk, detail=detail)
        if blockade.garrison_is_fighting:
            blockade.owed_dead += dead
        else:
            journal.change(castle.garrison, Resource.MEN, -dead, detail=detail, toll=Toll.STARVED)
    blockade.save()
    listener().blockade_day_ended(blockade, dead, at=day.due_at)
