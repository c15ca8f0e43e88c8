"""Laying a table, and the judicator's two calls."""

from collections.abc import Sequence

from battles.dice.derived import DerivedDice, new_secret
from battles.dice.seals import new_salt
from battles.games.azgh_raban.models import Seat, Table
from battles.games.azgh_raban.rules.announcements import (
    CALL_FOR_TACTICS,
    CALL_TO_ROLL,
    announce_handicaps,
)
from battles.games.azgh_raban.rules.computer import choose_split
from battles.games.azgh_raban.rules.splits import Split
from battles.games.azgh_raban.services import bets, brands, chat
from battles.games.azgh_raban.services.patrons import Guise
from warroom.accounts.models import Member
from warroom.notices.services import notify
from warroom.world.models import World


def lay_table(
    guises: Sequence[Guise], judicator: Member | None, state: str, **details: object
) -> Table:
    table = Table.objects.create(
        secret=new_secret(),
        judicator=judicator,
        judicator_name=judicator.username if judicator else "",
        durins_beard=World.load().rulings.durins_beard,
        state=state,
        **details,
    )
    for number, guise in enumerate(guises):
        table.seats.create(number=number, has_eaten=guise.patron.is_computer, **vars(guise))
    tell_names_apart(table)
    return table


def tell_names_apart(table: Table) -> None:
    """A character can share its name with a member, and results go by name."""
    first, second = table.pair
    if first.name == second.name:
        second.name = f"{second.name} the Second"
        second.save()


def tell_everyone(table: Table, news: str, *, but: Member | None = None) -> None:
    members = [table.judicator, *(seat.patron.member for seat in table.pair)]
    notify(members, news, table.get_absolute_url(), but=but)


def call_for_tactics(table: Table) -> None:
    table.state = Table.State.TACTICS
    brands.apply_brands(table)
    chat.call(table, *announce_handicaps(table.game), CALL_FOR_TACTICS)
    for seat in table.pair:
        if seat.patron.is_computer:  # first, so that its seal shows that it did not listen
            seal_split(seat, choose_split(DerivedDice(table.secret)))


def seal_split(seat: Seat, split: Split) -> None:
    again = " again" if seat.pools else ""
    seat.pools, seat.salt = list(split), new_salt()
    seat.save()
    chat.tell(seat.table, f"{seat} whispers to the judicator{again}.")
    if all(it.pools for it in seat.table.pair):
        seat.table.state = Table.State.WAITING


def call_round(table: Table) -> None:
    table.state = Table.State.ROLLING
    bets.return_untaken(table)
    chat.call(table, CALL_TO_ROLL)
