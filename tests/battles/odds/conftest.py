import pytest

from battles.odds import reckoning
from battles.rules import odds


@pytest.fixture(autouse=True)
def _nothing_known():
    reckoning.known.clear()


@pytest.fixture
def calculated(monkeypatch):
    """The arguments of each call to the real calculation."""
    calls, real = [], odds.battle_odds

    def counting(*args):
        calls.append(args)
        return real(*args)

    monkeypatch.setattr(odds, "battle_odds", counting)
    return calls
