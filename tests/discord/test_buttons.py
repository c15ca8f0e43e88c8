import re
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.db import transaction

from battles.posts.blocks import Line
from battles.services import declarations, tallies, turns
from battles.services.lineups import Lineup
from battles.services.self_play import play_due_turns
from ledgers.models import Entry, Movement, Road
from tests.cast import Api, fresh

PHRASES = {"attacker": "hear me roar", "defender": "winter is coming"}


def _in_discord(cast, guild, battle):
    players = {"attacker": guild.player(cast.tywin), "defender": guild.player(cast.ned)}
    shared = players["attacker"].command("battle")
    for side, player in players.items():
        player.submit(player.press(shared, "Confirm"), PHRASES[side])
    while fresh(battle).is_open:
        player = players[fresh(battle).to_roll]
        waiting = player.command("waiting")
        last = player.press(waiting, next(iter(waiting.buttons)))
    assert fresh(battle.topic).outcome in last.text


def _on_the_site(cast, guild, battle):
    apis, path = (
        {"attacker": Api(cast.tywin), "defender": Api(cast.ned)},
        f"topics/{battle.topic_id}/engagements/1",
    )
    for side, api in apis.items():
        api.do(f"{path}/confirm/", side=side, version=1, phrase=PHRASES[side])
    while (now := fresh(battle)).is_open:
        apis[now.to_roll].do(f"{path}/roll/", side=now.to_roll, turn=now.next_turn)


@pytest.mark.slow
def test_a_battle_in_discord_has_the_journal_of_one_on_the_site(cast, guild):
    fought, same_secret = [], SimpleNamespace(token_hex=lambda size: "1" * 64)
    for fight in (_in_discord, _on_the_site):
        with transaction.atomic(), patch("battles.dice.derived.secrets", same_secret):
            battle = cast.battle(3_000, 2_000)
            fight(cast, guild, battle)
            columns = "seq", "posting__cause", "force__name", "resource", "change", "balance"
            journal = [*Entry.objects.order_by("seq").values_list(*columns, "detail")]
            dice = [it.record_data for it in battle.turns.all()]
            fought.append((journal, dice, fresh(battle).outcome))
            transaction.set_rollback(True)
    assert fought[0] == fought[1]
    assert len(dice) > 1


def test_a_shared_button_acts_for_whoever_presses_it(cast, guild):
    battle = cast.confirm(cast.battle())
    shared = guild.player().command("battle")
    assert not shared.is_private
    assert "Link my account" in guild.player().press(shared, "Roll").buttons
    assert "Only a captain" in guild.player(cast.reader).press(shared, "Roll").text
    rolled = guild.player(cast.tywin).press(shared, "Roll")
    assert (rolled.type, rolled.is_private) == (5, True)
    assert f"Lannister has rolled {fresh(battle).opening_roll.score}" in rolled.text
    ned = guild.player(cast.ned)
    ned.press(shared, "Roll")
    stale = ned.press(shared, "Roll")
    assert "That was for turn 1" in stale.text
    assert fresh(battle).next_turn == 2
    assert "Roll for Stark" in stale.buttons


def test_the_phrase_is_the_players_and_the_tally_the_one_they_saw(cast, guild):
    battle, ned = cast.battle(), guild.player(cast.ned)
    shared = ned.command("battle")
    modal = ned.press(shared, "Confirm")
    box = modal.data["components"][-1]["component"]
    assert (box["required"], box.get("value")) == (True, None)
    tallies.add_modifier(battle=battle, side="attacker", name="Ambush", amount=2, **cast.by_staff)
    assert "The tally has changed" in ned.press(shared, "Confirm").text
    stale = ned.submit(modal, "mine")
    assert "The tally has changed" in stale.text
    assert not fresh(battle).defender_phrase
    modal = ned.press(stale, "Confirm for Stark")
    assert "What changed" in modal.data["components"][0]["content"]
    assert ned.submit(modal, "mine").type == 6
    assert fresh(battle).defender_phrase == "mine"


def test_a_retreat_asks_once_more(cast, guild):
    battle, ned = cast.confirm(cast.battle()), guild.player(cast.ned)
    asked = ned.press(ned.command("battle"), "Retreat")
    assert asked.is_private
    assert "Roll for me" in ned.press(asked, "Go back").buttons
    assert fresh(battle).is_open
    ned.press(asked, "Retreat")
    assert fresh(battle.topic).result == "attacker"


def test_roll_for_me_lets_the_battle_play_itself(cast, guild):
    battle = cast.confirm(cast.battle(900, 300))
    for player in map(guild.player, (cast.ned, cast.tywin)):
        assert "Take the dice back" in player.press(player.command("battle"), "Roll for me").buttons
    play_due_turns()
    assert fresh(battle).next_turn > 1


def test_a_commander_consents_and_staff_choose_their_side(cast, guild):
    robb, army = cast.character("Robb", cast.stark), cast.army(cast.stark, 500)
    type(robb).objects.filter(pk=robb.pk).update(player=cast.reader, force=army, place=None)
    battle = cast.open([cast.army(cast.lannister, 500)], Lineup([army], [fresh(robb)]))
    reader, staff = guild.player(cast.reader), guild.player(cast.staff)
    asked = reader.press(reader.command("waiting"), "Robb commands")
    reader.press(asked, "Yes, and face the God's Coin")
    assert battle.commands.get().consented_by == "reader"
    both = staff.press(staff.command("battle"), "Confirm")
    assert {"Confirm for Stark", "Confirm for Lannister", "Retreat: Stark"} <= both.buttons.keys()


def test_sealed_orders_are_told_to_their_side_alone(cast, guild):
    battle = cast.confirm(cast.battle())
    ned, tywin = guild.player(cast.ned), guild.player(cast.tywin)
    before = ned.command("odds").text
    turns.set_standing_order(
        actor=cast.ned, battle=battle, side="defender", turn=1, retreat_at=7_777
    )
    shared = ned.command("battle")
    own = ned.press(shared, "My moves")
    assert own.is_private
    assert "7,777" in own.text
    assert "7,777" not in shared.text + tywin.press(shared, "My moves").text
    assert "/standing-order/?side=defender" in own.buttons["Standing order"]["url"]
    assert ned.command("odds").text == before
    odds = ned.press(own, "Odds")
    assert odds.is_private
    assert "sealed orders are counted" in odds.text


def test_staff_accept_a_march_and_open_a_declaration(cast, guild):
    Road.objects.create(start=cast.ford, end=cast.stark.seat.place, days=3, by_sea=False)
    lions, wolves = cast.army(cast.lannister, 500), cast.army(cast.stark, 500)
    march = cast.ask(cast.stark, 100)
    declaration = declarations.attack(actor=cast.tywin, force=lions, target=wolves)
    staff = guild.player(cast.staff)
    waiting = staff.command("waiting")
    assert "Only staff" in guild.player(cast.ned).press(waiting, "1. Accept").text
    rest = staff.press(waiting, "1. Accept")
    assert fresh(march).state == Movement.State.ACCEPTED
    assert "must confirm the tally" in staff.press(rest, "Open it").text
    assert fresh(declaration).topic


def test_a_siege_is_assaulted_with_a_phrase(cast, guild):
    siege, tywin = cast.siege(), guild.player(cast.tywin)
    assert "would breach the wall" in tywin.command("odds").text
    own = tywin.press(tywin.command("battle"), "My moves")
    told = tywin.submit(tywin.press(own, "Assault the wall"), "ladders")
    assault = siege.engagements.first()
    assert (assault.attacker_phrase, assault.outcome in told.text) == ("ladders", True)
    scores = [it.text for it in assault.nature.result_blocks(assault) if isinstance(it, Line)]
    assert len(scores) > 1
    assert all(re.findall(r"\d+", it)[0] in told.text for it in scores if re.search(r"\d", it))
    assert "It is for tywin or ned to move" in told.text


@pytest.mark.parametrize(
    "custom_id",
    ["x", "sure:void-topic/1", "do:roll/a/b", f"do:roll/{10**30}/1", "show:topic/x", "show:odds"],
)
def test_a_button_that_the_site_never_made_does_nothing(cast, guild, custom_id):
    seen = guild.player(cast.staff).send(3, {"custom_id": custom_id})
    assert (seen.type, seen.is_private) == (4, True)
