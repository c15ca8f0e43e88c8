"""Who may hear and do what at a table."""

from django.db.models import Q, QuerySet

from battles.games.azgh_raban.models import Bet, Onlooker, Patron, Seat, Table, Tournament
from warroom.accounts.models import Member
from warroom.core.errors import Refusal


def hears_split(member: Member | None, seat: Seat) -> bool:
    """Staff are onlookers like any other."""
    table = seat.table
    return table.shows_splits or table.is_judged_by(member) or table.seat_of(member) == seat


def awaits_proof(member: Member | None, table: Table) -> bool:
    """A finished game's proof holds both splits."""
    return table.is_over and not table.shows_splits and not table.is_judged_by(member)


def is_onlooker(member: Member | None, table: Table) -> bool:
    return not table.is_judged_by(member) and not table.seat_of(member)


def has_bet(member: Member | None, table: Table) -> bool:
    return member is not None and _held_bets(member).filter(table=table).exists()


def keeps_order(member: Member | None, table: Table) -> bool:
    """The judicator does, and so do staff who have nothing at stake."""
    if member and member.is_staff and is_onlooker(member, table):
        return not has_bet(member, table)
    return table.is_judged_by(member)


def standing_of(member: Member | None, table: Table) -> str:
    found = table.onlookers.filter(member=member).first() if member else None
    return found.standing if found else Onlooker.Standing.WELCOME


def runs(member: Member | None, tournament: Tournament) -> bool:
    """The organiser and staff do, but not while they have a game or a bet at stake in it."""
    if member is None or not (member.is_staff or tournament.organiser_id == member.pk):
        return False
    if tournament.state == Tournament.State.OPEN:
        return True
    plays = tournament.entrants.filter(patron__member=member, has_withdrawn=False).exists()
    return (
        not plays and not _held_bets(member).filter(table__fixture__tournament=tournament).exists()
    )


def require_proof_shown(member: Member | None, table: Table) -> None:
    if awaits_proof(member, table):
        message = (
            "The proof holds both splits, so only the judicator has it for a day after a game "
            "played elsewhere ends early."
        )
        raise Refusal("no_proof", message, status=404)


def require_seat(member: Member, table: Table) -> Seat:
    if not (seat := table.seat_of(member)):
        raise Refusal.forbidden("Only the two players can do that.")
    return seat


def require_judicator(member: Member, table: Table) -> None:
    if not table.is_judged_by(member):
        raise Refusal.forbidden(f"Only the judicator, {table.judged_by}, can do that.")


def require_keeps_order(member: Member, table: Table) -> None:
    if not keeps_order(member, table):
        raise Refusal.forbidden("Only the judicator can do that, or staff with nothing at stake.")


def require_involved(member: Member, table: Table) -> None:
    if not (table.seat_of(member) or keeps_order(member, table) or has_bet(member, table)):
        raise Refusal.forbidden("Only those who play, judge or bet on this game can do that.")


def require_runs(member: Member, tournament: Tournament) -> None:
    if not runs(member, tournament):
        raise Refusal.forbidden(
            "Only the organiser or staff can, with no game or bet at stake in it."
        )


def require_good_standing(member: Member, field: str = "") -> None:
    if Patron.objects.filter(member=member, is_barred=True).exists():
        raise Refusal("barred", f"Staff have barred {member} from judging.", field=field)


def _held_bets(member: Member) -> QuerySet[Bet]:
    return Bet.objects.filter(Q(maker__member=member) | Q(taker__member=member), state__in=Bet.HELD)
