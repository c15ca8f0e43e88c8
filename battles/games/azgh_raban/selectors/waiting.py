"""Whom a table waits for."""

from dataclasses import dataclass

from django.db.models import Q

from battles.games.azgh_raban.models import Seat, Table
from warroom.accounts.models import Member
from warroom.core.words import listed

State = Table.State


@dataclass(frozen=True)
class Awaited:
    what: str
    seats: list[Seat]
    judicator: str = ""  # by name, if it is the judicator

    def __str__(self) -> str:
        return f"{listed([*self.seats, *filter(None, [self.judicator])])} to {self.what}"


def awaited(table: Table) -> Awaited | None:
    pair, judicator = table.pair, table.judged_by
    match table.state:
        case State.INVITED:
            unsure = "" if table.judicator_agrees else judicator
            return Awaited("accept", [it for it in pair if not it.has_accepted], unsure)
        case State.MEAL if hungry := [it for it in pair if not it.has_eaten]:
            return Awaited("share the meal and ale", hungry)
        case State.MEAL:
            return Awaited("call for tactics", [], judicator)
        case State.TACTICS:
            return Awaited("whisper a split", [it for it in pair if not it.pools])
        case State.WAITING:
            return Awaited(f"call round {table.round}", [], judicator)
        case State.ROLLING if table.awaits_announcement:
            return Awaited(f"announce round {table.round}", [], judicator)
        case State.ROLLING:
            return Awaited("roll", [it for it in pair if not it.has_rolled])
    return None


def waits_for(table: Table, member: Member | None) -> bool:
    if not (step := awaited(table)):
        return False
    if table.is_judged_by(member):
        return table.is_typed or bool(step.judicator)
    return table.seat_of(member) in step.seats


def tables_waiting_for(member: Member) -> list[tuple[Table, Awaited | None]]:
    own = Q(judicator=member) | Q(seats__patron__member=member)
    tables = Table.objects.filter(own).exclude(state__in=Table.OVER).distinct()
    return [(it, awaited(it)) for it in tables.prefetch_related("seats") if waits_for(it, member)]
