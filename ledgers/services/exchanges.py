"""Carrying out a deal, a ransom or terms. These are steps of services that hold the lock.

Each House's entries name only the other House, since either ledger may be hidden.
"""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q, Sum
from django.utils import timezone

from ledgers.access import sees_ledger
from ledgers.bundles import Bundle
from ledgers.models import Castle, Cause, Character, Force, House, Resource, StandingPayment
from ledgers.parts import Part
from ledgers.services.captives import capture_character, free_character, free_men_from
from ledgers.services.castles import pass_castle
from ledgers.services.deliveries import (
    Purse,
    captives_by_house,
    disband_the_emptied,
    require_captive_of,
)
from ledgers.services.forces import require_free, require_goods
from ledgers.services.journal import Journal
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.world.lock import reread

Shares = list[tuple[Force, int]]


@dataclass(frozen=True)
class _Half:
    """What one House gives, and from where, as things stood before anything moved."""

    giver: Purse
    castles: list[Castle]
    goods: dict[str, Shares]
    captives: dict[House, Shares]
    characters: list[Character]


def exchange(
    journal: Journal,
    actor: Member,
    first: tuple[Purse, Bundle],
    second: tuple[Purse, Bundle],
    offered_at: datetime,
) -> None:
    """Each gives the other its bundle.

    Both halves are planned first, so that neither pays with the other's. Castles pass next, so
    that nothing is paid into one and goes back with it.
    """
    one, other = _plan_for(actor, *first, offered_at), _plan_for(actor, *second, offered_at)
    halves = ((one, other.giver), (other, one.giver))
    for half, receiver in halves:
        for castle in half.castles:
            pass_castle(journal, castle, receiver.house)
    for half, receiver in halves:
        _deliver(journal, half, receiver)
    disband_the_emptied(one.giver.house, other.giver.house)


def require_deliverable(
    actor: Member, giver: Purse, bundle: Bundle, *, field: str = "", accepting: bool = False
) -> None:
    """Holds an offer to the rules of its acceptance.

    A hidden ledger is not tried until then, or offers could be used to sound it out.
    """
    try:
        require_goods(bundle.goods)
        if accepting or sees_ledger(Viewer(actor), giver.house):
            _plan_for(actor, giver, bundle, timezone.now())
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, field=field) from None


def _plan_for(actor: Member, giver: Purse, bundle: Bundle, offered_at: datetime) -> _Half:
    try:
        half = _plan(giver, bundle)
        for castle in half.castles:
            _require_stores_as_offered(castle, offered_at)
        return half
    except Refusal as refusal:
        vague = f"{giver.house} cannot hand over what it promised."
        is_seen = sees_ledger(Viewer(actor), giver.house)
        raise Refusal(refusal.code, refusal.message if is_seen else vague) from None


def _require_stores_as_offered(castle: Castle, offered_at: datetime) -> None:
    """What the days take is no fault of the giver's, unless it has since agreed to pay it away."""
    chosen = Q(is_daily=False)
    if StandingPayment.objects.filter(payer=castle.house, agreed_at__gt=offered_at).exists():
        chosen |= Q(posting__cause=Cause.PAYMENT)
    since = castle.garrison.entries.filter(chosen, posting__at__gt=offered_at).order_by()
    stores = since.exclude(resource__in=Resource.values).values_list("resource")
    if taken := {slug: -net for slug, net in stores.annotate(net=Sum("change")) if net < 0}:
        message = (
            f"{castle} has parted with {Part(goods=taken)} since it was offered with its stores. "
            "Put that back, or make a new offer."
        )
        raise Refusal("not_held", message)


def _plan(giver: Purse, bundle: Bundle) -> _Half:
    require_goods(bundle.goods)
    castles = list(Castle.objects.filter(pk__in=bundle.castles))
    for castle in castles:
        if castle.house != giver.house:
            message = f"{giver.house} does not hold {castle}, so cannot hand it over."
            raise Refusal("not_held", message)
        require_free(castle.garrison)
    giver = replace(giver, forfeit=[*giver.forfeit, *(it.garrison for it in castles)])

    characters = list(Character.objects.filter(pk__in=bundle.characters))
    for character in characters:
        if not (character.is_free and character.house == giver.house):
            require_captive_of(giver.house, character)
        elif character.claim != giver.claim:
            require_free(character)

    goods = {slug: giver.goods_to_pay(slug, it) for slug, it in bundle.goods.items() if it}
    men = captives_by_house(bundle.captives)
    captives = {house: giver.captives_to_give(house, it) for house, it in men.items() if it}
    return _Half(giver, castles, goods, captives, characters)


def _deliver(journal: Journal, half: _Half, receiver: Purse) -> None:
    """Captives who reach their own side go free."""
    friends = {receiver.house, *receiver.allies}
    for slug, shares in half.goods.items():
        _pay(journal, shares, receiver.safest_of(receiver.forces), slug)
    for house, shares in half.captives.items():
        if house in friends:
            free_men_from(journal, shares, house)
        else:
            _pay(journal, shares, receiver.safest_of(receiver.gaolers), Resource.CAPTIVES, house)
    for character in half.characters:
        was_captive = character.is_captive
        reread(character)
        if was_captive and character.is_free:
            continue  # freed as their prison passed
        if character.house in friends:
            free_character(journal, character)
        elif not (was_captive and character.force and character.force.house == receiver.house):
            capture_character(journal, character, receiver.safest_of(receiver.gaolers))
        if character.is_captive and character.house != half.giver.house:
            news = f"{character} is handed over to {receiver.house}"
            journal.note(half.giver.house, news, Resource.CHARACTERS)


def _pay(
    journal: Journal,
    shares: Shares,
    target: Force,
    resource: str,
    of_house: House | None = None,
) -> None:
    """The receiver gets one entry, which does not tell how the giver's forces shared the sum."""
    for force, share in shares:
        journal.change(force, resource, -share, of_house=of_house, detail=f"to {target.house}")
    total, giver = sum(share for _, share in shares), shares[0][0].house
    journal.change(target, resource, total, of_house=of_house, detail=f"from {giver}")
