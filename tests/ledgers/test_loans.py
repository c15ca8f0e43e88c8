"""A borrower commands what was lent, and nothing else of the lender's."""

import pytest

from ledgers.parts import Part
from ledgers.services import economy, holders, movements, regrouping, secrecy
from tests.cast import Api, fresh, refused


@pytest.fixture
def lent(cast):
    """The reader has borrowed 500 Stark men, who stand at Winterfell."""
    army = regrouping.transfer(actor=cast.ned, source=cast.garrison(cast.stark), part=Part(500))
    regrouping.lend(actor=cast.ned, force=army, member=cast.reader)
    return army


@pytest.mark.parametrize("is_alone", [False, True])
@pytest.mark.parametrize("route", ["split", "march"])
def test_a_borrower_cannot_pick_up_the_lenders_characters(cast, lent, route, is_alone):
    sansa = cast.character("Sansa", cast.stark, **{"place": lent.place} if is_alone else {})
    part = Part(men=1, characters=[sansa])

    def take(actor):
        if route == "split":
            return regrouping.transfer(actor=actor, source=lent, part=part)
        march = {"force": lent, "destination": cast.ford, "part": part}
        return movements.request_movement(actor=actor, **march).force

    with refused("forbidden", "Only a holder of Stark") as caught:
        take(cast.reader)
    assert "Sansa" not in caught.value.message
    assert take(cast.ned) == fresh(sansa).force


def test_a_borrower_keeps_those_who_were_lent_and_may_bring_their_own(cast, lent):
    robb = cast.character("Robb", cast.stark, force=lent)
    jory = cast.character("Jory", cast.stark, player=cast.reader)
    body = {"men": 1, "characters": [robb.pk, jory.pk]}
    new = Api(cast.reader).do(f"forces/{lent.pk}/transfer/", **body)["id"]
    assert (fresh(robb).force_id, fresh(jory).force_id) == (new, new)


@pytest.mark.parametrize("form", ["transfer", "merge"])
def test_a_borrowers_forms_list_and_accept_only_what_they_command(cast, browse, lent, form):
    sansa, garrison = cast.character("Sansa", cast.stark), cast.garrison(cast.stark)
    regrouping.transfer(actor=cast.reader, source=lent, part=Part(5), name="Outriders")
    address = f"forces/{lent.pk}/{form}/"
    page = browse(cast.reader).get(f"/{address}").text
    assert [it in page for it in ("Outriders", garrison.name, "Sansa")] == [True, False, False]
    assert garrison.name in browse(cast.ned).get(f"/{address}").text

    secrecy.hide_ledgers(every=True, houses=[], **cast.by_staff)
    guesses = [{"target": garrison.pk}, {"target": cast.garrison(cast.tully).pk}]
    guesses += [{"characters": [sansa.pk]}] * (form == "transfer")
    for guess in guesses:
        answer = Api(cast.reader).post(address, guess).json()
        assert list(answer["errors"]) == list(guess)
        assert not any(it in str(answer) for it in ("garrison", "Sansa"))


def test_a_replaced_holder_keeps_no_force_that_he_lent_himself(cast, lent):
    own = cast.army(cast.stark, 900)
    regrouping.lend(actor=cast.ned, force=own, member=cast.ned)
    topic = cast.open([cast.army(cast.tully, 900)], [own]).topic
    holders.set_holders(house=cast.stark, holders=[cast.tywin], **cast.by_staff)
    assert (fresh(own).lent_to, fresh(lent).lent_to) == (None, cast.reader)
    assert fresh(topic).party("defender").captain == cast.tywin
    assert own.entries.last().detail == f"{own} is taken back from ned"


def test_ships_that_are_bought_do_not_join_a_lent_fleet(cast):
    fleet = cast.fleet(cast.stark, 3, cast.stark.seat.place)
    regrouping.lend(actor=cast.ned, force=fleet, member=cast.reader)
    economy.set_price(actor=cast.staff, resource="ships", gold=1)
    economy.buy(actor=cast.ned, castle=cast.stark.seat, goods={"ships": 2})
    fleets = cast.stark.forces.filter(kind="fleet")
    assert [(it.ships, it.lent_to) for it in fleets] == [(3, cast.reader), (2, None)]
