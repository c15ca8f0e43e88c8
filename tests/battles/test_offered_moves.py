"""A page offers no button that its service would refuse."""

import pytest

from battles.services import assaults, parley, sieges, turns
from ledgers.services import economy, levies, marches, movements, petitions, regrouping, shipping
from tests.cast import fresh


@pytest.fixture
def page(cast, browse):
    def page(row, member=cast.staff):
        response = browse(member).get(row.get_absolute_url(), follow=True)
        assert response.status_code == 200
        return response.text

    return page


def offered(text, *routes):
    return [route for route in routes if f"/{route}/" in text]


def pause_siege(cast, topic):
    sieges.rule_on_siege(topic=topic, is_paused=True, prize_to=None, **cast.by_staff)


@pytest.mark.parametrize(
    ("bar", "why"),
    [("sea", "on the open sea"), ("voyage", "is already in"), ("hold", "wait for a sea battle")],
)
def test_an_army_is_offered_a_landing_only_where_it_can_land(cast, page, bar, why):
    levies.set_levy(house=cast.stark, cap=50_000, pool=0, **cast.by_staff)
    fleet, army = cast.fleet(cast.stark, 10), cast.army(cast.stark, 500)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    assert offered(page(army), "land", "disband", "relocate") == ["land"]
    sea = cast.place("Narrow Sea", terrain="sea")
    if bar == "sea":
        cast.march_to(fleet, sea)
    elif bar == "voyage":
        movements.request_movement(actor=cast.ned, force=fleet, destination=sea)
    else:
        shipping.hold_landing(fleet=fleet, landing_waits=True, **cast.by_staff)
    assert offered(page(army), "land") == []
    assert why in page(army)


def test_boarding_needs_passage_and_room(cast, page):
    fleet, army = cast.fleet(cast.lannister, 5), cast.army(cast.stark, 500)
    assert offered(page(army, cast.ned), "board") == []
    shipping.offer_passage(actor=cast.tywin, fleet=fleet, houses=[cast.stark])
    assert offered(page(army, cast.ned), "board") == ["board"]
    cast.stock(army, men=501)
    assert offered(page(army, cast.ned), "board") == []
    assert "Split it first" in page(army, cast.ned)


def test_a_borrower_is_offered_no_merge_with_what_is_not_lent(cast, page):
    lent, other = cast.army(cast.stark, 10), cast.army(cast.stark, 10)
    regrouping.lend(actor=cast.ned, force=lent, member=cast.reader)
    assert offered(page(lent, cast.reader), "merge") == []
    regrouping.lend(actor=cast.ned, force=other, member=cast.reader)
    assert offered(page(lent, cast.reader), "merge") == ["merge"]


def test_a_force_whose_dice_are_rolling_is_offered_no_change_of_numbers(cast, page):
    economy.set_price(actor=cast.staff, resource="food", gold=1)
    garrison, winterfell = cast.garrison(cast.stark), cast.stark.seat.place
    lions = cast.army(cast.lannister, 40_000, winterfell)
    battle = cast.confirm(cast.open([lions], [garrison], place=winterfell))
    routes = ["send", "buy", "adjust", "dragons/new"]
    assert offered(page(garrison), *routes) == routes
    turns.roll(actor=cast.staff, battle=battle, side=fresh(battle).to_roll, turn=1)
    assert offered(page(garrison), *routes) == []


def test_nothing_that_changes_a_castle_is_offered_while_the_clock_holds(cast, time, page):
    topic, asked = cast.siege(), cast.ask(cast.tully, 10)
    offers = {
        cast.tully.seat: ["move", "transfer", "send", "adjust", "yields"],
        topic: ["ruling", "advance"],
        asked: ["reject", "withdraw"],
    }
    for row, routes in offers.items():
        assert offered(page(row), *routes) == routes
    time.skip(days=5)
    for row, routes in offers.items():
        assert offered(page(row), *routes) == []
    assert "the days go by" not in page(topic)
    assert "This one ends" not in page(topic)


def test_a_recalled_march_is_offered_no_second_recall(cast, time, page):
    march = time.march(cast.stark, 5)
    time.run(days=1)
    assert offered(page(march, cast.ned), "recall") == ["recall"]
    marches.ask_for_recall(actor=cast.ned, movement=march)
    marches.answer_recall(actor=cast.staff, movement=march, granted=True)
    assert offered(page(march, cast.ned), "recall") == []


def test_a_paused_siege_offers_no_relief_and_counts_no_days(cast, page):
    topic = cast.siege()
    assert offered(page(topic), "relieve", "besiegers") == ["relieve", "besiegers"]
    assert "the days go by" in page(topic)
    pause_siege(cast, topic)
    assert offered(page(topic), "relieve", "besiegers") == ["besiegers"]
    assert "the days go by" not in page(topic)


def test_no_days_go_by_at_a_siege_in_a_paused_world(cast, time, page):
    topic = cast.siege()
    time.pause()
    assert "the days go by" not in page(topic)


@pytest.mark.parametrize("typed_dice", [False, True])
def test_a_fight_in_a_paused_siege_offers_no_dice(cast, page, typed_dice):
    topic = cast.siege(typed_dice=typed_dice)
    battle = cast.confirm(assaults.sally(actor=cast.ned, topic=topic))
    buttons = ["Type in the dice</a>"] if typed_dice else ["Roll for Lannister", "Play one turn"]
    assert all(it in page(battle) for it in buttons)
    pause_siege(cast, topic)
    assert not any(it in page(battle) for it in buttons)


def test_a_battle_that_waits_for_its_duel_offers_no_turn_and_no_retreat(cast, page):
    battle = cast.confirm(cast.battle(typed_dice=True))
    routes = ["retreat", "surrender"]
    assert offered(page(battle), *routes) == routes
    offer = parley.challenge(actor=cast.tywin, topic=battle.topic, side="attacker", stakes="honour")
    parley.accept_offer(actor=cast.ned, offer=offer)
    assert offered(page(battle), *routes) == []
    assert page(battle).count("Type in the dice</a>") == 1


def test_the_muster_form_offers_no_besieged_castle_and_counts_what_is_asked_for(cast, browse):
    levies.set_levy(house=cast.stark, cap=50_000, pool=1_000, **cast.by_staff)
    ned, form = browse(cast.ned), "/houses/stark/muster/"
    ned.post(form, {"castle": cast.stark.seat_id, "men": 700})
    assert "700 are already asked for, which leaves 300" in ned.get(form).text
    assert ">Winterfell</option>" in ned.get(form).text
    cast.siege()
    assert ">Winterfell</option>" not in ned.get(form).text


def test_a_muster_past_the_pool_is_neither_offered_nor_offered_for_approval(cast, page, browse):
    levies.set_levy(house=cast.stark, cap=50_000, pool=700, **cast.by_staff)
    first, second = (
        petitions.ask_to_muster(actor=cast.ned, house=cast.stark, castle=cast.stark.seat, men=700)
        for _ in range(2)
    )

    def on_offer():
        pages = page(second), browse(cast.staff).get("/staff/").text, page(cast.stark)
        return [offered(it, "approve", "muster") for it in pages]

    assert on_offer() == [["approve"], ["approve"], ["muster"]]
    petitions.approve_petition(actor=cast.staff, petition=first)
    assert on_offer() == [[], [], []]


def test_a_paused_siege_offers_no_single_combat(cast, page):
    topic = cast.siege()
    parley.challenge(actor=cast.tywin, topic=topic, side="attacker", stakes="honour")
    buttons = [">Propose single combat<", ">Accept<"]
    assert all(it in page(topic) for it in buttons)
    pause_siege(cast, topic)
    assert not any(it in page(topic) for it in buttons)
