import os
from urllib.parse import urlsplit

import psycopg
import pytest
from django.db import connection

from tests.services.servers import throwaway_redis
from tests.services.stack import Stack


def _url_of(database):
    server = os.environ.get("WARROOM_TEST_DATABASE_URL") or pytest.fail("Use `make test-services`.")
    return urlsplit(server)._replace(path=f"/{database}").geturl()


@pytest.fixture
def stack(transactional_db, tmp_path):
    """On the test's own database, and on a Redis that it may stop."""
    database_url = _url_of(connection.settings_dict["NAME"])
    with throwaway_redis() as redis, Stack(tmp_path, database_url, redis) as stack:
        yield stack
    stack.print_logs()  # shown on a failure


@pytest.fixture
def empty_database_url():
    name = f"empty_{os.getpid()}"
    with psycopg.connect(_url_of("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield _url_of(name)
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
