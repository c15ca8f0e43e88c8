"""The copy of the cast that tests are given is the realm that the services build."""

from datetime import datetime

import pytest
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, transaction

from ledgers.models import House
from tests.cast import Cast, fresh
from tests.kept_cast import KeptCast

RANDOM = ("password", "stamp")


def stored():
    return {
        model: [
            {key: it for key, it in row.items() if key not in RANDOM and type(it) is not datetime}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in apps.get_models(include_auto_created=True)
    }


@pytest.mark.sqlite_only
def test_a_copy_has_the_same_rows_and_hands_out_the_same_ids_next(db):
    realms = []
    for make in (Cast, KeptCast().copy):  # built now, since other tests move the counters
        with transaction.atomic():
            cast = make()
            cast.army(cast.stark, 100)
            realms.append(stored())
            transaction.set_rollback(True)
    assert realms[0] == realms[1]


def test_copies_share_no_object(db, kept_cast):
    with transaction.atomic():
        kept_cast.copy().stark.name = "Bolton"
        transaction.set_rollback(True)
    stark = kept_cast.copy().stark
    assert stark.name == fresh(stark).name == "Stark"


@pytest.mark.postgresql
def test_counters_that_were_set_back_do_not_meet_the_copy(db, kept_cast):
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [House]):
            cursor.execute(statement)
    cast = kept_cast.copy()
    assert cast.house("Frey", cast.south, "The Twins", 1).pk > cast.tully.pk


@pytest.mark.postgresql
def test_on_postgresql_no_two_tables_share_an_id(cast):
    army = cast.army(cast.stark, 100)
    firsts = [cast.staff, cast.north, cast.ford, cast.stark, cast.stark.seat, army.movements.get()]
    is_shared = len({it.pk for it in firsts}) < len(firsts)
    assert is_shared == (connection.vendor == "sqlite")
