"""What a match's page tells a player: the story, the labels, and what is legal."""

import json
import re
from itertools import combinations

import pytest

from battles.dice.derived import DerivedDice
from battles.games.beer_cart import moves, services
from battles.games.beer_cart.computer import orders_for
from battles.games.beer_cart.computer.sparring import gentle_orders
from battles.games.beer_cart.models import Match
from battles.games.beer_cart.page import guide
from battles.games.beer_cart.page.guide import meaning_of, tip_for_anyone
from battles.games.beer_cart.page.labels import labels_of
from battles.games.beer_cart.page.ordering import cart_band, faults_in, why_busy
from battles.games.beer_cart.page.scene import Scene
from battles.games.beer_cart.rules import movement
from battles.games.beer_cart.rules.game import Game
from battles.games.beer_cart.rules.orders import Ask, Order
from battles.games.beer_cart.rules.play import Settings
from battles.games.beer_cart.selfplay import play_out
from battles.proofs.verifier import verify
from tests.audited import faults
from tests.battles.games.beer_cart.table import Table
from tests.cast import Api, fresh, refused
from tests.markup import squeezed
from warroom.accounts.models import Member
from warroom.world import lock


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(services, "new_secret", lambda: "ab" * 32)


@pytest.fixture
def red(db):
    return Member.objects.create_user("gimli")


@pytest.fixture
def blue(db):
    return Member.objects.create_user("gloin")


def answer(match):
    services.give_orders(actor=match.awaited.member, match=match, step=match.step, orders=None)


def between(red, blue):
    match = services.start_match(actor=red, opponent=blue, stake="ale", runes=True)
    return services.accept(actor=blue, match=match)


def test_a_player_is_told_all_since_their_own_last_orders(red):
    match = services.start_match(actor=red, opponent=None, is_lesson=True)
    services.leave_choices(actor=red, match=match, leaves_choices=True)
    assert Scene(match, red).story.entries[0].title == "The roll-off"
    for _ in range(4):
        before = len(Scene(match, red).log)
        answer(match)
        scene = Scene(match, red)
        assert scene.story.entries == scene.log[before:]
        told = [event for it in scene.story.entries for event in it.frame.events]
        assert len(list(scene.story.beats)) == len(told)


def test_a_beat_moves_the_unit_that_it_tells_of(red):
    match = services.start_match(actor=red, opponent=None, is_lesson=True)
    movers = [it for it in match.replay().ask.units if "warriors" in it]
    orders = [Order(unit=it, y=24) for it in movers]
    services.give_orders(actor=red, match=match, step=match.step, orders=orders)
    beats = list(Scene(match, red).story.beats)
    assert len(movers) == 2
    for unit, beat in zip(movers, beats, strict=False):
        assert [(it.unit.id, it.box.centre.y) for it in beat.changed] == [(unit, 2_400)]
        assert ([it.piece.id for it in beat.labels], len(beat.marks)) == ([unit], 1)


@pytest.mark.parametrize("seed", "12")
def test_every_piece_has_a_label_clear_of_the_rest_and_every_roll_a_meaning(seed):
    frames = play_out(seed, Settings(runes=True)).play.frames
    for frame in frames[::4]:
        labels = labels_of(frame.board, frame.board.obstacles())
        assert len(labels) == len(frame.board.obstacles())
        assert not any(one.area.meets(other.area) for one, other in combinations(labels, 2))
    assert all(meaning_of(it, frame) for frame in frames for it in frame.events if it.dice)


def test_the_cart_may_stand_anywhere_on_its_band():
    game = Game(DerivedDice("1"), Settings(), rules_version=2, is_lesson=True)
    for _ in range(2):
        cart = game.board.carts[game.ask.side]
        band = cart_band(game.board, cart.side)
        found = [faults_in(game, [Order.to(cart.id, it).given()]) for it in band]
        assert len(band) > 25
        assert [it for each in found for it in each if "overlap" not in it.text] == []
        game.give([])


def test_a_fault_names_the_unit_whose_order_must_change(red, browse):
    match = services.start_match(actor=red, opponent=None, is_lesson=True, arranges=True)
    address = match.get_absolute_url()
    # Its message names the thane too, who comes first in the form.
    typed = {"step": match.step, "orders.red-cannon.x": "27.5", "orders.red-cannon.y": "24.8"}
    for sent, units in (
        ({"orders.red-crossbows.y": "far"}, ["red-crossbows"]),
        ({"step": 99}, []),
        ({}, ["red-thane", "red-cannon"]),
    ):
        judged = browse(red).get(address + "judge/", typed | sent).json()["faults"]
        assert [it["unit"] for it in judged] == units
    page = browse(red).post(address + "orders/", typed)
    options = json.loads(re.search(r'id="options"[^>]*>(.*?)</script>', page.text)[1])
    assert (page.status_code, options["faults"], fresh(match).step) == (400, judged, match.step)


def test_a_busy_unit_says_why():
    table = Table(red_slayers=(9, 20), blue_thane=(9, 18.7), red_thane=(30, 20)).fighting()
    assert "fighting Blue thane" in why_busy(table.play, table.red_slayers)
    assert "nothing to shoot with" in why_busy(table.play, table.red_thane)
    table.red_thane.is_fleeing = True
    assert "must rally" in why_busy(table.play, table.red_thane)


@pytest.mark.slow
def test_following_the_advice_wins_the_lesson_soon():
    rounds = []
    for seed in range(20):
        game = Game(DerivedDice(str(seed)), Settings(True), rules_version=2, is_lesson=True)
        while ask := game.ask:
            game.give((gentle_orders if ask.side else orders_for)(game.play, ask))
        rounds += [game.board.round] * (game.ending.winner == 0)
    assert len(rounds) >= 18
    assert sorted(rounds)[len(rounds) // 2] <= 5


def test_a_lesson_is_against_the_computer_and_its_proof_holds(red, blue):
    with refused("not_a_lesson"):
        services.start_match(actor=red, opponent=blue, is_lesson=True)
    match = Match.objects.get(pk=Api(red).do("beer-cart/new/", is_lesson=True)["id"])
    while match.awaited:
        answer(match)
    assert (verify(match.proof_data).lines[1], faults()) == (str(match.ending), [])


def test_a_game_makes_one_notice_and_its_result_names_the_member(red, blue, browse):
    match = between(red, blue)
    for _ in range(6):
        answer(match)
        counts = {it: it.notices.count() for it in (red, blue)}
        assert counts.pop(match.awaited.member) <= 1
        assert list(counts.values()) == [0]
    quitter = match.pair[1 - match.waits_for].member
    winner = match.awaited.member
    page = browse(winner).get(match.get_absolute_url()).text
    assert f"live/?revision={match.revision}" in page  # even while it is their move
    services.concede(actor=quitter, match=match)
    result = f"{quitter} concedes. {winner} wins."
    assert [it.text for it in winner.notices.all()] == [f"{match}: {result}"]
    page = squeezed(browse(red).get(match.get_absolute_url()).text)
    assert all(it in page for it in (result, " of 60", "Play again", 'value="gloin"'))


def test_a_game_of_version_1_goes_on_under_version_1(red, blue):
    match = services.start_match(actor=red, opponent=blue, rules_version=1)
    services.accept(actor=blue, match=match)
    answer(match)
    assert not fresh(match).replay().board.blocks_need_room
    services.concede(actor=red, match=match)
    assert match.proof_data["rules_version"] == 1
    assert verify(match.proof_data)


def test_no_replay_and_no_thinking_holds_the_lock(red, monkeypatch):
    held = []

    def spied(function):
        return lambda *args, **options: held.append(lock._held.get()) or function(*args, **options)

    monkeypatch.setattr(Match, "replay", spied(Match.replay))
    monkeypatch.setattr(moves, "orders_for", spied(orders_for))
    api = Api(red)
    match = Match.objects.get(pk=api.do("beer-cart/new/")["id"])
    path = f"beer-cart/games/{match.pk}/"
    assert (
        api.post(path + "orders/", {"step": match.step, "orders": [{"unit": "x"}]}).status_code
        == 400
    )
    api.do(path + "orders/", step=match.step, by_computer=True)
    api.do(path + "choices/", leaves_choices=True)
    api.do(path + "concede/")
    assert len(held) > 6
    assert not any(held)


def test_a_move_that_was_overtaken_while_it_was_planned_saves_nothing(red, blue):
    match = between(red, blue)
    mover, step = match.awaited.member, match.step
    move = services.give_orders.plan(actor=mover, match=fresh(match), step=step, orders=None)
    services.concede(actor=red, match=match)
    with refused("stale"):
        move.commit()
    assert (fresh(match).step, fresh(match).how, faults()) == (step, "conceded", [])


def test_a_form_that_is_sent_twice_moves_once(red, browse):
    client, start = browse(red), {"once": "a", "is_lesson": "on"}
    assert len({client.post("/beer-cart/new/", start).url for _ in range(2)}) == 1
    match = Match.objects.get()
    sent = {"once": "b", "step": match.step, "by_computer": "on"}
    answers = [client.post(match.get_absolute_url() + "orders/", sent) for _ in range(2)]
    assert [it.status_code for it in answers] == [302, 302]


def test_a_player_at_the_cart_is_told_to_finish_the_turn():
    table = Table(red_thane=(24, 9), red_cannon=(5, 30), blue_thane=(40, 2))
    ask = Ask.about(0, "shoot", [table.red_cannon])
    assert tip_for_anyone(table.board, ask, Settings()) == ""
    movement.carry_out(table.play, [Order(unit="red-thane", target="blue-cart")])
    table.play.end_phase("Movement")
    (frame,) = table.play.frames
    assert "when this turn ends" in meaning_of(frame.events[0], frame)
    assert "Finish this turn to win" in tip_for_anyone(table.board, ask, Settings())
    assert "reaches the Blue cart" in why_busy(table.play, table.red_thane)


def test_each_happening_that_has_a_meaning_is_one_that_the_rules_tell():
    games = (play_out(seed, Settings()) for seed in "1234")
    told = " ".join(it.text for game in games for frame in game.play.frames for it in frame.events)
    assert [words for words in guide._HAPPENINGS if words not in told] == []
