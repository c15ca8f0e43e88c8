"""From a sheet's X and Y to spots on the map."""

import re

from ledgers.cartography.frames import Frame, Spot
from ledgers.models import Place
from ledgers.sheets.decimals import coordinate
from ledgers.sheets.draft import Draft
from warroom.core.errors import Refusal

Point = tuple[float, float]
Given = list[tuple[Place, Point]]

DECIMALS = 6  # of a downloaded X or Y, and of a workbook's cell as it is read
FIT = "fit"
SCALE_HELP = (
    "The whole map in the sheet's X and Y: its size, like 4000 x 3000; or its left, top, right "
    f"and bottom edges, like -180 90 180 -90; or {FIT}, to spread the places over it."
)
_FEW = 3  # places; fewer show nothing of their scale


def read_scale(text: str) -> Frame:
    """Its height is negative if Y runs upwards."""
    words = re.split(r" ?[x×*] ?| by |[,;]? +|;", " ".join(text.lower().split()))
    try:
        numbers = [coordinate(it) for it in words]
    except Refusal:
        numbers = []
    if len(numbers) in (2, 4) and not any(getattr(it, "is_unsure", False) for it in numbers):
        left, top, right, bottom = [0, 0, *numbers][-4:]
        if min(abs(right - left), abs(bottom - top)) >= 10**-DECIMALS:
            return Frame(left, top, right - left, bottom - top)
    raise Refusal("bad_scale", f"Cannot read the scale “{text[:40]}”. {SCALE_HELP}")


def is_at(place: Place, point: Point, frame: Frame) -> bool:
    if place.spot is None:
        return False
    return all(
        abs(a - b) <= 10**-DECIMALS for a, b in zip(frame.xy(place.spot), point, strict=True)
    )


def spot_in(frame: Frame, point: Point) -> Spot:
    """A refusal names the column that is off the map."""
    spot = frame.spot(*point)
    edges = zip(frame.xy((0, 0)), frame.xy((100, 100)), strict=True)
    for key, value, ends in zip("xy", point, edges, strict=True):
        if not min(ends) - 10**-DECIMALS <= value <= max(ends) + 10**-DECIMALS:
            span = f"{key.upper()} runs from {ends[0]:g} to {ends[1]:g}"
            raise Refusal("off_the_map", f"{value:.10g} is off the map, where {span}.", field=key)
    return min(max(spot[0], 0), 100), min(max(spot[1], 0), 100)


def frame_of_sheet(draft: Draft, given: Given, scale: str) -> Frame:
    """The map's edges in the sheet's X and Y. A map with no picture or coast is made to fit."""
    board, points = draft.charting.map, [point for _, point in given]
    is_fixed = bool(board.picture_id or board.land_data)
    moved = {place.key for place, point in given if not is_at(place, point, board.frame)}
    staying = [it.spot for it in draft.places.values() if it.spot and it.key not in moved]
    if scale.strip().lower() == FIT:
        return Frame.around(points).shaped_like(board.frame)
    if scale:
        stated = read_scale(scale)
        if not (is_fixed or staying):
            upright = Frame.bounding([stated.xy((0, 0)), stated.xy((100, 100))])
            _reframe(draft, upright, keeps_scale=False)
        return stated
    if not moved:
        return board.frame
    # A place that is where the sheet says proves the scale, unless it is at 0 and 0.
    is_proven = any(any(point) for place, point in given if place.key not in moved)
    if is_fixed:
        return board.frame if is_proven else _told_from(draft, points)
    if len(staying) < 2:
        _reframe(draft, Frame.around([*points, *map(board.frame.xy, staying)]), keeps_scale=False)
    else:
        wider = board.frame.widened_for(points)
        if not is_proven and _is_out_of_scale(board.frame, wider, points):
            draft.note(
                f"The map ran {_span(board.frame)}, and the sheet's places lie "
                f"{_span(Frame.bounding(points))}. If they are in another scale, say which."
            )
        _reframe(draft, wider, keeps_scale=True)
    return board.frame


def _told_from(draft: Draft, points: list[Point]) -> Frame:
    frame, box = draft.charting.map.frame, Frame.bounding(points)
    for size, called in ((1, "fractions"), (100, "percentages")):
        whole, is_spread = Frame(0, 0, size, size), max(box.width, box.height) > size * 0.4
        if (
            min(frame.width, frame.height) >= 4 * size
            and all(whole.holds(*it) for it in points)
            and (size == 1 or (is_spread and len(points) >= _FEW))
        ):
            draft.note(
                f"Each X and Y is from 0 to {size}, so they were read as {called} of the map. "
                f"If they are not, give the scale {frame.width:g} x {frame.height:g}."
            )
            return whole
    outside = sum(not frame.holds(*it) for it in points)
    if outside > 1 and outside * 4 >= len(points):
        message = (
            f"The map runs {_span(frame)}, but the sheet's places lie {_span(box)}. Say which "
            f"scale they are in, under Scale or with --scale. {SCALE_HELP}"
        )
        raise Refusal("other_scale", message)
    draft.note(
        f"X and Y were read in the map's own scale, {_span(frame)}. The sheet's places lie "
        f"{_span(box)}. If they are in another scale, say which."
    )
    return frame


def _is_out_of_scale(frame: Frame, wider: Frame, points: list[Point]) -> bool:
    box = Frame.bounding(points)
    is_huddled = len(points) >= _FEW and max(box.width, box.height) * 8 < frame.width
    return is_huddled or max(wider.width / frame.width, wider.height / frame.height) > 3


def _reframe(draft: Draft, frame: Frame, *, keeps_scale: bool) -> None:
    board = draft.charting.map
    if frame == board.frame:
        return
    if keeps_scale:
        board.keep_the_pace_in(frame)
    draft.charting.reframe(frame)
    draft.changes.append(f"The map now runs {_span(frame)}")


def _span(frame: Frame) -> str:
    right, bottom = frame.xy((100, 100))
    return f"from X {frame.left:g} to {right:g} and Y {frame.top:g} to {bottom:g}"
