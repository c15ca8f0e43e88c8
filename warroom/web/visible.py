from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet

from warroom.accounts.viewer import Viewer


def as_seen(rows: Callable[[Viewer], QuerySet[Any]]) -> Callable[[Any], QuerySet[Any]]:
    """An API view's `get_queryset`, from a selector that takes the viewer."""

    def get_queryset(view: Any) -> QuerySet[Any]:
        # The schema is drawn with no request, and needs only the model.
        return rows(Viewer.of(view.request) if view.request else Viewer())

    return get_queryset
