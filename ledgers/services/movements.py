"""Troop movements, from the asking to the arrival."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from django.db.models import Q
from django.utils import timezone

from ledgers.access import require_command
from ledgers.models import Cause, Character, Claim, Force, Movement, Place, Posting
from ledgers.parts import Part
from ledgers.selectors.movements import why_left_to_staff
from ledgers.selectors.routes import Route, route_to
from ledgers.services import sightings
from ledgers.services.forces import (
    disband_if_empty,
    hand_over,
    merge_into,
    require_free,
    require_terrain,
    split_off,
)
from ledgers.services.journal import Journal
from ledgers.services.records import record_if_standing_in
from ledgers.services.shipping import require_no_landing
from ledgers.services.stops import lay_stops, pass_stop, time_stops
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.notices.services import notify, notify_staff, withdraw_notices
from warroom.world.lock import reread, write_lock
from warroom.world.models import World, signed_by
from warroom.world.services import record_staff_action


@write_lock()
def request_movement(
    *,
    actor: Member,
    force: Force,
    destination: Place,
    part: Part | None = None,
    thread_url: str = "",
    note: str = "",
    is_secret: bool = False,
    via: Sequence[Place] = (),
    avoid: Sequence[Place] = (),
) -> Movement:
    """A `part` is split off at once, so that its men cannot be promised twice."""
    reread(force)
    require_command(actor, force)
    require_free(force)
    _require_way(force, destination)
    if part is None and force.is_garrison:
        message = "A garrison stays with its castle. Say how many of its men march."
        raise Refusal("garrison_stays", message, field="men")
    if part is not None and not part:
        raise Refusal("nothing_chosen", "Nobody would be moving.", field="men")
    if part is None:
        require_free(*Character.objects.filter(Q(force=force) | Q(force__aboard=force)))

    mover = force if part is None else split_off(force)
    movement = _open(actor, mover, part or Part.all_of(force), destination, is_secret=is_secret)
    movement.thread_url, movement.note = thread_url, note
    if route := route_to(mover, destination, via, avoid):
        movement.route, movement.route_days = str(route), route.days
        lay_stops(movement, route.stops)
    if part:
        require_no_landing(force, mover, part)
        movement.split_from = force
        hand_over(Journal(Cause.MOVEMENT, actor=actor, about=movement), force, mover, part)
        disband_if_empty(force)
    movement.save()
    summary, world = f"{mover} asks to go to {destination}", World.load()
    record_if_standing_in(actor, force.house, summary, movement)
    if world.accepts_marches and not why_left_to_staff(movement, world):
        _accept_unasked(actor, movement)
    else:
        _ask_staff(movement, f"{summary}.", but=actor)
    return movement


@write_lock()
def accept_movement(
    *, actor: Member, movement: Movement, arrives_at: datetime, destination: Place | None = None
) -> None:
    """`destination` is for a retreat that has none yet."""
    require_staff(actor)
    _require_pending(movement)
    require_not_past(arrives_at)
    movement.destination = movement.destination or destination
    if movement.destination is None:
        raise Refusal("no_destination", "Choose where it retreats to.", field="destination")
    _require_way(movement.force, movement.destination)
    movement.decided_by = actor.username
    _tell(actor, movement, "accepted")
    _set_out(movement, arrives_at)


@write_lock()
def reject_movement(*, actor: Member, movement: Movement, reason: str) -> None:
    require_staff(actor)
    _require_pending(movement)
    movement.decided_by, movement.reason = actor.username, reason
    _call_off(actor, movement, Movement.State.REJECTED)
    _tell(actor, movement, "rejected", reason)


@write_lock()
def withdraw_movement(*, actor: Member, movement: Movement) -> None:
    require_command(actor, movement.force)
    _require_pending(movement)
    _call_off(actor, movement, Movement.State.WITHDRAWN)
    record_if_standing_in(actor, movement.force.house, f"withdrew {movement}", movement)


def order_retreat(
    force: Force, destination: Place | None, days: int, *, is_secret: bool, ordered_by: Posting
) -> Movement:
    """An accepted movement; or, with nowhere to go, one that waits for staff to choose a place."""
    contents = Part.all_of(force)
    movement = _open(None, force, contents, destination, ordered_by=ordered_by, is_secret=is_secret)
    if destination:
        _set_out(movement, after_days(days))
    else:
        _ask_staff(movement, f"{force} must retreat. Choose where to.")
    return movement


def recount(retreat: Movement) -> None:
    """After a correction has changed who set out."""
    force = retreat.force
    Movement.objects.filter(pk=retreat.pk).update(**_manifest(force, Part.all_of(force)))


def land(movement: Movement) -> None:
    force = movement.force
    movement.state = Movement.State.ARRIVED
    if not movement.is_retreat:  # a retreat would tell of the hidden battle behind it
        movement.is_secret = False
    movement.arrives_at = min(movement.arrives_at or timezone.now(), timezone.now())
    movement.save()
    force.place = movement.destination
    if movement.origin != movement.destination:
        force.came_from = movement.origin
    force.save(update_fields=["place", "came_from"])
    force.passengers.update(place=force.place)
    _release(force)
    news = f"{force} has arrived at {movement.destination}"
    Journal(Cause.MOVEMENT, actor=None, about=movement).note(force.house, news, force=force)
    notify(force.commanded_by(), f"{news}.", movement.get_absolute_url())
    sightings.tell_of_arrival(movement)


def hurry(movement: Movement) -> None:
    """Lands it now, for a battle, and keeps what `undo_landing` needs."""
    movement.was_due_at, movement.was_secret = movement.arrives_at, movement.is_secret
    movement.arrives_at = timezone.now()
    land(movement)


def undo_landing(movement: Movement) -> None:
    """Puts a hurried force back on the road, as if it had never left it."""
    force = movement.force
    movement.arrives_at, movement.was_due_at = movement.was_due_at, None
    movement.is_secret = movement.was_secret
    Force.objects.filter(pk=force.pk).update(came_from=movement.came_from)
    _claim(force, movement)
    _take_the_road(movement)
    sightings.take_back_arrival(movement)
    news = f"{force} is on its way to {movement.destination} after all"
    Journal(Cause.MOVEMENT, actor=None, about=movement).note(force.house, news, force=force)


def arrive_at(movement: Movement, arrives_at: datetime) -> None:
    """Times a movement that is on its way. In a pause, its days count from the pause's end."""
    world, now = World.load(), timezone.now()
    if world.paused_at:
        arrives_at = world.paused_at + max(arrives_at - now, timedelta())
    movement.arrives_at = arrives_at
    movement.save()
    time_stops(movement, world.marching_time)
    if arrives_at > now or world.stopped_at:
        sightings.tell_of_approach(movement)
        return
    for stop in movement.stops.filter(is_passed=False):
        pass_stop(stop)
    land(movement)


def stop_asking_staff(movement: Movement) -> None:
    withdraw_notices(_asking(movement))


def log_movement(actor: Member | None, movement: Movement, summary: str, reason: str) -> None:
    record_staff_action(
        actor,
        summary,
        reason=reason,
        url=movement.get_absolute_url(),
        house_id=movement.force.house_id,
        movement_id=movement.pk,
    )


def claim_label(movement: Movement) -> str:
    return Claim.SECRET if movement.is_secret else str(movement)


def require_not_past(arrives_at: datetime) -> None:
    if arrives_at < timezone.now() - timedelta(minutes=2):
        message = "That time is past. For an arrival at once, give 0 days."
        raise Refusal("in_the_past", message, field="arrives_at")


def after_days(days: Decimal | int) -> datetime:
    day: timedelta = World.load().day_length
    return timezone.now() + day * float(days)


def arrival_by(route: Route) -> datetime | None:
    """If it were accepted now. None for a route that is too long to be accepted as it is."""
    return after_days(route.days) if route.days <= Movement.MAX_DAYS else None


def _open(
    actor: Member | None,
    force: Force,
    contents: Part,
    destination: Place | None,
    *,
    ordered_by: Posting | None = None,
    is_secret: bool,
) -> Movement:
    assert force.place is not None
    movement = Movement.objects.create(
        **signed_by(actor),
        force=force,
        origin=force.place,
        came_from=force.came_from,
        destination=destination,
        is_retreat=ordered_by is not None,
        ordered_by=ordered_by,
        is_secret=is_secret,
        **_manifest(force, contents),
    )
    _claim(force, movement)
    return movement


def _manifest(force: Force, contents: Part) -> dict[str, object]:
    carried = "".join(f", carrying {it} ({Part.all_of(it)})" for it in force.passengers.all())
    men = contents.men + force.men_aboard
    return {"men": men, "ships": contents.ships, "manifest": f"{contents}{carried}"}


def _claim(force: Force, movement: Movement) -> None:
    force.claim = Claim.objects.create(label=claim_label(movement), url=movement.get_absolute_url())
    force.save(update_fields=["claim"])


def _asking(movement: Movement) -> str:
    return f"movement:{movement.pk}:asked"


def _ask_staff(movement: Movement, news: str, but: Member | None = None) -> None:
    notify_staff(news, movement.get_absolute_url(), but=but, key=_asking(movement))


def _accept_unasked(asker: Member, movement: Movement) -> None:
    assert movement.route_days is not None
    movement.decided_by, movement.accepted_by_site = "the site", True
    news = f"The site accepted {movement} of {movement.force}"
    notify(movement.force.commanded_by(), f"{news}.", movement.get_absolute_url(), but=asker)
    log_movement(None, movement, news, "It follows the roads")
    _set_out(movement, after_days(movement.route_days))


def _set_out(movement: Movement, arrives_at: datetime) -> None:
    movement.set_out_at = World.load().marching_time
    stop_asking_staff(movement)
    _take_the_road(movement)
    sightings.tell_of_setting_out(movement)
    arrive_at(movement, arrives_at)


def _take_the_road(movement: Movement) -> None:
    movement.state = Movement.State.ACCEPTED
    movement.save()
    Force.objects.filter(Q(pk=movement.force_id) | Q(aboard=movement.force_id)).update(place=None)
    Claim.objects.filter(forces=movement.force).update(label=claim_label(movement))


def _call_off(actor: Member, movement: Movement, state: Movement.State) -> None:
    """A part goes back to the force that it was split from, if that is still there and free."""
    if movement.is_retreat:
        raise Refusal("retreating", "A retreat cannot be called off. Staff choose where it goes.")
    movement.state = state
    movement.save()
    stop_asking_staff(movement)
    force, parent = movement.force, movement.split_from
    _release(force)
    if parent and not parent.is_disbanded and not parent.claim and parent.place == force.place:
        merge_into(Journal(Cause.MOVEMENT, actor=actor, about=movement), force, parent)


def _release(force: Force) -> None:
    Claim.objects.filter(forces=force).delete()
    disband_if_empty(force)


def _require_way(force: Force, destination: Place) -> None:
    if destination == force.place:
        raise Refusal("already_there", f"{force} is at {destination} now.", field="destination")
    require_terrain(force, destination, field="destination")


def _require_pending(movement: Movement) -> None:
    reread(movement)
    if movement.state != Movement.State.PENDING:
        raise Refusal.stale(f"This movement is no longer pending: it is {movement.state}.")


def _tell(actor: Member, movement: Movement, verdict: str, reason: str = "") -> None:
    url, what = movement.get_absolute_url(), f"{movement} of {movement.force}"
    holders = movement.force.commanded_by()
    notify(holders, f"Staff {verdict} {what}. {reason}".strip(), url, but=actor)
    log_movement(actor, movement, f"{verdict.title()} {what}", reason)
