import json
from copy import deepcopy
from datetime import timedelta
from itertools import cycle
from pathlib import Path

import pytest
from django.utils import timezone

from battles.games.beer_cart import real_table, services
from battles.games.beer_cart.models import Match
from battles.proofs.verifier import verify
from tests.cast import Api, fresh, refused
from warroom.accounts.models import Member


@pytest.fixture
def players(db):
    return [Member.objects.create_user(name) for name in ("red", "blue", "reader")]


@pytest.fixture
def match(players):
    match = services.start_match(actor=players[0], opponent=players[1], stake="<b>ale</b>")
    services.accept(actor=players[1], match=match, phrase="hops")
    return match


def play_out(match):
    while match.awaited:
        services.give_orders(actor=match.awaited.member, match=match, step=match.step, orders=None)
    return fresh(match)


def test_the_api_reads_a_game_and_takes_each_order_once(players, match):
    path, mover = f"beer-cart/games/{match.pk}/", Api(match.awaited.member)
    game = Api().read(path)
    ask = game["position"]["ask"]
    unit = next(it for it in game["position"]["units"] if it["id"] == ask["options"][0]["unit"])
    body = {"step": game["step"], "orders": [{"unit": unit["id"], "x": unit["place"]["x"] + 1}]}
    assert (
        Api(players[1 - ask["side"]]).post(path + "orders/", body).json()["code"] == "not_your_turn"
    )
    assert Api(players[2]).post(path + "orders/", body).status_code == 403
    assert [mover.post(path + "orders/", body).status_code for _ in range(2)] == [200, 409]
    assert fresh(match).steps[2:] == [body["orders"]]
    assert any('1".' in it["text"] for it in Api().read(path + "log/")["results"])
    assert match.secret not in Api().get(path).text


@pytest.mark.parametrize(
    "orders",
    [
        "go",
        [1],
        [{"unit": []}],
        [{"unit": "red-thane", "x": True}],
        [{}] * 99,
        [{"unit": "x\ud800"}],
    ],
)
def test_orders_of_the_wrong_shape_are_refused(match, orders):
    body = {"step": match.step, "orders": orders}
    response = Api(match.awaited.member).post(f"beer-cart/games/{match.pk}/orders/", body)
    assert (response.status_code, fresh(match).step) == (400, match.step)
    assert response.json()["errors"]["orders"]


def test_a_refusal_keeps_the_other_orders_on_the_screen(match, browse):
    side = match.awaited.colour.lower()
    typed = {f"orders.{side}-slayers.facing": "165", f"orders.{side}-warriors-a.y": "18,0"}
    page = browse(match.awaited.member).post(
        f"{match.get_absolute_url()}orders/", {"step": match.step, **typed}
    )
    assert (page.status_code, fresh(match).step) == (400, match.step)
    assert "3&quot; at most, and this is 7.6&quot;" in page.text
    assert all(f'value="{it}"' in page.text for it in ("165", "18.0"))
    assert "<b>ale" not in page.text
    typo = {"step": match.step, f"orders.{side}-slayers.x": "abc"}
    page = browse(match.awaited.member).post(f"{match.get_absolute_url()}orders/", typo)
    assert f"{match.awaited.colour} slayers: across (x) must be a number" in page.text


def test_one_screen_commands_both_sides_and_its_proof_holds(players, browse):
    match = services.start_match(actor=players[0], opponent=players[0], arranges=True, runes=True)
    assert "Use the standard deployment" in browse(players[0]).get(match.get_absolute_url()).text
    match = play_out(match)
    assert verify(match.proof_data).lines[1] == str(match.ending)
    assert "Phase 9 of" in browse().get(f"{match.get_absolute_url()}?at=9").text


@pytest.mark.slow
def test_small_choices_can_be_left_to_the_computer(players, match):
    for player in players[:2]:
        services.leave_choices(actor=player, match=match, leaves_choices=True)
    asked = set()
    while match.awaited:
        asked.add(match.replay().ask.kind)
        services.give_orders(actor=match.awaited.member, match=match, step=match.step, orders=None)
    assert asked == {"move", "shoot"}
    assert match.replay().play.fired[13]


@pytest.mark.parametrize("step_in", [services.claim_win, services.let_computer_take_over])
def test_after_the_deadline_the_one_who_waits_can_step_in(players, match, step_in):
    late, waiting = match.awaited.member, players[1 - match.waits_for]
    with refused("not_overdue"):
        step_in(actor=waiting, match=match)
    Match.objects.update(moved_at=timezone.now() - timedelta(days=3))
    with refused("your_turn"):
        step_in(actor=late, match=match)
    step_in(actor=waiting, match=match)
    assert match.awaited is None or match.awaited.member == waiting
    match = play_out(match)
    assert (match.how == "claimed") == (step_in is services.claim_win)
    assert verify(match.proof_data)


def test_conceding_ends_the_game(players, match):
    services.concede(actor=players[0], match=match)
    assert "Red concedes" in verify(fresh(match).proof_data).lines[1]
    with refused("not_now", "is over"):
        services.give_orders(actor=players[1], match=match, step=match.step, orders=[])


def test_a_changed_proof_is_caught():
    proof = json.loads((Path(__file__).parent / "proof-1.json").read_text())
    verify(proof)  # a game of rules version 1, which every later release must replay
    for change in (
        lambda it: it.update(winner=1 - it["winner"]),
        lambda it: it.update(phrases=["a", "b"]),
        lambda it: it["steps"][2].update(orders=[]),
        lambda it: it["steps"].pop(),
        lambda it: it["phases"][0]["dice"].append(6),
        lambda it: it["standing"].update({"red-thane": 2}),
    ):
        change(forged := deepcopy(proof))
        with refused("proof_differs"):
            verify(forged)


def test_the_dice_for_a_real_table_follow_the_scenario(db, browse):
    def effects(roll, faces, *args, **options):
        return [it.has_effect for it in roll(cycle(faces).__next__, *args, **options)]

    assert effects(real_table.their_beer, [1, 2], 2) == [False, True]
    assert effects(real_table.our_beer, [4, 5], 2) == [False, True]
    assert effects(real_table.slayers, [3, 2], 2) == [False, True]
    assert effects(real_table.wipe_off, [4, 5, 1, 5, 2], 3) == [False, False, True]
    (roll,) = real_table.umpires(lambda: 1, is_mild=True)
    assert roll.meaning.startswith("One of your units is broken. Your opponent picks")
    assert "Wound 3" in browse().get("/beer-cart/dice/?roll=wipe_off&count=3").text
    assert browse().get("/beer-cart/dice/?roll=wipe_off&count=999").status_code == 400
