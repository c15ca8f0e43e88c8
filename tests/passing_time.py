"""Time that a test moves by hand."""

from contextlib import contextmanager
from datetime import timedelta

import time_machine
from django.utils import timezone

from battles.services.self_play import play_due_turns
from battles.tourneys.services.duels import lapse_stale_duels
from battles.tourneys.services.playing import play_due_rounds
from ledgers.services import clock, movements, timekeeping
from tests.cast import fresh
from warroom.world.models import LATE_AFTER, World


def sweep():
    clock.sweep()
    play_due_turns()
    lapse_stale_duels()
    play_due_rounds()


class Time:
    def __init__(self, cast, traveller):
        self.cast, self.traveller = cast, traveller

    def skip(self, **span):
        """The site is down for so long, and then sweeps."""
        self.traveller.shift(timedelta(**span))
        sweep()

    def run(self, **span):
        """The site is up for so long. Only the last of its beats is played."""
        self.traveller.shift(timedelta(**span))
        last_beat = timezone.now() - LATE_AFTER
        World.objects.update(last_ran_at=last_beat, attended_at=last_beat)
        sweep()

    def pause(self):
        timekeeping.pause_world(**self.cast.by_staff)

    def resume(self):
        timekeeping.resume_world(actor=self.cast.staff)

    def march(self, house, days, **options):
        """1,000 men set out from the House's seat for the ford."""
        movement = self.cast.ask(house, 1_000, **options)
        return self.accept(movement, days)

    def accept(self, movement, days):
        arrival = movements.after_days(days)
        movements.accept_movement(actor=self.cast.staff, movement=movement, arrives_at=arrival)
        return fresh(movement)


@contextmanager
def time_in(cast):
    """From a minute after a day began."""
    start = World.load().next_day_at + timedelta(minutes=1)
    with time_machine.travel(start, tick=False) as traveller:
        clock.sweep()
        yield Time(cast, traveller)


def days_to_go(movement):
    movement = fresh(movement)
    assert (movement.state, movement.force.place) == ("accepted", None)
    return (movement.arrives_at - timezone.now()) / timedelta(days=1)
