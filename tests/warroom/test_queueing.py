"""A writer's wait for SQLite, on a file of the test's own."""

import sqlite3
from contextlib import closing

import pytest
from django.db import OperationalError, connection
from django.db.backends.sqlite3.base import DatabaseWrapper

from warroom.world import queueing

pytestmark = [pytest.mark.sqlite_only, pytest.mark.django_db]


@pytest.fixture
def rivals(tmp_path):
    """Ours, and one that holds the lock."""
    path = tmp_path / "busy.sqlite3"
    options = connection.settings_dict["OPTIONS"] | {"timeout": 0.3}
    ours = DatabaseWrapper(connection.settings_dict | {"NAME": path, "OPTIONS": options})
    with closing(ours), closing(sqlite3.connect(path, isolation_level=None)) as other:
        ours.cursor().execute("CREATE TABLE notes (words TEXT)")
        other.execute("BEGIN IMMEDIATE")
        yield ours, other


def test_a_writer_gets_in_at_its_next_try(rivals, monkeypatch):
    ours, other = rivals
    monkeypatch.setattr(queueing.time, "sleep", lambda _: other.execute("COMMIT"))
    ours.cursor().execute("INSERT INTO notes VALUES ('once')")
    assert other.execute("SELECT * FROM notes").fetchall() == [("once",)]


def test_it_still_gives_up_in_time(rivals):
    ours, _ = rivals
    with pytest.raises(OperationalError, match="locked"):
        ours.cursor().execute("BEGIN IMMEDIATE")
    assert ours.cursor().execute("PRAGMA busy_timeout").fetchone() == (300,)
