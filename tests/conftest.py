from itertools import count

import pytest
from django.core.cache import cache
from django.test import Client
from hypothesis import settings

from tests.cast import Cast
from warroom.web import answers

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

MAKERS_OF_SECRETS = [
    "services.engagements",
    "services.lineups",
    "games.azgh_raban.services.seating",
    "games.azgh_raban.services.tournaments",
    "games.beer_cart.services",
]


@pytest.fixture(autouse=True)
def _repeatable(monkeypatch):
    secrets = (f"{number:064x}" for number in count(0xFACADE))
    for module in MAKERS_OF_SECRETS:
        monkeypatch.setattr(f"battles.{module}.new_secret", lambda: next(secrets))
    cache.clear()
    answers.known.clear()


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def browse(db):
    """A test client, signed in as the member given."""

    def signed_in_as(member=None):
        client = Client()
        if member:
            client.force_login(member)
        return client

    return signed_in_as
