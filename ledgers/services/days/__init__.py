"""Ending a day, in bulk and in slices. The caller holds the lock.

A slice reads its own rows and notes how far the day has come, in one transaction. So other writers
can go between two slices, and whoever comes next carries on where a killed worker stopped.
"""

from collections.abc import Callable
from datetime import datetime

from django.utils import timezone

from ledgers.models import Blockade, Castle, Day, Force
from ledgers.services.days import castles, dues, levies
from ledgers.services.days.daybook import last_seq
from ledgers.services.days.progress import Progress
from ledgers.services.footprints import leave_footprints
from ledgers.services.injuries import tell_of_healing
from warroom.world.models import World

SLICE = 1_000  # in castles at peace, or work that takes as long
_FORCES_A_CASTLE, _AN_EMPTY_DAY = 6, 100


def _leave_footprints(day: Day, progress: Progress, room: int) -> int:
    ids = progress.next_of(Force.objects.all(), room * _FORCES_A_CASTLE)
    if ids:
        leave_footprints(day, Force.objects.filter(pk__range=(ids[0], ids[-1])))
    return len(ids) // _FORCES_A_CASTLE


def _tell(day: Day, progress: Progress, room: int) -> int:
    dues.tell_staff_of_defaults(day, progress)
    tell_of_healing(day.number)
    return 0


# Each returns how much of its room it used, and is over once it leaves some. The names are stored.
_STAGES: dict[str, Callable[[Day, Progress, int], int]] = {
    "castles": castles.end_in_peace,
    "sieges": castles.end_under_siege,  # last, since a siege's day can change other castles
    "taxes": dues.collect_taxes,
    "payments": dues.make_payments,
    "upkeep": dues.charge_upkeep,
    "levies": levies.recover,
    "footprints": _leave_footprints,
    "news": _tell,
}


def work_of_a_day() -> int:
    """At a guess, in the unit of `SLICE`. A castle stands for its House's dues and levy too."""
    return _AN_EMPTY_DAY + 4 * Castle.objects.count() + castles.SIEGE * Blockade.objects.count()


def begin_day(due_at: datetime) -> None:
    """The day is counted from here on, and `continue_day` does its work."""
    number = World.load().day + 1
    Day.objects.create(number=number, due_at=due_at)
    progress = Progress(stage=next(iter(_STAGES)), seq_before=last_seq())
    World.objects.update(
        day=number, attended_at=timezone.now(), unfinished_day=progress.model_dump(mode="json")
    )


def continue_day(world: World) -> bool:
    """Does one slice, and says whether any is left."""
    if not world.unfinished_day:
        return False
    day, progress = Day.objects.get(number=world.day), Progress(**world.unfinished_day)
    stages, room = list(_STAGES), SLICE
    for stage in stages[stages.index(progress.stage) :]:
        if stage != progress.stage:
            progress.stage, progress.after = stage, 0
        room -= _STAGES[stage](day, progress, room)
        if room <= 0:
            World.objects.update(unfinished_day=progress.model_dump(mode="json"))
            return True
    World.objects.update(unfinished_day={})
    return False


def finish_day() -> None:
    while continue_day(World.load()):
        pass
