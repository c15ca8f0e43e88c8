"""Sending one row's request as one role, and leaving the world as it was."""

from copy import deepcopy
from dataclasses import dataclass

from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client

from warroom.accounts.services import make_token


@dataclass(frozen=True)
class Answer:
    response: object
    writes: list

    @property
    def is_turned_away(self):
        status = self.response.status_code
        if status == 302:
            return self.response.url.startswith("/accounts/login/")
        return status in (401, 403, 404)

    def fault(self, may):
        """Getting in includes being told that the input or the moment is wrong."""
        status = self.response.status_code
        if status >= 500 or status in (405, 429):
            return f"no real answer, but {status}"
        if self.is_turned_away == may:
            return f"{'turned away' if may else 'let in'} with {status}"
        return f"turned away after {self.writes[0]:.60}" if self.writes and not may else ""


class Caller:
    """Uses pages with a session, and the API with a token."""

    def __init__(self, member, *, is_read_only=False):
        self.client, self.headers = Client(raise_request_exception=False), {}
        if member:
            self.client.force_login(member)
            token = make_token(member=member, name="test", is_read_only=is_read_only)
            self.headers = {"Authorization": f"Bearer {token}"}
        self.cookies = self.client.cookies

    def send(self, method, row, ids):
        address, writes = row.address.format(**ids), []

        def note_writes(execute, sql, *details):
            is_routine = "django_session" in sql or 'SET "stamp" = %s WHERE' in sql  # the lock
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and not is_routine:
                writes.append(sql)
            return execute(sql, *details)

        self.client.cookies = deepcopy(self.cookies)
        options = {"headers": self.headers} if row.is_api else {}
        if row.is_api and method == "POST":
            options["content_type"] = "application/json"
        with transaction.atomic(), connection.execute_wrapper(note_writes):
            response = getattr(self.client, method.lower())(address, row.fields, **options)
            response.getvalue()  # a download runs only as it is read
            transaction.set_rollback(True)
        cache.clear()  # of the rate limits
        return Answer(response, writes)
