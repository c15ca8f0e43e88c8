"""Queries that nearly every request runs, whose SQL is built only once.

Django takes many times as long to build a small query as the database takes to answer it.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.db import connection
from django.db.models import Expression, Field, QuerySet


class _Blank(Expression):
    """Stands in the query's parameters for a value that comes later."""

    def __init__(self, field: Field[Any, Any], position: int) -> None:
        super().__init__(field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]

    def filled_from(self, values: tuple[object, ...]) -> Any:
        return self.output_field.get_db_prep_value(values[self.position], connection)


class Prepared:
    """`build` takes an argument for each of `fields`, and may only filter by them."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *fields: Field[Any, Any]) -> None:
        self._build = build
        self._blanks = [_Blank(field, at) for at, field in enumerate(fields)]

    @cached_property
    def _statement(self) -> tuple[str, tuple[Any, ...]]:
        return self._build(*self._blanks).query.sql_with_params()

    def first_row(self, *values: object) -> Any:
        """As the database's driver gives it, or None."""
        sql, params = self._statement
        filled = [it.filled_from(values) if isinstance(it, _Blank) else it for it in params]
        with connection.cursor() as cursor:
            return cursor.execute(sql, filled).fetchone()
