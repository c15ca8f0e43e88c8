"""Ransoms, exchanges and releases."""

from django.utils import timezone

from ledgers.access import require_holder
from ledgers.bundles import Bundle
from ledgers.listener import listener
from ledgers.models import Cause, Character, Deal, House, StandingPayment
from ledgers.services.captives import free_character, free_men_from
from ledgers.services.deliveries import (
    Purse,
    captives_by_house,
    describe,
    disband_the_emptied,
    require_captive_of,
)
from ledgers.services.exchanges import exchange, require_deliverable
from ledgers.services.journal import Journal
from ledgers.services.payments import Instalments, offer_payment, require_payable
from ledgers.services.records import record_if_standing_in
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.prose import render
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import signed_by


@write_lock()
def propose_deal(
    *,
    actor: Member,
    house: House,
    partner: House,
    gives: Bundle,
    asks: Bundle,
    text: str = "",
    gives_daily: Instalments | None = None,
    asks_daily: Instalments | None = None,
) -> Deal:
    require_holder(actor, house)
    reread(house, partner)
    if partner == house or partner.is_extinct:
        raise Refusal("same_house", "Choose another living House.", field="partner")
    if not (gives or asks or gives_daily or asks_daily):
        raise Refusal("nothing_chosen", "Say what either House hands over.")
    deal = Deal(
        proposer=house,
        partner=partner,
        gives_data=gives.model_dump(mode="json"),
        asks_data=asks.model_dump(mode="json"),
        text=text,
        html=render(text, field="text"),
        **signed_by(actor),
    )
    for giver, bundle, _ in deal.promises:
        require_deliverable(actor, Purse.of(giver), bundle)
    daily = {payer: it for payer, it in ((house, gives_daily), (partner, asks_daily)) if it}
    for payer, promised in daily.items():
        require_payable(promised, "give_payment" if payer == house else "ask_payment")
    at_once = [f"{giver} hands over {describe(it)}." for giver, it, _ in deal.promises if it]
    deal.summary = " ".join([*at_once, *(f"{payer} pays {it}." for payer, it in daily.items())])
    deal.save()
    for payer, promised in daily.items():
        offer_payment(deal, payer, promised)
    news = f"{house} proposes a deal. {deal.summary}"
    notify(partner.holders.all(), news, deal.get_absolute_url(), but=actor)
    record_if_standing_in(actor, house, f"proposed a deal to {partner}", deal)
    return deal


@write_lock()
def accept_deal(*, actor: Member, deal: Deal) -> None:
    _close(actor, deal, deal.partner, Deal.State.ACCEPTED)
    frees_anyone = any(bundle.captives or bundle.characters for _, bundle, _ in deal.promises)
    cause = Cause.RANSOM if frees_anyone else Cause.TRADE
    journal = Journal(cause, actor=actor, about=deal, source=f"deal:{deal.pk}")
    gives, asks = ((Purse.of(giver), bundle) for giver, bundle, _ in deal.promises)
    exchange(journal, actor, gives, asks, deal.at)
    deal.payments.update(state=StandingPayment.State.RUNNING, agreed_at=timezone.now())
    listener().ledgers_edited(actor)


@write_lock()
def refuse_deal(*, actor: Member, deal: Deal) -> None:
    _close(actor, deal, deal.partner, Deal.State.REFUSED)


@write_lock()
def withdraw_deal(*, actor: Member, deal: Deal) -> None:
    _close(actor, deal, deal.proposer, Deal.State.WITHDRAWN)


@write_lock()
def release(*, actor: Member, house: House, captives: Bundle) -> None:
    require_holder(actor, house)
    if not captives:
        raise Refusal("nothing_chosen", "Choose who goes free.")
    summary = f"released {describe(captives)}"
    journal = Journal(Cause.RELEASE, actor=actor, reason=f"{house} {summary}", house=house)
    for own_house, men in captives_by_house(captives.captives).items():
        if not men:
            continue
        free_men_from(journal, Purse.of(house).captives_to_give(own_house, men), own_house)
        freed = describe(Bundle(captives={own_house.slug: men}))
        notify(own_house.holders.all(), f"{house} released {freed}.", own_house.get_absolute_url())
    for character in Character.objects.filter(pk__in=captives.characters):
        require_captive_of(house, character)
        free_character(journal, character)
    disband_the_emptied(house)
    record_if_standing_in(actor, house, summary, house)


def _close(actor: Member, deal: Deal, house: House, state: Deal.State) -> None:
    require_holder(actor, house)
    reread(deal)
    if deal.state != Deal.State.OPEN:
        raise Refusal.stale(f"This deal is no longer open: it was {deal.state}.")
    deal.state = state
    deal.save()
    if state != Deal.State.ACCEPTED:
        deal.payments.update(state=StandingPayment.State.DROPPED)
    holders = [*deal.proposer.holders.all(), *deal.partner.holders.all()]
    notify(holders, f"{deal} is {state}.", deal.get_absolute_url(), but=actor)
    record_if_standing_in(actor, house, f"{deal} is {state}", deal)
