from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from allauth.socialaccount.models import SocialAccount
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.discord.players import post, signed
from warroom.accounts.models import Member
from warroom.discord.models import Link


def invitation(player):
    seen = player.command("link")
    assert seen.is_private
    return seen.buttons["Link my account"]["url"]


def test_a_link_names_the_account_and_works_once(cast, guild, browse):
    player, ned = guild.player(name="<b>wolf"), browse(cast.ned)
    url = invitation(player)
    assert "/accounts/login/" in browse().post(url).url
    assert "@&lt;b&gt;wolf" in ned.get(url).text
    assert not Link.objects.exists()
    assert [ned.post(url, {"wants_messages": "on"}).status_code for _ in range(2)] == [302, 302]
    assert browse(cast.tywin).post(url).status_code == 410
    assert (Link.objects.get().member, Link.objects.get().wants_messages) == (cast.ned, True)
    assert player.command("waiting").text == "Nothing needs you now."
    assert "@&lt;b&gt;wolf" in ned.get("/account/").text
    ned.post("/account/discord/", {"change": "messages"})
    assert not Link.objects.get().wants_messages
    ned.post("/account/discord/", {"change": "unlink"})
    assert ned.post(url).status_code == 410
    assert "First link" in player.command("waiting").text


def test_an_old_or_altered_link_is_refused(cast, guild, browse):
    url, ned = invitation(guild.player()), browse(cast.ned)
    assert ned.post(url.replace("/link/", "/link/x")).status_code == 410
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert ned.post(url).status_code == 410


def test_a_member_who_signs_in_with_discord_links_with_one_press(cast, guild, browse):
    SocialAccount.objects.create(user=cast.ned, provider="discord", uid="1")
    assert browse(cast.tywin).post(invitation(guild.player())).status_code == 409
    assert "that I sign in with" in browse(cast.ned).get("/account/").text
    browse(cast.ned).post("/account/discord/", {"change": "link"})
    assert Link.objects.get(member=cast.ned).user_id == "1"


def test_a_closed_account_is_a_stranger(cast, guild):
    ned = guild.player(cast.ned)
    Member.objects.filter(pk=cast.ned.pk).update(is_active=False)
    assert "First link" in ned.command("roll", dice="d6").text


def test_the_staff_page_shows_what_works(cast, guild, browse):
    staff, said = browse(cast.staff), StringIO()
    guild.stand_in.allowance = (99, 1)
    assert "/staff/discord/" in staff.get("/staff/").text
    assert browse(cast.ned).get("/staff/discord/").status_code == 403
    assert staff.get("/staff/discord/").text.count(">Works<") == 1
    call_command("discord_register", stdout=said)
    assert "/ledger, /roll" in said.getvalue()
    post(b'{"type": 1}', signed(b'{"type": 1}'))
    guild.player(cast.ned)
    assert staff.get("/staff/discord/").text.count(">Works<") == 4
    guild.stand_in.application["verify_key"] = "1" * 64
    assert "Copy it from" in staff.get("/staff/discord/").text


def test_a_wrong_token_is_named(cast, guild, browse, settings):
    settings.DISCORD_BOT_TOKEN = "another"
    assert "does not accept" in browse(cast.staff).post("/staff/discord/", follow=True).text
    with pytest.raises(CommandError, match="WARROOM_DISCORD_BOT_TOKEN"):
        call_command("discord_register")


def test_a_site_with_no_bot_shows_none_of_it(cast, browse):
    staff = browse(cast.staff)
    paths = "/discord/interactions/", "/discord/link/x/", "/account/discord/", "/staff/discord/"
    assert {ask(it).status_code for it in paths for ask in (staff.get, staff.post)} == {404}
    assert "iscord" not in staff.get("/account/").text + staff.get("/staff/").text
    with pytest.raises(CommandError, match="Set WARROOM_DISCORD_PUBLIC_KEY"):
        call_command("discord_register")
