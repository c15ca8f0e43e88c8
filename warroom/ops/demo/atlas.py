"""The demo's world as a few points, each across and down from 0 to 100."""

from ledgers.cartography.frames import Frame, Line, Spot
from ledgers.models import Place

INLAND, COAST, SEA = Place.Terrain
FRAME = Frame(0, 0, 1200, 1200)

# Homeland rating, then each place with its terrain and its spot.
REGIONS: dict[str, tuple[int, dict[str, tuple[Place.Terrain, Spot]]]] = {
    "The North": (
        4,
        {
            "Winterfell": (INLAND, (43, 13)),
            "Moat Cailin": (INLAND, (44, 26)),
            "White Harbor": (COAST, (60, 21)),
        },
    ),
    "The Vale": (5, {"The Eyrie": (INLAND, (68, 36)), "Gulltown": (COAST, (83, 40))}),
    "The Riverlands": (
        2,
        {
            "The Twins": (INLAND, (39, 35)),
            "The Green Fork": (INLAND, (51, 41)),
            "Riverrun": (INLAND, (36, 48)),
            "Harrenhal": (INLAND, (51, 53)),
        },
    ),
    "The Westerlands": (
        3,
        {"The Golden Tooth": (INLAND, (30, 57)), "Casterly Rock": (COAST, (17, 63))},
    ),
    "The Reach": (
        1,
        {
            "Highgarden": (INLAND, (36, 74)),
            "The Arbor": (COAST, (19, 90)),
            "The Redwyne Straits": (SEA, (15, 81)),
        },
    ),
    "The Stormlands": (3, {"The Kingswood": (INLAND, (58, 70)), "Storm's End": (COAST, (77, 75))}),
    "The Crownlands": (
        2,
        {
            "Dragonstone": (COAST, (86, 54)),
            "King's Landing": (COAST, (62, 61)),
            "Blackwater Bay": (SEA, (78, 62)),
        },
    ),
    "Dorne": (4, {"The Prince's Pass": (INLAND, (49, 83)), "Sunspear": (COAST, (79, 90))}),
    "The Iron Islands": (2, {"Pyke": (COAST, (12, 39)), "Ironman's Bay": (SEA, (16, 48))}),
}

# Each is a chain of places, with the days from one to the next.
ROADS = [
    ("Winterfell", 4, "Moat Cailin", 3, "The Twins", 2, "The Green Fork", 2, "Harrenhal"),
    ("Harrenhal", 3, "King's Landing", 1, "The Kingswood", 2, "Storm's End"),
    ("Winterfell", 3, "White Harbor", 2, "Moat Cailin"),
    ("The Twins", 3, "Riverrun", 2, "The Golden Tooth", 2, "Casterly Rock", 5, "Highgarden"),
    ("The Green Fork", 3, "The Eyrie", 2, "Gulltown"),
    ("Riverrun", 2, "Harrenhal"),
    ("The Kingswood", 4, "Highgarden", 3, "The Prince's Pass", 4, "Sunspear"),
]
SEA_LANES = [
    ("Pyke", 1, "Ironman's Bay", 1, "Casterly Rock", 3, "The Redwyne Straits", 1, "The Arbor"),
    ("White Harbor", 3, "Gulltown", 2, "Dragonstone", 1, "Blackwater Bay", 1, "King's Landing"),
    ("Blackwater Bay", 2, "Storm's End", 3, "Sunspear", 4, "The Arbor"),
]


def _lines(*texts: str) -> list[Line]:
    """Written as an SVG writes a polyline's points, which keeps a coast to a few rows."""
    pairs = ([it.split(",") for it in text.split()] for text in texts)
    return [tuple((float(across), float(down)) for across, down in it) for it in pairs]


# Where a way goes round something.
_DETOURS = {
    ("Winterfell", "Moat Cailin"): "43,20",
    ("Winterfell", "White Harbor"): "51,18",
    ("White Harbor", "Moat Cailin"): "52,23.5",
    ("Harrenhal", "King's Landing"): "57,55.5",
    ("The Kingswood", "Storm's End"): "68,71",
    ("The Twins", "Riverrun"): "39,42",
    ("Casterly Rock", "Highgarden"): "24,66 29,72",
    ("The Green Fork", "The Eyrie"): "57,41 63,37",
    ("The Eyrie", "Gulltown"): "75,36.5",
    ("The Kingswood", "Highgarden"): "47,69.5",
    ("Highgarden", "The Prince's Pass"): "44,77",
    ("The Prince's Pass", "Sunspear"): "56,88 68,88.5",
    ("Ironman's Bay", "Casterly Rock"): "12,54 12.5,61",
    ("Casterly Rock", "The Redwyne Straits"): "13,66.5 12,74",
    ("White Harbor", "Gulltown"): "65,24.5 78,24 89,29 89.5,37",
    ("Gulltown", "Dragonstone"): "85,44 83.5,50",
    ("Dragonstone", "Blackwater Bay"): "82,57",
    ("Blackwater Bay", "King's Landing"): "70,62.3",
    ("Blackwater Bay", "Storm's End"): "84,67 83,73",
    ("Storm's End", "Sunspear"): "83,77 87.5,83 85,89",
    ("Sunspear", "The Arbor"): "80,94 70,97 50,97.3 33,95.5 25,91.5",
}
DETOURS = dict(zip(_DETOURS, _lines(*_DETOURS.values()), strict=True))

# The continent, clockwise from the north-west, and then the islands.
SHORES = _lines(
    "24,8 31,7 35,10 38,5 47,3.5 54,6 60,4 68,5 66,9 73,11 76,17 70,20 65,17.5 60.5,21.4 56,24"
    " 50,26.5 51,30 58,31.5 64,28.5 72,29.5 76,27 79,31 85,31.5 82,35.5 83.6,40.2 79,44 71,44"
    " 64,47 70,48.5 78,48 77,53 71,55 68,58.5 62.6,61.1 66,65.5 73,66 80,69 77.6,75.2 78,80"
    " 71,80 66,78.5 59,81.5 65,84 74,83.5 82,85 79.5,90.4 73,93.5 63,92.5 56,94.5 46,92 41,88"
    " 36,92 29,89 26,85 29,81 21,78 17,73 20,68 16.4,63.1 18,59 16.5,55.5 23,52 28,46 26,42"
    " 32,39 29,34 23,33 25,30 34,30.5 37,27 31,24 24,25.5 18,21 23,17 17,13 25,13",
    "7,35.5 11,33.5 15,35 12.3,39.5 7,40",
    "17,37 20.5,36.5 21,40 18,41.5",
    "5,43 9,43 9,45.5 6,46.5",
    "11,28.5 15,28 14.5,31",
    "11,88 15,86.5 19.6,89.9 19,94 14,95 13,91.5",
    "85.4,54 88,50.5 92,51 92.5,55 88.5,57",
    "75,5 79,4 82,8 79,10",
    "88,69 91,68 91.5,72 89,73.5",
    "90,92 93,90.5 94,93.5",
)
LAKES = _lines("48,56.5 52,56.5 52.5,60 49,61 47,59")
# From the source down. Each runs on a little past its shore, where it is cut.
RIVERS = _lines(
    "42,30.5 39,35 42,41 47,42.5 51,41 55,43.5 58,45.5 63,46.8 69,46",
    "29,52 36,48 43,46.5 51,47.5 58,45.5",
    "36,60 43,64 52,64.5 58,62 64,61.2",
    "51,8 55,12 59,15 64,20",
    "37,67 38.5,70.5 36,74 31,77 27,82",
    "59,85.5 62,88 63,91 66,96",
)
RANGES = _lines(
    "59,34 64,32.5 72,32.5 79,34",
    "60,43.5 68,40.5 77,40.5",
    "22,57 26,53.5 31,52",
    "25,61.5 31,62 35,56",
    "39,83 45,81 45,86",
    "52,79 57,77.5 64,75.5",
    "39,8.5 46,6.5",
    "58,8 64,11 71,14",
)
FORESTS = _lines(
    "24,20 31,17 37,16 29,11",
    "53,67 57,73 63,68 70,68.5",
    "71,77 74,77",
    "24,73 25,76",
    "43,55 42,59",
    "48,20 46,31",
    "65,52 73,51",
)
# Besides its places, each region has the land nearest to these.
_MARCHES = {
    "The North": "30,27 49,26 66,18 21,20",
    "The Vale": "58,35 64,42 74,43",
    "The Riverlands": "28,33 48,33 45,60 57,47",
    "The Westerlands": "23,66 34,63",
    "The Reach": "23,73 45,70 33,86",
    "The Stormlands": "64,78 87,71",
    "The Crownlands": "66,51 75,50 56,62",
    "Dorne": "64,85 44,87 73,85",
    "The Iron Islands": "20,39 13,30",
}
MARCHES = dict(zip(_MARCHES, _lines(*_MARCHES.values()), strict=True))


def legs(by_sea: bool) -> list[tuple[str, int, str]]:
    """Each road or each lane: its start, its days and its end."""
    return [
        (str(chain[at]), int(str(chain[at + 1])), str(chain[at + 2]))
        for chain in (SEA_LANES if by_sea else ROADS)
        for at in range(0, len(chain) - 1, 2)
    ]
