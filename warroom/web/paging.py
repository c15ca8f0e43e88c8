"""Paging for pages that list the newest rows first."""

import re
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from django.core.paginator import Page as NumberedPage
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest

MAX_ID = 10**18 - 1  # a longer number would overflow the database's

Row = TypeVar("Row", bound=Model)


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    is_first: bool
    older: int | None  # the value of `before` that gives the next page


def page_of(rows: QuerySet[Row], request: HttpRequest, size: int = 50) -> Page[Row]:
    """Pages by key and never counts, so that the last page costs what the first does."""
    before = id_from(request.GET.get("before", ""))
    older_rows = rows if before is None else rows.filter(pk__lt=before)
    found = list(older_rows.order_by("-pk")[: size + 1])
    return Page(found[:size], before is None, found[size - 1].pk if len(found) > size else None)


def id_from(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,18}", text) else None


def numbered_page(
    rows: QuerySet[Row], request: HttpRequest, size: int = 100, *, otherwise: int = 1
) -> "NumberedPage[Row]":
    """For a list in order of name. Only ids are counted and skipped, which costs little."""
    page: Any = Paginator(rows.values_list("pk", flat=True), size).get_page(
        request.GET.get("page", otherwise)
    )
    ids = list(page.object_list)
    found = rows.order_by().in_bulk(ids)
    page.object_list = [found[pk] for pk in ids if pk in found]
    return cast("NumberedPage[Row]", page)
