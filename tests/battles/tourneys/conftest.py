import pytest

from tests.battles.tourneys.lists import Lists


@pytest.fixture
def lists(cast):
    return Lists(cast)
