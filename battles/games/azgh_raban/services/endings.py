"""What follows from a game's end, whatever ended it. Callers hold the lock and save the table."""

from battles.games.azgh_raban import proof
from battles.games.azgh_raban.models import Seat, Table
from battles.games.azgh_raban.rules.announcements import announce_ending
from battles.games.azgh_raban.rules.game import RULES_VERSION, Game
from battles.games.azgh_raban.scenario import summary_of
from battles.games.azgh_raban.services import bets, brands, chat, progress, seating
from battles.games.azgh_raban.services.patrons import count_in_record
from warroom.core.errors import Refusal


def require_not_over(table: Table) -> None:
    if table.is_over:
        raise Refusal("game_over", "This game is over.", status=409)


def finish(table: Table) -> None:
    game = table.game
    assert game.ending
    winner = None if game.ending.winner is None else table.pair[game.ending.winner]
    table.state, table.proof_data = Table.State.FINISHED, proof_of(table)
    table.save()
    for seat in table.pair:
        _record(seat, game, winner)
    if table.is_typed and not table.announced:
        brands.serve_brands(table)
    if game.coward is not None:
        brands.brand(table.pair[game.coward])
    chat.call(table, announce_ending(game))
    if not table.is_typed and not table.pair[1].patron.is_computer:
        seating.tell_everyone(table, f"{table}: {announce_ending(game)}")
    bets.settle_bets(table, winner)
    progress.take_result(table, winner)
    brands.reconsider_other_tables(table)


def give_up(seat: Seat, *, refuses: bool) -> None:
    seat.quit = Seat.Quit.REFUSED if refuses else Seat.Quit.FORFEITED
    seat.save()
    finish(seat.table)


def call_off(table: Table, why: str) -> None:
    table.state = Table.State.VOID
    table.save()
    chat.tell(table, why)
    brands.restore_brands(table)
    bets.settle_bets(table, None)
    progress.take_result(table, None)
    brands.reconsider_other_tables(table)


def _record(seat: Seat, game: Game, winner: Seat | None) -> None:
    feats = [it.throws[seat.number].feat for it in game.rounds]
    outcomes = {None: Seat.Outcome.DRAWN, seat: Seat.Outcome.WON}
    seat.outcome = outcomes.get(winner, Seat.Outcome.LOST)
    seat.rounds_won = game.wins[seat.number]
    seat.perfect_strikes = feats.count("perfect_strike")
    seat.durins_beards = feats.count("durins_beard")
    seat.binaskaths = feats.count("binaskath")
    seat.save()
    count_in_record(seat)


def proof_of(table: Table) -> dict[str, object]:
    players = [
        {
            "name": it.name,
            "dwarf": it.is_dwarf,
            "coward": it.is_coward,
            "pools": it.pools,
            "salt": it.salt,
            "seal": it.seal,
        }
        for it in table.pair
    ]
    return {
        "format": proof.FORMAT,
        "rules_version": RULES_VERSION,
        "table": table.pk,
        "durins_beard": table.durins_beard,
        "knock_out": table.is_knock_out,
        "typed_dice": table.is_typed,
        "commitment": "" if table.is_typed else table.commitment,
        "secret": "" if table.is_typed else table.secret,
        "phrases": [it.phrase for it in table.pair],
        "players": players,
        **summary_of(table.game),
    }
