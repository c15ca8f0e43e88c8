import calendar
import re
from datetime import date
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse

from ledgers.services import timekeeping
from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Duration, Line, Reason, Seen
from warroom.web.receipts import digest_of
from warroom.world.models import World


class ClockAction(StaffAction[None]):
    def back_url(self) -> str:
        return reverse("clock")


def _time_zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class SetClock(ClockAction):
    """Castles eat and yield when a day ends. Whole days keep their time through summer time."""

    route = "clock/edit/"
    heading = "Set the clock"
    template = "ledgers/set_clock.html"

    day_length = Duration(label="A day lasts", help_text="Such as 1 day, 12 hours or 1 week.")
    time_zone = forms.ChoiceField(choices=_time_zones)
    day_ends_at = forms.TimeField(
        label="A day ends at", widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )
    weekdays_off = forms.TypedMultipleChoiceField(
        label="Days off, every week",
        choices=list(enumerate(calendar.day_name)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    dates_off = forms.CharField(
        label="Other days off", required=False, max_length=5000, help_text="Like 2027-12-25."
    )
    hold_after = Duration(
        label="Hold after an outage of",
        help_text="Past this, staff are asked before days catch up.",
    )
    seen = Line(
        required=False,
        widget=forms.HiddenInput,
        help_text="Leave it out to save at once. Any other text gets a preview, with its `seen`.",
    )
    reason = Reason()

    def prepare(self) -> None:
        world = World.load()
        self.start_from(world)
        self.initial["dates_off"] = ", ".join(world.dates_off)

    def clean_dates_off(self) -> list[date]:
        try:
            words = re.findall(r"[^\s,;]+", self.cleaned_data["dates_off"])
            return [date.fromisoformat(word) for word in words]
        except ValueError:
            raise ValidationError("Write each date as year-month-day, like 2027-12-25.") from None

    def perform(self, data: dict[str, Any]) -> Done:
        seen, reason = data.pop("seen"), data.pop("reason")
        if seen and seen != (digest := digest_of(str(data))):
            world = timekeeping.plan_clock(**data)
            ends = world.next_day_at, world.calendar.next_after(world.next_day_at)
            first, second = (it.astimezone(world.calendar.zone) for it in ends)
            preview = {
                "next_day_at": first.isoformat(),
                "ends": [f"{it:%A} {it.day} {it:%B %Y, %H:%M}" for it in (first, second)],
                "seen": digest,
            }
            return Done("", self.back_url(), preview=preview)
        timekeeping.set_clock(actor=self.actor, reason=reason, **data)
        return Done("The clock is set.", self.back_url())


class PauseWorld(ClockAction):
    """No day ends and no force arrives until staff let the world run again. If the clock is
    catching up, the days that it has yet to reach are skipped."""

    route = "clock/pause/"
    heading = "Pause the world"
    button = "Pause"

    reason = Reason()

    def perform(self, data: dict[str, Any]) -> Done:
        timekeeping.pause_world(actor=self.actor, **data)
        return Done("", self.back_url())


class ResumeWorld(ClockAction):
    route = "clock/resume/"
    heading = "Let the world run"
    button = "Let it run"

    def perform(self, data: dict[str, Any]) -> Done:
        timekeeping.resume_world(actor=self.actor)
        return Done("The world is running.", self.back_url())


class AdvanceDay(ClockAction):
    """Every castle eats and yields once, now, and every march gains a day. The schedule stays."""

    route = "clock/advance/"
    heading = "End a day by hand"
    button = "End the day"

    day = Seen(help_text="How many days have ended.")
    reason = Reason()

    def prepare(self) -> None:
        self.initial["day"] = World.load().day

    def perform(self, data: dict[str, Any]) -> Done:
        timekeeping.advance_day(actor=self.actor, **data)
        return Done(f"Day {data['day'] + 1} has ended.", self.back_url())


class ReleaseClock(ClockAction):
    """The clock holds after a long outage, so that no castle is starved by a server fault."""

    route = "clock/release/"
    heading = "Start the clock again"
    button = "Start the clock"

    missed_days = forms.ChoiceField(
        choices=[("skip", "Skip them"), ("run", "Catch them up, in order")],
        widget=forms.RadioSelect,
    )

    def perform(self, data: dict[str, Any]) -> Done:
        timekeeping.release_clock(actor=self.actor, run_missed_days=data["missed_days"] == "run")
        doing = "catching up" if World.load().is_catching_up else "running"
        return Done(f"The clock is {doing}.", self.back_url())
