from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from ledgers.models import Force, Movement
from ledgers.parts import Part
from ledgers.services import clock, movements, regrouping
from tests.audited import faults
from tests.cast import fresh, ledger, refused
from warroom.world.models import StaffLogEntry


def accept(cast, movement, **delay):
    arrival = timezone.now() + timedelta(**delay)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=arrival)


def test_a_part_marches_with_its_dragon_scorpions_and_character(cast):
    garrison = cast.garrison(cast.stark)
    ash, robb = cast.dragon("Ash", garrison), cast.character("Robb", cast.stark)
    movement = cast.ask(cast.stark, 9_000, goods={"scorpions": 1}, dragons=[ash], characters=[robb])
    assert movement.manifest == "9,000 men, 1 scorpion, the dragon Ash and Robb"
    assert (garrison.men, ledger(cast.stark)["men"]) == (31_000, 40_000)

    accept(cast, movement, hours=5)
    clock.sweep()
    assert fresh(robb).whereabouts is None
    with time_machine.travel(timezone.now() + timedelta(hours=6)):
        clock.sweep()
    army = fresh(movement.force)
    assert (army.place, army.came_from.name, army.claim) == (cast.ford, "Winterfell", None)
    assert (fresh(robb).whereabouts, fresh(ash).force) == (cast.ford, army)
    assert faults() == []


def test_a_due_arrival_lands_before_any_other_write_even_with_no_sweep(cast):
    movement = cast.ask(cast.stark, 100)
    accept(cast, movement, hours=1)
    with time_machine.travel(timezone.now() + timedelta(hours=2)):
        onward = movements.request_movement(
            actor=cast.ned, force=movement.force, destination=cast.tully.seat.place
        )
    assert onward.origin == cast.ford


@pytest.mark.parametrize("how", ["reject", "withdraw"])
def test_a_part_goes_back_when_its_movement_is_called_off(cast, how):
    movement = cast.ask(cast.stark, 9_000, goods={"gold": 200})
    if how == "reject":
        movements.reject_movement(movement=movement, **cast.by_staff)
    else:
        movements.withdraw_movement(actor=cast.ned, movement=movement)
    assert cast.garrison(cast.stark).amounts["gold"] == 500
    assert (cast.garrison(cast.stark).men, ledger(cast.stark)["forces"]) == (40_000, [])
    with refused("stale", "no longer pending"):
        accept(cast, movement)


def test_a_part_stays_apart_if_its_force_has_gone(cast):
    army, riverrun = cast.army(cast.stark, 1_000), cast.tully.seat.place
    part = movements.request_movement(
        actor=cast.ned, force=army, destination=riverrun, part=Part(400)
    )
    accept(cast, movements.request_movement(actor=cast.ned, force=army, destination=riverrun))
    movements.withdraw_movement(actor=cast.ned, movement=part)
    standing = {it["place"]: it["men"] for it in ledger(cast.stark)["forces"]}
    assert standing == {"Riverrun": 600, "Ford": 400}


def test_the_same_men_cannot_be_in_two_movements(cast):
    movement = cast.ask(cast.stark, 30_000)
    with refused("not_enough", "10,000 men"):
        cast.ask(cast.stark, 30_000)
    with refused("claimed", "the march to Ford"):
        movements.request_movement(actor=cast.ned, force=movement.force, destination=cast.ford)
    assert Movement.objects.count() == 1


def test_a_character_cannot_be_taken_from_another_movement(cast):
    robb = cast.character("Robb", cast.stark)
    cast.ask(cast.stark, 10, characters=[robb])
    with refused("not_here"):
        cast.ask(cast.stark, 10, characters=[robb])


def test_only_holders_and_staff_move_a_house_and_staff_do_it_on_the_record(cast):
    ask = {"force": cast.garrison(cast.stark), "destination": cast.ford, "part": Part(10)}
    with refused("forbidden", "You do not hold Stark"):
        movements.request_movement(actor=cast.tywin, **ask)
    movements.request_movement(actor=cast.staff, **ask)
    assert StaffLogEntry.objects.first().summary.startswith("For Stark: ")
    assert "maester acted for Stark" in cast.ned.notices.first().text


def test_impossible_marches_are_refused(cast):
    with refused("wrong_terrain"):
        cast.ask(cast.stark, 10, cast.place("The Deep", terrain="sea"))
    with refused("already_there"):
        cast.ask(cast.stark, 10, cast.stark.seat.place)
    with refused("garrison_stays"):
        movements.request_movement(
            actor=cast.ned, force=cast.garrison(cast.stark), destination=cast.ford
        )
    with refused("in_the_past"):
        accept(cast, cast.ask(cast.stark, 10), hours=-1)


def test_forces_of_one_house_at_one_place_merge(cast):
    one, two = cast.army(cast.stark, 100), cast.army(cast.stark, 50, goods={"gold": 5})
    with refused("other_house"):
        regrouping.merge(actor=cast.staff, source=two, target=cast.army(cast.tully, 1))
    with refused("not_here"):
        regrouping.merge(actor=cast.ned, source=two, target=cast.garrison(cast.stark))
    regrouping.merge(actor=cast.ned, source=two, target=one)
    assert (one.amounts, fresh(two).is_disbanded) == ({"men": 150, "gold": 5}, True)


def test_men_pass_between_a_garrison_and_an_army_there(cast):
    garrison = cast.garrison(cast.stark)
    army = regrouping.transfer(actor=cast.ned, source=garrison, part=Part(3_000), name="The van")
    regrouping.transfer(actor=cast.ned, source=army, target=garrison, part=Part(1_000))
    assert (Force.objects.get(name="The van").men, garrison.men) == (2_000, 38_000)
