"""The rows that pictures.txt names."""

from ledgers.models import Map
from ledgers.services.map_picture import set_map_picture
from tests.pictures import drawn
from warroom.pictures.encoding import tiled


def rows(cast):
    set_map_picture(actor=cast.staff, picture=tiled(drawn()))
    return {"picture": Map.load().picture, "portrayed": cast.character("Sitter", cast.stark)}
