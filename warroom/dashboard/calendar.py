"""The world's date, for programs."""

from datetime import datetime
from typing import TypedDict

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from warroom.web.schema import PlainData
from warroom.world.models import World


class Today(TypedDict):
    world_date: str
    year: int
    month: int
    day: int
    months: list[str]
    era: str
    days_per_month: int
    next_month_at: datetime | None


class Calendar(TypedDict):
    today: Today | None


class CalendarSerializer(PlainData[Calendar]):
    shape = Calendar


class WorldCalendar(APIView):
    @extend_schema(responses=CalendarSerializer)
    def get(self, request: Request) -> Response:
        """`today` is null while there is no calendar, and `next_month_at` is null in a pause."""
        world = World.load()
        return Response(Calendar(today=_today_in(world) if world.almanac.is_on else None))


def _today_in(world: World) -> Today:
    almanac, now = world.almanac, timezone.now()
    current, (year, month, day) = almanac.reckoning_at(now), almanac.date_at(now)
    return Today(
        world_date=almanac.in_words(now),
        year=year,
        month=month,
        day=day,
        months=list(current.months),
        era=current.era,
        days_per_month=current.days_per_month,
        next_month_at=world.next_month_at,
    )
