"""Telling, under the lock, whether the rows that a plan was made from have changed since."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class Readings:
    """Take them in the plan's `snapshot`. Each query is a `values_list` of what the plan used."""

    def __init__(self, queries: Iterable[QuerySet[Any, Any]]) -> None:
        self._statements = [_statement_for(it) for it in queries]
        self._first = self._read()

    def have_changed(self) -> bool:
        return self._read() != self._first

    def _read(self) -> list[object]:
        with connection.cursor() as cursor:
            return [cursor.execute(*it).fetchone() for it in self._statements]


def _statement_for(rows: QuerySet[Any, Any]) -> tuple[str, tuple[Any, ...]]:
    sql, params = rows.order_by("pk").query.sql_with_params()
    return as_one_value(sql, len(rows.query.values_select)), params


def as_one_value(sql: str, width: int) -> str:
    """The database joins the rows up, many times faster than Python could fetch them."""
    columns = ", ".join(f"c{at}" for at in range(width))
    if connection.vendor == "postgresql":
        joined = "md5(string_agg(seen::text, ''))"
    else:
        joined = f"group_concat(json_array({columns}))"
    return f"WITH seen({columns}) AS ({sql}) SELECT {joined} FROM seen"
