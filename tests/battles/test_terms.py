"""Terms move what they said, between the Houses that they named, on their holders' word."""

import pytest

from battles.selectors.waiting import next_steps
from battles.services import parley, reshaping, sieges, voiding
from battles.services.lineups import Lineup
from ledgers.bundles import Bundle
from ledgers.services import adjustments, holders, regrouping
from tests.cast import Api, fresh, ledger, refused
from warroom.ops.audit import Audit


def gold(*houses):
    return [ledger(it)["inventory"].get("gold", 0) for it in houses]


def coins(amount):
    return Bundle(goods={"gold": amount})


def offer(actor, topic, side, outcome="peace", **halves):
    return parley.offer_terms(actor=actor, topic=topic, side=side, outcome=outcome, **halves)


def led_by_the_reader(cast, role):
    """Stark leads the defence, whose captain has borrowed 500 of its men, or holds Tully."""
    if role == "ally":
        holders.set_holders(house=cast.tully, holders=[cast.reader], **cast.by_staff)
        few = cast.army(cast.tully, 500)
    else:
        few = cast.army(cast.stark, 500)
        regrouping.lend(actor=cast.ned, force=few, member=cast.reader)
    defence = Lineup([cast.army(cast.stark, 8_000), few], captain=cast.reader)
    return cast.open([cast.army(cast.lannister, 9_000)], defence).topic


@pytest.mark.slow
def test_a_borrower_can_offer_terms_but_give_nothing(cast, browse):
    topic = led_by_the_reader(cast, "borrower")
    with refused("forbidden", "You hold no House on this side"):
        offer(cast.reader, topic, "defender", gives=coins(1))
    page = browse(cast.reader).get(f"/topics/{topic.pk}/terms/new/?side=defender").text
    assert ('name="give_' in page, 'name="ask_goods.gold"' in page) == (False, True)
    parley.accept_offer(
        actor=cast.tywin, offer=offer(cast.reader, topic, "defender", asks=coins(7))
    )
    assert gold(cast.stark, cast.lannister) == [507, 493]


def test_an_ally_gives_only_what_is_its_own(cast):
    topic = led_by_the_reader(cast, "ally")
    with refused("not_held", "Tully does not hold Winterfell"):
        offer(cast.reader, topic, "defender", gives=Bundle(castles=[cast.stark.seat_id]))
    terms = offer(cast.reader, topic, "defender", gives=coins(100), asks=coins(1))
    assert terms.promises_text == "Tully hands over 100 gold. Lannister hands over 1 gold to Tully."
    parley.accept_offer(actor=cast.tywin, offer=terms)
    assert gold(cast.stark, cast.tully, cast.lannister) == [500, 401, 599]


def test_captives_of_any_house_on_the_receiving_side_go_free(cast):
    topic = led_by_the_reader(cast, "ally")
    held = {"resource": "captives", "of_house": cast.stark, "change": 70}
    adjustments.adjust(force=cast.garrison(cast.lannister), **held, **cast.by_staff)
    terms = offer(cast.reader, topic, "defender", asks=Bundle(captives={"stark": 70}))
    parley.accept_offer(actor=cast.tywin, offer=terms)
    assert (ledger(cast.stark)["men"], ledger(cast.tully)["captives"]) == (40_070, {})


@pytest.mark.slow
@pytest.mark.parametrize("role", ["borrower", "ally"])
def test_the_holder_of_what_is_asked_must_agree_first(cast, browse, role):
    topic, winterfell = led_by_the_reader(cast, role), cast.stark.seat
    terms = offer(cast.tywin, topic, "attacker", asks=Bundle(castles=[winterfell.pk]))
    assert cast.ned.notices.filter(text__contains="need your word for Stark").count() == 1
    step = next_steps(fresh(topic))[0]
    assert (step.who, step.what) == (cast.ned, "agree to the terms for Stark, or refuse them")
    with refused("not_agreed", "A holder of Stark must agree"):
        parley.accept_offer(actor=cast.reader, offer=terms)
    agree, accept = (f"/offers/{terms.pk}/{it}/" for it in ("agree", "accept"))
    for member, shown in ((cast.ned, [True, False]), (cast.reader, [False, False])):
        page = browse(member).get(topic.get_absolute_url()).text
        assert [agree in page, accept in page] == shown
    assert [Api(it).post(agree[1:]).status_code for it in (cast.reader, cast.tywin)] == [403, 409]
    assert Api().read(f"topics/{topic.pk}/")["offers"][0]["awaits"] == ["stark"]

    Api(cast.ned).do(agree[1:])
    assert (next_steps(fresh(topic))[0].who, fresh(winterfell).house) == (cast.reader, cast.stark)
    assert accept in browse(cast.reader).get(topic.get_absolute_url()).text
    parley.accept_offer(actor=cast.reader, offer=terms)
    assert fresh(winterfell).house == cast.lannister


@pytest.mark.slow
def test_the_holder_of_what_is_asked_can_refuse(cast):
    topic = led_by_the_reader(cast, "ally")
    with refused("forbidden"):
        parley.refuse_offer(actor=cast.ned, offer=offer(cast.tywin, topic, "attacker"))
    terms = offer(cast.tywin, topic, "attacker", asks=coins(5))
    Api(cast.ned).do(f"offers/{terms.pk}/refuse/")
    assert fresh(terms).state == "refused"


def test_a_holder_is_told_what_staff_give_in_the_houses_name(cast):
    offer(cast.staff, cast.battle().topic, "defender", gives=coins(5))
    assert cast.ned.notices.filter(text__startswith="maester acted for Stark").count() == 1


@pytest.mark.parametrize(("side", "after"), [("attacker", [800, 200]), ("defender", [200, 800])])
def test_a_larger_ally_who_joins_neither_pays_nor_is_paid(cast, side, after):
    topic = cast.siege()
    half = {"gives" if side == "attacker" else "asks": coins(300)}
    terms = offer(cast.tywin, topic, "attacker", "goes_on", **half)
    trouts = cast.army(cast.tully, 20_000, topic.place)
    sieges.change_besiegers(topic=topic, join=[trouts], leave=[], **cast.by_staff)
    parley.accept_offer(actor=cast.ned, offer=fresh(terms))
    assert gold(cast.stark, cast.lannister, cast.tully) == [*after, 500]


@pytest.mark.slow
def test_terms_cannot_be_accepted_once_their_payer_has_left(cast):
    wolves = cast.army(cast.stark, 8_000)
    battle = cast.open([cast.army(cast.lannister, 9_000)], [wolves, cast.army(cast.tully, 500)])
    terms = offer(cast.ned, battle.topic, "defender", gives=coins(300))
    reshaping.withdraw(battle=battle, turn=1, forces=[wolves], **cast.by_staff)
    with refused("left_the_side", "Stark is no longer on that side"):
        parley.accept_offer(actor=cast.tywin, offer=fresh(terms))
    assert gold(cast.stark, cast.tully) == [500, 500]


def test_a_side_that_surrenders_keeps_what_it_was_paid(cast):
    deep = cast.place("The Deep", terrain="sea")
    fleets = ([cast.fleet(it, 10, deep)] for it in (cast.lannister, cast.stark))
    topic = cast.open(*fleets, place=deep, kind="naval").topic
    cast.stock(topic.forces_on("defender")[0], gold=40)
    sansa = cast.character("Sansa", cast.lannister)
    gives = Bundle(goods={"gold": 300}, characters=[sansa.pk])
    terms = offer(cast.tywin, topic, "attacker", "defender_surrenders", gives=gives, asks=coins(10))
    parley.accept_offer(actor=cast.ned, offer=terms)
    assert gold(cast.stark, cast.lannister) == [790, 250]
    assert (fresh(sansa).state, fresh(sansa).force.house) == ("captive", cast.stark)


def test_a_yielded_castles_stores_are_no_payment(cast, browse):
    topic = cast.siege()
    with refused("not_held", "What Winterfell holds goes with it"):
        offer(cast.ned, topic, "defender", "defender_retreats", gives=coins(300))
    offer(cast.ned, topic, "defender", "defender_retreats")
    assert "It now holds 4 scorpions, 100 food and 500 gold" in (
        browse(cast.tywin).get(topic.get_absolute_url()).text
    )


def test_terms_that_sell_a_castle_are_paid_for_and_can_be_voided(cast):
    topic, winterfell = cast.battle().topic, cast.stark.seat
    sale = {"gives": Bundle(castles=[winterfell.pk]), "asks": coins(300)}
    parley.accept_offer(actor=cast.tywin, offer=offer(cast.ned, topic, "defender", **sale))
    assert gold(cast.stark, cast.lannister) == [300, 700]
    voiding.void_topic(topic=topic, **cast.by_staff)
    assert (gold(cast.stark, cast.lannister), fresh(winterfell).house) == ([500, 500], cast.stark)
    assert list(Audit().faults()) == []


@pytest.mark.parametrize("outcome", ["peace", "defender_retreats", "attacker_surrenders"])
def test_a_commander_of_this_battle_can_be_a_hostage(cast, browse, outcome):
    robb = cast.character("Robb", cast.stark)
    defence = Lineup([cast.army(cast.stark, 900, characters=[robb])], [robb])
    topic = cast.open([cast.army(cast.lannister, 900)], defence).topic
    address = f"topics/{topic.pk}/terms/new/"
    assert "Robb, as a hostage" in browse(cast.ned).get(f"/{address}?side=defender").text
    terms = Api(cast.ned).do(address, side="defender", outcome=outcome, give_characters=[robb.pk])
    Api(cast.tywin).do(f"offers/{terms['id']}/accept/")
    robb = fresh(robb)
    assert (robb.state, robb.force.house, robb.claim) == ("captive", cast.lannister, None)


@pytest.mark.slow
def test_a_commander_of_another_battle_cannot_and_the_form_says_why(cast, browse):
    robb = cast.character("Robb", cast.stark)
    cast.character("Sansa", cast.stark)
    defence = Lineup([cast.army(cast.stark, 900, characters=[robb])], [robb])
    cast.open([cast.army(cast.tully, 900)], defence)
    topic = cast.battle().topic
    page = browse(cast.ned).get(f"/topics/{topic.pk}/terms/new/?side=defender").text
    assert ("Robb" in page, "commands in another battle" in page) == (False, True)
    with refused("claimed"):
        offer(cast.ned, topic, "defender", gives=Bundle(characters=[robb.pk]))
