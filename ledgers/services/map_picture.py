"""The forum's own picture of its realm, and what becomes of the places that are already drawn."""

from math import isclose

from django.db import models
from django.urls import reverse

from ledgers.cartography.frames import Frame, Line, Spot
from ledgers.models import Map, Place, Road
from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.pictures.encoding import Encoded
from warroom.pictures.services import replace_picture
from warroom.world.lock import write_lock
from warroom.world.services import record_staff_action


class Keep(models.TextChoices):
    SPOTS = "spots", "Keep them where they look to be: one in the middle stays in the middle"
    PIXELS = "pixels", "Keep their X and Y, which are in this picture's pixels"
    GUESS = "guess", "Keep their X and Y if those suit this picture, and otherwise where they look"


def placed() -> models.QuerySet[Place]:
    return Place.objects.exclude(across=None).exclude(down=None)


def is_framed_by_a_sheet(chart: Map) -> bool:
    return not chart.picture_id and not chart.land_data and chart.frame != Map().frame


@write_lock()
def set_map_picture(*, actor: Member, picture: Encoded, keep: str = Keep.SPOTS) -> bool:
    """Says whether the places were moved to keep their X and Y."""
    require_staff(actor)
    chart, frame = Map.load(), Frame(0, 0, picture.width, picture.height)
    points = {it: chart.frame.xy(it.spot) for it in placed() if it.spot}
    if keep == Keep.GUESS and is_framed_by_a_sheet(chart):
        keep = Keep.PIXELS if _are_pixels(list(points.values()), chart.frame, frame) else keep
    if keeps_pixels := keep == Keep.PIXELS and bool(points):
        _require_on_picture(points, frame)
        _keep_x_and_y(chart, list(points), frame)
    chart.frame = frame
    chart.save()
    replace_picture(chart, "picture", picture)
    record_staff_action(actor, "Uploaded the map's picture", url=reverse("realm"))
    return keeps_pixels


@write_lock()
def remove_map_picture(*, actor: Member) -> None:
    """The frame stays, so the places keep their X and Y."""
    require_staff(actor)
    if replace_picture(Map.load(), "picture", None):
        record_staff_action(actor, "Removed the map's picture", url=reverse("realm"))


def _are_pixels(points: list[Spot], old: Frame, new: Frame) -> bool:
    """They all fit, and reach past the middle; and the old frame is not the picture, scaled."""
    is_scaled = not old.left and not old.top
    is_scaled = is_scaled and isclose(old.width / old.height, new.width / new.height, rel_tol=0.005)
    reach = any(max(new.spot(*it)) > 50 for it in points)
    return reach and not is_scaled and all(_is_on(new, it) for it in points)


def _is_on(frame: Frame, point: Spot) -> bool:
    return frame.holds(round(point[0], 2), round(point[1], 2))  # one on the edge may have drifted


def _require_on_picture(points: dict[Place, Spot], frame: Frame) -> None:
    for place, (x, y) in points.items():
        if not _is_on(frame, (x, y)):
            message = (
                f"{place} is at X {x:,.0f}, Y {y:,.0f}, which is off this picture of "
                f"{frame.width:,} × {frame.height:,} pixels."
            )
            raise Refusal("off_the_picture", message, field="keep")


def _keep_x_and_y(chart: Map, places: list[Place], frame: Frame) -> None:
    old = chart.frame

    def moved(spot: Spot) -> Spot:
        across, down = (min(max(it, 0), 100) for it in frame.spot(*old.xy(spot)))
        return across, down

    def line(spots: Line) -> Line:
        return tuple(map(moved, spots))

    for place in places:
        place.across, place.down = moved(place.spot or (0, 0))
    Place.objects.bulk_update(places, ["across", "down"], batch_size=200)
    bent = [road for road in Road.objects.all() if road.bends]
    for road in bent:
        road.bends = line(road.bends)
    Road.objects.bulk_update(bent, ["bends"], batch_size=200)
    if land := chart.land:
        chart.land_data = land.redrawn(line).model_dump(mode="json")
    chart.keep_the_pace_in(frame)
