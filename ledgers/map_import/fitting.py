"""Where an export lies on the realm's map, and what it would spoil there."""

from collections.abc import Collection
from dataclasses import dataclass

from ledgers.cartography.azgaar.export import Point
from ledgers.cartography.azgaar.survey import Survey
from ledgers.cartography.frames import Frame, Spot
from ledgers.models import Map, Place
from ledgers.models.named import name_key
from warroom.core.errors import Refusal
from warroom.core.words import counted, listed

_SAME_SHAPE = 0.02


@dataclass(frozen=True)
class Fit:
    frame: Frame  # turns the export's X and Y into spots
    is_repeat: bool  # this map was imported before
    clash: str = ""

    def spot(self, at: Point, decimals: int = 4) -> Spot:
        across, down = (round(min(max(it, 0), 100), decimals) for it in self.frame.spot(*at))
        return across, down


def fit(survey: Survey, board: Map, places: Collection[Place]) -> Fit:
    _require_same_shape(survey.frame, board)
    spots = {it.key: it.spot for it in places if it.spot}
    # A sheet of places may have widened the frame since.
    for frame in (survey.frame, board.frame):
        repeat = Fit(frame, is_repeat=True)
        for town in (it for it in survey.towns if frame.holds(*it.at)):
            spot = spots.get(name_key(town.name))
            if spot and rounded(spot) == rounded(repeat.spot(town.at)):
                return repeat
    has = [f"{counted(len(spots), 'place')} on it"] * bool(spots)
    has += ["a coast of its own"] * bool(board.land_data)
    clash = f"The realm has another map, with {listed(has)}." if has else ""
    return Fit(survey.frame, is_repeat=False, clash=clash)


def rounded(spot: Spot) -> Spot:
    return round(spot[0], 3), round(spot[1], 3)


def _require_same_shape(frame: Frame, board: Map) -> None:
    stretch = (frame.width / frame.height) / (board.width / board.height)
    if board.picture_id and abs(stretch - 1) > _SAME_SHAPE:
        message = (
            f"The map's picture is {board.width:g} by {board.height:g}, and the export "
            f"{frame.width:g} by {frame.height:g}, so its towns would not line up. "
            "Remove the picture, or upload one of the generator's whole map."
        )
        raise Refusal("other_shape", message)
