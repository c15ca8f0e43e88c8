"""Side bets. A stake leaves the purse when it is made, and each bet is settled once."""

from battles.games.azgh_raban import access
from battles.games.azgh_raban.models import Bet, CoinEntry, Onlooker, Patron, Seat, Table
from battles.games.azgh_raban.services.patrons import move_coin, patron_of
from warroom.accounts.models import Member
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock

Cause = CoinEntry.Cause
LEAST_STAKE = "Stake at least 1 coin."


def require_may_bet(member: Member, table: Table) -> None:
    if table.is_judged_by(member) or table.former_judicator_id == member.pk:
        message = "The judicator hears the splits, and so cannot bet."
        raise Refusal("judicator_cannot_bet", message, status=403)
    if table.seat_of(member):
        raise Refusal("player_cannot_bet", "A player cannot bet on their own game.", status=403)
    if access.standing_of(member, table) == Onlooker.Standing.REMOVED:
        raise Refusal("removed", "The judicator has removed you from this table.", status=403)


@write_lock()
def offer_bet(*, actor: Member, table: Table, backs: int, stake: int) -> Bet:
    reread(table)
    maker = _bettor(actor, table, stake)
    bet = table.bets.create(backs=table.pair[backs], stake=stake, maker=maker)
    move_coin(maker, -stake, Cause.STAKE, bet)
    table.save_news(is_a_move=False)
    return bet


@write_lock()
def take_bet(*, actor: Member, bet: Bet) -> None:
    _require_open(bet)
    if bet.maker.member_id == actor.pk:
        raise Refusal("own_bet", "That is your own bet. Someone else must take it.")
    taker = _bettor(actor, bet.table, bet.stake)
    bet.taker, bet.state = taker, Bet.State.TAKEN
    bet.save()
    move_coin(taker, -bet.stake, Cause.STAKE, bet)
    notify([bet.maker.member], f"{taker} takes your bet on {bet.backs}.", bet.get_absolute_url())
    bet.table.save_news(is_a_move=False)


@write_lock()
def withdraw_bet(*, actor: Member, bet: Bet) -> None:
    require_maker(actor, bet)
    _require_open(bet)
    _give_back(bet)
    bet.table.save_news(is_a_move=False)


def require_maker(member: Member, bet: Bet) -> None:
    if bet.maker.member_id != member.pk:
        raise Refusal.forbidden(f"Only {bet.maker} can withdraw this bet.")


def return_untaken(table: Table, **which: object) -> None:
    for bet in table.bets.filter(state=Bet.State.OPEN, **which):
        _give_back(bet)


def settle_bets(table: Table, winner: Seat | None) -> None:
    return_untaken(table)
    for bet in table.bets.filter(state=Bet.State.TAKEN):
        assert bet.taker
        if winner is None:
            _give_back(bet)
            news = "is returned"
        else:
            paid = bet.maker if bet.backs == winner else bet.taker
            bet.winner, bet.state = paid, Bet.State.PAID
            bet.save()
            move_coin(paid, 2 * bet.stake, Cause.WON, bet)
            news = f"is won by {paid}"
        text = f"Your bet of {counted(bet.stake, 'coin')} at the table of {table} {news}."
        notify([bet.maker.member, bet.taker.member], text, bet.get_absolute_url())


def _bettor(member: Member, table: Table, stake: int) -> Patron:
    require_may_bet(member, table)
    if table.is_typed:
        raise Refusal("no_bets", "The site cannot prove this game's dice, so it takes no bets.")
    if not table.takes_bets:
        message = "Bets open when the challenge is accepted, and close at the first call to roll."
        raise Refusal("bets_closed", message, status=409)
    patron = patron_of(member)
    if not 0 < stake <= patron.coins:
        message = f"You cannot stake {stake:,}: your purse holds {counted(patron.coins, 'coin')}."
        raise Refusal("beyond_purse", message if stake > 0 else LEAST_STAKE, field="stake")
    return patron


def _require_open(bet: Bet) -> None:
    reread(bet)
    reread(bet.table)
    if bet.state != Bet.State.OPEN:
        why = f"{bet.taker} has taken this bet." if bet.taker else "This bet was returned."
        raise Refusal("bet_gone", why, status=409)


def _give_back(bet: Bet) -> None:
    bet.state = Bet.State.RETURNED
    bet.save()
    for patron in filter(None, (bet.maker, bet.taker)):
        move_coin(patron, bet.stake, Cause.RETURNED, bet)
