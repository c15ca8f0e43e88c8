"""A small map for the tests of marches.

Winterfell -1- Ford -2- Riverrun -1- Rock, and a long way round: Ford -3- Hills -3- Rock.
"""

from decimal import Decimal

from ledgers.services import realm


def lay_roads(cast):
    cast.hills = cast.place("Hills")
    cast.winterfell, cast.riverrun, cast.rock = (
        house.seat.place for house in (cast.stark, cast.tully, cast.lannister)
    )
    for place, to, days in [
        (cast.winterfell, cast.ford, 1),
        (cast.ford, cast.riverrun, 2),
        (cast.riverrun, cast.rock, 1),
        (cast.ford, cast.hills, 3),
        (cast.hills, cast.rock, 3),
    ]:
        realm.join_places(actor=cast.staff, place=place, to=to, by_sea=False, days=Decimal(days))
