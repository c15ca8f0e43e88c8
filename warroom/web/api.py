"""Paging and filters for the API's lists."""

from typing import Any

from django import forms
from django_filters import NumberFilter
from rest_framework.exceptions import NotFound
from rest_framework.pagination import CursorPagination
from rest_framework.response import Response

from warroom.web.paging import MAX_ID, id_from


class WholeNumberFilter(NumberFilter):
    field_class = forms.IntegerField  # type: ignore[assignment]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, min_value=0, max_value=MAX_ID, **options)


class Pages(CursorPagination):
    """Pages by key, so that the last costs what the first does. A view may set `page_order`."""

    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 500

    def get_ordering(self, request: Any, queryset: Any, view: Any) -> tuple[str, ...]:
        return (getattr(view, "page_order", "id"),)

    def decode_cursor(self, request: Any) -> Any:
        cursor = super().decode_cursor(request)
        position = cursor and cursor.position
        if position is not None and id_from(str(position)) is None:
            raise NotFound(self.invalid_cursor_message)
        return cursor

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        link = {"type": "string", "format": "uri", "nullable": True}
        properties = {"results": schema, "next": link}
        return {"type": "object", "required": list(properties), "properties": properties}
