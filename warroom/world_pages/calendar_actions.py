from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.urls import reverse
from django.utils import timezone

from warroom.web.actions import Done, StaffAction
from warroom.web.fields import Line, Name, Number, Reason
from warroom.world import dating
from warroom.world.models import World


class SetCalendar(StaffAction[None]):
    """Pages, journals and posts then give the world's date beside the real one."""

    route = "calendar/edit/"
    heading = "The calendar"
    button = "Save the calendar"

    months = forms.CharField(
        label="The months, in order",
        help_text=f"One on each line, or with commas between. Up to {dating.MAX_MONTHS}.",
        max_length=4_000,
        widget=forms.Textarea(attrs={"rows": 6}),
    )
    era = Name(
        help_text="It follows the year, like the AC of 298 AC.",
        required=False,
        max_length=dating.MAX_NAME,
    )
    days_per_month = Number(label="Real days in a month")
    month = Name(label="The month now", help_text="Its name, or its number.")
    year = Number(label="The year now")
    day = Number(
        label="Which of this month's real days is today?",
        help_text="1 if the month begins today.",
        initial=1,
    )
    redates_the_past = forms.BooleanField(
        label="Date the past anew",
        help_text="To mend a mistake. Otherwise past dates stay as they were told.",
        required=False,
    )
    reason = Reason()

    def prepare(self) -> None:
        almanac = World.load().almanac
        if not almanac.reckonings:
            self.fields["redates_the_past"].widget.is_empty = True
            return
        current, today = almanac.reckonings[-1], almanac.date_at(timezone.now())
        self.start_from(current)
        self.start_from(today)
        self.initial["months"] = "\n".join(current.months)
        self.initial["month"] = current.months[today.month - 1]

    def back_url(self) -> str:
        return reverse("clock")

    def clean_months(self) -> list[str]:
        lines = self.cleaned_data["months"].splitlines()
        names = lines if len(lines) > 1 else lines[0].split(",")
        return list(filter(None, (Line().to_python(it).strip(", ") for it in names)))

    def clean_month(self) -> int:
        if not (months := self.cleaned_data.get("months")):
            return 1  # the months are refused instead
        typed = self.cleaned_data["month"]
        numbers = {str(number): number for number in range(1, len(months) + 1)}
        numbers |= {name.casefold(): number for number, name in enumerate(months, 1)}
        if typed.casefold() not in numbers:
            raise ValidationError(f"Give one of the months above, or 1 to {len(months)}.")
        return numbers[typed.casefold()]

    def perform(self, data: dict[str, Any]) -> Done:
        dating.set_calendar(actor=self.actor, **data)
        return Done(f"It is {World.load().almanac.in_words(timezone.now())}.", self.back_url())


class TurnCalendarOff(StaffAction[None]):
    """The site then gives real dates only. The calendar is kept, in case you want it back."""

    route = "calendar/off/"
    heading = "Turn the calendar off?"
    button = "Turn it off"

    reason = Reason()

    def back_url(self) -> str:
        return reverse("clock")

    def perform(self, data: dict[str, Any]) -> Done:
        dating.turn_calendar_off(actor=self.actor, **data)
        return Done("The calendar is off.", self.back_url())
