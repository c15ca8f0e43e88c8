"""Fills the trial's empty database, and prints what each front needs to know, as JSON."""

import json
import sys
from datetime import timedelta

import django

MEN, GOLD, DAILY_GOLD = 10_000_000, 500, 70
TAX_PERCENT = 10  # from each front's defender to its attacker
DAY = timedelta(seconds=3)


def found(fronts):
    from ledgers.models import House
    from ledgers.services import economy, lieges, timekeeping
    from tests.cast import Cast
    from warroom.accounts.models import Member
    from warroom.accounts.services import make_token

    cast = Cast()
    cast.rule(unit_percent=30)  # so that many battles end

    def token(name, **options):
        return make_token(member=Member.objects.create_user(name, **options), name="trial")

    def side(name):
        known = {"token": token(name)}
        house = cast.house(name, cast.north, f"{name} keep", 3, Member.objects.get(username=name))
        cast.stock(cast.garrison(house), men=MEN, gold=GOLD)
        goods = {"gold": DAILY_GOLD, "food": MEN // 100}
        economy.set_yields(castle=house.seat, goods=goods, **cast.by_staff)
        knight = cast.character(f"Ser {name}", house)
        return known | {
            "knight": knight.name,
            "house": house.slug,
            "garrison": cast.garrison(house).pk,
        }

    plans = [
        {
            "staff": token(f"staff{number}", is_staff=True),
            "field": cast.place(f"Field {number}").pk,
            "sides": {name: side(f"{name}{number}") for name in ("attacker", "defender")},
        }
        for number in range(fronts)
    ]
    for plan in plans:
        liege, vassal = (House.objects.get(slug=it["house"]) for it in plan["sides"].values())
        lieges.set_liege(house=vassal, liege=liege, tax_percent=TAX_PERCENT, **cast.by_staff)
    timekeeping.set_clock(day_length=DAY, **cast.by_staff)
    return plans


if __name__ == "__main__":
    django.setup()
    from warroom.ops.commands import migrate_if_behind

    migrate_if_behind()
    print(json.dumps(found(int(sys.argv[1]))))
