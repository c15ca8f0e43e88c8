from collections.abc import Callable
from typing import Any

from django import forms
from django.db.models import Model, Q, QuerySet

from warroom.accounts.viewer import Viewer

# The kinds of row that may be hidden, each with the selector for those that a viewer may see.
SECRET_KINDS: dict[type[Model], Callable[[Viewer], QuerySet[Any]]] = {}


def keep_to_the_known(field: forms.Field, viewer: Viewer) -> None:
    """A hidden row that is not on offer is turned away like an id that does not exist."""
    if not isinstance(field, forms.ModelChoiceField) or field.queryset is None:
        return
    if seen := SECRET_KINDS.get(field.queryset.model):
        choices = field.widget.choices
        offered = [value for value, _ in choices if value] if isinstance(choices, list) else []
        known = Q(pk__in=offered) | Q(pk__in=seen(viewer).values("pk"))
        field.queryset = field.queryset.filter(known)
        field.widget.choices = choices


def as_seen(rows: Callable[[Viewer], QuerySet[Any]]) -> Callable[[Any], QuerySet[Any]]:
    """An API view's `get_queryset`, from a selector that takes the viewer."""

    def get_queryset(view: Any) -> QuerySet[Any]:
        # The schema is drawn with no request, and needs only the model.
        return rows(Viewer.of(view.request) if view.request else Viewer())

    return get_queryset
