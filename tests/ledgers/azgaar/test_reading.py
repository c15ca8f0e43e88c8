import gzip
import json

import pytest
import shapely

from ledgers.cartography.azgaar import export as limits
from ledgers.cartography.azgaar.choosing import MOST_BENDS, chart, sizes
from ledgers.cartography.azgaar.survey import survey
from ledgers.cartography.frames import Frame
from tests.cast import refused
from tests.ledgers.azgaar.exports import as_file, centre, full, minimal, route, without_routes


def charted(export, **choices):
    return chart(survey(as_file(export)), **choices)


def ways(found):
    return {(*sorted([it.start.name, it.end.name]), it.by_sea): it for it in found.ways}


def area(rings):
    return shapely.build_area(shapely.MultiLineString(rings))


def test_towns_and_states():
    read = survey(as_file(minimal()))
    assert [it.name for it in read.states.values()] == ["Neutral lands", "Westmark", "Estmark"]
    assert [(it.name, it.people, it.state) for it in read.towns] == [
        ("Aldwick", 20_019, 1),
        ("Brack", 900, 2),
        ("Aldwick (Estmark)", 7_000, 2),
        ("Cray", 6_000, 0),
        ("Dunmow", 300, 2),
        ("Eyot", 100, 2),
    ]
    assert "The town “Aldwick” is called Aldwick (Estmark) here." in chart(read).notes


def test_names_are_made_fit_and_kept_apart():
    export = minimal()
    for burg, name in zip(export["pack"]["burgs"][1:], ["x" * 70] * 4 + ["", "A\0\u202eb"]):  # noqa: B905
        burg["name"] = name
    names = [it.name for it in survey(as_file(export)).towns]
    assert len(set(names)) == 6
    assert max(map(len, names)) == 60
    assert {"Town 5", "A b"} < set(names)


def test_ways_run_through_junctions_and_stop_at_towns():
    lengths = {key: round(it.length) for key, it in ways(charted(minimal())).items()}
    assert lengths == {
        ("Aldwick", "Dunmow", False): 500,
        ("Aldwick", "Cray", False): 600,
        ("Cray", "Dunmow", False): 500,
        ("Brack", "Dunmow", False): 100,
        ("Aldwick (Estmark)", "Eyot", False): 100,
        ("Brack", "Eyot", True): 341,
    }


def test_ways_run_through_towns_that_are_left_out_and_an_island_keeps_a_port():
    found = charted(minimal(), smallest=5_000)
    way = ways(found)["Brack", "Cray", False]
    assert (way.length, way.bends) == (600, [tuple(centre(4, 1))])
    assert "Taken, though small, so that each island has a port: Eyot." in found.notes
    assert sizes(found.survey) == {0: 6, 500: 5, 10_000: 2}


def test_a_winding_way_keeps_its_length_and_few_bends():
    export = minimal()
    winding = route("roads", (1, 1), (4, 4))
    winding["points"][1:1] = [[150 + 10 * it, 150 + 90 * (it % 2), 900 + it] for it in range(30)]
    export["pack"]["routes"] = [winding]
    [way] = charted(export).ways
    assert len(way.bends) <= MOST_BENDS
    assert way.length > 29 * 90


@pytest.mark.parametrize("export", [full, minimal])
def test_with_no_routes_neighbours_are_joined_but_not_across_the_sea(export):
    found = charted(without_routes(export()))
    island = {"Aldwick (Estmark)", "Eyot"}
    assert {it for key in ways(found) for it in key[:2]} == {it.name for it in found.towns}
    assert all(({a, b} & island) in (set(), island) for a, b, by_sea in ways(found) if not by_sea)
    assert {it[:2] for it in ways(found) if it[2]} == {("Aldwick", "Brack"), ("Brack", "Eyot")}
    assert not charted(without_routes(export()), makes_roads=False).ways


def test_a_made_sea_lane_goes_round_the_land():
    lane = ways(charted(without_routes(full())))["Aldwick", "Brack", True]
    assert lane.length == 800


def test_the_land():
    scenery = survey(as_file(full())).scenery
    ground, states = area(scenery.ground), {at: area(it) for at, it in scenery.states.items()}
    assert len(scenery.ground) == 3  # the mainland, its lake and the island
    assert not ground.contains(shapely.Point(centre(2, 2)))
    assert states[2].contains(shapely.Point(centre(10, 2)))
    assert states[0].contains(shapely.Point(centre(4, 4)))
    assert sum(it.area for it in states.values()) == pytest.approx(ground.area, rel=1e-4)
    assert (scenery.mountains, scenery.woods) == ([(550, 350)], [(350, 350)])
    assert scenery.rivers == [[(650, 350), (650, 500)]]


def test_an_old_export():
    new = without_routes(full())
    old = {"info": {}, "vertices": new["pack"].pop("vertices"), "cells": new["pack"]}
    read = survey(as_file(old))
    assert read.frame == Frame(0, 0, 1197, 573)
    assert len(read.scenery.ground) == 3
    sized = minimal() | {"info": {}, "grid": {"boundary": [[-9, 5], [1209, -9], [7, 609]]}}
    assert survey(as_file(sized)).frame == Frame(0, 0, 1200, 600)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_an_editor_saved(encoding):
    content = json.dumps(minimal(), indent=2).encode(encoding)
    assert survey(content) == survey(as_file(minimal()))


def with_burg(**fields):
    export = minimal()
    export["pack"]["burgs"][2] |= fields
    return as_file(export)


def test_half_of_an_emoji_is_dropped():
    assert survey(with_burg(name="Br\ud83dack 🏰 \\ud83d")).towns[1].name == "Brack 🏰 \\ud83d"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"1.97|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|", "save file"),
        (gzip.compress(b"1.97|", mtime=0), "save file"),
        (b'{"type": "FeatureCollection", "features": []}', "GeoJSON"),
        (b'{"info": {}, "cells": {"cells": []}}', "Grid Cells"),
        (b'{"kind": "field"}', "not an export"),
        (b"\x89PNG\r\n", "not a JSON export"),
        (as_file(minimal())[:-9], "truncated"),
        (b'{"pack":' + b"[" * 100_000, "damaged"),
        (with_burg(x="far"), "$.pack.burgs[2].x"),
        (with_burg(x="nan"), "$.pack.burgs[2].x"),
        (as_file(full()).replace(b'"v": [0,', b'"v": [999,'), "cell 0"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_wrong_file_is_told_which_export_to_choose(content, cause):
    with refused("not_an_export", cause) as caught:
        survey(content)
    assert "Full or Minimal" in caught.value.message


def test_a_town_off_the_map_is_left_out():
    assert survey(with_burg(x=-5)).notes == ["Brack lies off the map, and was left out."]


def test_limits(monkeypatch):
    monkeypatch.setattr(limits, "MAX_TOWNS", 6)
    with refused("file_too_large", "7 towns, and the limit is 6"):
        survey(as_file(minimal()))
    with refused("file_too_large", "100 MB"):
        survey(bytes(limits.MAX_EXPORT_BYTES + 1))
