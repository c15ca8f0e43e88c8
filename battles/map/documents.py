"""The two JSON documents that static/map/ draws from. They are no part of the API.

A spot is two whole numbers from 0 to 10,000. A line is a flat list of them in which each but the
first is a step from the last, since small numbers compress well.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from battles.map.situation import Situation
from ledgers.cartography.frames import Spot
from ledgers.cartography.land import Area, Land
from ledgers.heraldry import tint_of
from ledgers.models import House, Region
from ledgers.selectors.map.geography import Geography
from ledgers.selectors.map.pieces import Piece
from ledgers.templatetags.heraldry import shield
from warroom.core.text import without_direction_controls

Document = dict[str, Any]


def geography_document() -> Document:
    geography = Geography.load()
    chart, drawing, unplaced = geography.chart, geography.drawing, set(geography.unplaced)
    picture = chart.picture
    return {
        "width": chart.width,
        "height": chart.height,
        "picture": picture and {"tiles": picture.tile_url, "levels": picture.levels},
        "land": drawing.land and _land(drawing.land),
        "regions": {pk: _name(it) for pk, it in Region.objects.values_list("pk", "name")},
        "places": {
            pk: {
                "name": _name(geography.names[pk]),
                "region": it.region,
                "terrain": it.terrain,
                "at": _line(filter(None, [it.spot])),
                "isCastle": it.has_castle,
                "isPlaced": pk not in unplaced,
            }
            for pk, it in geography.sites.items()
        },
        "unplaced": {pk: _name(geography.names[pk]) for pk in geography.unplaced},
        "roads": [
            [pk, it.start, it.end, it.by_sea, it.days, _line(it.bends)]
            for pk, it in geography.ways.items()
        ],
        "holdings": {pk: _area(it) for pk, it in drawing.holdings.items()},
        "houses": {
            it.pk: {
                "name": _name(it.name),
                "slug": it.slug,
                "colour": tint_of(it.field_colour, it.charge_colour),
                "shield": shield(it),
            }
            for it in House.objects.order_by("pk")
        },
    }


def situation_document(situation: Situation) -> Document:
    member = situation.viewer.member
    held = set(member.houses.values_list("pk", flat=True)) if member else set()

    def is_own(piece: Piece) -> bool:
        return piece.house_id in held or (member is not None and piece.lent_to_id == member.pk)

    until = situation.day.due_at if situation.day else None
    fights = situation.topics.values_list("place", "castle", "finished_at")
    return {
        "daysEnded": situation.days_ended,
        "pieces": [_piece(it) | {"isOwn": is_own(it)} for it in situation.pieces],
        "fights": [
            {
                "place": place,
                "isSiege": castle is not None,
                "isOver": ended is not None and (until is None or ended <= until),
            }
            for place, castle, ended in fights
        ],
    }


def _piece(piece: Piece) -> Document:
    return {
        "id": piece.id,
        "house": piece.house_id,
        "kind": "castle" if piece.holds_castle else "fleet" if piece.is_fleet else "army",
        "size": piece.ships if piece.is_fleet else piece.men,
        "place": piece.place_id,
        "march": piece.march and {"way": piece.march.way, "share": piece.march.share},
    }


def _land(land: Land) -> Document:
    return {
        "ground": _area(land.ground),
        "regions": {pk: _area(it) for pk, it in land.regions.items()},
        "rivers": _area(land.rivers),
        "mountains": _line(land.mountains),
        "woods": _line(land.woods),
    }


def _area(area: Area) -> list[list[int]]:
    return [_line(ring) for ring in area]


def _line(spots: Iterable[Spot]) -> list[int]:
    whole = [(0, 0), *((round(across * 100), round(down * 100)) for across, down in spots)]
    return [b - a for last, it in pairwise(whole) for a, b in zip(last, it, strict=True)]


def _name(name: str) -> str:
    return without_direction_controls(name)
