import pytest

from tests.discord.players import PUBLIC_KEY, Guild
from tests.discord.stand_in import BOT_TOKEN, StandIn


@pytest.fixture
def discord(settings, monkeypatch):
    """Webhooks may point at the stand-in. The test fails if it is sent anything amiss."""
    monkeypatch.setattr("warroom.notices.outbox.SECONDS_A_RUN", 60)
    monkeypatch.setattr("warroom.discord.news.telling.SLOW_LOOK", 60)
    with StandIn().running() as server:
        settings.WEBHOOK_ORIGINS = [server.origin]
        settings.DISCORD_API = server.api
        yield server
    assert not server.faults


@pytest.fixture
def bot(discord, settings):
    """The stand-in, for a site whose bot is set up."""
    settings.DISCORD_BOT, settings.DISCORD_BOT_TOKEN = True, BOT_TOKEN
    settings.DISCORD_PUBLIC_KEY = "0" * 64
    return discord


@pytest.fixture
def guild(bot, settings, monkeypatch, tmp_path):
    """Deferred work is done as the answer is sent, since a thread would not see the test's rows."""
    settings.DISCORD_PUBLIC_KEY, settings.DATA_DIR = PUBLIC_KEY, tmp_path
    monkeypatch.setattr("warroom.discord.interactions.deferring.on_a_thread", lambda work: work())
    monkeypatch.setattr("warroom.discord.interactions.deferring.PAUSES", (0, 0))
    monkeypatch.setattr("warroom.discord.interactions.endpoint.PATIENCE", 60)
    return Guild(bot)
