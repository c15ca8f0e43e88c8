"""One castle's day. The clock calls this, holding the lock."""

from dataclasses import replace

from ledgers.listener import listener
from ledgers.models import Blockade, Castle, Cause, Day, Resource, Toll
from ledgers.selectors.castles import larder_of
from ledgers.services.journal import Journal
from warroom.core.hunger import Larder, eat
from warroom.core.numbers import MAX_NUMBER
from warroom.core.rulings import Rulings
from warroom.notices.services import notify, notify_staff


def end_day(castle: Castle, day: Day, rulings: Rulings) -> int:
    """Returns the gold that it yielded."""
    blockade = castle.siege
    Castle.objects.filter(pk=castle.pk).update(last_day=day.number, fault="")
    if blockade and (blockade.is_paused or blockade.awaits_settlement):
        return 0
    rulings, besieged = blockade.rulings if blockade else rulings, castle.garrison.is_besieged
    stores = castle.garrison.amounts
    yields = {
        slug: min(amount, MAX_NUMBER - stores.get(slug, 0))
        for slug, amount in ({} if besieged else castle.yields).items()
    }
    before = larder_of(castle)
    before = replace(before, food=before.food + yields.get("food", 0))
    after = eat(before, rulings, besieged=besieged)
    is_hungry = before.food < before.ration(rulings)

    if any(yields.values()) or after.food != before.food:
        _post_stores(castle, day, yields, eaten=before.food - after.food)
    if is_hungry and not besieged:
        _warn_of_shortfall(castle)
    castle.days.create(
        day=day,
        garrison=after.garrison,
        food=after.food,
        gold=stores.get("gold", 0) + yields.get("gold", 0),
        is_hungry=is_hungry,
    )
    if blockade:
        _end_siege_day(blockade, day, before, after)
    return int(yields.get("gold", 0))


def _post_stores(castle: Castle, day: Day, yields: dict[str, int], eaten: int) -> None:
    source = f"castle:{castle.pk}:day:{day.number}"
    journal = Journal(Cause.DAILY, actor=None, about=castle, source=source, at=day.due_at)
    for slug, amount in yields.items():
        journal.change(castle.garrison, slug, amount, detail=f"yield of day {day.number}")
    journal.change(castle.garrison, "food", -eaten, detail=f"eaten on day {day.number}")


def _warn_of_shortfall(castle: Castle) -> None:
    """Once for each run of short days."""
    yesterday = castle.days.last()
    if not (yesterday and yesterday.is_hungry):
        news, url = f"{castle} is short of food. In peace nobody dies.", castle.get_absolute_url()
        notify_staff(news, url)
        notify(castle.house.holders.filter(is_staff=False), news, url)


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
