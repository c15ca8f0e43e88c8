"""Answering a petition or a deal, and what can be done about a force's captives."""

from collections.abc import Iterator
from functools import partial

from ledgers.access import may_act_for
from ledgers.models import Deal, Force, House, Petition, StandingPayment
from ledgers.services.levies import require_may_muster
from warroom.accounts.viewer import Viewer
from warroom.core.options import Option, why_not


def why_not_approve(petition: Petition) -> str:
    """A muster was possible when it was asked for, but the pool or the castle may have changed."""
    if petition.kind == Petition.Kind.MUSTER and petition.force:
        return why_not(require_may_muster, petition.force, petition.men)
    return ""


def petition_options(viewer: Viewer, petition: Petition) -> Iterator[Option]:
    if petition.state != Petition.State.PENDING:
        return
    option = partial(Option, args=(petition.pk,))
    if viewer.is_staff:
        bar = why_not_approve(petition)
        yield option("Approve", "approve-petition", is_main=True, is_at_once=True, why_not=bar)
        yield option("Decline", "decline-petition")
    if may_act_for(viewer, petition.house):
        yield option("Withdraw", "withdraw-petition", is_at_once=True)


def deal_options(viewer: Viewer, deal: Deal) -> Iterator[Option]:
    if deal.state != Deal.State.OPEN:
        return
    answer = partial(Option, args=(deal.pk,), is_at_once=True)
    if may_act_for(viewer, deal.partner):
        yield answer("Accept", "accept-deal", is_main=True)
        yield answer("Refuse", "refuse-deal")
        yield _proposal("Propose another", deal.partner, deal.proposer)
    if may_act_for(viewer, deal.proposer):
        yield answer("Withdraw", "withdraw-deal")


def payment_options(viewer: Viewer, payment: StandingPayment) -> Iterator[Option]:
    if payment.state == StandingPayment.State.RUNNING and may_act_for(viewer, payment.payee):
        yield Option("End it", "end-standing-payment", (payment.pk,), is_dangerous=True)


def captive_options(viewer: Viewer, gaoler: Force, own_houses: list[House]) -> Iterator[Option]:
    captor = gaoler.house
    if viewer.is_staff or captor in own_houses:
        yield Option("Demand a ransom", "propose-deal", (captor.slug,))
        yield Option("Release", "release", (captor.slug,))
        yield Option("Execute", "ask-to-execute", (captor.slug,), is_dangerous=True)
        return
    for house in own_houses:
        as_whom = f" as {house}" if len(own_houses) > 1 else ""
        yield _proposal(f"Offer {captor} a ransom{as_whom}", house, captor)


def _proposal(label: str, house: House, partner: House) -> Option:
    return Option(label, "propose-deal", (house.slug,), {"partner": partner.slug})
