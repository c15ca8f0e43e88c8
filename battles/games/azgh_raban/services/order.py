"""Keeping order: noisy onlookers, silent players and absent judicators."""

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Onlooker, Patron, Table, Tournament
from battles.games.azgh_raban.selectors.waiting import Awaited, awaited
from battles.games.azgh_raban.services import bets, challenges, chat, endings, ritual, seating
from battles.games.azgh_raban.services.patrons import patron_of
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import duration
from warroom.world.lock import reread, write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action

Standing = Onlooker.Standing
_NEWS = {"welcome": "lets {} speak again", "hushed": "hushes {}", "removed": "removes {}"}


@write_lock()
def set_standing(*, actor: Member, table: Table, member: Member, standing: str) -> None:
    reread(table)
    access.require_keeps_order(actor, table)
    if not access.is_onlooker(member, table):
        raise Refusal("not_an_onlooker", f"{member} is no onlooker here.", field="member")
    Onlooker.objects.update_or_create(table=table, member=member, defaults={"standing": standing})
    if standing == Standing.REMOVED:
        bets.return_untaken(table, maker__member=member)
    chat.tell(table, _done(actor, table, _NEWS[standing].format(member)))
    table.save_news(is_a_move=False)


@write_lock()
def rule_on_silence(*, actor: Member, table: Table, player: int, is_refusal: bool = False) -> None:
    """The judicator may at any time. Others may claim a forfeit, once the deadline has passed."""
    step, seat = _step_in(actor, table), table.pair[player]
    if is_refusal:
        access.require_judicator(actor, table)
    # Between rounds nobody's roll is due, but a player at 0-2 has the third to answer for.
    ritual.require_now(table, seat in step.seats or (is_refusal and seat.may_refuse))
    if not access.keeps_order(actor, table) and len(step.seats) > 1:
        raise Refusal("both_silent", "Both players are silent, so the game can only be called off.")
    verdict = "refuses" if is_refusal else "forfeits"
    chat.tell(table, _done(actor, table, f"finds that {seat} {verdict}"))
    ritual.give_up(seat, refuses=is_refusal)


@write_lock()
def call_off(*, actor: Member, table: Table) -> None:
    step = _step_in(actor, table)
    is_abandoned = len(step.seats) == 2 or table.state == Table.State.INVITED
    if not is_abandoned and not access.keeps_order(actor, table):
        raise Refusal("not_abandoned", f"The game is not abandoned: it waits only for {step}.")
    news = _done(actor, table, "calls the game off")
    endings.call_off(table, f"{news} Any bets are returned.")
    seating.tell_everyone(table, f"{table}: {news}", but=actor)
    table.save_news()


@write_lock()
def hand_to_the_house(*, actor: Member, table: Table) -> None:
    step = _step_in(actor, table)
    if table.is_typed or not table.judicator:
        raise Refusal("no_handing_over", "The house cannot take over this game.")
    ritual.require_now(table, bool(step.judicator) or access.keeps_order(actor, table))
    _hand_over(actor, table)


@write_lock()
def bar_from_judging(*, actor: Member, member: Member, is_barred: bool, reason: str) -> Patron:
    require_staff(actor)
    patron = patron_of(member)
    patron.is_barred = is_barred
    patron.save()
    if is_barred:
        stop_judging(actor, member)
    summary = f"Barred {member} from judging" if is_barred else f"Let {member} judge again"
    record_staff_action(actor, summary, reason=reason, url=patron.get_absolute_url())
    return patron


def stop_judging(actor: Member, member: Member) -> None:
    """The house takes over what it can. Games played elsewhere stay as they are."""
    judged = {"judicator": member, "is_typed": False}
    tournaments = Tournament.objects.filter(**judged).exclude(state__in=Tournament.OVER)
    tournaments.update(judicator=None, judicator_name="")
    for table in Table.objects.filter(**judged).exclude(state__in=Table.OVER):
        _hand_over(actor, table)


def _hand_over(actor: Member, table: Table) -> None:
    chat.tell(table, _done(actor, table, "hands the table to the house's judicator"))
    table.former_judicator = table.judicator  # who may have heard the splits, and must not bet
    table.judicator, table.judicator_name, table.judicator_agrees = None, "", True
    challenges.begin_if_agreed(table, actor)
    ritual.carry_on(table)


def _step_in(actor: Member, table: Table) -> Awaited:
    reread(table)
    endings.require_not_over(table)
    access.require_involved(actor, table)
    world = World.load()
    if not access.keeps_order(actor, table) and not table.is_overdue(world):
        message = f"The table has {duration(world.deadline)} for each move, and is not late yet."
        raise Refusal("not_overdue", message, status=409)
    step = awaited(table)
    assert step
    return step


def _done(actor: Member, table: Table, deed: str) -> str:
    """The news of it. What staff do at another's table also goes in their log."""
    if actor.is_staff and access.is_onlooker(actor, table):
        record_staff_action(actor, f"At the table of {table}: {deed}", url=table.get_absolute_url())
    return f"{actor} {deed}."
