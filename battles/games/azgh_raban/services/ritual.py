"""A game on the site, from the meal to the last announcement."""

from battles.dice.derived import DerivedDice
from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import ChatLine, Seat, Table
from battles.games.azgh_raban.rules.announcements import announce_round, beard_warning
from battles.games.azgh_raban.rules.game import roll_for
from battles.games.azgh_raban.rules.splits import Split
from battles.games.azgh_raban.selectors.waiting import awaited
from battles.games.azgh_raban.services import chat, endings, seating
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.world.lock import reread, write_lock

State = Table.State


@write_lock()
def share_meal(*, actor: Member, table: Table) -> None:
    seat = _seat(actor, table)
    require_now(table, table.state == State.MEAL and not seat.has_eaten)
    seat.has_eaten = True
    seat.save()
    text = "breaks bread and drains an ale."
    table.lines.create(kind=ChatLine.Kind.EMOTE, author=actor, name=seat.name, text=text)
    carry_on(table)


@write_lock()
def call_for_tactics(*, actor: Member, table: Table) -> None:
    judge(actor, table)
    require_now(table, table.state == State.MEAL and all(it.has_eaten for it in table.pair))
    seating.call_for_tactics(table)
    carry_on(table)


@write_lock()
def whisper(*, actor: Member, table: Table, split: Split, phrase: str = "") -> str:
    """Returns a warning for the player, if any. A split can change until the first call."""
    seat = _seat(actor, table)
    if table.has_begun:
        raise Refusal("too_late", "The splits are fixed once a round is called.", status=409)
    require_now(table, table.state in (State.TACTICS, State.WAITING))
    seat.phrase = phrase or seat.phrase
    seating.seal_split(seat, split)
    carry_on(table)
    return beard_warning(table.game, seat.number, split)


@write_lock()
def call_round(*, actor: Member, table: Table, round_number: int) -> None:
    judge(actor, table)
    require_now(table, table.state == State.WAITING and round_number == table.round)
    seating.call_round(table)
    carry_on(table)


@write_lock()
def roll(*, actor: Member, table: Table, round_number: int) -> int:
    seat = _seat(actor, table)
    if 1 <= round_number <= len(seat.rolls):
        message = f"You rolled {seat.rolls[round_number - 1]}, and a second roll changes nothing."
        raise Refusal("already_rolled", message, status=409)
    if table.state != State.ROLLING or round_number != table.round:
        message = f"Round {round_number} starts only on the judicator's “Azgh RABAN!”"
        raise Refusal("not_called", message, status=409)
    face = _roll(seat)
    carry_on(table)
    return face


@write_lock()
def announce(*, actor: Member, table: Table, round_number: int) -> None:
    judge(actor, table)
    require_now(table, table.awaits_announcement and round_number == table.round)
    announce_now(table)
    carry_on(table)


@write_lock()
def refuse_third_round(*, actor: Member, table: Table) -> None:
    give_up(_seat(actor, table), refuses=True)


@write_lock()
def forfeit(*, actor: Member, table: Table) -> None:
    seat = _seat(actor, table)
    if seat.may_refuse:
        message = "To leave at 0-2 is to refuse the third round. Play it, or take the Coward's way."
        raise Refusal("is_a_refusal", message, status=409)
    give_up(seat, refuses=False)


def give_up(seat: Seat, *, refuses: bool) -> None:
    table = seat.table
    require_now(table, table.state != State.INVITED and not table.awaits_announcement)
    if refuses and not seat.may_refuse:
        message = (
            "Only a player who has lost two rounds, and not rolled again, can refuse the third."
        )
        raise Refusal("cannot_refuse", message, status=409)
    endings.give_up(seat, refuses=refuses)
    table.save_news()


def carry_on(table: Table) -> None:
    """Does all that the house and the computer can do by themselves, and saves the table."""
    while (step := awaited(table)) and table.state != State.INVITED:
        computers = [it for it in step.seats if it.patron.is_computer]
        if table.state == State.ROLLING and computers == step.seats != []:
            _roll(computers[0])
        elif not step.judicator or (table.judicator and not table.is_typed):
            break
        elif table.state == State.MEAL:
            seating.call_for_tactics(table)
        elif table.state == State.WAITING:
            seating.call_round(table)
        else:
            announce_now(table)
    table.save_news()


def announce_now(table: Table) -> None:
    table.announced, table.state = table.announced + 1, State.WAITING
    game = table.game
    chat.call(table, announce_round(game, game.rounds[-1]))
    if game.ending:
        endings.finish(table)
    elif game.next_is_extra:
        chat.call(table, "A knock-out must be won. On to an extra round, with no war points!")


def note_roll(seat: Seat, face: int) -> None:
    seat.rolls.append(face)
    seat.save()
    chat.tell(seat.table, f"{seat} rolls {face} (1-100).")


def judge(actor: Member, table: Table) -> None:
    reread(table)
    access.require_judicator(actor, table)
    endings.require_not_over(table)


def require_now(table: Table, is_due: bool) -> None:
    if not is_due:
        raise Refusal("not_now", f"Not now: the table waits for {awaited(table)}.", status=409)


def _seat(actor: Member, table: Table) -> Seat:
    reread(table)
    seat = access.require_seat(actor, table)
    endings.require_not_over(table)
    return seat


def _roll(seat: Seat) -> int:
    table = seat.table
    dice = DerivedDice(table.secret, tuple(it.phrase for it in table.pair))
    face = roll_for(dice, table.round, seat.number)
    note_roll(seat, face)
    return face
