import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledgers.parts import Part
from ledgers.services import economy, movements, regrouping, shipping
from tests.cast import fresh, ledger, refused
from warroom.core.hunger import Larder, forecast, starve
from warroom.core.rulings import Rulings


def test_the_generator_yields_before_the_castle_eats(cast):
    garrison = cast.garrison(cast.stark)
    cast.stock(garrison, men=2_005, smallfolk=1_000, food=0)
    economy.set_yields(castle=cast.stark.seat, goods={"food": 40, "gold": 5}, **cast.by_staff)
    cast.end_days()
    assert (garrison.amounts["food"], garrison.amounts["gold"]) == (40 - 31, 505)


def test_in_peace_a_shortfall_kills_nobody_and_staff_are_warned_once(cast):
    cast.end_days(5)
    assert (ledger(cast.stark)["men"], ledger(cast.stark)["inventory"]["food"]) == (40_000, 0)
    assert cast.staff.notices.filter(text__startswith="Winterfell is short").count() == 1


def test_daily_entries_do_not_bury_the_journal(cast, browse):
    cast.end_days(2)
    assert "eaten on day" not in browse().get("/houses/stark/").text
    assert "eaten on day 2" in browse().get("/houses/stark/?daily=1").text
    assert "<polyline" in browse().get(cast.stark.seat.get_absolute_url()).text


def test_buying_from_the_price_list(cast):
    economy.set_price(actor=cast.staff, resource="food", gold=1, lot=10)
    economy.set_price(actor=cast.staff, resource="ships", gold=50)
    buy = {"actor": cast.ned, "castle": cast.stark.seat}
    for code, goods in [("not_for_sale", {"engines": 1}), ("not_enough", {"ships": 11})]:
        with refused(code):
            economy.buy(goods=goods, **buy)
    with refused("too_dear", "103 gold"):
        economy.buy(goods={"food": 25, "ships": 2}, at_most=102, **buy)
    assert economy.buy(goods={"food": 25, "ships": 2}, **buy) == 103
    stark = ledger(cast.stark)
    assert (stark["ships"], stark["inventory"]["food"], stark["inventory"]["gold"]) == (
        2,
        1_025,
        397,
    )


def test_goods_are_sent_to_another_houses_seat(cast):
    send = {"actor": cast.ned, "force": cast.garrison(cast.stark), "house": cast.tully}
    economy.send_goods(goods={"gold": 200}, **send)
    assert cast.garrison(cast.tully).amounts["gold"] == 700
    with refused("no_such_good"):
        economy.send_goods(goods={"men": 200}, **send)


def test_a_besieged_castle_neither_buys_sends_nor_receives(cast):
    economy.set_price(actor=cast.staff, resource="food", gold=1)
    cast.siege()
    food = {"actor": cast.staff, "goods": {"food": 1}}
    with refused("besieged"):
        economy.buy(castle=cast.stark.seat, **food)
    with refused("besieged"):
        economy.send_goods(force=cast.garrison(cast.stark), house=cast.tully, **food)
    with refused("besieged"):
        economy.send_goods(force=cast.garrison(cast.tully), house=cast.stark, **food)


@given(st.integers(1, 3_000), st.integers(0, 3_000), st.integers(0, 500), st.integers(1, 100))
def test_the_forecast_agrees_with_living_through_the_days(garrison, smallfolk, food, percent):
    larder, rulings = Larder(garrison, smallfolk, food), Rulings(hunger_percent=percent)
    days, ahead = list(starve(larder, rulings)), forecast(larder, rulings)
    assert ahead.days_to_fall == len(days)
    assert ahead.fed_days == sum(day.hungry_from is None for day in days)


def test_an_army_boards_sails_and_lands(cast):
    army, fleet, port = cast.army(cast.stark, 300), cast.fleet(cast.stark, 3), cast.place("Port")
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    with refused("aboard"):
        movements.request_movement(actor=cast.ned, force=army, destination=port)
    for stop in (cast.place("The Deep", terrain="sea"), port):
        voyage = movements.request_movement(actor=cast.ned, force=fleet, destination=stop)
        movements.accept_movement(
            actor=cast.staff, movement=voyage, arrives_at=movements.after_days(0)
        )
        if stop != port:
            with refused("wrong_terrain"):
                shipping.go_ashore(actor=cast.ned, army=army)
    shipping.go_ashore(actor=cast.ned, army=army)
    assert (army.place, army.aboard, voyage.men) == (port, None, 300)


@pytest.mark.parametrize("how", ["board", "split", "sink", "recruit"])
def test_ships_can_never_be_overloaded(cast, how):
    army, fleet = cast.army(cast.stark, 300), cast.fleet(cast.stark, 3)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    moves = {
        "board": lambda: shipping.board(actor=cast.ned, army=cast.army(cast.stark, 1), fleet=fleet),
        "split": lambda: regrouping.transfer(actor=cast.ned, source=fleet, part=Part(ships=1)),
        "sink": lambda: cast.stock(fleet, ships=2),
        "recruit": lambda: cast.stock(army, men=301),
    }
    with refused("overloaded", "A ship holds 100 men"):
        moves[how]()
    assert (fresh(fleet).ships, fresh(fleet).men_aboard) == (3, 300)


def test_another_houses_army_needs_an_offer_of_passage(cast):
    army, fleet = cast.army(cast.stark, 10), cast.fleet(cast.lannister, 1)
    with refused("no_passage"):
        shipping.board(actor=cast.ned, army=army, fleet=fleet)
    shipping.offer_passage(actor=cast.tywin, fleet=fleet, houses=[cast.stark])
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    assert fleet.men_aboard == 10
