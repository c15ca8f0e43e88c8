"""Changing a movement that is already on its way."""

from datetime import datetime

from django.utils import timezone

from ledgers.access import require_command
from ledgers.models import Cause, Claim, Movement, Place
from ledgers.services.footprints import note_turning
from ledgers.services.forces import require_terrain
from ledgers.services.journal import Journal
from ledgers.services.movements import arrive_at, claim_label, land, log_movement, require_not_past
from ledgers.services.records import record_if_standing_in
from ledgers.services.sightings import tell_of_turning_away
from ledgers.services.stops import lay_stops, stops_towards
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff
from warroom.world.lock import reread, write_lock
from warroom.world.models import World


@write_lock()
def halt(*, actor: Member, movement: Movement, place: Place, reason: str) -> None:
    _stop(actor, movement, place, f"is halted at {place}", reason)


@write_lock()
def intercept(*, actor: Member, movement: Movement, place: Place, reason: str) -> None:
    """It ends at `place`, and counts as an accepted movement to it."""
    if movement.is_retreat:
        raise Refusal("retreating", "A retreat cannot be attacked until it arrives.")
    _stop(actor, movement, place, f"is intercepted at {place}", reason)


@write_lock()
def redirect(
    *, actor: Member, movement: Movement, destination: Place, arrives_at: datetime, reason: str
) -> None:
    require_not_past(arrives_at)
    _reroute(actor, movement, destination, f"turns towards {destination}", reason)
    arrive_at(movement, arrives_at)


@write_lock()
def ask_for_recall(*, actor: Member, movement: Movement) -> None:
    require_command(actor, movement.force)
    _require_on_its_way(movement)
    if movement.is_falling_back:
        raise Refusal("retreating", f"{movement.force} is already falling back.")
    movement.recall_asked_at = timezone.now()
    movement.save()
    house = movement.force.house
    notify_staff(
        f"{house} asks to recall {movement.force}.", movement.get_absolute_url(), but=actor
    )
    record_if_standing_in(actor, house, f"asked to recall {movement.force}", movement)


@write_lock()
def answer_recall(*, actor: Member, movement: Movement, granted: bool) -> None:
    """The way back takes as long as it has been on its way."""
    require_staff(actor)
    _require_on_its_way(movement)
    if movement.recall_asked_at is None or movement.set_out_at is None:
        raise Refusal.stale("Nobody is asking for a recall.")
    if granted:
        assert movement.arrives_at is not None
        # While the clock holds, a march may wait past its arrival, and gets no further.
        gone = min(World.load().marching_time, movement.arrives_at) - movement.set_out_at
        _reroute(actor, movement, movement.origin, f"is recalled to {movement.origin}", "")
        arrive_at(movement, timezone.now() + gone)
    else:
        movement.recall_asked_at = None
        movement.save()
        _announce(actor, movement, "is not recalled", "")


def _stop(actor: Member, movement: Movement, place: Place, did: str, reason: str) -> None:
    """Staff say where the force is, so this waits for no pause, and passes no more places."""
    _reroute(actor, movement, place, did, reason)
    lay_stops(movement, [])
    movement.arrives_at = timezone.now()
    land(movement)


def _reroute(actor: Member, movement: Movement, place: Place, did: str, reason: str) -> None:
    require_staff(actor)
    _require_on_its_way(movement)
    require_terrain(movement.force, place, field="place")
    stops = stops_towards(movement, place)
    note_turning(movement, stops[0][0] if stops else place)
    lay_stops(movement, stops)
    if place != movement.destination:
        tell_of_turning_away(movement)
    movement.destination, movement.recall_asked_at, movement.route = place, None, ""
    movement.save()
    Claim.objects.filter(forces=movement.force).update(label=claim_label(movement))
    _announce(actor, movement, did, reason)


def _announce(actor: Member, movement: Movement, did: str, reason: str) -> None:
    force, url = movement.force, movement.get_absolute_url()
    news = f"{force} {did}"
    journal = Journal(Cause.MOVEMENT, actor=actor, about=movement, reason=reason)
    journal.note(force.house, f"{news}: {reason}" if reason else news, force=force)
    notify(force.commanded_by(), f"{news}. {reason}".strip(), url, but=actor)
    log_movement(actor, movement, news, reason)


def _require_on_its_way(movement: Movement) -> None:
    reread(movement)
    if movement.state != Movement.State.ACCEPTED:
        raise Refusal.stale(f"This movement is not on its way: it is {movement.state}.")
