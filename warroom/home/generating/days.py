"""The generated realm's days."""

from datetime import timedelta

from ledgers.models import Castle, CastleDay, Cause, Day
from warroom.home.generating.houses import GARRISON, YIELDS, Seat
from warroom.home.generating.scribe import Scribe
from warroom.world.models import World
from warroom.world.rulings import Rulings


def end_day(scribe: Scribe, seats: list[Seat], day: int) -> None:
    scribe.now += timedelta(days=1)
    Day.objects.create(number=day, due_at=scribe.now)
    eaten = GARRISON // Rulings().mouths_per_food
    for castle in (it.castle for it in seats):
        garrison = castle.garrison
        scribe.post(Cause.DAILY, castle, source=f"castle:{castle.pk}:day:{day}")
        for good, amount in YIELDS.items():
            scribe.change(garrison, good, amount, f"yield of day {day}")
        scribe.change(garrison, "food", -eaten, f"eaten on day {day}")
        stores = {good: scribe.balances[garrison.pk, good] for good in YIELDS}
        scribe.add(
            CastleDay, castle_id=castle.pk, day_id=day, garrison=GARRISON, is_hungry=False, **stores
        )
    scribe.flush()
    Castle.objects.update(last_day=day)
    World.objects.update(day=day)
