"""A small drawing of a chart, as the values of an SVG's attributes."""

from collections.abc import Iterable
from dataclasses import dataclass

from ledgers.cartography.azgaar.choosing import Chart
from ledgers.cartography.azgaar.export import Point

_WIDTH = 1000
_NO_COLOUR = "#b9b09a"


@dataclass(frozen=True)
class Sketch:
    view_box: str
    ground: str
    areas: list[tuple[str, str]]  # each a colour and a path
    rivers: str
    roads: str
    sea_lanes: str
    towns: list[tuple[str, str]]
    capitals: str


def sketch(chart: Chart) -> Sketch:
    survey, scenery = chart.survey, chart.survey.scenery
    zoom = _WIDTH / max(survey.frame.width, survey.frame.height)
    colours = {number: it.colour or _NO_COLOUR for number, it in survey.states.items()}

    def path(lines: Iterable[Iterable[Point]]) -> str:
        drawn = (" ".join(f"{x * zoom:.1f},{y * zoom:.1f}" for x, y in it) for it in lines)
        return "".join(f"M{it}" for it in drawn)

    def ways(*, by_sea: bool) -> str:
        return path([it.start.at, *it.bends, it.end.at] for it in chart.ways if it.by_sea == by_sea)

    # A line of no length is drawn as its round cap.
    dots = {at: path([it.at] * 2 for it in chart.towns if it.state == at) for at in colours}
    return Sketch(
        view_box=f"0 0 {survey.frame.width * zoom:.1f} {survey.frame.height * zoom:.1f}",
        ground=path(scenery.ground) if scenery else "",
        areas=[(colours[at], path(it)) for at, it in scenery.states.items()] if scenery else [],
        rivers=path(scenery.rivers) if scenery else "",
        roads=ways(by_sea=False),
        sea_lanes=ways(by_sea=True),
        towns=[(colours[at], it) for at, it in dots.items() if it],
        capitals=path([it.at] * 2 for it in chart.towns if it.is_capital),
    )
