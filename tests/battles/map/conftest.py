import pytest

from tests.ledgers.roads import lay_roads


@pytest.fixture
def cast(cast):
    lay_roads(cast)
    return cast


@pytest.fixture
def seen(browse):
    """The situation as a member's browser gets it, with its pieces by id."""

    def read(member=None, **query):
        document = browse(member).get("/realm/situation.json", query).json()
        return document | {"pieces": {it["id"]: it for it in document["pieces"]}}

    return read
