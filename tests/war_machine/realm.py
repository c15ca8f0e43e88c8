"""The realm that each war begins in."""

from datetime import timedelta

from django.utils import timezone

from ledgers.services import economy, levies, realm
from tests.cast import Cast
from warroom.accounts.models import Member
from warroom.world.models import World


def build(dice):
    tomorrow = timezone.now().replace(hour=0) + timedelta(days=1)
    World.objects.update(attended_at=timezone.now(), anchor=tomorrow, next_day_at=tomorrow)
    cast = Cast()
    frey = cast.house("Frey", cast.south, "The Twins", 1, Member.objects.create_user("walder"))
    cast.sea, cast.cove = cast.place("Narrow Sea", terrain="sea"), cast.place("Cove")
    # With one of these an assault cannot fail, so that a move can be sure of a storm.
    cast.rams = realm.save_good(name="Great rams", use="engine", bonus=100, **cast.by_staff)
    for resource in ("food", "ships"):
        economy.set_price(actor=cast.staff, resource=resource, gold=2)
    for house in (cast.stark, cast.lannister, cast.tully, frey):
        cast.stock(cast.garrison(house), men=dice.randint(1_000, 5_000), food=200)
        economy.set_yields(castle=house.seat, goods={"food": 30, "gold": 40}, **cast.by_staff)
        levies.set_levy(house=house, cap=60_000, pool=2_000, **cast.by_staff)
    cast.rule(
        unit_percent=dice.choice([10, 20]),
        hunger_percent=dice.choice([25, 50]),
        failed_assault_percent=dice.choice([0, 10]),
        allied_losses=dice.choice(["proportional", "equal"]),
        wall_dice=dice.choice([1, 2]),
        bonuses=[{"name": "Engines", "points": 1, "per": {"good": "scorpions", "count": 1}}],
        dead_up_to=30,
        maimed_up_to=50,
        wounded_up_to=80,
    )
    return cast
