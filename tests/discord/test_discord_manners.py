"""What Discord's documentation asks of a caller, against the stand-in."""

import re
import ssl
from threading import Thread

import pytest
import trustme

from tests.cast import Api, fresh
from tests.discord.stand_in import TOKEN, StandIn
from tests.discord.telling import deliver
from warroom.notices import webhooks


@pytest.fixture
def queue(cast, discord):
    def queued_for(address=None, texts=("one", "two")):
        address = address or discord.address()
        webhook = webhooks.connect(actor=cast.staff, name="war", address=address, topic_id=1)
        webhooks.enqueue(webhook, 1, texts)
        return webhook.deliveries.first()

    return queued_for


@pytest.mark.parametrize("pasted", ["/api", "/api/v6", "/api/v10"])
def test_discord_is_called_at_version_10(discord, queue, monkeypatch, pasted):
    monkeypatch.setattr("warroom.notices.addresses.DISCORD_ORIGINS", [discord.origin])
    queue(f"{discord.origin}{pasted}/webhooks/1/a?thread_id=5", ["one"])
    deliver()
    assert discord.requests == ["/api/v10/webhooks/1/a?thread_id=5&wait=true"]


def test_another_service_keeps_its_own_path(discord, queue):
    queue(texts=["one"])
    deliver()
    assert discord.requests == [f"/api/webhooks/1/{TOKEN}?wait=true"]


@pytest.mark.parametrize("site", ["", "https://war.example.org", "https://война.example"])
def test_the_user_agent_has_discords_form(discord, queue, settings, site):
    settings.SITE_URL = site
    queue()
    deliver()
    assert re.fullmatch(r"DiscordBot \(https?://[!-~]+, [0-9.]+\)", discord.agents[0])


def test_a_502_is_retried(discord, queue):
    queue()
    discord.script = [502]
    deliver()
    deliver(31)
    assert discord.texts() == ["one", "two"]


def test_a_spent_allowance_is_waited_out_by_every_thread_of_the_webhook(discord, queue):
    first = queue(texts=["one"])
    queue(discord.address() + "?thread_id=5", ["in a thread"])
    queue(discord.address(2), ["elsewhere"])
    discord.rate_limit = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "60.5"}
    deliver()
    webhooks.enqueue(first.webhook, 1, ["two"])
    discord.rate_limit["X-RateLimit-Remaining"] = "4"
    deliver(50)
    assert (discord.texts(), discord.texts(2)) == (["one"], ["elsewhere"])
    deliver(70)
    assert discord.texts() == ["one", "two", "in a thread"]


@pytest.mark.parametrize(
    ("answer", "words", "is_gone"),
    [
        ((404, 10015), "no longer knows this webhook", True),
        ((401, 50027), "no longer knows this webhook", True),
        ((404, 10003), "thread was deleted", False),
        ((400, 220001), "A forum channel needs a thread's ID", False),
        ((403, 160005), "The thread is locked", False),
        ((400, 50035), "Discord refused it (400, code 50035).", False),
        ((400, ["odd"]), "Discord refused it (400).", False),
        (404, "Discord refused it (404).", False),
    ],
)
def test_the_errors_code_says_what_is_wrong(discord, queue, answer, words, is_gone):
    first = queue()
    discord.script = [answer]
    deliver()
    post = fresh(first)
    assert words in post.problem
    assert ("forum" in post.problem) == ("forum" in words)
    assert (post.state, post.webhook.is_gone) == ("failed", is_gone)
    assert bool(post.webhook.address) != is_gone


@pytest.mark.parametrize("is_in_certifi", [True, False])
def test_certifis_roots_are_trusted_and_no_stranger(
    queue, settings, monkeypatch, tmp_path, is_in_certifi
):
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    (authority if is_in_certifi else trustme.CA()).cert_pem.write_to_path(tmp_path / "roots.pem")
    monkeypatch.setattr("certifi.where", lambda: str(tmp_path / "roots.pem"))
    with StandIn() as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.origin = server.origin.replace("http:", "https:")
        settings.WEBHOOK_ORIGINS = [server.origin]
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        first = queue(server.address(), ["one"])
        deliver()
        server.shutdown()
    assert server.texts() == ["one"] * is_in_certifi
    assert ("certificate" in fresh(first).problem) != is_in_certifi


def test_a_stopped_webhook_is_on_the_desk_until_staff_act(cast, discord, queue, browse):
    def desk():
        return browse(cast.staff).get("/staff/").text

    first = queue()
    discord.script = [500, (403, 160005)]
    deliver()
    assert "Posts to" not in desk()
    deliver(31)
    assert "Posts to <strong>war</strong> have stopped" in desk()
    assert "The thread is locked" in desk()
    Api(cast.staff).do("outbox/resend/", delivery=first.pk)
    assert "Posts to" not in desk()
