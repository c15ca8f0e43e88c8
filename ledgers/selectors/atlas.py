"""The map: where each place is drawn, what stands there, and what is on its way."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.utils import timezone

from ledgers.access import visible_forces
from ledgers.models import Force, House, Movement, Place, Region, Road
from ledgers.selectors.forces import listed_movements
from warroom.accounts.viewer import Viewer

WIDTH, MIN_HEIGHT, MARGIN = 400, 560, 45
_PER_ROW, _ROW_HEIGHT = 4, 46

Point = tuple[int, int]


@dataclass(frozen=True)
class Site:
    place: Place
    at: Point
    shields: list[tuple[House, int]]  # each with how far across it is drawn
    summary: str


@dataclass(frozen=True)
class March:
    movement: Movement
    start: Point
    end: Point
    now: Point


@dataclass(frozen=True)
class Atlas:
    height: int
    sites: list[Site]
    roads: list[tuple[Road, Point, Point]]
    marches: list[March]

    width = WIDTH


def atlas(viewer: Viewer, regions: Sequence[Region]) -> Atlas:
    shown = Place.objects.filter(region__in=regions)
    places = list(shown.select_related("castle").order_by("region__key", "key"))
    points, height = _lay_out(places)
    forces: defaultdict[int | None, list[Force]] = defaultdict(list)
    standing = visible_forces(viewer).active().filter(place__in=shown)
    for force in standing.select_related("house").prefetch_related("stocks"):
        forces[force.place_id].append(force)
    moving = listed_movements(viewer).filter(
        state=Movement.State.ACCEPTED, origin__in=shown, destination__in=shown
    )
    roads = Road.objects.filter(start__in=shown, end__in=shown)
    return Atlas(
        height=height,
        sites=[_site(place, points[place.pk], forces[place.pk]) for place in places],
        roads=[(it, points[it.start_id], points[it.end_id]) for it in roads],
        marches=[_march(movement, points) for movement in moving],
    )


def _lay_out(places: list[Place]) -> tuple[dict[int, Point], int]:
    """Places that staff have not positioned go in rows beneath the rest, a region at a time."""
    span = WIDTH - 2 * MARGIN
    points = {
        place.pk: (MARGIN + int(place.across * span / 100), 25 + int(place.down * 5.1))
        for place in places
        if place.across is not None and place.down is not None
    }
    top = MIN_HEIGHT if points else 0
    unplaced = [place for place in places if place.pk not in points]
    for _, region in groupby(unplaced, lambda place: place.region_id):
        for index, place in enumerate(region):
            column = index % _PER_ROW
            top += _ROW_HEIGHT * (column == 0)
            # Every other column is dropped a little, so that long names do not meet.
            points[place.pk] = (
                MARGIN + column * span // (_PER_ROW - 1),
                top - 12 * (column % 2 == 0),
            )
    return points, top + 30 * bool(unplaced)


def _site(place: Place, at: Point, forces: list[Force]) -> Site:
    men: Counter[House] = Counter()
    for force in forces:
        men[force.house] += force.men
    houses = [house for house, _ in men.most_common(4)]
    sizes = (
        f"{it}: {it.ships:,} ships" if it.is_fleet else f"{it}: {it.men:,} men" for it in forces
    )
    shields = [(house, at[0] + 6 + 10 * index) for index, house in enumerate(houses)]
    return Site(place, at, shields, "; ".join(sizes) or "Nobody is here")


def _march(movement: Movement, points: dict[int, Point]) -> March:
    assert movement.destination_id is not None
    assert movement.arrives_at is not None
    assert movement.set_out_at is not None
    start, end = points[movement.origin_id], points[movement.destination_id]
    whole = (movement.arrives_at - movement.set_out_at).total_seconds() or 1
    # Kept clear of both ends, where it would look as if it stood there.
    done = min(max((timezone.now() - movement.set_out_at).total_seconds() / whole, 0.3), 0.8)
    x, y = (round(near + (far - near) * done) for near, far in zip(start, end, strict=True))
    return March(movement, start, end, (x, y))
