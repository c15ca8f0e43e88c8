"""Staff's own columns on the page of a House or a character."""

from typing import Any

from django import template
from django.template import Context
from django.urls import reverse

from ledgers.models import Character, House
from ledgers.models.bookkeeping import OwnColumn
from ledgers.selectors.own_columns import NoteReader
from warroom.accounts.viewer import Viewer

register = template.Library()


@register.inclusion_tag("bookkeeping/notes.html", takes_context=True)
def own_columns(context: Context, row: House | Character) -> dict[str, Any]:
    viewer = Viewer.of(context["request"])
    reader, edit_url = NoteReader(viewer), ""
    if viewer.is_staff and reader.columns(OwnColumn.kind_for(row)):
        edit_url = (
            reverse("set-house-notes", args=[row.slug])
            if isinstance(row, House)
            else reverse("set-character-notes", args=[row.pk])
        )
    return {"filled": reader.filled(row), "edit_url": edit_url}
