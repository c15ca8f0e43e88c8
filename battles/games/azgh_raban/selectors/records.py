"""Records, brands and purses."""

from django.db.models import Prefetch, Q, QuerySet, Sum

from battles.games.azgh_raban.models import Bet, Brand, Entrant, Patron, Table, Tournament
from battles.games.azgh_raban.models.patrons import FIRST_PURSE
from battles.games.azgh_raban.selectors.brands import served_under
from warroom.accounts.models import Member


def records() -> QuerySet[Patron]:
    unspent = Brand.objects.exclude(served_at__state=Table.State.FINISHED)
    cowardly = Entrant.objects.filter(is_coward=True, tournament__state=Tournament.State.PLAYING)
    return Patron.objects.select_related("guest_of", "member").prefetch_related(
        Prefetch("brands", unspent.select_related("judicator__patron"), "borne"),
        Prefetch("entrants", cowardly.select_related("tournament"), "cowardly_entries"),
    )


def brands_of(patron: Patron) -> list[str]:
    """In words, for a patron from `records`."""
    judicators = {served_under(it) for it in vars(patron)["borne"]} - {""}
    return [
        *(f"under {name}" for name in sorted(judicators)),
        *(f"in {it.tournament}" for it in vars(patron)["cowardly_entries"]),
    ]


def coins_of(member: Member) -> int:
    coins = Patron.objects.filter(member=member).values_list("coins", flat=True).first()
    return FIRST_PURSE if coins is None else coins


def coins_held(patron: Patron) -> int:
    bets = Bet.objects.filter(Q(maker=patron) | Q(taker=patron), state__in=Bet.HELD)
    return bets.aggregate(held=Sum("stake"))["held"] or 0


def listed_tables() -> QuerySet[Table]:
    return Table.objects.defer("proof_data").prefetch_related("seats")
