from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Topic
from battles.selectors.eligibility import candidates
from battles.services import lineups
from battles.services.lineups import Lineup
from ledgers.parts import Part
from ledgers.services import adjustments, characters, holders, movements, regrouping
from tests.cast import fresh, refused


def marching(cast, house, to=None):
    movement = cast.ask(house, 500, to)
    arrival = timezone.now() + timedelta(days=1)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=arrival)
    return movement


def test_each_force_that_may_not_fight_is_told_why(cast):
    here, due = cast.army(cast.stark, 10), marching(cast, cast.stark).force
    pending = cast.ask(cast.stark, 10).force
    passing = marching(cast, cast.stark, cast.tully.seat.place).force
    busy = cast.battle().topic.forces_on("attacker")[0]
    fleet = adjustments.add_force(
        house=cast.stark, kind="fleet", place=cast.ford, size=3, **cast.by_staff
    )
    reasons = {it.force: it.why_not for it in candidates(cast.ford, "field", far=50)}
    assert (reasons[here], reasons[due]) == ("", "")
    assert "not accepted yet" in reasons[pending]
    assert reasons[passing] == "is on its way to Riverrun"
    assert reasons[busy] == "is already in The battle of Ford"
    assert "is a fleet" in reasons[fleet]
    assert "no accepted movement" in reasons[cast.garrison(cast.stark)]


def test_a_force_that_never_left_needs_no_movement_and_one_that_is_due_arrives(cast):
    winterfell = cast.stark.seat.place
    movement = marching(cast, cast.lannister, winterfell)
    battle = cast.open([movement.force], [cast.garrison(cast.stark)], place=winterfell)
    assert battle.state.standing == {"attacker": 500, "defender": 40_000}
    assert fresh(movement).state == "arrived"


def test_the_same_men_cannot_be_in_two_battles_or_leave_one(cast):
    topic = cast.battle().topic
    lions = topic.forces_on("attacker")[0]
    with refused("may_not_fight", "already in"):
        cast.open([lions], [cast.army(cast.tully, 10)])
    with refused("claimed"):
        movements.request_movement(actor=cast.tywin, force=lions, destination=cast.stark.seat.place)
    with refused("claimed"):
        regrouping.transfer(actor=cast.tywin, source=lions, part=Part(1))
    assert Topic.objects.count() == 1


def test_impossible_lineups_are_refused(cast):
    one, two, lions = (
        cast.army(cast.stark, 9),
        cast.army(cast.stark, 9),
        cast.army(cast.lannister, 9),
    )
    for code, attacker, defender in [
        ("both_sides", [one], [two]),
        ("both_sides", [one], [one]),
        ("empty_side", [one], []),
        ("both_royal", Lineup([one], royal=True), Lineup([lions], royal=True)),
        ("not_a_holder", Lineup([one], captain=cast.reader), [lions]),
    ]:
        with refused(code):
            cast.open(attacker, defender)
    assert (Topic.objects.count(), fresh(one).claim) == (0, None)


def test_a_commander_must_be_alive_free_there_and_not_the_enemys(cast):
    home, dead = cast.character("Bran", cast.stark), cast.character("Rickard", cast.stark)
    jaime = cast.character("Jaime", cast.lannister)
    wolves = cast.army(cast.stark, 9, characters=[dead])
    lions = cast.army(cast.lannister, 9, characters=[jaime])
    characters.edit_character(character=dead, state="dead", **cast.by_staff)
    for who, why in [(home, "is not at Ford"), (dead, "is dead"), (jaime, "the other side")]:
        with refused("may_not_command", why):
            cast.open([lions], Lineup([wolves], [who]))


def test_a_holder_replaced_in_mid_war_hands_over_the_captaincy(cast):
    topic = cast.confirm(cast.battle()).topic
    holders.set_holders(house=cast.stark, holders=[cast.reader], **cast.by_staff)
    assert topic.party("defender").captain == cast.reader
    holders.set_holders(house=cast.stark, holders=[], **cast.by_staff)
    assert topic.party("defender").captain is None


def test_a_changed_lineup_frees_those_left_out(cast):
    battle = cast.battle()
    lions, wolves = (battle.topic.forces_on(side)[0] for side in ("attacker", "defender"))
    trouts = cast.army(cast.tully, 700)
    sides = {"attacker": Lineup([lions]), "defender": Lineup([trouts])}
    lineups.change_lineup(
        battle=battle, version=1, lineups=sides, typed_dice=False, **cast.by_staff
    )
    assert (fresh(wolves).claim, battle.state.standing["defender"]) == (None, 700)
    assert battle.topic.party("defender").name == "Tully"


def test_a_topic_opened_by_mistake_is_called_off(cast):
    topic = cast.battle().topic
    lineups.call_off(topic=topic, **cast.by_staff)
    assert topic.is_over
    assert [force.claim for force in topic.forces_on("attacker")] == [None]


@pytest.mark.parametrize("how", ["called off", "left out"])
def test_a_force_brought_in_early_goes_back_on_the_road_if_it_does_not_fight(cast, how):
    movement = marching(cast, cast.stark)
    due, lions = movement.arrives_at, [cast.army(cast.lannister, 10)]
    battle = cast.open(lions, [movement.force])
    if how == "called off":
        lineups.call_off(topic=battle.topic, **cast.by_staff)
    else:
        sides = {"attacker": Lineup(lions), "defender": Lineup([cast.army(cast.tully, 10)])}
        lineups.change_lineup(
            battle=battle, version=1, lineups=sides, typed_dice=False, **cast.by_staff
        )
    movement = fresh(movement)
    assert (movement.state, movement.arrives_at, movement.force.place) == ("accepted", due, None)


def test_a_replaced_holders_characters_pass_to_the_new_holder(cast):
    robb = cast.character("Robb", cast.stark)
    holders.set_holders(
        house=cast.stark, holders=[cast.reader], pass_characters=True, **cast.by_staff
    )
    assert fresh(robb).player == cast.reader
