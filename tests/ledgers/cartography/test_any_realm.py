"""Whatever staff have put down, it can be drawn."""

from dataclasses import replace

import pytest
import shapely
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ledgers.cartography.drawing import draw_land
from ledgers.cartography.frames import Frame
from ledgers.cartography.holdings import holdings
from ledgers.cartography.layout import lay_out
from ledgers.cartography.plane import Plane, marks
from ledgers.cartography.sites import Site, Way
from tests.ledgers.cartography.realms import SQUARE

SIZES = [(1000, 1400), (8000, 200), (30, 900), (1e6, 1), (1, 1)]
# Round numbers put places in rows, on the edges and on top of each other.
SHARES = st.sampled_from([0.0, 25.0, 50.0, 100.0]) | st.floats(0, 100)
SPOTS = st.tuples(SHARES, SHARES)
NAMES = ["The North", "The Vale", "The Western Isles", "Southeast March"]


@st.composite
def realms(draw):
    spots = draw(st.sampled_from([st.none(), SPOTS, st.none() | SPOTS]))
    terrains = st.sampled_from(["inland", "coast", "sea"])
    rows = draw(st.lists(st.tuples(st.integers(0, 3), terrains, spots), max_size=14))
    sites = [
        Site(pk, region, NAMES[region], terrain, spot, terrain != "sea")
        for pk, (region, terrain, spot) in enumerate(rows)
    ]
    ways = []
    for _ in range(draw(st.integers(0, 12)) if sites else 0):
        start, end = (draw(st.sampled_from(sites)) for _ in range(2))
        by_sea, days = draw(st.booleans()), draw(st.sampled_from([0, 0.5, 2, 999]))
        if start != end and ("inland" if by_sea else "sea") not in (start.terrain, end.terrain):
            ways.append(Way(start.id, end.id, by_sea, days))
    return sites, ways, Frame(-5, 7, *draw(st.sampled_from(SIZES)))


def row_of(count, spot):
    return [Site(pk, 0, "", "inland", spot(pk), True) for pk in range(count)], [], SQUARE


@pytest.mark.slow
@pytest.mark.sqlite_only
@pytest.mark.filterwarnings("error")
@settings(max_examples=25)
@given(realms())
@example(row_of(0, lambda _: None))
@example(row_of(1, lambda _: None))
@example(row_of(2, lambda _: None))
@example(row_of(3, lambda _: (50, 50)))
@example(row_of(5, lambda pk: (25 * pk, 0)))
def test_it_is_laid_out_drawn_and_shared_out(realm):
    sites, ways, frame = realm
    plane, spots = Plane.of(frame), lay_out(sites, ways, frame)
    assert spots == lay_out(sites[::-1], ways[::-1], frame)
    at = {it.id: marks(plane.points([spots[it.id]]))[0] for it in sites}
    for site in sites:
        assert all(0 <= it <= 100 for it in spots[site.id])
        if site.spot:
            assert spots[site.id] == site.spot
        else:
            assert all(at[site.id].distance(at[pk]) > 0.01 for pk in at if pk != site.id)

    sites = [replace(it, spot=spots[it.id]) for it in sites]
    land = draw_land(sites, ways, frame)
    ground = plane.shape(land.ground)
    dry = [at[it.id] for it in sites if it.terrain != "sea"]
    dry += [shapely.shortest_line(at[it.start], at[it.end]) for it in ways if not it.by_sea]
    assert all(ground.buffer(1e-4).covers(it) for it in dry if it.is_valid)
    for sea in (at[it.id] for it in sites if it.terrain == "sea"):
        assert not ground.contains(sea) or min(map(sea.distance, dry)) < 1e-3
    regions = [plane.shape(it) for it in land.regions.values()]
    assert sum(it.area for it in regions) == pytest.approx(ground.area, abs=1e-3)
    assert shapely.union_all(regions).area == pytest.approx(ground.area, abs=1e-3)

    for known in (land, None):
        held = {pk: plane.shape(it) for pk, it in holdings(sites, known, frame).items()}
        assert set(held) == {it.id for it in sites if it.has_castle}
        whole = shapely.union_all([*held.values()])
        assert sum(it.area for it in held.values()) == pytest.approx(whole.area, abs=1e-3)
        for pk, shape in held.items():
            if all(at[pk].distance(at[other]) > 0.01 for other in held if other != pk):
                assert shape.distance(at[pk]) < 1e-3
