import pytest

from battles.chances import reckoning


@pytest.fixture(autouse=True)
def _nothing_known():
    reckoning.known.clear()


@pytest.fixture
def calculated(monkeypatch):
    """The arguments of each call to the real calculation."""
    calls, real = [], reckoning.battle_odds

    def counting(*args):
        calls.append(args)
        return real(*args)

    monkeypatch.setattr(reckoning, "battle_odds", counting)
    return calls
