"""CI leaves a test off PostgreSQL only if others repeat there all that it does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.two_databases import cheap_cover, shape_of


@pytest.mark.parametrize(
    ("one", "other", "are_alike"),
    [
        ("WHERE id IN (%s) LIMIT 1", "WHERE id IN (%s, %s, %s) LIMIT 21", True),
        ("WHERE id IN (7)", "WHERE id IN (1,2,3)", True),
        ("VALUES (%s, NULL)", "VALUES (%s, %s), (%s, %s)", True),
        ('SAVEPOINT "s1_x2"', 'SAVEPOINT "s3_x4"', True),
        ("CASE WHEN (a = %s) THEN %s END", "CASE" + " WHEN (a = %s) THEN %s" * 2 + " END", True),
        ("WHERE a IS NULL", "WHERE a IS NOT NULL", False),
        ('SELECT "a" FROM "t" WHERE "b" = %s', 'SELECT "c" FROM "t" LIMIT 1', True),
        ('SELECT "a" FROM "t"', 'SELECT "a" FROM "u"', False),
        ('SELECT "a" FROM "t" ORDER BY "a" ASC', 'SELECT "a" FROM "t" ORDER BY "b" ASC', False),
        ('SELECT "a" FROM "t"', 'SELECT DISTINCT "a" FROM "t"', False),
        ('SELECT SUM("a") FROM "t"', 'SELECT SUM("b") FROM "t"', False),
        ('UPDATE "t" SET "a" = %s', 'UPDATE "t" SET "b" = %s', False),
        ("SELECT a FROM t", "SELECT b FROM t", False),  # written by hand
        ("ORDER BY a ASC", "ORDER BY a DESC", False),
        ("ORDER BY 1 ASC", "ORDER BY 1 ASC NULLS LAST", False),
    ],
)
def test_statements_are_alike_if_a_database_could_not_treat_them_differently(one, other, are_alike):
    assert (shape_of(one) == shape_of(other)) == are_alike


def test_two_short_tests_stand_in_for_a_long_one():
    traces = {"long": (90, {1, 2, 3}), "a": (10, {1}), "b": (10, {2}), "given": (500, {3})}
    assert cheap_cover(traces, {"given", "untraced"}) == {"a", "b"}


@given(st.lists(st.tuples(st.integers(1, 50), st.sets(st.integers(0, 12))), max_size=12))
def test_the_chosen_do_everything_and_none_is_spare(listed):
    traces = dict(enumerate(listed))

    def done_by(names):
        return set().union(*(traces[it][1] for it in names))

    chosen = cheap_cover(traces, set())
    assert done_by(chosen) == done_by(traces)
    assert all(done_by(chosen - {it}) != done_by(traces) for it in chosen)
