"""A castle's stores: its daily balance and their history."""

from collections.abc import Mapping
from dataclasses import dataclass

from ledgers.models import Blockade, Castle, House, Resource
from warroom.core.charts import Chart, Series, line_chart
from warroom.core.hunger import Larder
from warroom.world.models import World

CHARTED_DAYS = 60


def larder_of(castle: Castle) -> Larder:
    garrison = castle.garrison
    captives = {Resource.CAPTIVES.value: sum(garrison.captives.values())}
    return larder_with(garrison.amounts | captives, castle.siege)


def larder_with(stores: Mapping[str, int], blockade: Blockade | None, more_food: int = 0) -> Larder:
    """Men whom hunger already owes eat no more."""
    began = blockade.hungry_from if blockade else None
    return Larder(
        garrison=max(stores.get(Resource.MEN, 0) - (blockade.owed_dead if blockade else 0), 0),
        smallfolk=stores.get(Resource.SMALLFOLK, 0),
        captives=stores.get(Resource.CAPTIVES, 0),
        food=stores.get("food", 0) + more_food,
        hungry_from=(began[0], began[1]) if began else None,
    )


@dataclass(frozen=True)
class DailyBalance:
    mouths: int
    eaten: int
    yields: dict[str, int]  # none while it is besieged

    @property
    def food(self) -> int:
        return self.yields.get("food", 0) - self.eaten


def daily_balance(castle: Castle) -> DailyBalance:
    larder, rulings = larder_of(castle), (castle.siege or World.load()).rulings
    yields = {} if castle.garrison.is_besieged else castle.yields
    return DailyBalance(larder.mouths, larder.ration(rulings), yields)


def mustering_castles(house: House) -> list[Castle]:
    castles = Castle.objects.filter(garrison__house=house)
    return [
        castle
        for castle in castles.select_related("garrison__claim", "blockade")
        if not castle.garrison.is_besieged and not castle.garrison.is_fighting
    ]


def stores_chart(castle: Castle) -> Chart | None:
    days = list(castle.days.order_by("-day_id")[:CHARTED_DAYS])[::-1]
    if len(days) < 2:
        return None
    food = Series("Food", "attacker", [(day.day_id, day.food) for day in days])
    gold = Series("Gold", "defender", [(day.day_id, day.gold) for day in days])
    return line_chart("Stores", "Day", [food, gold])
