"""The generated realm's days: what the clock writes for castles at peace, but in bulk."""

from django.utils import timezone

from ledgers.models import Castle, CastleDay, Cause, Day
from ledgers.selectors.castles import larder_of
from ledgers.services.batch import Batch
from ledgers.services.footprints import leave_footprints
from warroom.core.hunger import eat
from warroom.core.rulings import Rulings
from warroom.world.models import World


def load_castles() -> list[Castle]:
    """With their stores, which `end_day` keeps up to date."""
    castles = Castle.objects.select_related("garrison__house", "blockade")
    return list(castles.prefetch_related("garrison__stocks").order_by("pk"))


def end_day(castles: list[Castle]) -> None:
    world, batch = World.load(), Batch()
    day, rulings = Day.objects.create(number=world.day + 1, due_at=timezone.now()), world.rulings
    for castle in castles:
        _feed(batch, castle, day, rulings)
    batch.close()
    Castle.objects.update(last_day=day.number)
    World.objects.update(day=day.number)
    leave_footprints(day)


def _feed(batch: Batch, castle: Castle, day: Day, rulings: Rulings) -> None:
    garrison, source = castle.garrison, f"castle:{castle.pk}:day:{day.number}"
    batch.track(garrison)
    batch.begin(Cause.DAILY, actor=None, about=castle, source=source, at=day.due_at)
    for good, amount in castle.yields.items():
        total = batch.held(garrison, good) + amount
        batch.set_balance(garrison, good, total, f"yield of day {day.number}")
    before = larder_of(castle)
    after = eat(before, rulings, besieged=False)
    batch.set_balance(garrison, "food", after.food, f"eaten on day {day.number}")
    batch.add(
        CastleDay(
            castle=castle,
            day=day,
            garrison=after.garrison,
            food=after.food,
            gold=batch.held(garrison, "gold"),
            is_hungry=before.food < before.ration(rulings),
        )
    )
