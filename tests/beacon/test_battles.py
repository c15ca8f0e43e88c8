"""A battle whose dice use the beacon."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from battles.dice.derived import DerivedDice
from battles.dice.source import Address
from battles.models import Beacon
from battles.proofs.verifier import verify
from battles.selectors.waiting import next_steps
from battles.services import lineups, reshaping, self_play, tallies, turns
from battles.services.beacons import late_beacons, skip_beacon
from battles.services.lineups import Lineup
from tests import audited
from tests.battles.mistakes import bonus, correct, leave, void
from tests.beacon.relay import FAULTS, Relay, sign
from tests.cast import Api, fresh, refused
from warroom.world.models import StaffLogEntry


@pytest.fixture
def battle(cast, drand):
    return cast.confirm(cast.battle())


def shown(battle):
    return Api().read(f"topics/{battle.topic_id}/")["engagements"][0]["beacon"]


def record(battle):
    return " ".join(battle.topic.events.values_list("text", flat=True))


def post(battle):
    return "".join(Api().read(f"topics/{battle.topic_id}/post/?style=plain")["parts"])


def page(client, battle):
    return client.get(battle.get_absolute_url()).text


def change_the_tally(cast, battle):
    tallies.add_modifier(battle=battle, side="attacker", name="Mud", amount=1, **cast.by_staff)


def confirm_with(cast, battle, phrase):
    version = fresh(battle).tally_version.version
    for side in ("attacker", "defender"):
        tallies.confirm_tally(
            actor=cast.staff, battle=battle, side=side, version=version, phrase=phrase
        )


def test_it_is_off_unless_turned_on_and_spares_what_was_open(cast, settings):
    before = cast.battle()
    settings.BEACON_RELAYS = ["http://127.0.0.1:9"]
    cast.play_out(cast.confirm(before))
    assert shown(before) is None
    assert "beacon" not in before.proof_data
    assert not Beacon.objects.exists()


def test_a_battle_names_a_round_waits_for_it_and_proves_it(cast, drand, browse):
    battle = cast.battle()
    assert shown(battle)["round"] is None
    confirm_with(cast, battle, "fire")
    beacon = fresh(battle).beacon
    assert timedelta(seconds=3) <= beacon.due_at - timezone.now() <= timedelta(seconds=6)
    assert (shown(battle)["round"], shown(battle)["is_awaited"]) == (beacon.round, True)
    assert f"round {beacon.round} of the drand beacon" in record(battle)
    assert "Waiting for the beacon" in page(browse(), battle)
    assert next_steps(battle.topic) == []

    roll = f"topics/{battle.topic_id}/engagements/1/roll/", {"side": "attacker", "turn": 1}
    early = Api(cast.tywin).post(*roll)
    assert (early.status_code, early.json()["code"]) == (409, "awaiting_beacon")
    drand.wait(2)
    assert drand.relay.asked == []

    revision = fresh(battle.topic).revision
    drand.wait()
    assert fresh(battle.topic).revision > revision
    assert "Waiting for the beacon" not in page(browse(), battle)
    assert "You must roll" in cast.tywin.notices.latest("pk").text
    assert Api(cast.tywin).post(*roll).status_code == 200
    dice = DerivedDice(battle.secret, ("fire", "fire"), sign(beacon.round))
    first = [dice.roll(Address(1, "clash", "attacker", 0, it), 20) for it in range(3)]
    assert list(fresh(battle).opening_roll.dice) == first

    cast.play_out(battle)
    assert battle.proof_data["beacon"]["signature"] == sign(beacon.round)
    assert f"The dice use round {beacon.round}" in " ".join(verify(battle.proof_data).lines)
    assert f"round {beacon.round}" in post(battle)
    assert sign(beacon.round) in page(browse(), battle)


def test_a_proof_fails_with_any_other_round_or_signature(cast, drand, battle):
    drand.wait()
    cast.play_out(battle)
    number = battle.beacon.round
    for change, code in [
        ({"round": number + 1}, "proof_differs"),
        ({"round": number + 1, "signature": sign(number + 1)}, "proof_differs"),
        ({"signature": sign(number).upper()}, "proof_differs"),
        ({"signature": None, "skipped_because": "It was down"}, "proof_differs"),
        ({"signature": None}, "awaiting_beacon"),
        ({"skipped_because": "It was down"}, "not_a_proof"),
        ({"round": 2**70}, "not_a_proof"),
    ]:
        forged = deepcopy(battle.proof_data)
        forged["beacon"] |= change
        with refused(code):
            verify(forged)
    with refused("proof_differs"):
        verify({key: it for key, it in battle.proof_data.items() if key != "beacon"})


def test_the_audit_finds_a_swapped_round(cast, drand, battle):
    drand.wait()
    cast.play_out(battle)
    Beacon.objects.update(round=battle.beacon.round + 1)
    assert "its beacon is not what its proof says" in " ".join(audited.faults())
    Beacon.objects.update(round=battle.beacon.round)


@pytest.mark.parametrize("fault", [*FAULTS, "is down"])
def test_a_faulty_relay_rolls_nothing_and_the_battle_survives(
    cast, drand, battle, settings, monkeypatch, fault
):
    with Relay(fault).running() as faulty, monkeypatch.context() as hurried:
        hurried.setattr("battles.services.relays.TIMEOUT", 0.3)
        settings.BEACON_RELAYS = [faulty.url]
        if fault == "is down":
            faulty.stop()
        drand.wait()
        assert shown(battle)["signature"] == ""
        with refused("awaiting_beacon"):
            cast.play_out(battle)

        hurried.undo()
        settings.BEACON_RELAYS = [faulty.url, drand.relay.url]
        drand.wait()
    cast.play_out(battle)
    assert battle.proof_data["beacon"]["signature"] == sign(battle.beacon.round)


def test_a_relay_is_asked_outside_the_lock(drand, battle):
    own, depths = connection.atomic_blocks, []
    drand.relay.as_asked = lambda: depths.append(len(own))
    drand.wait()
    assert depths == [len(own)]


def test_a_change_before_the_round_names_another(cast, drand, battle):
    first = fresh(battle).beacon.round
    drand.wait(2)
    change_the_tally(cast, battle)
    assert shown(battle)["round"] is None
    assert f"Round {first} of the beacon is given up" in record(battle)
    drand.wait(60)
    confirm_with(cast, battle, "again")
    assert shown(battle)["round"] > first
    assert (fresh(battle).attacker_phrase, drand.relay.asked) == ("again", [])


@pytest.mark.parametrize("manner", ["honest", "fails"])
def test_once_the_round_is_out_there_is_no_second_try(cast, drand, battle, browse, manner):
    first, drand.relay.manner = shown(battle)["round"], manner
    drand.wait()
    change_the_tally(cast, battle)
    assert 'name="phrase"' not in page(browse(cast.tywin), battle)
    sides = {it: Lineup(battle.topic.forces_on(it)) for it in ("attacker", "defender")}
    with refused("no_second_try"):
        lineups.change_lineup(
            battle=battle, version=2, lineups=sides, typed_dice=True, **cast.by_staff
        )
    confirm_with(cast, battle, "picked to suit the round")
    assert (shown(battle)["round"], fresh(battle).attacker_phrase) == (first, "")


def test_typed_dice_use_no_beacon_until_the_site_takes_them_over(cast, drand):
    battle = cast.confirm(cast.battle(typed_dice=True))
    assert shown(battle) is None
    sides = {it: Lineup(battle.topic.forces_on(it)) for it in ("attacker", "defender")}
    lineups.change_lineup(
        battle=battle, version=1, lineups=sides, typed_dice=False, **cast.by_staff
    )
    assert shown(cast.confirm(battle))["is_awaited"]


def test_a_battle_that_plays_itself_goes_on_after_the_round(cast, drand, battle, time):
    for side in ("attacker", "defender"):
        self_play.choose_who_rolls(actor=cast.staff, battle=battle, side=side, pause=timedelta())
    time.run(seconds=1)
    assert not battle.turns.exists()
    drand.wait()
    time.run(seconds=1)
    assert fresh(battle).stage == "settled"


def test_staff_are_told_and_may_go_on_only_with_a_public_reason(cast, drand, battle, browse):
    beacon, drand.relay.manner = fresh(battle).beacon, "fails"
    drand.wait(30)
    with refused("not_late"):
        skip_beacon(beacon=beacon, **cast.by_staff)
    drand.go_down()
    drand.go_down()
    assert cast.staff.notices.filter(text__contains="No relay").count() == 1
    assert "staff have been told" in page(browse(), battle)
    assert f"/beacons/{beacon.pk}/skip/" in browse(cast.staff).get("/staff/").text
    skip = f"beacons/{beacon.pk}/skip/"
    assert Api(cast.tywin).post(skip, {"reason": "I am bored"}).status_code == 403
    assert Api(cast.staff).post(skip, {"reason": " "}).status_code == 400

    Api(cast.staff).do(skip, reason="Our host blocks R&D")
    assert not cast.staff.notices.filter(text__contains="No relay").exists()
    drand.relay.manner = "honest"
    drand.wait()
    cast.play_out(battle)
    said = "The reason given: “Our host blocks R&D”"
    assert battle.proof_data["beacon"]["signature"] is None
    for words in (" ".join(verify(battle.proof_data).lines), post(battle), record(battle)):
        assert "Staff went on without round" in words
        assert said in words
    assert "Rolled without the beacon" in page(browse(), battle)
    assert "Our host blocks R&amp;D" in page(browse(), battle)
    assert StaffLogEntry.objects.filter(reason="Our host blocks R&D").exists()


def test_a_relay_that_comes_back_needs_nothing_of_staff(cast, drand, battle):
    drand.go_down()
    beacon, drand.relay.manner = late_beacons().get(), "honest"
    drand.wait()
    assert not cast.staff.notices.filter(text__contains="No relay").exists()
    with refused("stale"):
        skip_beacon(beacon=beacon, **cast.by_staff)


def test_turning_it_off_rolls_nothing_in_silence(cast, drand, battle, settings):
    settings.BEACON_RELAYS = []
    drand.wait(70)
    with refused("awaiting_beacon"):
        cast.play_out(battle)
    drand.skip()
    cast.play_out(battle)
    assert battle.stage == "settled"


def test_a_hidden_topics_skip_is_hidden_with_it(cast, drand, browse):
    battle = cast.confirm(cast.battle(is_hidden=True, title="The night raid"))
    drand.go_down()
    drand.skip()
    assert "The night raid" in browse(cast.staff).get("/staff/log/").text
    assert "The night raid" not in browse().get("/staff/log/").text
    assert "Staff went on without" in page(browse(cast.ned), battle)


def test_a_void_keeps_its_round_on_the_record(cast, drand, battle, browse):
    number = shown(battle)["round"]
    void(cast, battle.topic)
    drand.go_down()
    assert (shown(battle)["round"], shown(battle)["is_awaited"]) == (number, False)
    assert f"round {number}" in page(browse(), battle)
    assert not late_beacons().exists()


def test_a_retreat_while_it_waits_has_a_proof_with_no_die(cast, drand, battle):
    leave(cast, battle, "retreat")
    drand.wait()
    assert "has rolled no die with it" in " ".join(verify(fresh(battle).proof_data).lines)


def test_a_correction_keeps_the_dice_and_the_round(cast, drand, battle):
    drand.wait()
    cast.play_out(battle)
    before = deepcopy(battle.proof_data)
    correct(cast, battle, bonus=bonus("defender", 1))
    after = battle.proof_data
    assert (after["revision"], after["beacon"]) == (2, before["beacon"])
    assert after["turns"][0]["dice"][:6] == before["turns"][0]["dice"][:6]
    assert verify(after)
    assert verify(before)


def test_a_change_of_shape_names_no_round(cast, drand, battle):
    drand.wait()
    number = shown(battle)["round"]
    turns.play_turns(actor=cast.staff, battle=battle, turn=1)
    reshaping.reinforce(
        battle=battle, side="defender", forces=[cast.army(cast.tully, 500)], turn=2, **cast.by_staff
    )
    cast.play_out(cast.confirm(fresh(battle)))
    assert fresh(battle).proof_data["beacon"]["round"] == number
