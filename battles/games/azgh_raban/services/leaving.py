"""Letting the tavern go on without a member whose account is deleted."""

from django.db.models import Q

from battles.games.azgh_raban.models import Bet, Entrant, Fixture, Table, Tournament
from battles.games.azgh_raban.services import (
    bets,
    chat,
    endings,
    order,
    progress,
    ritual,
    seating,
    tournaments,
)
from warroom.accounts.models import Member
from warroom.notices.services import notify_staff
from warroom.world.lock import write_lock


@write_lock()
def leave_the_tavern(*, actor: Member, member: Member) -> None:
    """A bet that was taken stands, since the other side may yet win it."""
    _stop_judging(actor, member)
    _stop_organising(member)
    withdrawn_from = _withdraw(member)  # first, or a game that ends would lay their next table
    for table in Table.objects.filter(seats__patron__member=member).exclude(state__in=Table.OVER):
        _leave(table, member)
    for tournament in Tournament.objects.filter(
        pk__in=withdrawn_from, state=Tournament.State.PLAYING
    ):
        progress.advance(tournament)
    for bet in Bet.objects.filter(maker__member=member, state=Bet.State.OPEN):
        bets.withdraw_bet(actor=member, bet=bet)


def _stop_judging(actor: Member, member: Member) -> None:
    order.stop_judging(actor, member)
    # What is left is played elsewhere, and nobody else can type it in.
    for tournament in Tournament.objects.filter(judicator=member).exclude(
        state__in=Tournament.OVER
    ):
        tournaments.call_off(actor=actor, tournament=tournament)
    for table in Table.objects.filter(judicator=member).exclude(state__in=Table.OVER):
        _call_off(table, member)


def _stop_organising(member: Member) -> None:
    organised = Tournament.objects.filter(organiser=member).exclude(state__in=Tournament.OVER)
    for tournament in organised.filter(state=Tournament.State.OPEN):
        news = f"{tournament} has lost its organiser. Start it, or call it off."
        notify_staff(news, tournament.get_absolute_url())
    organised.update(organiser=None)


def _withdraw(member: Member) -> list[int]:
    """Returns the tournaments' ids. One who has no game left to play keeps their place."""
    entries = Entrant.objects.filter(patron__member=member)
    entries.filter(tournament__state=Tournament.State.OPEN).delete()
    unplayed = Fixture.objects.filter(is_done=False, tournament__state=Tournament.State.PLAYING)
    due = entries.filter(Q(pk__in=unplayed.values("first")) | Q(pk__in=unplayed.values("second")))
    ids = list(due.values_list("tournament", flat=True))
    due.update(has_withdrawn=True)
    return ids


def _leave(table: Table, member: Member) -> None:
    if table.state == Table.State.INVITED:
        _call_off(table, member)
        return
    if table.awaits_announcement:  # leaving must not undo dice that are already rolled
        ritual.announce_now(table)
    if not table.is_over and (seat := table.seat_of(member)):
        chat.tell(table, f"{seat} forfeits: the account was deleted.")
        endings.give_up(seat, refuses=False)
    table.save_news()


def _call_off(table: Table, member: Member) -> None:
    news = f"The game is called off: {member}'s account was deleted."
    endings.call_off(table, news)
    seating.tell_everyone(table, f"{table}: {news}")
    table.save_news()
