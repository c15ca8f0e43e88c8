import gc
import os
import shutil
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.db import connection
from django.test import Client, TransactionTestCase
from django.utils import timezone
from hypothesis import settings

from battles.cards import keeping
from tests.cast import Cast
from tests.commands import serving, succeed
from tests.kept_cast import KeptCast
from tests.passing_time import time_in
from warroom.web import answers
from warroom.world.models import World, next_midnight

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    secrets = (f"{number:064x}" for number in count(0xFACADE))
    in_order = SimpleNamespace(token_hex=lambda size: next(secrets))
    monkeypatch.setattr("battles.dice.derived.secrets", in_order)
    cache.clear()
    answers.known.clear()
    keeping.kept.clear()


@pytest.fixture
def db(db):
    """The world's row is as old as the run, by when its clock could be late or a day be due."""
    midnight = next_midnight()
    World.objects.update(attended_at=timezone.now(), anchor=midnight, next_day_at=midnight)


@pytest.fixture(scope="session")
def kept_cast(django_db_setup, django_db_blocker):
    """None on PostgreSQL, where each new cast has new ids, which shows up any that are confused."""
    with django_db_blocker.unblock():
        return KeptCast() if connection.vendor == "sqlite" else None


@pytest.fixture
def cast(db, kept_cast):
    return kept_cast.copy() if kept_cast else Cast()


@pytest.fixture
def time(cast):
    with time_in(cast) as time:
        yield time


@pytest.fixture
def browse(db):
    """A test client, signed in as the member given."""

    def signed_in_as(member=None):
        client = Client()
        if member:
            client.force_login(member)
        return client

    return signed_in_as


@pytest.fixture(scope="session")
def migrated_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("migrated")
    succeed("migrate", folder=folder)
    return folder


@pytest.fixture
def migrated(migrated_folder, tmp_path):
    """Makes `tmp_path` an empty site's data folder, for a test that is not about a first start."""
    shutil.copytree(migrated_folder, tmp_path, dirs_exist_ok=True)


@pytest.fixture(scope="session")
def built_demo(tmp_path_factory):
    """Built once in each of pytest's processes, so they share nothing."""
    folder = tmp_path_factory.mktemp("demo")
    with serving("--demo", folder=folder):
        return folder


@pytest.fixture
def demo_folder(built_demo, tmp_path):
    return shutil.copytree(built_demo, tmp_path / "data")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a sweep, a long story or a server: `make test-slow`")


def pytest_collection_finish():
    """Or the garbage collector goes through every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_collection_modifyitems(config, items):
    """A test that uses no database would show nothing new on PostgreSQL."""
    if os.environ.get("WARROOM_TEST_DATABASE_URL"):
        needed = {
            it for it in items if _uses_a_database(it) and not it.get_closest_marker("sqlite_only")
        }
        config.hook.pytest_deselected(items=[it for it in items if it not in needed])
        items[:] = [it for it in items if it in needed]


def _uses_a_database(test):
    is_marked = any(test.get_closest_marker(it) for it in ("services", "django_db"))
    is_djangos = issubclass(test.cls or object, TransactionTestCase)
    return is_marked or is_djangos or bool({"db", "transactional_db"} & set(test.fixturenames))
