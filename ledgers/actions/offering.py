from collections.abc import Callable, Iterable

from django import forms

from warroom.web.fields import Row, offer


def offer_only(field: forms.Field, rows: Iterable[Row], label: Callable[[Row], str] = str) -> None:
    """Any other row is turned away unnamed, since it may be hidden from whoever guessed its id."""
    assert isinstance(field, forms.ModelChoiceField)
    assert field.queryset is not None
    rows = list(rows)
    field.queryset = field.queryset.model._default_manager.filter(pk__in=[it.pk for it in rows])
    offer(field, rows, label)
