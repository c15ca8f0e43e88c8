"""Upkeep, taxes and standing payments. The days that other moves end then collect them."""

from ledgers.models import Deal, StandingPayment
from tests.war_machine.deck import draws


@draws("SetUpkeep")
def set_upkeep(war):
    war.do("SetHouseRules", desertion_percent=war.dice.randint(1, 5))
    war.do("SetUpkeep", resource="gold", per_1000_men=war.dice.randint(1, 3), per_ship=1)


@draws("SetLiege", times=2)
def swear_an_oath(war):
    vassal = war.castle()
    war.do("SetYields", vassal, goods={"food": 50, "gold": 25})
    liege, tax = war.house(vassal.house), war.dice.randint(4, 100)
    war.do("SetLiege", vassal.house, liege=liege, tax_percent=tax)


@draws("AcceptDeal", times=2)
def agree_a_tribute(war):
    payer, terms = war.house(), {"give_payment_amount": 5, "give_payment_days": 3}
    deal = war.made(Deal, "ProposeDeal", payer, partner=war.house(payer), **terms)
    war.do("AcceptDeal", deal, by=war.holder(deal.partner))
    return deal.payments.get()


@draws("EndStandingPayment")
def end_a_tribute(war):
    payment = war.maybe(StandingPayment.objects.filter(state="running")) or agree_a_tribute(war)
    war.do("EndStandingPayment", payment, by=war.holder(payment.payee))
