import functools
import gc
import shutil

import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import timezone
from hypothesis import settings

from battles.cards import keeping
from tests.commands import serving, succeed
from tests.kept_cast import KeptCast
from tests.passing_time import time_in
from tests.repeatable import secrets_in_order
from warroom.web import answers
from warroom.world.models import World, next_midnight

pytest_plugins = ["tests.two_databases"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    monkeypatch.setattr("battles.dice.derived.secrets", secrets_in_order())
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
    with django_db_blocker.unblock():
        return KeptCast()


@pytest.fixture
def cast(db, kept_cast):
    return kept_cast.copy()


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
def todays_demo(tmp_path_factory):
    """Gives a folder to copy. Yesterday's would begin by ending a day."""

    @functools.cache
    def built_on(date):
        folder = tmp_path_factory.mktemp("demo")
        with serving("--demo", folder=folder):
            return folder

    return lambda: built_on(timezone.now().date())


@pytest.fixture(scope="module")
def built_demo(todays_demo):
    return todays_demo()


@pytest.fixture
def demo_folder(todays_demo, tmp_path):
    return shutil.copytree(todays_demo(), tmp_path / "data")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: a sweep, a long story or a server: `make test-slow`")


def pytest_collection_finish():
    """Or the garbage collector goes through every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
