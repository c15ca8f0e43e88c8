"""Staff setting the world's calendar, and turning it off."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import require_staff
from warroom.core.errors import Refusal
from warroom.core.words import counted
from warroom.world.dates import Almanac, Reckoning, WorldDate
from warroom.world.lock import write_lock
from warroom.world.models import World
from warroom.world.services import record_staff_action

MAX_MONTHS = 36
MAX_NAME = 30  # characters, of a month or an era
MAX_DAYS_PER_MONTH = 366
MAX_YEAR = 99_999
MAX_CHANGES = 200  # every page loads them all


@write_lock()
def set_calendar(
    *,
    actor: Member,
    months: Sequence[str],
    days_per_month: int,
    month: int,
    year: int,
    reason: str,
    era: str = "",
    day: int = 1,
    redates_the_past: bool = False,
) -> None:
    """`month` and `day` count from 1, and with `year` they say what the date is now."""
    require_staff(actor)
    world = World.load()
    new = Reckoning(
        since=timezone.now(),
        start=WorldDate(year, month, day),
        months=tuple(months),
        era=era,
        days_per_month=days_per_month,
        time_zone=world.time_zone,
    )
    _require_sound(new)
    stored = Almanac.model_validate(world.almanac_data)
    kept = () if redates_the_past else stored.reckonings
    if not (kept and _goes_on_as(world.almanac, new)):
        kept = (*kept, new)
    if len(kept) > MAX_CHANGES:
        message = f"The calendar keeps {MAX_CHANGES} changes. Date the past anew to clear them."
        raise Refusal("too_many", message, field="redates_the_past")
    if (almanac := Almanac(reckonings=kept, pauses=stored.pauses, is_on=True)) == stored:
        return
    summary = (
        f"Set the calendar: it is {new.in_words(new.start)}, and a year has "
        f"{counted(len(months), 'month')} of {counted(days_per_month, 'real day')}"
    )
    _save(actor, almanac, summary + ". The past is dated anew" * redates_the_past, reason)


@write_lock()
def turn_calendar_off(*, actor: Member, reason: str) -> None:
    """It goes on counting unseen, so past dates are the same if it is turned on again."""
    require_staff(actor)
    stored = Almanac.model_validate(World.load().almanac_data)
    if stored.is_on:
        _save(actor, stored.model_copy(update={"is_on": False}), "Turned the calendar off", reason)


def _save(actor: Member, almanac: Almanac, summary: str, reason: str) -> None:
    World.objects.update(almanac_data=almanac.model_dump(mode="json"))
    record_staff_action(actor, summary, reason=reason, url=reverse("clock"))


def _goes_on_as(almanac: Almanac, new: Reckoning) -> bool:
    as_of_now = {"since": new.since, "start": almanac.date_at(new.since)}
    return almanac.reckonings[-1].model_copy(update=as_of_now) == new


def _require_sound(new: Reckoning) -> None:
    if not 1 <= len(new.months) <= MAX_MONTHS:
        message = f"Name from 1 to {MAX_MONTHS} months, not {len(new.months):,}."
        raise Refusal("invalid", message, field="months")
    folded = [it.casefold() for it in new.months]
    for number, name in enumerate(new.months, 1):
        if not 1 <= len(name) <= MAX_NAME:
            message = f"Month {number}'s name has {len(name):,} characters. Give 1 to {MAX_NAME}."
            raise Refusal("invalid", message, field="months")
        if (first := folded.index(name.casefold()) + 1) != number:
            message = f"Months {first} and {number} are both called {name}."
            raise Refusal("invalid", message, field="months")
    if len(new.era) > MAX_NAME:
        raise Refusal("invalid", f"Give at most {MAX_NAME} characters.", field="era")
    for field, value, least, most in (
        ("days_per_month", new.days_per_month, 1, MAX_DAYS_PER_MONTH),
        ("month", new.start.month, 1, len(new.months)),
        ("year", new.start.year, 0, MAX_YEAR),
        ("day", new.start.day, 1, new.days_per_month),
    ):
        if not least <= value <= most:
            raise Refusal("invalid", f"Give a number from {least} to {most:,}.", field=field)
