import pytest
import shapely

from ledgers.cartography.plane import Plane
from ledgers.models import Map, Place, Road
from warroom.accounts.models import Member
from warroom.ops.demo import geography


@pytest.fixture
def chart(db):
    geography.draw(Member.objects.create_user("staff", is_staff=True))
    return Map.load()


def test_each_place_is_on_the_right_ground(chart):
    plane, land = Plane.of(chart.frame), chart.land
    ground = plane.shape(land.ground)
    rivers = shapely.MultiLineString([plane.points(it) for it in land.rivers])
    for place in Place.objects.all():
        point = shapely.Point(plane.points([place.spot])[0])
        assert ground.contains(point) == (place.terrain != "sea"), place
        assert (ground.boundary.distance(point) < 0.012) == (place.terrain == "coast"), place
        if place.terrain != "sea":
            assert plane.shape(land.regions[place.region_id]).contains(point), place
        if place.name == "The Green Fork":
            assert rivers.distance(point) < 0.001


def test_roads_keep_to_the_land_and_lanes_to_the_sea(chart):
    plane = Plane.of(chart.frame)
    ground = plane.shape(chart.land.ground)
    for road in Road.objects.all():
        line = shapely.LineString(plane.points((road.start.spot, *road.bends, road.end.spot)))
        assert line.is_simple, road
        if road.by_sea:
            quays = line.boundary.buffer(0.012)
            assert not ground.intersects(line - quays), road
        else:
            assert ground.contains(line), road


def test_each_river_runs_to_the_sea_or_into_another(chart):
    plane = Plane.of(chart.frame)
    rivers = [shapely.LineString(plane.points(it)) for it in chart.land.rivers]
    shore = plane.shape(chart.land.ground).boundary
    for river in rivers:
        mouth = shapely.Point(river.coords[-1])
        assert min(mouth.distance(it) for it in (shore, *rivers) if it is not river) < 0.001
