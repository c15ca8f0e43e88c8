from datetime import timedelta

import pytest

from battles.games.beer_cart.models import Match
from battles.models import Wait
from battles.services import tallies
from ledgers.services import holders, timekeeping
from tests.passing_time import time_in
from warroom.world.models import World


def test_a_deadline_brings_a_reminder_then_a_flag_and_follows_the_pause(cast, browse):
    def told(member, words):
        return member.notices.filter(text__contains=words).count()

    with time_in(cast) as time:

        def wait(hours):
            time.run(hours=hours)

        battle = cast.battle()
        tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)
        wait(23)
        timekeeping.pause_world(**cast.by_staff)
        wait(100)
        timekeeping.resume_world(actor=cast.staff)
        assert told(cast.ned, "you have yet to") == 0
        wait(2)
        holders.ask_for_house(actor=cast.reader, house=cast.tully)
        wait(2)
        assert (told(cast.ned, "you have yet to confirm"), told(cast.staff, "is late")) == (1, 0)
        wait(22)
        wait(1)
        assert (told(cast.staff, "ned is late to confirm"), told(cast.tywin, "you have yet")) == (
            1,
            0,
        )
        rows = browse(cast.staff).get("/staff/").context["for_staff"]
        assert [(row.kind, row.is_late) for row in rows] == [
            ("step", True),
            ("house_request", False),
        ]

        tallies.confirm_tally(actor=cast.ned, battle=battle, side="defender", version=1)
        wait(1)
        assert [(it.who, it.is_late) for it in Wait.objects.all()] == [(cast.tywin, False)]


@pytest.mark.parametrize("stop", ["short outage", "long outage", "outage in a pause"])
def test_time_in_which_the_clock_stood_is_not_held_against_a_player(cast, stop):
    with time_in(cast) as time:
        cast.battle()
        time.run(hours=1)
        time.run(hours=10)
        if stop == "short outage":
            time.skip(hours=40)
        elif stop == "long outage":
            time.skip(days=5)
            time.skip(minutes=1)
            timekeeping.release_clock(actor=cast.staff, run_missed_days=False)
        else:
            time.pause()
            time.skip(hours=40)
            time.run(hours=3)
            time.resume()
        time.run(hours=2)
        waited = {(it.waited, it.is_late) for it in Wait.objects.all()}
        assert waited == {(timedelta(hours=13), False)}
        assert World.load().time_run_since(Wait.objects.first().since) == timedelta(hours=13)


def test_a_games_deadline_leaves_out_pauses_and_outages(cast):
    with time_in(cast) as time:
        match = Match()
        time.skip(hours=40)
        time.pause()
        time.run(days=3)
        time.resume()
        time.run(hours=47)
        assert not match.is_overdue(World.load())
        time.run(hours=1)
        assert match.is_overdue(World.load())
