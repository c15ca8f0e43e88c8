"""Both halves of a deal change hands at once, as they stood."""

import pytest

from ledgers.bundles import Bundle
from ledgers.models import Deal
from ledgers.parts import Part
from ledgers.services import adjustments, castles, deals, economy, realm, regrouping
from tests.audited import faults
from tests.cast import Api, fresh, ledger, refused


def gold(house):
    return ledger(house)["inventory"].get("gold", 0)


def propose(cast, gives=None, asks=None):
    return deals.propose_deal(
        actor=cast.tywin,
        house=cast.lannister,
        partner=cast.stark,
        gives=Bundle(**gives or {}),
        asks=Bundle(**asks or {}),
    )


def strike(cast, **halves):
    deal = propose(cast, **halves)
    deals.accept_deal(actor=cast.ned, deal=deal)
    assert faults() == []
    return deal


def imprison(cast, force, house, men):
    adjustments.adjust(
        force=force, resource="captives", of_house=house, change=men, **cast.by_staff
    )


def hide(cast, house):
    house.is_hidden = True
    house.save()


@pytest.mark.parametrize("men", [40_000, 0])
def test_the_seller_of_a_seat_keeps_its_price(cast, men):
    cast.stock(cast.garrison(cast.lannister), gold=50_000)
    cast.stock(cast.garrison(cast.stark), men=men)
    winterfell = cast.stark.seat
    strike(cast, gives={"goods": {"gold": 50_000}}, asks={"castles": [winterfell.pk]})
    assert (gold(cast.stark), gold(cast.lannister)) == (50_000, 500)
    army = cast.stark.forces.active().get()
    assert (fresh(winterfell).house, army.place, army.men) == (
        cast.lannister,
        winterfell.place,
        men,
    )


def test_a_price_is_paid_into_the_seat_that_the_seller_is_left_with(cast):
    rock, winterfell = cast.lannister.seat, cast.stark.seat
    cast.army(cast.stark, 10)
    cast.army(cast.lannister, 10, goods={"gold": 200})
    gives = {"goods": {"gold": 200}, "castles": [rock.pk]}
    strike(cast, gives=gives, asks={"castles": [winterfell.pk]})
    assert (fresh(rock).garrison.amounts["gold"], gold(cast.lannister)) == (500, 500)


def test_captives_paid_for_a_seat_do_not_come_back_with_it(cast):
    rock = cast.garrison(cast.lannister)
    imprison(cast, rock, cast.tully, 70)
    edmure = cast.character("Edmure", cast.tully, state="captive", force=rock)
    gives = {"captives": {"tully": 70}, "characters": [edmure.pk]}
    strike(cast, gives=gives, asks={"castles": [cast.stark.seat_id]})
    assert (ledger(cast.stark)["captives"], fresh(edmure).force.house) == (
        {"tully": 70},
        cast.stark,
    )


def test_a_castles_stores_cannot_also_be_its_givers_payment(cast):
    with refused("not_held", "What Rock holds goes with it"):
        propose(cast, gives={"goods": {"gold": 300}, "castles": [cast.lannister.seat_id]})


@pytest.mark.parametrize(("kin", "state"), [("stark", "free"), ("tully", "captive")])
def test_a_captive_who_is_promised_with_their_prison_is_handed_over_once(cast, kin, state):
    held = {"state": "captive", "force": cast.garrison(cast.lannister)}
    captive = cast.character("Robb", getattr(cast, kin), **held)
    deal = strike(cast, gives={"characters": [captive.pk], "castles": [cast.lannister.seat_id]})
    assert (fresh(captive).state, fresh(captive).force.house) == (state, cast.stark)
    told = cast.stark.entries.filter(posting__source=f"deal:{deal.pk}", resource="characters")
    assert told.count() == 1


def test_a_payment_is_neither_drawn_from_nor_paid_into_a_lent_force_if_another_will_do(cast):
    lent, own = (cast.army(cast.stark, 10, goods={"food": 50}) for _ in range(2))
    regrouping.lend(actor=cast.ned, force=lent, member=cast.reader)
    asks = {"castles": [cast.stark.seat_id], "goods": {"food": 50}}
    strike(cast, gives={"goods": {"gold": 100}}, asks=asks)
    assert (lent.amounts, own.amounts) == ({"men": 10, "food": 50}, {"men": 10, "gold": 100})


def test_a_house_with_nothing_is_paid_on_land(cast):
    cast.place("A deep", terrain="sea")
    band = realm.save_house(name="Band", region=None, strength=1, sea=1, **cast.by_staff)
    gift = {"gives": Bundle(goods={"gold": 5, "food": 5}), "asks": Bundle()}
    deal = deals.propose_deal(actor=cast.ned, house=cast.stark, partner=band, **gift)
    deals.accept_deal(actor=cast.staff, deal=deal)
    army = band.forces.active().get()
    assert (army.amounts, army.place.terrain) == ({"gold": 5, "food": 5}, "coast")


def test_each_journal_names_only_the_other_house_and_the_whole_sum(cast):
    army = cast.army(cast.lannister, 10, goods={"gold": 200})
    for force in (army, cast.garrison(cast.lannister)):
        imprison(cast, force, cast.stark, 30)
        imprison(cast, force, cast.tully, 20)
    gives = {"goods": {"gold": 450}, "captives": {"stark": 60, "tully": 40}}
    deal = strike(cast, gives=gives, asks={"goods": {"food": 9}})
    posted = cast.stark.entries.filter(posting__source=f"deal:{deal.pk}")
    assert sorted(posted.values_list("resource", "change", "detail")) == [
        ("captives", 40, "from Lannister"),
        ("food", -9, "to Lannister"),
        ("gold", 450, "from Lannister"),
        ("men", 60, "freed from Lannister"),
    ]


def test_released_men_come_home_as_one(cast):
    for force in (cast.army(cast.lannister, 10), cast.garrison(cast.lannister)):
        imprison(cast, force, cast.stark, 30)
    deals.release(actor=cast.tywin, house=cast.lannister, captives=Bundle(captives={"stark": 60}))
    assert [it.change for it in cast.stark.entries.filter(posting__cause="release")] == [60]


def test_a_deal_says_that_the_stores_go_too_and_shows_them_to_those_who_may_see(cast, browse):
    deal = propose(cast, gives={"castles": [cast.lannister.seat_id]})
    assert deal.summary == "Lannister hands over the castle Rock with its stores."
    cast.stock(cast.garrison(cast.lannister), gold=4_321)
    assert "4,321 gold" in browse(cast.ned).get(deal.get_absolute_url()).text
    hide(cast, cast.lannister)
    page = browse(cast.ned).get(deal.get_absolute_url()).text
    assert ("4,321" in page, "go with it" in page) == (False, True)
    assert "4,321 gold" in browse(cast.tywin).get(deal.get_absolute_url()).text


@pytest.mark.parametrize("field", ["ask_characters", "give_characters", "ask_castles"])
def test_a_guessed_id_names_nothing_of_a_hidden_house(cast, field):
    lair = castles.add_castle(
        house=cast.lannister, place=cast.ford, name="Secret", siege_level=1, men=1, **cast.by_staff
    )
    guess = lair if field == "ask_castles" else cast.character("Secret", cast.lannister)
    hide(cast, cast.lannister)
    body = {"partner": "lannister", field: [guess.pk]}
    answer = Api(cast.ned).post("houses/stark/deals/new/", body)
    assert (answer.status_code, "Secret" in answer.text, Deal.objects.count()) == (400, False, 0)


def test_the_giver_of_anothers_captive_has_it_in_the_journal(cast):
    army = regrouping.transfer(actor=cast.tywin, source=cast.garrison(cast.lannister), part=Part(5))
    edmure = cast.character("Edmure", cast.tully, state="captive", force=army)
    strike(cast, gives={"characters": [edmure.pk]})
    assert cast.lannister.entries.last().detail == "Edmure is handed over to Stark"


def test_a_castle_that_is_emptied_after_the_offer_cannot_be_accepted(cast):
    sale = {"gives": Bundle(castles=[cast.stark.seat_id]), "asks": Bundle(goods={"gold": 400})}
    deal = deals.propose_deal(actor=cast.ned, house=cast.stark, partner=cast.lannister, **sale)
    cast.end_days()
    seat, coins = cast.garrison(cast.stark), {"gold": 500}
    economy.send_goods(actor=cast.ned, force=seat, house=cast.tully, goods=coins)
    with refused("not_held", "Winterfell has parted with 500 gold since it was offered"):
        deals.accept_deal(actor=cast.tywin, deal=deal)
    cast.stock(seat, **coins)
    deals.accept_deal(actor=cast.tywin, deal=deal)
    assert fresh(cast.stark.seat).house == cast.lannister
