from datetime import timedelta
from decimal import Decimal

import pytest
import time_machine
from django.utils import timezone

from ledgers.parts import Part
from ledgers.selectors.routes import routes_of
from ledgers.services import economy, marches, movements, realm, regrouping, shipping
from tests.cast import fresh, refused


@pytest.fixture
def march(cast):
    movement = cast.ask(cast.stark, 500)
    movements.accept_movement(
        actor=cast.staff, movement=movement, arrives_at=movements.after_days(9)
    )
    return movement


def join(cast, place, to, days, by_sea=False):
    realm.join_places(actor=cast.staff, place=place, to=to, by_sea=by_sea, days=Decimal(days))


def test_an_intercepted_force_can_be_fought_where_it_was_caught(cast, march):
    riverrun = cast.tully.seat.place
    marches.intercept(movement=march, place=riverrun, **cast.by_staff)
    assert (march.state, march.destination) == ("arrived", riverrun)
    assert cast.open([cast.garrison(cast.tully)], [march.force], place=riverrun).is_open
    with refused("stale"):
        marches.halt(movement=march, place=cast.ford, **cast.by_staff)


def test_a_recalled_force_takes_as_long_as_it_had_been_gone(cast, march):
    with refused("stale"):
        marches.answer_recall(actor=cast.staff, movement=march, granted=True)
    marches.ask_for_recall(actor=cast.ned, movement=march)
    with time_machine.travel(march.set_out_at + timedelta(hours=5), tick=False):
        marches.answer_recall(actor=cast.staff, movement=march, granted=True)
        assert march.arrives_at == timezone.now() + timedelta(hours=5)
    assert march.destination == march.origin


def test_the_form_proposes_the_quickest_route(cast, browse):
    winterfell, riverrun, rock = (it.seat.place for it in (cast.stark, cast.tully, cast.lannister))
    for way in [
        (winterfell, rock, 9),
        (winterfell, cast.ford, 2),
        (cast.ford, riverrun, "1.5"),
        (riverrun, rock, 3),
    ]:
        join(cast, *way)
    join(cast, winterfell, rock, 1, by_sea=True)
    garrison = cast.garrison(cast.stark)
    proposal = browse(cast.ned).get(f"/forces/{garrison.pk}/route/?destination={rock.pk}").text
    assert "6.5 days, by way of Ford and Riverrun" in proposal
    assert str(routes_of(cast.fleet(cast.stark, 1, winterfell))[rock]) == "1 day, direct"
    movement = cast.ask(cast.stark, 10, rock)
    assert 'value="6.5"' in browse(cast.staff).get(f"/movements/{movement.pk}/accept/").text


def test_a_borrower_commands_a_force_until_it_is_taken_back(cast):
    army = cast.army(cast.stark, 900, goods={"gold": 5})
    regrouping.lend(actor=cast.ned, force=army, member=cast.reader)
    with refused("forbidden"):
        economy.send_goods(actor=cast.reader, force=army, house=cast.tully, goods={"gold": 5})
    with refused("forbidden"):
        regrouping.lend(actor=cast.reader, force=army, member=cast.tywin)
    assert (
        regrouping.transfer(actor=cast.reader, source=army, part=Part(100)).lent_to == cast.reader
    )
    topic = cast.open([cast.army(cast.lannister, 10)], [army]).topic
    assert topic.party("defender").captain == cast.reader
    regrouping.lend(actor=cast.ned, force=army, member=None)
    assert fresh(topic).party("defender").captain == cast.ned


def test_staff_can_make_a_landing_wait(cast):
    army, fleet = cast.army(cast.stark, 10), cast.fleet(cast.stark, 1)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    shipping.hold_landing(fleet=fleet, landing_waits=True, **cast.by_staff)
    with refused("landing_waits"):
        shipping.go_ashore(actor=cast.ned, army=army)
