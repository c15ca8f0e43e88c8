"""Setting up taxes, payments and upkeep on the cast."""

from ledgers.bundles import Bundle
from ledgers.services import adjustments, castles, deals, economy, lieges, upkeep
from ledgers.services.payments import Instalments
from tests.cast import fresh


def swear(cast, house, liege, percent):
    lieges.set_liege(house=house, liege=liege, tax_percent=percent, **cast.by_staff)


def charge(cast, per_1000_men=0, per_ship=0, good="gold"):
    upkeep.set_upkeep(actor=cast.staff, resource=good, per_1000_men=per_1000_men, per_ship=per_ship)


def yields(cast, castle, **goods):
    economy.set_yields(castle=castle, goods={"food": 400} | goods, **cast.by_staff)


def second_castle(cast, house, name, **goods):
    place = cast.place(name)
    return castles.add_castle(
        house=house, place=place, siege_level=2, men=0, goods=goods, **cast.by_staff
    )


def raise_army(cast, house, men, **goods):
    return adjustments.add_force(
        house=house, kind="army", place=cast.ford, size=men, goods=goods, **cast.by_staff
    )


def tribute(cast, payer, payee, amount, days, good="gold"):
    deal = deals.propose_deal(
        actor=cast.player(payer),
        house=payer,
        partner=payee,
        gives=Bundle(),
        asks=Bundle(),
        gives_daily=Instalments(good, amount, days),
    )
    deals.accept_deal(actor=cast.player(payee), deal=deal)
    return deal.payments.get()


def gold(*holders):
    """Of Houses or forces."""
    forces = (it.forces.all() if hasattr(it, "forces") else [fresh(it)] for it in holders)
    return [sum(it.amounts.get("gold", 0) for it in own) for own in forces]
