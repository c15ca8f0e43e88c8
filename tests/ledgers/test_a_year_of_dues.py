"""A seeded year, against a model that is written from the rules and shares none of our code."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor
from random import Random

import pytest

from ledgers.models import Stock
from ledgers.services import levies
from tests.audited import faults
from tests.ledgers.dues import charge, raise_army, second_castle, swear, tribute, yields
from warroom.ops.audit import economy

PER_1000_MEN, PER_SHIP, DESERTION = 7, 2, 3


@dataclass
class Purse:
    force: object
    gold: int = 0
    daily: int = 0
    men: int = 0  # in an army
    ships: int = 0


class Model:
    def __init__(self):
        self.purses, self.oaths, self.payments = {}, {}, []
        self.pools, self.met = Counter(), Counter()

    def end_day(self):
        for house, purses in self.purses.items():
            for purse in purses:
                purse.gold += purse.daily
            if house in self.oaths:
                liege, percent = self.oaths[house]
                tax = floor(Fraction(percent, 100) * sum(it.daily for it in purses))
                self.purses[liege][0].gold += tax
                for purse in purses:
                    purse.gold -= min(tax, purse.daily)
                    tax -= min(tax, purse.daily)
        for payer, payee, amount, _ in self.payments:
            paid = self.draw(payer, amount)
            self.purses[payee][0].gold += paid
            self.met["a whole payment" if paid == amount else "a short payment"] += 1
        self.payments = [(*terms, days - 1) for *terms, days in self.payments if days > 1]
        for house, purses in self.purses.items():
            cost = ceil(Fraction(PER_1000_MEN, 1_000) * sum(it.men for it in purses))
            cost += PER_SHIP * sum(it.ships for it in purses)
            is_paid = self.draw(house, cost) == cost
            self.met["upkeep" if is_paid else "desertion"] += 1
            for purse in () if is_paid else purses:
                gone = ceil(Fraction(DESERTION, 100) * purse.men)
                purse.men -= gone
                self.pools[house] += gone

    def draw(self, house, amount):
        left = amount
        for purse in self.purses[house]:
            purse.gold, left = max(purse.gold - left, 0), max(left - purse.gold, 0)
        return amount - left


@pytest.mark.slow
def test_a_year_of_taxes_upkeep_and_desertion(cast):
    dice, model, houses = Random(18), Model(), [cast.stark, cast.lannister, cast.tully]
    charge(cast, PER_1000_MEN, PER_SHIP)
    cast.rule(desertion_percent=DESERTION)
    for house in houses:
        levies.set_levy(house=house, cap=1, pool=0, **cast.by_staff)  # too low to refill
        model.purses[house] = []
        for castle in (house.seat, second_castle(cast, house, f"{house} Tower", gold=500)):
            yields(cast, castle, gold=(daily := dice.randint(20, 90)))
            model.purses[house].append(Purse(castle.garrison, 500, daily))
        model.purses[house].append(Purse(cast.fleet(house, 5), ships=5))

    for day in range(365):
        if day % 15 == 0:
            house, men, baggage = dice.choice(houses), dice.randint(1, 9_000), dice.randint(1, 300)
            army = raise_army(cast, house, men, gold=baggage)
            model.purses[house].append(Purse(army, baggage, men=men))
            terms = (*dice.sample(houses, 2), dice.randint(1, 150), dice.randint(1, 40))
            tribute(cast, *terms)
            model.payments.append(terms)
            at = dice.choice([1, 2])
            model.oaths[houses[at]] = (dice.choice(houses[:at]), dice.randint(0, 60))
            swear(cast, houses[at], *model.oaths[houses[at]])
        cast.end_days()
        model.end_day()
        stocks = Stock.objects.values_list("force", "resource", "amount")
        held = Counter({(force, resource): amount for force, resource, amount in stocks})
        for it in (it for purses in model.purses.values() for it in purses):
            men = 0 if it.force.is_garrison else held[it.force.pk, "men"]
            assert (held[it.force.pk, "gold"], men) == (it.gold, it.men), (day, it)

    assert {it: it.levy_pool for it in houses} == {it: model.pools[it] for it in houses}
    assert (len(model.met), min(model.met.values()) > 20) == (4, True)
    assert [*faults(), *economy.faults(Counter())] == []
