"""Judging a game that is played in another world's chat."""

from collections.abc import Sequence

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Brand, Fixture, Table
from battles.games.azgh_raban.rules.announcements import (
    beard_warning,
)
from battles.games.azgh_raban.rules.splits import Split
from battles.games.azgh_raban.services import brands, chat, progress, ritual, seating
from battles.games.azgh_raban.services.patrons import count_in_record, guests_of
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock

State = Table.State


@write_lock()
def judge_elsewhere(*, actor: Member, players: Sequence[tuple[str, bool]]) -> Table:
    """Each player is a name, and whether it is a dwarf's."""
    access.require_good_standing(actor)
    table = seating.lay_table(guests_of(actor, players), actor, State.MEAL, is_typed=True)
    seating.call_for_tactics(table)
    table.save()
    return table


@write_lock()
def type_splits(*, actor: Member, table: Table, splits: Sequence[Split]) -> list[str]:
    """Returns the warnings to pass on. The splits can change until a round is announced."""
    _judge(actor, table)
    ritual.require_now(table, table.announced == 0)
    was_called = table.has_begun
    for seat, split in zip(table.pair, splits, strict=True):
        seating.seal_split(seat, split)
    table.state = State.ROLLING if was_called else State.WAITING
    ritual.carry_on(table)
    warnings = [(it, beard_warning(table.game, it.number, it.split)) for it in table.pair]
    return [f"{seat}: {warning}" for seat, warning in warnings if warning and 100 in seat.pools]


@write_lock()
def type_rolls(*, actor: Member, table: Table, round_number: int, rolls: Sequence[int]) -> None:
    _judge(actor, table)
    if 1 <= round_number <= table.announced:
        message = f"Round {round_number} has its rolls, and a second roll changes nothing."
        raise Refusal("already_rolled", message, status=409)
    ritual.require_now(table, table.state == State.ROLLING and round_number == table.round)
    for seat, face in zip(table.pair, rolls, strict=True):
        ritual.note_roll(seat, face)
    if round_number == 1:
        brands.serve_brands(table)
    ritual.carry_on(table)
    brands.reconsider_other_tables(table)


@write_lock()
def take_back(*, actor: Member, table: Table, revision: int) -> None:
    """Undoes the last thing typed, for a slip of the hand: a round, a refusal or a forfeit."""
    reread(table)
    require_typist(actor, table)
    if revision != table.revision:
        raise Refusal.stale("The table has changed since you saw it. Look again.")
    if why_not := why_not_take_back(table):
        raise Refusal("cannot_take_back", why_not)
    Brand.objects.filter(earned_at=table).delete()
    table.announced -= not any(it.quit for it in table.pair)
    for seat in table.pair:
        count_in_record(seat, times=-1)
        seat.rolls, seat.quit, seat.outcome = seat.rolls[: table.announced], "", ""
        seat.save()
    has_splits = all(it.pools for it in table.pair)
    table.state, table.proof_data = State.ROLLING if has_splits else State.TACTICS, None
    table.save()
    if fixture := Fixture.objects.filter(table=table, is_done=True).first():
        progress.reopen(fixture)
    if not table.announced:
        brands.restore_brands(table)
        brands.apply_brands(table)
    chat.tell(table, "The judicator takes back what was last typed in.")
    chat.call_again(
        table, f"The judicator misspoke. The game stands as before round {table.round}."
    )
    table.save_news()
    brands.reconsider_other_tables(table)


def why_not_take_back(table: Table) -> str:
    if table.state == State.VOID or not (table.announced or table.is_over):
        return "There is nothing to take back."
    if Brand.objects.filter(earned_at=table, served_at__isnull=False).exists():
        return "The brand from this game has since been served in another."
    fixture = Fixture.objects.filter(table=table, is_done=True).first()
    return progress.why_not_reopen(fixture) if fixture else ""


def require_typist(member: Member, table: Table) -> None:
    access.require_judicator(member, table)
    if not table.is_typed:
        raise Refusal.forbidden("At this table the players whisper and roll for themselves.")


def _judge(actor: Member, table: Table) -> None:
    ritual.judge(actor, table)
    require_typist(actor, table)
    access.require_good_standing(actor)
