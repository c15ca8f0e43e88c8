"""What staff choose, on the page and on the command line."""

from typing import Any

from django import forms

from ledgers.cartography.azgaar.choosing import Chart, chart, sizes, towns_from
from ledgers.cartography.azgaar.survey import Survey
from ledgers.map_import.importing import Choices
from ledgers.models import Map, Place
from ledgers.selectors.map.scale import MAX_DAYS_ACROSS, USUAL_MARCH_DAYS, USUAL_SAIL_DAYS
from warroom.core.words import counted
from warroom.web.fields import Number


def _days(label: str, help_text: str = "") -> forms.FloatField:
    widget = forms.TextInput(attrs={"class": "number", "inputmode": "decimal"})
    return forms.FloatField(
        label=label, help_text=help_text, min_value=0.1, max_value=MAX_DAYS_ACROSS, widget=widget
    )


def usual_choices() -> dict[str, Any]:
    board = Map.load()
    return {
        "smallest": 0,
        "march_days": f"{board.march_days or USUAL_MARCH_DAYS:.15g}",
        "sail_days": f"{board.sail_days or USUAL_SAIL_DAYS:.15g}",
        "make_roads": True,
    }


class ChoicesForm(forms.Form):
    smallest = Number(
        label="Towns to take",
        min_value=0,
        widget=forms.Select,
        help_text="Capitals are always taken. Roads run on through the towns that are left out.",
    )
    march_days = _days(
        "Days to march from the west edge to the east", "Each road takes its share, by its length."
    )
    sail_days = _days("Days to sail as far")
    houses = forms.BooleanField(
        label="Make a House of each state",
        required=False,
        help_text="It holds the state's towns as castles, with the capital as its seat.",
    )
    make_roads = forms.BooleanField(
        label="Join neighbouring towns and ports",
        required=False,
        help_text="This export has no routes. Without roads, no march has a route.",
    )
    replace = forms.BooleanField(
        label="Lay it over the realm's map",
        required=False,
        help_text="Places with a town's name move to it, the rest stay, and the old coast goes.",
    )

    def __init__(self, survey: Survey, data: Any) -> None:
        super().__init__(data, label_suffix="")
        self.survey, self.sizes = survey, sizes(survey)
        self.fields["make_roads"].widget.is_empty = not survey.routes.are_made
        self.fields["smallest"].widget.choices = [
            (size, self._offer(size, count)) for size, count in self.sizes.items()
        ]

    def _offer(self, size: int, count: int) -> str:
        towns = counted(count, "town")
        if size and all(it.people < size for it in towns_from(self.survey, size)):
            return f"Only the capitals: {towns}"
        return f"{size:,} people or more: {towns}" if size else f"All: {towns}"

    def chosen(self) -> tuple[Chart, Choices]:
        data, known = self.cleaned_data, {*Place.objects.values_list("key", flat=True)}
        return (
            chart(
                self.survey, smallest=data["smallest"], makes_roads=data["make_roads"], known=known
            ),
            Choices(data["march_days"], data["sail_days"], data["houses"], data["replace"]),
        )
