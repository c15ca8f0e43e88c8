from datetime import timedelta

import pytest
from django.utils import timezone

from battles.models import Engagement
from battles.rules import limits
from battles.selectors.waiting import open_battle
from battles.services import assaults, deadlines, self_play, sieges, tallies, turns
from ledgers.services import holders
from tests.audited import faults
from tests.battles.mistakes import bonus, correct, void
from tests.battles.unattended import leave_to_site, page_of, path, roll, steps, told
from tests.cast import Api, fresh, refused
from warroom.world.trials import trial


@pytest.mark.slow
def test_two_confirmations_settle_a_battle(cast, time):
    battle = cast.battle()
    for member, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        Api(member).do(path(battle, "confirm/"), side=side, version=1, rolls_for_me=True)
    shown = Api().read(f"topics/{battle.topic_id}/")["engagements"][0]
    assert (shown["plays_itself"], shown["pauses"]) == (True, {"attacker": 0, "defender": 0})
    assert steps(battle) == []
    time.run(seconds=5)
    battle = fresh(battle)
    assert battle.stage == "settled"
    assert {turn.actor for turn in battle.turns.all()} == {None}
    for member in (cast.tywin, cast.ned):
        assert told(member, battle) == [f"{battle.topic}: {battle.outcome}"]
    assert faults() == []


@pytest.mark.slow
def test_the_dice_are_the_same_whoever_rolls(cast, time):
    battle = cast.confirm(cast.battle())

    def records(play):
        with trial():
            play()
            return [turn.record for turn in battle.turns.all()]

    def by_hand():
        while fresh(battle).is_open:
            roll(cast, battle, fresh(battle).to_roll)

    def by_one():
        leave_to_site(cast, battle, "attacker")
        while fresh(battle).is_open:
            roll(cast, battle, "defender")

    def by_the_site():
        leave_to_site(cast, battle)
        self_play.play_due_turns()

    played = records(by_hand)
    assert len(played) > 5
    assert played == records(by_one) == records(by_the_site)


@pytest.mark.slow
def test_it_plays_at_the_longer_pause_and_an_outage_brings_no_burst(cast, time):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle, "attacker", minutes=10)
    leave_to_site(cast, battle, "defender", hours=1)
    played = []
    for minutes in (0, 59, 1, 30):
        time.run(minutes=minutes)
        played.append(battle.turns.count())
    time.skip(hours=20)
    assert [*played, battle.turns.count()] == [1, 1, 2, 2, 3]


@pytest.mark.slow
def test_a_captain_takes_the_dice_back_and_can_then_retreat(cast, time, browse):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle, hours=1)
    time.run(hours=1)
    time.run(hours=1)
    page = page_of(browse(cast.ned), battle)
    assert "The site plays turn 3 on" in page
    assert "Take the dice back" in page
    Api(cast.ned).do(path(battle, "who-rolls/"), side="defender", rolls_for_me=False)
    time.run(hours=5)
    # Lannister rolls first in turn 3, and a die on the table would have barred the retreat.
    assert steps(battle) == [(cast.ned, "roll for Stark in turn 3")]
    assert Api().read(f"topics/{battle.topic_id}/")["engagements"][0]["to_roll"] == "defender"
    turns.leave_field(actor=cast.ned, battle=battle, side="defender", turn=3, how="retreat")


def test_a_press_in_the_enemys_pause_is_kept_until_it_ends(cast, time):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle, "attacker", hours=1)
    roll(cast, battle, "defender")
    roll(cast, battle, "defender")
    assert (battle.turns.count(), fresh(battle).opening_roll, steps(battle)) == (1, None, [])
    with refused("stale", "by itself"):
        roll(cast, battle, "defender")
    time.run(hours=1)
    time.run(hours=1)
    assert battle.turns.count() == 2
    assert told(cast.ned, battle) == [f"{battle.topic}: you must roll for Stark in turn 3."]


def test_a_turn_that_is_half_rolled_is_finished_without_a_pause(cast, time):
    battle = cast.confirm(cast.battle())
    for side in ("attacker", "defender", "defender"):
        roll(cast, battle, side)
    shown = fresh(battle).opening_roll
    leave_to_site(cast, battle, "attacker", days=1)
    time.run(seconds=5)
    assert battle.turns.get(number=2).record.contest.attempts[0][0] == shown


@pytest.mark.slow
def test_a_paused_world_or_siege_holds_it(cast, time):
    topic = cast.siege()
    battle = cast.confirm(assaults.call_archers(actor=cast.ned, topic=topic))
    leave_to_site(cast, battle)
    time.pause()
    time.run(hours=1)
    time.resume()
    sieges.rule_on_siege(topic=topic, prize_to=None, is_paused=True, **cast.by_staff)
    time.run(hours=1)
    assert battle.turns.count() == 0
    sieges.rule_on_siege(topic=topic, prize_to=None, is_paused=False, **cast.by_staff)
    time.run(seconds=5)
    assert fresh(battle).stage == "settled"
    assert open_battle(topic) is None
    assert fresh(battle).outcome in told(cast.tywin, battle)[0]
    assert faults() == []


def test_a_changed_tally_waits_for_both_and_keeps_the_choice(cast, time):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle, minutes=7)
    tallies.add_modifier(battle=battle, side="defender", name="Mud", amount=2, **cast.by_staff)
    time.run(hours=1)
    assert battle.turns.count() == 0
    for member, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        Api(member).do(path(battle, "confirm/"), side=side, version=2)
    time.run(hours=1)
    assert battle.turns.count() == 1
    assert {it.pause for it in battle.instructions.all()} == {timedelta(minutes=7)}


@pytest.mark.slow
def test_after_a_correction_both_are_asked_and_after_a_void_nothing_is_played(cast, time):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle, hours=1)
    time.run(hours=1)
    correct(cast, battle, bonus=bonus("defender", 1))
    time.run(hours=2)
    assert [who for who, what in steps(battle) if "fights on" in what] == [cast.tywin, cast.ned]
    for member, side in ((cast.tywin, "attacker"), (cast.ned, "defender")):
        Api(member).do(path(battle, "fight-on/"), side=side, turn=2)
    time.run(hours=1)
    void(cast, battle.topic)
    time.run(hours=2)
    assert battle.turns.count() == 2
    assert faults() == []


@pytest.mark.slow
def test_it_goes_on_under_a_new_captain(cast, time):
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle)
    holders.set_holders(house=cast.stark, holders=[cast.reader], **cast.by_staff)
    time.run(seconds=5)
    assert told(cast.reader, battle) == [f"{battle.topic}: {fresh(battle).outcome}"]


def test_at_the_limit_on_turns_the_captains_get_the_dice_back(cast, time, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TURNS", 2)
    battle = cast.confirm(cast.battle())
    leave_to_site(cast, battle)
    time.run(seconds=5)
    assert battle.turns.count() == 2
    assert not battle.instructions.exclude(pause=None)
    assert "must end by then" in told(cast.ned, battle)[0]


@pytest.mark.slow
def test_a_battle_that_fails_stops_no_other(cast, time, caplog):
    broken, sound = (cast.confirm(cast.battle()) for _ in range(2))
    for battle in (broken, sound):
        leave_to_site(cast, battle)
    Engagement.objects.filter(pk=broken.pk).update(rules_version=99)
    time.run(seconds=5)
    assert (fresh(broken).next_turn, fresh(sound).stage) == (1, "settled")
    assert f"Engagement {broken.pk} could not play itself" in caplog.text


@pytest.mark.parametrize(
    ("typed_dice", "pause", "field"),
    [(True, 0, "rolls_for_me"), (False, 86_401, "pause_seconds"), (False, -1, "pause_seconds")],
)
def test_a_choice_that_cannot_be_confirms_nothing(cast, typed_dice, pause, field):
    battle = cast.battle(typed_dice=typed_dice)
    body = {"side": "defender", "version": 1, "rolls_for_me": True, "pause_seconds": pause}
    answer = Api(cast.ned).post(path(battle, "confirm/"), body)
    assert answer.status_code == 400
    assert field in answer.content.decode()
    assert not battle.tally_version.confirmations.exists()


def test_the_waiting_captain_has_one_late_roll_made(cast, time, browse):
    battle = cast.confirm(cast.battle())
    roll(cast, battle, "attacker")
    late = {"actor": cast.tywin, "battle": battle, "side": "attacker"}
    time.run(hours=47)
    with refused("stale", "not past the deadline"):
        deadlines.have_it_rolled(**late, turn=1)
    time.run(hours=1)
    assert "You can have it rolled" in told(cast.tywin, battle)[0]
    assert "Have it rolled" in page_of(browse(cast.tywin), battle)
    with refused("stale"):
        deadlines.have_it_rolled(actor=cast.ned, battle=battle, side="defender", turn=1)
    deadlines.have_it_rolled(**late, turn=1)
    assert steps(battle) == [(cast.ned, "roll for Stark in turn 2")]
    assert not cast.staff.notices.filter(text__contains="is late")
    with refused("stale", "not past the deadline"):
        deadlines.have_it_rolled(**late, turn=2)


def test_the_site_rolls_for_the_late_but_never_confirms_for_them(cast, time):
    deadlines.set_deadline(actor=cast.staff, deadline=timedelta(hours=5), rolls_when_late=True)
    battle = cast.battle()
    time.run(hours=20)
    assert fresh(battle).stage == "tally"
    cast.confirm(battle)
    leave_to_site(cast, battle, "attacker")
    played = []
    for hours in (4, 1, 4, 1):
        time.run(hours=hours)
        played.append(battle.turns.count())
    assert played == [0, 1, 1, 2]
    assert battle.turns.last().at == timezone.now()
    assert "was past the deadline" in told(cast.ned, battle)[0]


def test_turns_that_the_site_plays_while_a_form_is_open_do_not_spoil_it(cast, time):
    battle = cast.confirm(cast.battle(9_000, 9_000))
    leave_to_site(cast, battle, minutes=1)
    time.run(minutes=2)
    now, seen = fresh(battle).next_turn, {"actor": cast.ned, "side": "defender", "turn": 1}
    assert now > 1
    turns.set_standing_order(battle=battle, retreat_at=10, **seen)
    assert battle.orders.get().from_turn == now
    with refused("stale"):
        turns.leave_field(battle=battle, how="surrender", **seen)
    turns.leave_field(battle=battle, how="retreat", **seen)
    assert (fresh(battle).stage, faults()) == ("settled", [])
