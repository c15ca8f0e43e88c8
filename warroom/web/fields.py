"""Form fields that read what people really type."""

import re
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime, timedelta
from typing import Any, ClassVar, TypeVar
from zoneinfo import ZoneInfo

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.db.models import Model, QuerySet
from django.utils import timezone

from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES, megabytes
from warroom.core.numbers import read_number
from warroom.core.text import one_line
from warroom.core.words import UNITS_OF_TIME, duration
from warroom.web.paging import id_from
from warroom.world.models import World

Row = TypeVar("Row", bound=Model)


class Number(forms.IntegerField):
    """Takes `40,000`, `40 000` or `40k`, so it is a text box and not a number box."""

    widget = forms.TextInput(attrs={"class": "number", "autocomplete": "off"})
    default_error_messages = {
        "min_value": "Give %(limit_value)s or more.",
        "max_value": "Give %(limit_value)s or less.",
    }

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        try:
            return read_number(str(value))
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None


class Line(forms.CharField):
    """One line of text, with runs of white space closed up."""

    def to_python(self, value: Any) -> str:
        try:
            return one_line(super().to_python(value) or "")
        except Refusal as refusal:
            raise ValidationError(refusal.message, refusal.code) from None


class Name(Line):
    def __init__(self, *, max_length: int = 60, **options: Any) -> None:
        super().__init__(max_length=max_length, **options)


class Reason(Line):
    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "Goes on the record, where anyone can read it.")
        super().__init__(max_length=300, **options)


def phrase_field() -> Line:
    return Line(
        label="Your phrase for the dice",
        help_text="Any words. They are mixed into every die, so the site cannot pick the rolls.",
        required=False,
        max_length=100,
        widget=forms.TextInput(attrs={"data-suggest-phrase": True, "autocomplete": "off"}),
    )


class Markdown(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 4})

    def __init__(self, **options: Any) -> None:
        options.setdefault("help_text", "Markdown works: *italics*, **bold**, > quotes and links.")
        super().__init__(max_length=20_000, **options)


class Link(forms.URLField):
    default_validators = [URLValidator(schemes=["http", "https"])]
    widget = forms.TextInput(attrs={"inputmode": "url"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=500, assume_scheme="https", required=False, **options)

    def to_python(self, value: Any) -> Any:
        return super().to_python(Line().to_python(value))


class Colour(forms.RegexField):
    widget = forms.ColorInput

    def __init__(self, **options: Any) -> None:
        messages = {"invalid": "Give a colour like #7a2e22."}
        super().__init__(r"^#[0-9a-fA-F]{6}\Z", error_messages=messages, **options)


class Moment(forms.DateTimeField):
    """A date and time in the world's time zone, unless it names its own."""

    widget = forms.DateTimeInput(attrs={"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(ZoneInfo(World.load().time_zone)):
            moment: datetime | None = super().to_python(value)
        if moment and not 2000 <= moment.year <= 2200:
            raise ValidationError("Give a real date, between the years 2000 and 2200.")
        return moment


class Duration(forms.CharField):
    """`1 day`, `12 hours`, `1.5h` or `90 min`."""

    def prepare_value(self, value: Any) -> Any:
        return duration(value) if isinstance(value, timedelta) else value

    def clean(self, value: Any) -> timedelta | None:
        if not (text := super().clean(value).lower()):
            return None
        typed = re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{1,2})?) *([a-z]+)", text)
        for unit, seconds in UNITS_OF_TIME.items():
            if typed and f"{unit}s".startswith(typed[2]) and float(typed[1]) * seconds >= 1:
                return timedelta(seconds=round(float(typed[1]) * seconds))
        raise ValidationError("Give a number and a unit, like 1 day, 12 hours or 30 minutes.")


class Seen(forms.IntegerField):
    """The turn or version that the member saw. A page fills it in; the API's caller must."""

    widget = forms.HiddenInput


class Pick(forms.ModelChoiceField[Row]):
    """Accepts any row, whatever is on offer, so that the service can name the rule it breaks."""

    def __init__(self, queryset: QuerySet[Row], **options: Any) -> None:
        options.setdefault("empty_label", "Choose…" if options.get("required", True) else "None")
        super().__init__(queryset, **options)


class PickMany(forms.ModelMultipleChoiceField[Row]):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, queryset: QuerySet[Row], **options: Any) -> None:
        super().__init__(queryset, **{"required": False, **options})

    def clean(self, value: Any) -> Any:
        for pk in () if self.to_field_name else self.prepare_value(value) or ():
            if id_from(str(pk)) is None:
                raise ValidationError(self.error_messages["invalid_pk_value"], params={"pk": pk})
        return super().clean(value)


def offer(field: forms.Field, rows: Iterable[Row], label: Callable[[Row], str] = str) -> None:
    """Sets what a Pick or PickMany shows. An optional field with nothing to offer is not drawn."""
    assert isinstance(field, forms.ModelChoiceField)
    choices = [(field.prepare_value(row), label(row)) for row in rows]
    needs_blank = field.empty_label is not None and (len(choices) != 1 or not field.required)
    field.widget.choices = [("", field.empty_label)] * needs_blank + choices
    field.widget.is_empty = not choices


class Upload(forms.FileField):
    """A file, which a `PlannedAction` reads. Only staff may send more than `MAX_FILE_BYTES`."""

    default_error_messages = {
        "required": "Choose a file.",
        "invalid": "Send the file itself, as multipart/form-data.",
        "empty": "The file is empty.",
    }

    def __init__(self, *, max_bytes: int = MAX_FILE_BYTES, **options: Any) -> None:
        super().__init__(widget=forms.FileInput, **options)
        self.max_bytes = max_bytes

    def clean(self, data: Any, initial: Any = None) -> Any:
        if not (file := super().clean(data)):
            return None
        if file.size > self.max_bytes:
            raise ValidationError(f"The file is larger than {megabytes(self.max_bytes)}.")
        return file


class Structured(forms.Field):
    """Takes any JSON from the API. Its widget is handed that as text."""

    schema: ClassVar[dict[str, Any]]


class AmountsWidget(forms.Widget):
    template_name = "forms/amounts.html"
    use_fieldset = True
    rows: tuple[tuple[str, str, int | None], ...] = ()  # key, label, and how many there are

    @property
    def is_empty(self) -> bool:
        return not self.rows

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> dict[str, str]:
        prefix = f"{name}."
        return {key.removeprefix(prefix): data[key] for key in data if key.startswith(prefix)}

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        typed = value if isinstance(value, dict) else {}
        rows = [
            (f"{name}.{key}", label, held, typed.get(key, "")) for key, label, held in self.rows
        ]
        return {"rows": rows}


class Amounts(forms.Field):
    """A number for each of several goods or Houses. Blank and zero are left out."""

    widget = AmountsWidget

    def __init__(self, **options: Any) -> None:
        super().__init__(**{"required": False, **options})

    def to_python(self, value: Any) -> dict[str, int]:
        labels = {key: label for key, label, _ in self.widget.rows}
        amounts, errors = {}, []
        for key, text in value.items():
            try:
                amounts[key] = Number(min_value=0, required=False).clean(text)
            except ValidationError as error:
                errors.append(f"{labels.get(key, key)}: {error.messages[0]}")
            if not key.isprintable():
                errors.append(f"{key!r} is not a name.")
        if errors:
            raise ValidationError(errors)
        return {key: amount for key, amount in amounts.items() if amount}
