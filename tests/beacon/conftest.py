from datetime import timedelta

import pytest
from django.core.cache import cache

from battles.services.beacons import collect_rounds, late_beacons, skip_beacon
from tests import audited
from tests.beacon.relay import CHAIN, Relay


class Drand:
    """The beacon, as a test steers it."""

    def __init__(self, time, relay):
        self.time, self.relay = time, relay

    def wait(self, seconds=7):
        """And the beat looks once."""
        self.time.traveller.shift(timedelta(seconds=seconds))
        cache.clear()
        collect_rounds()

    def go_down(self):
        """For long enough that staff are told."""
        self.relay.manner = "fails"
        self.wait(70)

    def skip(self, reason="drand is down", **more):
        staff = self.time.cast.staff
        skip_beacon(actor=staff, beacon=late_beacons().first(), reason=reason, **more)


@pytest.fixture
def drand(time, settings, monkeypatch):
    """Each test ends with an audit."""
    monkeypatch.setattr("battles.dice.beacon.CHAIN", CHAIN)
    monkeypatch.setattr("battles.services.relays.TIMEOUT", 60)
    with Relay().running() as relay:
        settings.BEACON_RELAYS = [relay.url]
        yield Drand(time, relay)
    assert audited.faults() == []
