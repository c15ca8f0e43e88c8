from datetime import timedelta

import time_machine
from django.utils import timezone

from battles.models import Wait
from battles.services import tallies
from ledgers.services import clock, holders, timekeeping


def test_a_deadline_brings_a_reminder_then_a_flag_and_follows_the_pause(cast, browse):
    def told(member, words):
        return member.notices.filter(text__contains=words).count()

    with time_machine.travel(timezone.now(), tick=False) as now:

        def wait(hours):
            now.shift(timedelta(hours=hours))
            clock.sweep()

        battle = cast.battle()
        tallies.confirm_tally(actor=cast.tywin, battle=battle, side="attacker", version=1)
        wait(0)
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
