"""A topic brings in an army that is still on its way. If it is not fought, the army goes back."""

import pytest

from battles.services import enlisting, lineups, turns
from battles.services.voiding import void_topic
from ledgers.parts import Part
from ledgers.services import marches, movements
from tests.cast import fresh
from tests.passing_time import days_to_go


def fight(cast, force):
    return cast.open([cast.army(cast.lannister, 1_000)], [force])


def call_off(cast, battle):
    lineups.call_off(topic=battle.topic, **cast.by_staff)


def leave(cast, battle, side):
    turns.leave_field(
        actor=cast.staff, battle=cast.confirm(battle), side=side, turn=1, how="retreat"
    )


def void(cast, battle):
    void_topic(topic=battle.topic, **cast.by_staff)
    return enlisting.put_back_on_the_road(battle.topic.participants.all())


def test_it_keeps_when_it_set_out_and_where_it_came_from(cast, time):
    army = cast.army(cast.stark, 1_000, cast.tully.seat.place)
    march = time.accept(
        movements.request_movement(actor=cast.ned, force=army, destination=cast.ford), 9
    )
    time.run(days=2)
    call_off(cast, fight(cast, army))
    assert (days_to_go(march), fresh(army).came_from) == (7, cast.stark.seat.place)
    marches.ask_for_recall(actor=cast.ned, movement=march)
    marches.answer_recall(actor=cast.staff, movement=march, granted=True)
    assert days_to_go(march) == 2


@pytest.mark.parametrize("called_off", ["in the pause", "after it"])
def test_a_pause_and_a_day_by_hand_move_its_arrival_like_any_other(cast, time, called_off):
    march, other = time.march(cast.stark, 9), time.march(cast.tully, 9)
    battle = fight(cast, march.force)
    cast.end_days(2)
    time.pause()
    time.run(days=20)
    if called_off == "in the pause":
        call_off(cast, battle)
    time.resume()
    if called_off == "after it":
        call_off(cast, battle)
    assert days_to_go(march) == days_to_go(other) == 7


def test_one_that_would_have_arrived_by_now_stays(cast, time):
    march = time.march(cast.stark, 2)
    battle = fight(cast, march.force)
    cast.end_days(2)
    call_off(cast, battle)
    assert (fresh(march).state, fresh(march).force.place) == ("arrived", cast.ford)


def test_a_secret_march_is_secret_again(cast, time, browse):
    asked = movements.request_movement(
        actor=cast.ned,
        force=cast.garrison(cast.stark),
        destination=cast.ford,
        part=Part(men=1_000),
        is_secret=True,
    )
    march = time.accept(asked, 9)
    call_off(cast, fight(cast, march.force))
    assert browse(cast.tywin).get(march.get_absolute_url()).status_code == 404
    assert fresh(march).force.claim.is_secret


@pytest.mark.parametrize("beaten", ["attacker", "defender"])
def test_it_goes_back_after_a_void_whether_it_won_or_retreated(cast, time, beaten):
    march = time.march(cast.stark, 9)
    battle = fight(cast, march.force)
    leave(cast, battle, beaten)
    time.run(days=2)
    assert void(cast, battle) == []
    assert days_to_go(march) == 7


def test_one_that_has_marched_on_is_left_alone_and_named(cast, time):
    march = time.march(cast.stark, 9)
    battle = fight(cast, march.force)
    leave(cast, battle, "attacker")
    cast.march_to(march.force, cast.tully.seat.place)
    assert void(cast, battle) == [march.force]
    assert fresh(march).force.place == cast.tully.seat.place


def test_one_that_is_in_a_later_battle_goes_back_if_that_is_called_off(cast, time):
    march = time.march(cast.stark, 9)
    first = fight(cast, march.force)
    leave(cast, first, "attacker")
    second = fight(cast, march.force)
    assert void(cast, first) == [march.force]
    call_off(cast, second)
    assert days_to_go(march) == 9
