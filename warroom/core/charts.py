"""Line charts, laid out here and drawn by templates/parts/chart.html."""

from collections.abc import Sequence
from dataclasses import dataclass

WIDTH, HEIGHT = 360, 190
LEFT, RIGHT, TOP, BOTTOM = 44, 350, 10, 156


@dataclass(frozen=True)
class Series:
    name: str
    style: str  # a CSS class, which sets a dash as well as a colour
    points: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    title: str
    x_title: str
    lines: list[tuple[Series, str]]  # with the SVG points of each
    x_ticks: list[tuple[str, str]]  # position and label
    y_ticks: list[tuple[str, str]]
    marks: list[tuple[str, str]]

    width, height, left, right, top, bottom = WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM


def line_chart(
    title: str,
    x_title: str,
    series: Sequence[Series],
    marks: Sequence[tuple[float, str]] = (),
    *,
    in_percent: bool = False,
) -> Chart:
    points = [point for line in series for point in line.points]
    first = int(min(x for x, _ in points))
    last = max(int(max(x for x, _ in points)), first + 1)
    highest = 100 if in_percent else max(max(y for _, y in points), 1)
    y_step = 25 if in_percent else _round_step(highest / 4)
    ceiling = -(-highest // y_step) * y_step

    def across(x: float) -> str:
        return f"{LEFT + (RIGHT - LEFT) * (x - first) / (last - first):.1f}"

    def up(y: float) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * y / ceiling:.1f}"

    x_step = _round_step((last - first) / 8)
    return Chart(
        title=title,
        x_title=x_title,
        lines=[(it, " ".join(f"{across(x)},{up(y)}" for x, y in it.points)) for it in series],
        x_ticks=[(across(x), str(x)) for x in range(first, last + 1, x_step)],
        y_ticks=[(up(y), _short(y) + "%" * in_percent) for y in range(0, int(ceiling) + 1, y_step)],
        marks=[(across(x), label) for x, label in marks],
    )


def _round_step(at_least: float) -> int:
    """1, 2, 5, 10, 20, 50 and so on."""
    steps = (digit * int(10**power) for power in range(20) for digit in (1, 2, 5))
    return next(step for step in steps if step >= at_least)


def _short(value: int) -> str:
    if value >= 1_000_000:
        return f"{value / 1_000_000:g}M"
    return f"{value / 1_000:g}k" if value >= 1_000 else str(value)
