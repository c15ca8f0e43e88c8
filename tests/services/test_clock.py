"""Who keeps the clock, and what becomes of it when a part is away."""

import json
import signal
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import psycopg
import pytest
from django.utils import timezone

from ledgers.models import Movement
from ledgers.services import movements
from tests.cast import fresh
from tests.commands import serving
from tests.services.processes import wait_for

pytestmark = pytest.mark.services


def see_an_army_arrive(cast):
    """Only a sweep can land it: nothing here takes the write lock once it is due."""
    movement, soon = cast.ask(cast.stark, 100), timezone.now() + timedelta(seconds=2)
    movements.accept_movement(actor=cast.staff, movement=movement, arrives_at=soon)
    assert fresh(movement).state == Movement.State.ACCEPTED
    wait_for(lambda: fresh(movement).state == Movement.State.ARRIVED, "the army to arrive")


@contextmanager
def a_task_waiting_its_turn(stack, worker):
    with psycopg.connect(stack.env["DATABASE_URL"]) as holder:
        holder.execute("LOCK TABLE world_world")
        before = worker.log.count("] received")
        wait_for(lambda: worker.log.count("] received") >= before + 2, "two more tasks")
        yield


def test_the_same_worker_and_beat_carry_on_after_redis_restarts(stack, cast):
    worker, beat = stack.start("worker"), stack.start("beat")
    assert not beat.is_healthy()  # it has queued nothing yet
    see_an_army_arrive(cast)
    assert worker.is_healthy()
    assert beat.is_healthy()

    with a_task_waiting_its_turn(stack, worker):
        # It must hear first from its line for commands, which is the order that Celery trips on.
        worker.process.send_signal(signal.SIGSTOP)
        stack.redis.client.client_kill_filter(_type="pubsub")
        stack.redis.stop()
        worker.process.send_signal(signal.SIGCONT)
        time.sleep(6)  # long enough for a beat to find it gone
    stack.redis.start()
    see_an_army_arrive(cast)
    worker.kill()
    assert not worker.is_healthy()


def test_sweeps_that_wait_for_a_worker_expire(stack):
    beat = stack.start("beat")
    queued = wait_for(lambda: stack.redis.client.lindex("celery", -1), "a sweep to be queued")
    beat.kill()
    sweep = json.loads(queued)["headers"]
    expires = datetime.fromisoformat(sweep["expires"])
    wait_for(lambda: datetime.now(UTC) > expires, "the sweep to expire", seconds=15)

    worker = stack.start("worker")
    discarded = f"Discarding revoked task: {sweep['task']}[{sweep['id']}]"
    wait_for(lambda: discarded in worker.log, "the worker to drop it")


def test_serve_keeps_the_clock_itself_though_it_is_given_redis(stack, cast, tmp_path):
    with serving(folder=tmp_path, cwd=tmp_path, **stack.env):
        see_an_army_arrive(cast)
    assert list(tmp_path.iterdir()) == []  # the beat leaves no schedule file where it is run
    assert stack.redis.client.llen("celery") == 0
