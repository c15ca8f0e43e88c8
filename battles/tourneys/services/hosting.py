"""Announcing a tourney, calling it off, and voiding it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from battles.dice.derived import new_secret
from battles.rules.bouts.records import STAKES_FOR, Kind
from battles.services.beacons import new_beacon
from battles.tourneys import access
from battles.tourneys.models import Event, Tourney
from battles.tourneys.models.tourneys import EVENT_NAMES
from battles.tourneys.services import endings, prizes
from battles.tourneys.services.heralds import log_if_staff, tell_everyone
from ledgers.access import require_holder
from ledgers.models import Good, House, Place
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.prose import render
from warroom.core.words import duration
from warroom.notices.services import notify
from warroom.world.lock import reread, write_lock
from warroom.world.models import World, signed_by

MAX_HOSTED = 5  # by one House, that are not over
LONGEST_NOTICE = timedelta(days=90)
LONGEST_WAIT = timedelta(days=7)  # from one round to the next


class Plan(NamedTuple):
    """One event, as it is announced. With no stakes it has those that the site offers first."""

    kind: Kind
    stakes: str = ""
    prize: int = 0
    second_prize: int = 0


@write_lock()
def announce(
    *,
    actor: Member,
    name: str,
    place: Place,
    host: House | None,
    events: Sequence[Plan],
    closes_at: datetime,
    round_every: timedelta | None = None,
    good: Good | None = None,
    words: str = "",
) -> Tourney:
    _require_may_host(actor, host)
    _require_sound_times(closes_at, round_every)
    if place.terrain == Place.Terrain.SEA:
        raise Refusal("wrong_terrain", f"{place} is open sea.", field="place")
    if not events:
        raise Refusal("no_events", "Choose one event or more.", field="events")
    tourney = Tourney.objects.create(
        name=name,
        place=place,
        host=host,
        good=good or Good.objects.get(slug="gold"),
        closes_at=closes_at,
        due_at=closes_at,
        round_every=round_every,
        words=words,
        html=render(words, field="words"),
        settings=World.load().contest_rulings.model_dump(),
        secret=new_secret(),
        beacon=new_beacon(),
        **signed_by(actor),
    )
    plans = {it.kind: it for it in events}
    Event.objects.bulk_create(_event(tourney, plans[it]) for it in EVENT_NAMES if it in plans)
    prizes.set_aside(tourney, actor)
    log_if_staff(tourney, actor, f"announced it for {host}" if host else "announced it")
    if host:
        news = f"{actor} announced {tourney}, with {host} as its host."
        notify(host.holders.all(), news, tourney.get_absolute_url(), but=actor)
    return tourney


@write_lock()
def postpone(*, actor: Member, tourney: Tourney, closes_at: datetime) -> None:
    reread(tourney)
    access.require_runs(actor, tourney)
    require_open(tourney)
    _require_sound_times(closes_at, None)
    tourney.closes_at = tourney.due_at = closes_at
    tourney.save_news()
    log_if_staff(tourney, actor, "changed when its entries close")
    tell_everyone(tourney, actor, "its entries have a new closing time.")


@write_lock()
def call_off(*, actor: Member, tourney: Tourney, reason: str) -> None:
    """Only before the draw, or a host could stop one that was going badly."""
    reread(tourney)
    access.require_runs(actor, tourney)
    require_open(tourney)
    log_if_staff(tourney, actor, "called it off", reason)
    give_up(tourney, actor, f"Called off: {reason}")


@write_lock()
def void_tourney(*, actor: Member, tourney: Tourney, reason: str) -> None:
    """The prizes go back to the host, wounds are lifted and the dead live."""
    require_staff(actor)
    reread(tourney)
    if tourney.state not in Tourney.VOIDABLE:
        raise Refusal.stale(f"{tourney} is {tourney.get_state_display().lower()}.")
    endings.void(tourney, actor, reason)
    tell_everyone(tourney, actor, f"staff have voided it. {reason}")


def give_up(tourney: Tourney, actor: Member | None, outcome: str) -> None:
    prizes.pay_out(tourney, actor)
    endings.end(tourney, Tourney.State.CALLED_OFF, outcome)
    tell_everyone(tourney, actor, outcome)


def require_open(tourney: Tourney) -> None:
    if tourney.state != Tourney.State.OPEN:
        raise Refusal.stale(f"{tourney} is {tourney.get_state_display().lower()}.")


def _require_may_host(actor: Member, host: House | None) -> None:
    if host is None:
        if not actor.is_staff:
            raise Refusal("no_host", "Choose the House that is its host.", field="host")
        return
    reread(host)
    require_holder(actor, host)
    if host.is_extinct:
        raise Refusal("extinct", f"{host} is extinct.", field="host")
    if Tourney.objects.filter(host=host, state__in=Tourney.OPEN).count() >= MAX_HOSTED:
        raise Refusal("past_limit", f"{host} is the host of {MAX_HOSTED} already.", field="host")


def _require_sound_times(closes_at: datetime, round_every: timedelta | None) -> None:
    if not timedelta() < closes_at - timezone.now() <= LONGEST_NOTICE:
        message = f"Give a time that is still to come, and within {duration(LONGEST_NOTICE)}."
        raise Refusal("bad_time", message, field="closes_at")
    if round_every and round_every > LONGEST_WAIT:
        message = f"Rounds are at most {duration(LONGEST_WAIT)} apart."
        raise Refusal("past_limit", message, field="round_every")


def _event(tourney: Tourney, plan: Plan) -> Event:
    allowed = STAKES_FOR[plan.kind] or ("",)
    if plan.stakes and plan.stakes not in allowed:
        raise Refusal("bad_stakes", f"{EVENT_NAMES[plan.kind]} cannot have those stakes.")
    return Event(tourney=tourney, **plan._replace(stakes=plan.stakes or allowed[0])._asdict())
