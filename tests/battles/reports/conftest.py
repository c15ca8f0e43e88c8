from threading import Thread

import pytest

from tests.battles.reports.stand_in import StandIn


@pytest.fixture
def discord(settings, monkeypatch):
    monkeypatch.setattr("warroom.notices.outbox.SECONDS_A_RUN", 60)
    with StandIn() as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings.WEBHOOK_ORIGINS = [server.origin]
        yield server
        server.shutdown()
