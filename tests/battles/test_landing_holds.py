import pytest

from battles.services import lineups
from ledgers.parts import Part
from ledgers.services import movements, regrouping, shipping, succession
from tests.cast import fresh, refused
from warroom.world.models import StaffLogEntry


@pytest.fixture
def held(cast):
    """Stark's fleet at the ford, whose landing waits, and the army aboard it."""
    fleet, army = cast.fleet(cast.stark, 10), cast.army(cast.stark, 500)
    shipping.board(actor=cast.ned, army=army, fleet=fleet)
    shipping.hold_landing(fleet=fleet, landing_waits=True, **cast.by_staff)
    return fresh(fleet), fresh(army)


def assert_still_waits(cast, army):
    with refused("landing_waits"):
        shipping.go_ashore(actor=cast.staff, army=army)


def test_the_hold_follows_a_fleet_that_merges_into_another(cast, held):
    fleet, army = held
    regrouping.merge(actor=cast.ned, source=fleet, target=cast.fleet(cast.stark, 1))
    assert_still_waits(cast, army)


def test_the_hold_follows_a_fleet_to_its_heir(cast, held):
    heirs = {"castles_to": cast.tully, "forces_to": cast.tully}
    succession.extinguish(house=cast.stark, **heirs, **cast.by_staff)
    assert_still_waits(cast, cast.tully.forces.active().get(kind="army"))


def test_calling_off_the_sea_battle_lifts_no_hold(cast, held):
    fleet, army = held
    enemy = cast.fleet(cast.lannister, 5)
    lineups.call_off(topic=cast.open([enemy], [fleet], kind="naval").topic, **cast.by_staff)
    assert_still_waits(cast, army)
    assert not fresh(enemy).landing_waits


def test_a_passenger_cannot_change_ship(cast, held):
    with refused("aboard"):
        shipping.board(actor=cast.ned, army=held[1], fleet=cast.fleet(cast.stark, 10))


@pytest.mark.parametrize("to", ["army", "fleet"])
def test_nobody_is_handed_off_the_fleet(cast, held, to):
    fleet, _ = held
    target = cast.army(cast.stark, 10) if to == "army" else cast.fleet(cast.stark, 1)
    dragon = Part(dragons=[cast.dragon("Ice", fleet)])
    with refused("landing_waits"):
        regrouping.transfer(actor=cast.ned, source=fleet, target=target, part=dragon)
    assert regrouping.transfer(actor=cast.ned, source=fleet, part=dragon).landing_waits


def test_an_army_ashore_cannot_pick_up_a_passenger(cast, held):
    ashore = cast.army(cast.stark, 10)
    part = Part(men=1, characters=[cast.character("Robb", cast.stark, force=held[1])])
    with refused("landing_waits"):
        regrouping.transfer(actor=cast.ned, source=ashore, part=part)
    with refused("landing_waits"):
        movements.request_movement(
            actor=cast.ned, force=ashore, part=part, destination=cast.tully.seat.place
        )


def test_an_order_that_changes_nothing_announces_nothing(cast, held):
    def announced():
        return StaffLogEntry.objects.count(), cast.ned.notices.count(), cast.stark.entries.count()

    free = cast.fleet(cast.stark, 1)
    before = announced()
    shipping.hold_landing(fleet=held[0], landing_waits=True, **cast.by_staff)
    shipping.hold_landing(fleet=free, landing_waits=False, **cast.by_staff)
    regrouping.lend(actor=cast.staff, force=free, member=None)
    assert announced() == before


def test_the_button_opens_the_form_set_to_do_what_it_says(cast, held, browse):
    staff = browse(cast.staff)
    for fleet, query, label in (
        (cast.fleet(cast.stark, 1), "?landing_waits=true", "Hold its landing"),
        (held[0], "?landing_waits=", "Let it land"),
    ):
        link = f"/forces/{fleet.pk}/hold-landing/{query}"
        assert f'href="{link}">{label}<' in staff.get(fleet.get_absolute_url()).text
        assert (" checked" in staff.get(link).text) == (not fleet.landing_waits)
