import re

import pytest
import time_machine
from django.utils import timezone

from battles.models import Topic
from battles.rolls.models import Roll
from battles.services.secrecy import hide_topic
from ledgers.models import Force, House, Movement
from ledgers.services import secrecy
from tests.twin_worlds.stories import Realm
from tests.twin_worlds.test_outsiders import told


def test_a_ledger_is_public_or_told_to_its_caller_alone(cast, guild):
    stranger, ned = guild.player(), guild.player(cast.ned)
    public = stranger.command("ledger", house="house STARK")
    assert not public.is_private
    assert "40,000 men" in public.text
    secrecy.hide_ledgers(every=False, houses=[cast.stark], **cast.by_staff)
    own = ned.command("ledger")
    assert (own.is_private, own.text) == (True, public.text)
    assert "is hidden" in stranger.command("ledger", house="stark").text
    assert "public ledger" in ned.command("odds", attacker="Stark", defender="100").text


def test_a_name_is_picked_or_typed_and_never_guessed(cast, guild):
    ned = guild.player(cast.ned)
    assert ned.choices("ledger", "house", "lan") == {"Lannister": "lannister"}
    assert next(iter(ned.choices("ledger", "house"))) == "Stark"
    assert "40,000 men" in ned.command("ledger", house="lanni").text
    assert "Did you mean Lannister?" in ned.command("ledger", house="Lanister").text
    assert list(ned.choices("march", "to", "wint")) == ["Winterfell"]
    assert not guild.player().choices("march", "force")
    cast.army(cast.stark, 10), cast.army(cast.stark, 20)
    Force.objects.filter(kind="army").update(name="Host")
    assert "More than one" in ned.command("march", force="Host", to="Rock").text
    ned.command("march", force="Host (20 men, Ford)", to="rock")
    assert Movement.objects.last().men == 20


def test_a_march_is_asked_for_and_withdrawn(cast, guild):
    ned = guild.player(cast.ned)
    [garrison] = ned.choices("march", "force").values()
    assert "Say how many" in ned.command("march", force=garrison, to="Ford").text
    asked = ned.command("march", force=garrison, to="Ford", men=4_000, secret=True)
    march = Movement.objects.get()
    assert (asked.type, asked.is_private, march.men, march.is_secret) == (5, True, 4_000, True)
    assert (
        "No force of yours"
        in guild.player(cast.tywin).command("march", force=garrison, to="Ford").text
    )
    once_more = ned.press(asked, "Withdraw")
    assert Movement.objects.get().state == "pending"
    ned.press(once_more, "Withdraw")
    assert Movement.objects.get().state == "withdrawn"


def test_a_roll_is_public_and_a_slip_is_not(cast, guild):
    ned = guild.player(cast.ned)
    assert ned.command("roll", dice="a few").is_private
    seen = ned.command("roll", dice="2d6 + 1 Scouting @everyone")
    roll = Roll.objects.get()
    assert (seen.type, seen.is_private) == (5, False)
    assert f"**Scouting ＠everyone: {roll.rolled.total}**" in seen.text
    assert seen.interaction["id"] in roll.phrase


def test_odds_of_two_armies_come_at_once_or_are_filled_in(cast, guild, monkeypatch):
    stranger = guild.player()
    even = stranger.command("odds", attacker="1,000", defender="1000")
    chances = re.findall(r"er: ([\d.]+%)", even.text)
    assert (even.type, chances) == (4, [chances[0]] * 2)
    assert "Stark" in stranger.command("odds", attacker="stark", defender="1000").text
    assert "no men" in stranger.command("odds", attacker="0", defender="1").text
    not_yet = type("NotYet", (), {"done": ()})
    monkeypatch.setattr("warroom.discord.interactions.endpoint.wait", lambda *_: not_yet)
    late = stranger.command("odds", attacker="1,000", defender="1000")
    assert (late.type, late.text) == (5, even.text)


def test_a_hidden_topic_is_told_to_its_caller_alone(cast, guild):
    topic = cast.battle().topic
    hide_topic(topic=topic, is_hidden=True, **cast.by_staff)
    ned, reader = guild.player(cast.ned), guild.player(cast.reader)
    for name in ("battle", "odds"):
        seen = ned.command(name, battle=topic.title)
        assert (seen.is_private, topic.title in seen.text) == (True, True)
        assert "No battle is called" in reader.command(name, battle=topic.title).text
    assert reader.press(ned.command("battle"), "Refresh").text == "Not found."


def test_the_longest_and_oddest_names_stay_text(cast, guild):
    for _ in range(7):
        cast.army(cast.stark, 10)
    cast.battle()
    odd = "<@1> @here **" + "🐉_" * 60
    House.objects.filter(pk=cast.stark.pk).update(name=odd[:60])
    Force.objects.update(name=odd[:100])
    Topic.objects.update(title=odd[:120])
    ned = guild.player(cast.ned)
    for name in ("ledger", "battle", "waiting", "odds"):
        assert r"＜＠1＞ ＠here \*\*🐉\_" in ned.command(name).text
    labels = [*ned.choices("march", "force"), *ned.choices("battle", "battle")]
    assert max(len(it.encode("utf-16-le")) for it in labels) <= 200


@pytest.mark.slow
@pytest.mark.sqlite_only
def test_an_outsider_is_answered_the_same_whatever_is_hidden(db, guild):
    def heard(player, titles):
        lists = [("ledger", "house"), ("battle", "battle"), ("march", "force"), ("march", "to")]
        yield from (player.choices(*it) for it in [*lists, ("odds", "attacker")])
        yield from (player.command(it).text for it in ("waiting", "battle", "odds"))
        yield from (player.command("ledger", house=it.slug).data for it in House.objects.all())
        for title in titles:
            yield player.choices("battle", "battle", title)
            yield from (player.command(it, battle=title).data for it in ("battle", "odds"))

    with time_machine.travel(timezone.now(), tick=False):
        cast, answers, titles = Realm(), [], []
        members = None, cast.reader, cast.tywin, cast.borrower
        for is_second in (True, False):
            with told(cast, is_second=is_second):
                if is_second:
                    assert Topic.objects.filter(is_hidden=True)
                    titles = [it for at in Topic.objects.all() for it in (at.title, f"#{at.pk}")]
                answers.append([said for it in members for said in heard(guild.player(it), titles)])
    assert [(one, other) for one, other in zip(*answers, strict=True) if one != other] == []
