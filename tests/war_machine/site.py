"""Calling an action through the API, and holding what it did to the laws."""

import re
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Model

from ledgers.models import House
from tests.cast import Api
from tests.passing_time import sweep
from tests.routes import every_action
from tests.war_machine import laws
from tests.war_machine.state import CLOCK, State, Step
from warroom.accounts.models import Member
from warroom.world.lock import current_stamp

MOMENT = timedelta(seconds=1)


class Refused(Exception):
    """It ends the move, and the war goes on. Any other error is a fault."""


class Site:
    def __init__(self, cast, time, reached, log):
        self.cast, self.time, self.reached, self.log = cast, time, reached, log
        self.actions, self.laws, self.clients = every_action(), laws.Laws(reached), {}
        self.state, self.stamp = State(), current_stamp()

    def do(self, action, subject=None, by=None, **body):
        """As staff, unless `by` is given. Rows in the body are sent as the API names them."""
        self.wait(MOMENT)
        actor, form = by or self.cast.staff, self.actions[action]
        if "reason" in form.base_fields:
            body["reason"] = "The story needs it"
        body = {name: _as_sent(value) for name, value in body.items()}
        path = re.sub(r"<\w+:(\w+)>", lambda it: str(_keyword(subject, it[1])), form.route)
        if actor not in self.clients:
            self.clients[actor] = Api(actor)
        cache.clear()  # of the rate limits
        self.log(f"{actor}: POST {path} {body}")
        response = self.clients[actor].post(path, body)
        step = self._step(action, subject, actor, body, response.json())
        if response.status_code != 200:
            self.log(f"  refused: {step.answer}")
            laws.nothing_changed(step)
            self.reached.update(["a refusal", f"{action} refused: {step.answer['code']}"])
            raise Refused(step.answer)
        if step.answer["preview"]:
            laws.nothing_changed(step)
        else:
            self.laws.hold(step)
            self.reached[action] += 1
        return step.answer

    def wait(self, span):
        """The clock runs first, so that what was due is not laid at an action's door."""
        self.time.shift(span)
        if span > MOMENT:
            self.log(f"{span} goes by")
        sweep()
        if current_stamp() != self.stamp:
            self.laws.hold(self._step(CLOCK))

    def _step(self, action, *details):
        before, self.state, self.stamp = self.state, State(), current_stamp()
        return Step(action, before, self.state, *details)


def _keyword(subject, name):
    return getattr(subject, "topic_id" if name == "topic" else name)


def _as_sent(value):
    match value:
        case list():
            return [_as_sent(it) for it in value]
        case House():
            return value.slug
        case Member():
            return value.username
        case Model():
            return value.pk
    return value
