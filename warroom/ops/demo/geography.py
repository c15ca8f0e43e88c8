"""The demo's map."""

from decimal import Decimal

from ledgers.models import Place
from ledgers.services import realm
from warroom.accounts.models import Member

INLAND, COAST, SEA = Place.Terrain

# Homeland rating, then each place with its terrain and where the map draws it.
REGIONS = {
    "The North": (
        4,
        {
            "Winterfell": (INLAND, 40, 2),
            "Moat Cailin": (INLAND, 38, 16),
            "White Harbor": (COAST, 68, 12),
        },
    ),
    "The Vale": (5, {"The Eyrie": (INLAND, 76, 30), "Gulltown": (COAST, 98, 34)}),
    "The Riverlands": (
        2,
        {
            "The Twins": (INLAND, 34, 26),
            "The Green Fork": (INLAND, 54, 35),
            "Riverrun": (INLAND, 32, 42),
            "Harrenhal": (INLAND, 54, 47),
        },
    ),
    "The Westerlands": (3, {"The Golden Tooth": (INLAND, 26, 52), "Casterly Rock": (COAST, 2, 58)}),
    "The Reach": (
        1,
        {
            "Highgarden": (INLAND, 26, 75),
            "The Arbor": (COAST, 12, 98),
            "The Redwyne Straits": (SEA, 6, 86),
        },
    ),
    "The Stormlands": (3, {"The Kingswood": (INLAND, 58, 69), "Storm's End": (COAST, 84, 75)}),
    "The Crownlands": (
        2,
        {
            "Dragonstone": (COAST, 96, 49),
            "King's Landing": (COAST, 58, 59),
            "Blackwater Bay": (SEA, 86, 59),
        },
    ),
    "Dorne": (4, {"The Prince's Pass": (INLAND, 46, 87), "Sunspear": (COAST, 86, 96)}),
    "The Iron Islands": (2, {"Pyke": (COAST, 0, 34), "Ironman's Bay": (SEA, 6, 45)}),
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


def draw(staff: Member) -> None:
    places = {}
    for region_name, (homeland, sites) in REGIONS.items():
        region = realm.save_region(actor=staff, name=region_name, homeland=homeland)
        for name, (terrain, across, down) in sites.items():
            places[name] = realm.save_place(
                actor=staff, name=name, region=region, terrain=terrain, across=across, down=down
            )
    for by_sea, chains in ((False, ROADS), (True, SEA_LANES)):
        for chain in chains:
            for at in range(0, len(chain) - 1, 2):
                start, days, end = map(str, chain[at : at + 3])
                realm.join_places(
                    actor=staff,
                    place=places[start],
                    to=places[end],
                    by_sea=by_sea,
                    days=Decimal(days),
                )
