"""A small export in the generator's shape, on square cells 100 wide."""

import json
from itertools import product

# Water is a dot, and land the number of its state. There is a lake, and an island in the east.
PLAN = [
    "............",
    ".1111222....",
    ".1.11222..2.",
    ".1111222..2.",
    ".1110022....",
    "............",
]
WIDE, HIGH = len(PLAN[0]), len(PLAN)


def cell(column, row):
    return row * WIDE + column


def centre(column, row):
    return [column * 100 + 50, row * 100 + 50]


def burg(number, name, at, people, **more):
    x, y = centre(*at)
    where = {"x": x, "y": y, "cell": cell(*at), "feature": 3 if at[0] > 8 else 2}
    state = int(PLAN[at[1]][at[0]])
    return {"i": number, "name": name, "state": state, "population": people / 1000, **where, **more}


def route(group, *through):
    return {"group": group, "points": [[*centre(*it), cell(*it)] for it in through]}


def minimal():
    """Aldwick, Brack and Cray meet at a junction, where no town stands."""
    burgs = [
        0,
        burg(1, "Aldwick", (1, 1), 20_019, capital=1, port=1, walls=1, citadel=1),
        burg(2, "Brack", (7, 1), 900, capital=1, port=1),
        burg(3, "Cray", (4, 4), 6_000),
        burg(4, "Dunmow", (6, 1), 300),
        burg(5, "Aldwick", (10, 3), 7_000),
        burg(6, "Eyot", (10, 2), 100, port=1),
        burg(7, "Gone", (2, 3), 9_000, removed=True),
    ]
    states = [
        {"i": 0, "name": "Neutrals"},
        {"i": 1, "name": "Westmark", "color": "#66C2A5", "capital": 1},
        {"i": 2, "name": "Estmark", "color": "#fc8d62", "capital": 2},
        {"i": 3, "name": "Fallen", "removed": True},
    ]
    routes = [
        route("roads", *((it, 1) for it in range(1, 8))),
        route("trails", *((4, it) for it in range(1, 5))),
        route("trails", (10, 2), (10, 3)),
        route("searoutes", (7, 1), (8, 1), (9, 1), (10, 2)),
    ]
    return {
        "info": {"mapName": "Twomarks", "width": WIDE * 100, "height": HIGH * 100},
        "settings": {"populationRate": "1000", "urbanization": 1},
        "pack": {"burgs": burgs, "states": states, "routes": routes},
    }


def full():
    export, cells = minimal(), []
    for row, column in product(range(HIGH), range(WIDE)):
        corner, sign = row * (WIDE + 1) + column, PLAN[row][column]
        beside = (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)
        cells.append(
            {
                "v": [corner, corner + 1, corner + WIDE + 2, corner + WIDE + 1],
                "c": [cell(x, y) for x, y in beside if 0 <= x < WIDE and 0 <= y < HIGH],
                "p": centre(column, row),
                "h": 5 if sign == "." else 80 if (column, row) == (5, 3) else 30,
                "biome": 6 if (column, row) == (3, 3) else 4,
                "state": 0 if sign == "." else int(sign),
            }
        )
    corners = product(range(HIGH + 1), range(WIDE + 1))
    export["pack"] |= {
        "cells": cells,
        "vertices": [{"p": [x * 100, y * 100]} for y, x in corners],
        "rivers": [{"cells": [cell(6, 3), cell(6, 4), cell(6, 5), -1], "discharge": 9}],
    }
    return export


def without_routes(export):
    del export["pack"]["routes"]
    return export


def as_file(export):
    return json.dumps(export).encode()
