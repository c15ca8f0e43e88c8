"""A tourney's prizes: out of the host's ledger, and later into the winners'. Under the lock."""

from battles.tourneys.models import Entry, Tourney
from ledgers.models import Cause, House
from ledgers.services.deliveries import Purse, disband_the_emptied
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.core.errors import Refusal


def set_aside(tourney: Tourney, actor: Member) -> None:
    """From then on they are in no force, so no war can take them."""
    if not (purse := tourney.purse):
        return
    if tourney.host is None:
        raise Refusal("no_host", "Prizes need a House to pay them.", field="host")
    try:
        shares = Purse(tourney.host).goods_to_pay(tourney.good.slug, purse)
    except Refusal as refusal:
        message = f"{tourney.host} has less than the prizes, {tourney.in_goods(purse)}, in reach."
        raise Refusal(refusal.code, message, field="host") from None
    journal = Journal(Cause.TOURNEY, actor=actor, about=tourney, source=tourney.source("purse"))
    for force, share in shares:
        journal.change(force, tourney.good.slug, -share, detail="set aside for the prizes")
    disband_the_emptied(tourney.host)


def pay_out(tourney: Tourney, actor: Member | None) -> None:
    """A winner with no House rides off with the prize. What nobody won goes back to the host."""
    if not (left := tourney.purse):
        return
    journal = Journal(Cause.TOURNEY, actor=actor, about=tourney, source=tourney.source("prizes"))
    winners = Entry.objects.filter(event__tourney=tourney, won__gt=0).order_by("event", "place")
    for entry in winners.select_related("event", "entrant__character__house"):
        left, character = left - entry.won, entry.entrant.character
        if character and character.house:
            which = "prize" if entry.place == 1 else "second prize"
            detail = f"{character}'s {which} in the {str(entry.event).lower()}"
            _pay(journal, character.house, tourney.good.slug, entry.won, detail)
            Entry.objects.filter(pk=entry.pk).update(paid_to=character.house)
    if left and tourney.host and not tourney.host.is_extinct:
        _pay(journal, tourney.host, tourney.good.slug, left, "prizes that nobody won")
        tourney.returned = left


def _pay(journal: Journal, house: House, good: str, amount: int, detail: str) -> None:
    purse = Purse(house)
    journal.change(purse.safest_of(purse.forces), good, amount, detail=detail)
