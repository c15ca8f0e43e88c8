"""The generated realm's journal, written many rows at a time."""

from collections import Counter, defaultdict
from datetime import timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models
from django.utils import timezone

from ledgers.models import Cause, Entry, Force, Posting, Stock
from ledgers.services.journal import HasPage, keys_of
from warroom.accounts.models import Member


class Scribe:
    def __init__(self, days_ago: int) -> None:
        self.staff = Member.objects.create_user("staff", is_staff=True)
        self.now = timezone.now() - timedelta(days=days_ago)
        self.balances: Counter[tuple[int, str]] = Counter()
        self._rows: defaultdict[type[models.Model], list[dict[str, Any]]] = defaultdict(list)
        self._posting = self._seq = 0
        self._is_daily = False

    def add(self, model: type[models.Model], **columns: object) -> None:
        self._rows[model].append(columns)

    def post(
        self, cause: Cause, about: HasPage | None = None, reason: str = "", source: str = ""
    ) -> None:
        """Opens a posting, for the changes that follow."""
        self._posting, self._is_daily = self._posting + 1, cause == Cause.DAILY
        self.add(
            Posting,
            id=self._posting,
            cause=cause.value,
            reason=reason,
            label=str(about or ""),
            url=about.get_absolute_url() if about else "",
            **keys_of(about),
            source=source,
            actor_name="" if self._is_daily else self.staff.username,
        )

    def change(
        self, force: Force, resource: str, amount: int, detail: str = "", toll: str = ""
    ) -> None:
        self._seq += 1
        self.balances[force.pk, resource] += amount
        self.add(
            Entry,
            seq=self._seq,
            posting_id=self._posting,
            house_id=force.house_id,
            force_id=force.pk,
            resource=resource,
            change=amount,
            balance=self.balances[force.pk, resource],
            detail=detail,
            toll=toll,
            is_daily=self._is_daily,
        )

    def flush(self) -> None:
        for model, rows in self._rows.items():
            self._insert(model, rows)
        self._rows.clear()

    def close(self) -> None:
        for (force_id, resource), amount in self.balances.items():
            self.add(Stock, force_id=force_id, resource=resource, amount=amount)
        self.flush()
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), [Posting]):
                cursor.execute(statement)

    def _insert(self, model: type[models.Model], rows: list[dict[str, Any]]) -> None:
        """In SQL, since a million model instances would take most of the time."""
        fields = [it for it in model._meta.fields if it.attname in rows[0] or not it.primary_key]
        defaults = {
            it.attname: it.get_db_prep_save(
                self.now if it.name == "at" else it.get_default(), connection
            )
            for it in fields
        }
        quoted = connection.ops.quote_name
        columns = ", ".join(quoted(str(it.column)) for it in fields)
        marks = ", ".join(["%s"] * len(fields))
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({marks})",
                [list((defaults | row).values()) for row in rows],
            )
