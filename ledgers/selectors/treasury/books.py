"""Reading any number of Houses' estates and dues, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, QuerySet
from django.db.models.functions import Coalesce

from ledgers.models import (
    Blockade,
    Castle,
    Force,
    House,
    Shortage,
    StandingPayment,
    Stock,
    Upkeep,
)
from ledgers.selectors.castles import larder_with
from ledgers.selectors.treasury.estates import Estate, Holding
from warroom.world.models import World


def running_payments() -> QuerySet[StandingPayment]:
    return StandingPayment.objects.filter(state=StandingPayment.State.RUNNING)


def is_in_use() -> bool:
    """One query, which is all that a realm with no economy pays for it."""
    return World.objects.filter(
        Exists(Upkeep.objects.all())
        | Exists(House.objects.exclude(liege=None))
        | Exists(running_payments())
        | Exists(Shortage.objects.all())
    ).exists()


@dataclass(frozen=True)
class Books:
    day: int  # the last that ended
    estates: dict[int, Estate]
    rates: list[Upkeep]
    payments: list[StandingPayment]  # the oldest first
    desertion_percent: int

    def liege_of(self, estate: Estate) -> Estate | None:
        return self.estates.get(estate.liege_id or 0)

    def vassals_of(self, estate: Estate) -> list[Estate]:
        return self._vassals.get(estate.pk, [])

    def payments_of(self, estate: Estate) -> list[StandingPayment]:
        """To it and from it, with days still to run."""
        return [it for it in self._payments.get(estate.pk, []) if it.days_left]

    def has_dues(self, estate: Estate) -> bool:
        is_taxed = any(it.tax_percent for it in (estate, *self.vassals_of(estate)))
        return bool(self.rates or is_taxed or self.payments_of(estate))

    @cached_property
    def _vassals(self) -> dict[int | None, list[Estate]]:
        found = defaultdict(list)
        for estate in self.estates.values():
            found[estate.liege_id].append(estate)
        return found

    @cached_property
    def _payments(self) -> dict[int, list[StandingPayment]]:
        found = defaultdict(list)
        for payment in self.payments:
            found[payment.payer_id].append(payment)
            found[payment.payee_id].append(payment)
        return found


def read_books(
    houses: QuerySet[House],
    payments: Iterable[StandingPayment] = (),
    *,
    only_garrisons: bool = False,
    for_forecast: bool = True,
) -> Books:
    """A forecast needs each castle's yields and ration, and both parties to each payment."""
    world, forces = World.load(), Force.objects.active().filter(house__in=houses)
    forces = forces.filter(kind=Force.Kind.GARRISON) if only_garrisons else forces
    holdings, owners = _read_holdings(forces)
    castles, rulings = Castle.objects.filter(garrison__house__in=houses).order_by(), world.rulings
    sieges = {it.castle_id: it for it in Blockade.objects.filter(castle__in=castles)}
    castles = castles if for_forecast else Castle.objects.filter(pk__in=sieges)
    for pk, force, yields in castles.values_list("pk", "garrison", "yields"):
        if (garrison := holdings.get(force)) is None:
            continue
        siege = sieges.get(pk)
        garrison.is_besieged = bool(siege and siege.cuts_supply)
        if not (siege and (siege.is_paused or siege.awaits_settlement)):
            larder = larder_with(garrison.amounts, siege)
            garrison.ration = larder.ration(siege.rulings if siege else rulings)
            # A spoilt yield fails its own castle's day, and must not fail the realm's.
            sound = {good: it for good, it in yields.items() if isinstance(it, int)}
            garrison.yields = {} if garrison.is_besieged else sound

    estates, columns = {}, ("name", "slug", "liege", "tax_percent", "levy_cap", "seat__garrison")
    for pk, name, slug, liege, percent, cap, seat in houses.values_list("pk", *columns):
        estate = estates[pk] = Estate(pk, name, slug, liege, percent, has_levy=cap is not None)
        if owners.get(seat) == pk:
            estate.holdings, estate.has_seat = [holdings.pop(seat)], True
    for pk, holding in holdings.items():
        if owner := estates.get(owners[pk]):
            owner.holdings.append(holding)
    desertion = world.all_rulings.desertion_percent
    return Books(world.day, estates, list(Upkeep.objects.all()), list(payments), desertion)


def _read_holdings(forces: QuerySet[Force]) -> tuple[dict[int, Holding], dict[int, int]]:
    """By force, the oldest first: what it holds, and its House."""
    holdings, owners, army = {}, {}, Force.Kind.ARMY.value
    for pk, house, kind, borrower in forces.values_list("pk", "house", "kind", "lent_to"):
        owners[pk] = house
        holdings[pk] = Holding(pk, is_army=kind == army, is_lent=borrower is not None)
    sieges = set(Blockade.objects.values_list("castle__garrison__claim", flat=True))
    # A passenger shares its fleet's fortunes.
    claim = (Coalesce(f"aboard__{it}", it) for it in ("claim", "claim__topic_id"))
    dice = ("claim__is_fighting", "aboard__claim__is_fighting")
    claimed = forces.exclude(claim=None, aboard=None).order_by()
    for pk, claim_id, topic, *fighting in claimed.values_list("pk", *claim, *dice):
        if holding := holdings.get(pk):
            holding.is_claimed = claim_id is not None
            holding.is_in_battle = any(fighting) or (topic is not None and claim_id not in sieges)
    stocks = Stock.objects.filter(force__in=forces, amount__gt=0).order_by()
    for pk, resource, amount in stocks.values_list("force", "resource", "amount"):
        if pk in holdings:  # a page reads without the lock, so a force may be newer than the list
            holdings[pk].amounts[resource] += amount
    return holdings, owners
