"""Each way that the world can be out of shape, made behind the services' backs, is named."""

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from battles.services import parley
from ledgers.models import Blockade, Force, Stock
from ledgers.services import levies, movements, shipping
from tests.audited import faults
from tests.cast import fresh
from warroom.ops.audit import shape


def change(row, **fields):
    type(row).objects.filter(pk=row.pk).update(**fields)


def give(force, resource, **more):
    Stock.objects.create(force=force, resource=resource, amount=1, **more)


@pytest.fixture
def world(cast):
    """A march, a voyage with passengers, a siege with an open offer, and a battle that is over."""
    cast.sea, cast.hills = cast.place("Sea", terrain="sea"), cast.place("Hills", terrain="inland")
    cast.over = cast.confirm(cast.battle(900, 100)).topic
    cast.play_out(cast.over.engagements.get())
    cast.idle = cast.army(cast.tully, 300)
    cast.wyrm = cast.dragon("Wyrm", cast.idle)
    cast.knight = cast.character("Knight", cast.tully, force=cast.idle)
    cast.ships, cast.riders = cast.fleet(cast.tully, 10), cast.army(cast.tully, 200)
    shipping.board(actor=cast.staff, army=cast.riders, fleet=cast.ships)
    cast.march_to(cast.ships, cast.sea)
    cast.march = cast.ask(cast.tully, 100)
    movements.accept_movement(
        actor=cast.staff, movement=cast.march, arrives_at=movements.after_days(3)
    )
    cast.leaguer = cast.siege()
    cast.offer = parley.offer_terms(
        actor=cast.staff, topic=cast.leaguer, side="attacker", outcome="peace"
    )
    levies.set_levy(house=cast.tully, cap=90_000, pool=10, **cast.by_staff)
    return cast


def damages(w):
    """What is done, the row that is then named, and what is said of it."""
    keep, marcher, pool = w.garrison(w.tully), w.march.force, Force.objects.get(kind="pool")
    besieger, siege_claim = w.leaguer.forces_on("attacker")[0], w.leaguer.claim
    return [
        (lambda: change(w.idle, kind="garrison"), w.idle, "a garrison with no castle"),
        (lambda: change(keep, is_disbanded=True), w.tully.seat, "no garrison standing in it"),
        (lambda: change(keep, place=w.ford), w.tully.seat, "no garrison standing in it"),
        (lambda: change(keep, place=None), w.tully.seat, "no garrison standing in it"),
        (lambda: change(keep, kind="army"), w.tully.seat, "no garrison standing in it"),
        (lambda: change(w.tully, seat=w.stark.seat), w.tully, "another House's castle"),
        (lambda: change(w.riders, aboard=None), w.riders, "on the open sea"),
        (lambda: change(w.ships, place=w.hills), w.ships, "a fleet, and inland"),
        (lambda: change(w.idle, place=None), w.idle, "at no place"),
        (lambda: change(marcher, place=w.ford), marcher, "also at a place"),
        (lambda: change(w.ships, is_disbanded=True), w.riders, "a fleet that stands"),
        (lambda: change(w.riders, aboard=w.idle), w.riders, "a fleet that stands"),
        (lambda: change(w.riders, place=w.ford), w.riders, "not where its fleet is"),
        (lambda: change(w.riders, place=None), w.riders, "not where its fleet is"),
        (lambda: change(w.ships, place=None), w.riders, "not where its fleet is"),
        (lambda: change(w.idle, is_disbanded=True), w.idle, "disbanded, but still holds"),
        (lambda: change(w.tully, is_extinct=True), w.idle, "its House is extinct"),
        (lambda: give(w.ships, "men"), w.ships, "of its kind cannot"),
        (lambda: give(w.idle, "ships"), w.idle, "of its kind cannot"),
        (lambda: give(w.idle, "smallfolk"), w.idle, "of its kind cannot"),
        (lambda: give(w.idle, "levy"), w.idle, "of its kind cannot"),
        (lambda: give(pool, "gold"), pool, "of its kind cannot"),
        (lambda: give(w.idle, "captives", of_house=w.tully), w.idle, "its own House captive"),
        (lambda: change(w.wyrm, force=None), w.wyrm, "no standing force of its House"),
        (lambda: change(w.wyrm, house=w.stark), w.wyrm, "no standing force of its House"),
        (lambda: change(w.idle, is_disbanded=True), w.wyrm, "no standing force of its House"),
        (lambda: change(w.wyrm, state="dead"), w.wyrm, "dead, but with a force"),
        (lambda: change(w.wyrm, force=keep), keep, "does not count the dragons"),
        (lambda: change(w.wyrm, force=keep), w.idle, "does not count the dragons"),
        (lambda: change(w.idle, is_disbanded=True), w.knight, "a force that is disbanded"),
        (lambda: change(w.knight, state="captive"), w.knight, "no other House holds them"),
        (lambda: change(w.knight, state="captive", force=None), w.knight, "no other House"),
        (lambda: change(w.knight, state="dead"), w.knight, "dead, but with a force"),
        (lambda: change(w.march, state="arrived"), marcher, "that has ended"),
        (lambda: change(w.leaguer, state="finished"), besieger, "that has ended"),
        (lambda: change(w.idle, claim=siege_claim), w.idle, "that it is not in"),
        (lambda: change(marcher, claim=siege_claim), marcher, "that it is not in"),
        (lambda: change(besieger, is_disbanded=True), besieger, "that it is not in"),
        (lambda: change(w.knight, claim=fresh(marcher).claim), w.knight, "a topic that has ended"),
        (lambda: change(w.leaguer, state="void"), siege_claim, "belongs to no movement or topic"),
        (lambda: change(marcher, claim=None), w.march, "does not hold its force"),
        (lambda: change(marcher, claim=siege_claim), w.march, "does not hold its force"),
        (lambda: change(besieger, claim=None), besieger, "that does not hold it"),
        (lambda: change(w.leaguer, claim=None), w.leaguer, "open, but holds nobody"),
        (lambda: Blockade.objects.all().delete(), w.leaguer, "its castle is not shut"),
        (lambda: change(w.leaguer, state="finished"), w.stark.seat, "no siege of it is open"),
        (lambda: change(w.offer, topic=w.over), w.offer, "its topic is over"),
    ]


@pytest.mark.slow
def test_each_fault_of_shape_is_named_with_its_row(world):
    assert faults() == []
    missed = []
    for damage, row, words in damages(world):
        with transaction.atomic():
            damage()
            subject = f"{type(row).__name__} {row.pk} ({row}): "
            if not any(it.startswith(subject) and words in it for it in shape.faults_of_shape()):
                missed.append(subject + words)
            transaction.set_rollback(True)
    assert missed == []


@pytest.mark.slow
def test_the_audit_reports_them(world):
    change(world.riders, aboard=None)
    assert faults() == [
        f"Force {world.riders.pk} ({world.riders}): it is on the open sea, and aboard no fleet."
    ]


def test_a_larger_realm_takes_no_more_queries(cast):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert list(shape.faults_of_shape()) == []
        return len(made)

    few = queries()
    cast.battle()
    cast.siege()
    assert queries() == few
