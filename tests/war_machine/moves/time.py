"""Days, pauses and outages."""

from contextlib import suppress
from datetime import timedelta

from tests.war_machine.deck import draws
from tests.war_machine.moves import deals, forces, marches
from tests.war_machine.site import Refused
from warroom.world.models import World


@draws("AdvanceDay", times=2)
def end_a_day(war):
    war.do("AdvanceDay", day=World.load().day)


@draws("SetClock")
def set_the_clock(war):
    war.do("SetClock", day_ends_at=f"{war.dice.randint(0, 23)}:00")
    war.wait(timedelta(days=1))


@draws("PauseWorld ResumeWorld")
def pause(war):
    war.do("PauseWorld")
    war.wait(timedelta(days=1))
    _meanwhile(war)
    war.do("ResumeWorld")


@draws("ReleaseClock", "run")
@draws("ReleaseClock", "skip", spare=True)
def outage(war, missed_days):
    war.wait(timedelta(days=3))
    _meanwhile(war)
    war.do("ReleaseClock", missed_days=missed_days)


def _meanwhile(war):
    with suppress(Refused):
        war.dice.choice([marches.accept, forces.hand_over, deals.send])(war)
