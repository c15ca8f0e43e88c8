import pytest

from tests.discord import description
from tests.discord.stand_in import APPLICATION_ID
from warroom.discord import rest


def test_the_bot_is_known_by_its_token(bot, settings):
    assert rest.as_bot("GET", "/applications/@me").body["id"] == APPLICATION_ID
    settings.DISCORD_BOT_TOKEN = "another"
    answer = rest.as_bot("GET", "/applications/@me")
    assert (answer.fate, answer.status) == ("refused", 401)


def test_an_interaction_is_filled_in_again(bot):
    rest.fill_in(APPLICATION_ID, "abc", {"content": "one"})
    rest.fill_in(APPLICATION_ID, "abc", {"content": "two"})
    assert [it.text for it in bot.answers_to("abc")] == ["two"]


def test_the_stand_in_enforces_its_rate_limit(bot):
    bot.allowance = (2, 600)
    answers = [rest.fill_in(APPLICATION_ID, "abc", {"content": "one"}) for _ in range(3)]
    assert [(it.fate, it.wait > 0) for it in answers] == [
        ("sent", False),
        ("sent", True),
        ("slow_down", True),
    ]


@pytest.mark.shared
@pytest.mark.parametrize(
    ("path", "query", "body"),
    [
        ("/channels/1/messages", {}, {"contents": "a"}),
        ("/channels/1/messages", {}, {"nonce": "a" * 26}),
        ("/channels/1/messages", {"wait": ["true"]}, {}),
        ("/channels/1/letters", {}, {}),
    ],
)
def test_the_description_finds_faults(path, query, body):
    assert not description.faults_of("POST", "/channels/1/messages", {}, {"content": "a"})
    assert description.faults_of("POST", path, query, body)
