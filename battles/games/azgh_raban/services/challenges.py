"""Getting two players and a judicator to one table."""

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Table
from battles.games.azgh_raban.selectors.waiting import awaited, waits_for
from battles.games.azgh_raban.services import chat, endings, ritual, seating
from battles.games.azgh_raban.services.patrons import member_as, the_computer
from ledgers.models import Character
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock


@write_lock()
def challenge(
    *,
    actor: Member,
    opponent: Member,
    judicator: Member | None = None,
    character: Character | None = None,
) -> Table:
    if opponent == actor:
        raise Refusal("own_opponent", "Challenge somebody else.", field="opponent")
    if judicator in (actor, opponent):
        message = f"{judicator} would be playing, and a player cannot judge their own game."
        raise Refusal("judges_own_game", message, field="judicator")
    if judicator:
        access.require_good_standing(judicator, "judicator")
    guises = [member_as(actor, character), member_as(opponent, None)]
    table = seating.lay_table(
        guises, judicator, Table.State.INVITED, judicator_agrees=not judicator
    )
    table.seats.filter(number=1).update(has_accepted=False)
    reread(table)
    url = table.get_absolute_url()
    notify([opponent], f"{actor} challenges you to Azgh raban.", url)
    notify([judicator], f"{actor} asks you to judge a game of Azgh raban with {opponent}.", url)
    return table


@write_lock()
def play_the_computer(*, actor: Member, character: Character | None = None) -> Table:
    return seating.lay_table([member_as(actor, character), the_computer()], None, Table.State.MEAL)


@write_lock()
def accept(*, actor: Member, table: Table, character: Character | None = None) -> None:
    _require_invited(actor, table)
    ritual.require_now(table, waits_for(table, actor))
    if seat := table.seat_of(actor):
        guise = member_as(actor, character)
        seat.name, seat.is_dwarf, seat.has_accepted = guise.name, guise.is_dwarf, True
        seat.save()
        seating.tell_names_apart(table)
        chat.tell(table, f"{seat} accepts the challenge.")
    else:
        access.require_good_standing(actor)
        table.judicator_agrees = True
        chat.tell(table, f"{actor} will be the judicator.")
    begin_if_agreed(table, actor)
    table.save_news()


@write_lock()
def decline(*, actor: Member, table: Table) -> None:
    _require_invited(actor, table)
    news = f"{actor} {'takes back' if table.seat_of(actor) == table.pair[0] else 'declines'}"
    endings.call_off(table, f"{news} the challenge.")
    seating.tell_everyone(table, f"{table}: {news} the challenge.", but=actor)
    table.save_news()


def begin_if_agreed(table: Table, actor: Member) -> None:
    step = awaited(table)
    if table.state == Table.State.INVITED and step and not step.seats and not step.judicator:
        table.state = Table.State.MEAL
        seating.tell_everyone(table, f"The table of {table} is laid.", but=actor)


def require_asked(member: Member, table: Table) -> None:
    if access.is_onlooker(member, table):
        raise Refusal.forbidden("Only the two players and the judicator can answer a challenge.")


def _require_invited(actor: Member, table: Table) -> None:
    reread(table)
    require_asked(actor, table)
    endings.require_not_over(table)
    ritual.require_now(table, table.state == Table.State.INVITED)
