import pytest
from django.db import IntegrityError, transaction

from battles.games.azgh_raban.services import bets, order, patrons, ritual
from tests.battles.games.azgh_raban.conftest import FIRST, SECOND, TIE
from tests.battles.games.azgh_raban.test_tables import let_the_deadline_pass
from tests.cast import fresh, refused


@pytest.fixture
def bet(tavern):
    """Ori has 30 on Dori, and Bofur has taken it."""
    bet = bets.offer_bet(actor=tavern.ori, table=tavern.sit(tavern.balin), backs=0, stake=30)
    bets.take_bet(actor=tavern.bofur, bet=bet)
    assert tavern.coins(tavern.ori, tavern.bofur) == [70, 70]
    return bet


@pytest.mark.parametrize(
    ("rounds", "coins"),
    [([FIRST] * 3, [130, 70]), ([FIRST, SECOND, SECOND], [70, 130]), ([TIE] * 3, [100, 100])],
)
def test_a_bet_is_paid_once(tavern, bet, rounds, coins):
    table = tavern.play(tavern.whisper(bet.table), *rounds)
    bets.settle_bets(table, table.pair[0])
    assert tavern.coins(tavern.ori, tavern.bofur) == coins


def test_the_database_itself_refuses_a_second_payment(tavern, bet):
    ritual.forfeit(actor=tavern.nori, table=bet.table)
    with pytest.raises(IntegrityError), transaction.atomic():
        patrons.move_coin(bet.maker, 60, "won", bet)
    assert tavern.coins(tavern.ori, tavern.bofur) == [130, 70]


def test_an_abandoned_game_can_be_ended_by_a_bettor(tavern, bet):
    with refused("not_overdue"):
        order.call_off(actor=tavern.ori, table=bet.table)
    let_the_deadline_pass(bet.table)
    order.call_off(actor=tavern.ori, table=bet.table)
    assert (fresh(bet).state, tavern.coins(tavern.ori, tavern.bofur)) == ("returned", [100, 100])


def test_bets_that_break_a_rule_change_nothing(tavern, bet):
    for member, stake, code in [
        (tavern.balin, 1, "judicator_cannot_bet"),
        (tavern.dori, 1, "player_cannot_bet"),
        (tavern.ori, 71, "beyond_purse"),
    ]:
        with refused(code):
            bets.offer_bet(actor=member, table=bet.table, backs=0, stake=stake)
    with refused("bet_gone", "bofur has taken"):
        bets.take_bet(actor=tavern.staff, bet=bet)
    with refused("bet_gone"):
        bets.withdraw_bet(actor=tavern.ori, bet=bet)
    assert tavern.coins(*tavern.everyone) == [100, 100, 100, 70, 70]


def test_the_first_call_closes_the_bets_and_returns_the_untaken(tavern):
    table = tavern.sit()
    bet = bets.offer_bet(actor=tavern.ori, table=table, backs=1, stake=100)
    with refused("own_bet"):
        bets.take_bet(actor=tavern.ori, bet=bet)
    tavern.whisper(table)
    with refused("bets_closed"):
        bets.offer_bet(actor=tavern.ori, table=table, backs=1, stake=1)
    assert tavern.coins(tavern.ori) == [100]


def test_staff_with_a_bet_have_no_say_at_the_table(tavern):
    table = tavern.sit()
    bets.offer_bet(actor=tavern.staff, table=table, backs=0, stake=5)
    with refused("not_overdue"):
        order.rule_on_silence(actor=tavern.staff, table=table, player=1)


def test_a_judicator_who_steps_down_after_a_whisper_still_cannot_bet(tavern):
    table = tavern.sit(tavern.balin)
    for player in (tavern.dori, tavern.nori):
        ritual.share_meal(actor=player, table=table)
    ritual.call_for_tactics(actor=tavern.balin, table=table)
    ritual.whisper(actor=tavern.dori, table=table, split=(0, 0, 100))
    order.hand_to_the_house(actor=tavern.balin, table=table)
    with refused("judicator_cannot_bet"):
        bets.offer_bet(actor=tavern.balin, table=table, backs=1, stake=5)


def test_staff_refill_a_purse_on_the_record(tavern, browse):
    with refused("forbidden"):
        patrons.refill_purse(actor=tavern.ori, member=tavern.ori, coins=50, reason="Thirsty")
    patrons.refill_purse(actor=tavern.staff, member=tavern.ori, coins=50, reason="Thirsty")
    assert tavern.coins(tavern.ori) == [150]
    assert "Put 50 coins" in browse().get("/staff/log/").text
