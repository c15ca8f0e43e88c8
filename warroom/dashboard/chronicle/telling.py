"""The news of every source, in order and by day."""

from dataclasses import dataclass, replace
from datetime import date
from itertools import groupby

from battles.posts.blocks import Block, Heading, Line, Link, Section, Strong
from warroom.dashboard.chronicle.sources import MAX_LINES, SOURCES, News
from warroom.dashboard.chronicle.spans import Span
from warroom.web.answers import remembered
from warroom.world.dates import day_in_words
from warroom.world.models import World


@dataclass(frozen=True)
class Day:
    real: date
    world_date: str  # empty with no calendar
    news: list[News]

    def __str__(self) -> str:
        return " · ".join(
            filter(None, (f"{self.real:%A} {day_in_words(self.real)}", self.world_date))
        )


@dataclass(frozen=True)
class Chronicle:
    span: Span
    days: list[Day]  # oldest first, and only those with news
    is_cut: bool  # to its latest lines

    @property
    def warning(self) -> str:
        return f"Only the latest {MAX_LINES} lines of these days are here." * self.is_cut


def chronicle_of(span: Span) -> Chronicle:
    """It is the same for every reader, so it is worked out once between writes."""
    return remembered(("chronicle", span), lambda: _gather(span))


def _gather(span: Span) -> Chronicle:
    world, news, wanted = World.load(), list[News](), span
    for source in reversed(SOURCES):  # the rarer kinds first
        news = sorted([*source(wanted), *news], key=lambda it: it.at)
        if len(news) > MAX_LINES:  # nothing older can now be among the lines
            wanted = replace(span, not_before=news[-MAX_LINES - 1].at)
    by_day = groupby(
        news[-MAX_LINES:], lambda it: (world.real_day(it.at), world.almanac.in_words(it.at))
    )
    days = [Day(real, world_date, list(told)) for (real, world_date), told in by_day]
    return Chronicle(span, days, is_cut=len(news) > MAX_LINES)


def post_of(chronicle: Chronicle, realm: str, url: str) -> list[Section]:
    head: list[Block] = [Heading(f"The chronicle of {realm}: {chronicle.span}")]
    if chronicle.is_cut:
        head.append(Line(chronicle.warning))
    if not chronicle.days:
        head.append(Line("Nothing happened in public."))
    days = ([Strong(str(day)), *(Line(it.text) for it in day.news)] for day in chronicle.days)
    return [head, *days, [Link("The chronicle", url)]]
