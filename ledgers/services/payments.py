"""Standing payments, from the offer to the end. The clock pays them, in `dues`."""

from dataclasses import dataclass

from django.db.models import Q

from ledgers.access import may_act_for
from ledgers.models import Deal, House, StandingPayment
from ledgers.models.dues import MAX_PAYMENT_DAYS
from ledgers.parts import Part
from ledgers.selectors.treasury.books import running_payments
from ledgers.services.forces import require_goods
from ledgers.services.records import record_if_standing_in
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.numbers import MAX_NUMBER
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@dataclass(frozen=True)
class Instalments:
    """What one House promises to pay another each day."""

    good: str
    amount: int
    days: int

    def __str__(self) -> str:
        return f"{Part(goods={self.good: self.amount})} a day for {counted(self.days, 'day')}"


def require_payable(promised: Instalments, prefix: str) -> None:
    """What the payer has is not tried: it may earn it later, or default."""
    require_goods({promised.good: 1}, field=f"{prefix}_good")
    if not 1 <= promised.amount <= MAX_NUMBER:
        message = f"A standing payment is from 1 to {MAX_NUMBER:,} a day."
        raise Refusal("bad_payment", message, field=f"{prefix}_amount")
    if not 1 <= promised.days <= MAX_PAYMENT_DAYS:
        message = f"A standing payment lasts from 1 to {MAX_PAYMENT_DAYS:,} days."
        raise Refusal("bad_payment", message, field=f"{prefix}_days")


def offer_payment(deal: Deal, payer: House, promised: Instalments) -> None:
    payee = deal.partner if payer == deal.proposer else deal.proposer
    deal.payments.create(
        payer=payer, payee=payee, resource=promised.good, amount=promised.amount, days=promised.days
    )


def require_may_end(actor: Member, payment: StandingPayment) -> None:
    if not may_act_for(Viewer(actor), payment.payee):
        raise Refusal.forbidden(f"Only {payment.payee}, which is paid, and staff can end it.")


@write_lock()
def end_payment(*, actor: Member, payment: StandingPayment) -> None:
    require_may_end(actor, payment)
    reread(payment)
    if payment.state != StandingPayment.State.RUNNING:
        state = payment.get_state_display().lower()
        raise Refusal.stale(f"This payment is not running: it is marked “{state}”.")
    _end(actor, payment, f"{actor} ended {payment}.")
    record_if_standing_in(actor, payment.payee, f"ended {payment}", payment.deal)


def end_payments_of(actor: Member, extinct: House) -> None:
    own = Q(payer=extinct) | Q(payee=extinct)
    offered = StandingPayment.objects.filter(own, state=StandingPayment.State.OFFERED)
    offered.update(state=StandingPayment.State.DROPPED)
    for payment in running_payments().filter(own):
        _end(actor, payment, f"{payment} is over, as {extinct} is extinct.")


def _end(actor: Member, payment: StandingPayment, news: str) -> None:
    payment.state = StandingPayment.State.ENDED
    payment.save(update_fields=["state"])
    holders = [*payment.payer.holders.all(), *payment.payee.holders.all()]
    notify(holders, news, payment.get_absolute_url(), but=actor)
