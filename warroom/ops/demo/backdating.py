"""The demo is played in seconds. This gives each of its days a real day, up to today."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import datetime, timedelta

from django.apps import apps
from django.db import models
from django.utils import timezone

from ledgers.models import Day, Movement
from warroom.world.models import World

_FIRST_MORNING = timedelta(hours=8)


def spread_over_the_days(began: datetime) -> None:
    """Every time keeps its order, since corrections and reports compare them."""
    world, now = World.load(), timezone.now()
    ends = list(Day.objects.order_by("number").values_list("due_at", flat=True))
    played = [began, *ends, now]
    dawns = [world.next_day_at - world.day_length * it for it in range(len(ends) + 1, 0, -1)]
    told = [dawns[0] + _FIRST_MORNING, *dawns[1:], now]

    def retold(moment: datetime) -> datetime:
        while moment < began:  # ending a day by hand has put back the start of a march
            moment += world.day_length
        if moment >= now:
            return moment
        at = bisect_right(played, moment) - 1
        share = (moment - played[at]) / (played[at + 1] - played[at])
        return told[at] + (told[at + 1] - told[at]) * share

    for model in apps.get_models():
        if model is not World and model._meta.app_label != "sessions":
            _rewrite(model, retold)
    # An arrival at once is timed just before the force sets out, and that instant is now minutes.
    at_once = Movement.objects.filter(set_out_at__gt=models.F("arrives_at"))
    at_once.update(set_out_at=models.F("arrives_at"))


def _rewrite(model: type[models.Model], retold: Callable[[datetime], datetime]) -> None:
    names = [it.name for it in model._meta.local_fields if isinstance(it, models.DateTimeField)]
    if not names:
        return
    rows = list(model._base_manager.only(*names))
    for row in rows:
        for name in names:
            if moment := getattr(row, name):
                setattr(row, name, retold(moment))
    model._base_manager.bulk_update(rows, names)
