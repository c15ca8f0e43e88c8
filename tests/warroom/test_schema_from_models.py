"""A new site's tables come from the models. They must be those that an upgraded site has."""

import re
from collections import Counter
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import post_migrate

from ledgers.models import Good
from warroom.ops.schema import make_tables_if_none
from warroom.world.models import World

# Django makes these up from a table's and a column's first names, and finds them by their columns.
MADE_UP_NAME = re.compile(r"\w+_([0-9a-f]{8}(_\w+)?|pkey|key|check)")
# Django's own migration gives it a wider id than Django's own model does. The site has no groups.
UNUSED = {"auth_group_permissions"}
DEFINITIONS = {
    "sqlite": "SELECT sql FROM sqlite_master WHERE tbl_name = %s AND sql IS NOT NULL",
    "postgresql": """
        WITH it AS (SELECT %s::regclass AS id)
        SELECT pg_get_indexdef(indexrelid) FROM pg_index, it WHERE indrelid = id
        UNION ALL SELECT pg_get_constraintdef(oid) FROM pg_constraint, it WHERE conrelid = id
        UNION ALL SELECT pg_get_triggerdef(oid) FROM pg_trigger, it
            WHERE tgrelid = id AND NOT tgisinternal
        UNION ALL SELECT conname FROM pg_constraint, it WHERE conrelid = id
        UNION ALL SELECT concat_ws(' ', attname, format_type(atttypid, atttypmod), attnotnull,
                attidentity, atthasdef, attcollation)
            FROM pg_attribute, it WHERE attrelid = id AND attnum > 0 AND NOT attisdropped
    """,
}


@pytest.fixture
def no_tables(transactional_db):
    with connection.constraint_checks_disabled(), transaction.atomic():
        drop_every_table()
        yield
        transaction.set_rollback(True)


def drop_every_table():
    cascade = "CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        connection.check_constraints()
        for table in connection.introspection.table_names():
            cursor.execute(f'DROP TABLE "{table}" {cascade}')


def described():
    """Each table's columns, constraints and indexes in any order, and how many rows it has."""
    facts = set(MigrationRecorder(connection).applied_migrations())
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - UNUSED:
            cursor.execute(DEFINITIONS[connection.vendor], [table])
            parts = [part for (sql,) in cursor.fetchall() for part in parts_of(sql)]
            cursor.execute(f'SELECT COUNT(*) FROM "{table}"')
            facts.add((table, cursor.fetchone()))
            counts = Counter(MADE_UP_NAME.sub("_", it) for it in parts)
            facts.update((table, *it) for it in counts.items())
    return facts


def parts_of(sql):
    if not sql.startswith("CREATE TABLE"):
        return [sql]
    return re.split(r', (?="\w+" [a-z]|CONSTRAINT)', sql.partition("(")[2].removesuffix(")"))


@pytest.mark.slow
def test_the_models_make_what_the_migrations_make(no_tables):
    assert make_tables_if_none()
    from_models = described()
    drop_every_table()
    MigrationRecorder(connection).ensure_schema()
    said = StringIO()
    call_command("migrate", stdout=said)
    assert "Applying ledgers.0001_initial" in said.getvalue()
    assert from_models == described()


@pytest.mark.slow
def test_a_first_start_that_fails_leaves_no_table_and_the_next_makes_all(no_tables):
    def fail(**signal):
        raise KeyboardInterrupt

    post_migrate.connect(fail)
    with pytest.raises(KeyboardInterrupt):
        make_tables_if_none()
    post_migrate.disconnect(fail)
    assert connection.introspection.table_names() == []
    call_command("migrate", verbosity=0)
    assert World.load().day == 0
    assert Good.objects.filter(slug="gold").exists()
    assert not make_tables_if_none()


def test_asking_for_the_plan_makes_no_table(no_tables):
    call_command("migrate", plan=True, stdout=StringIO())
    assert connection.introspection.table_names() == []
