"""The places that a march is to go by, or to avoid."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from ledgers.models import Place
from ledgers.selectors.routes import MAX_PLACES
from warroom.web.fields import PickMany


class Selects(forms.SelectMultiple):
    """A few drop-down lists under one name. Unlike tick boxes, they give an order."""

    template_name = "ledgers/parts/selects.html"
    use_fieldset = True
    DRAWN = 4

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return [it for it in super().value_from_datadict(data, files, name) or () if it != ""]

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        chosen = self.format_value(value)[:MAX_PLACES]
        return {
            "name": name,
            "label": self.attrs["aria-label"],
            "choices": [(str(pk), label) for pk, label in self.choices],
            "chosen": chosen + [""] * (self.DRAWN - len(chosen)),
        }


class PickPlaces(PickMany[Place]):
    """Cleans to a list, in the order given."""

    def __init__(self, *, label: str, help_text: str) -> None:
        widget = Selects({"aria-label": label})
        super().__init__(Place.objects.all(), label=label, help_text=help_text, widget=widget)

    def clean(self, value: Any) -> Any:
        if len(value) > MAX_PLACES:
            raise ValidationError(f"Name at most {MAX_PLACES} places.")
        places = {place.pk: place for place in super().clean(value)}
        return [places[int(pk)] for pk in value]
