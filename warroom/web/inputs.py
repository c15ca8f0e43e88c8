"""An action's data, from a browser's form or from plain values."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.files import File
from django.utils.datastructures import MultiValueDict

from warroom.core.errors import Refusal
from warroom.web.actions import Action
from warroom.web.fields import Amounts, Structured, Upload


@dataclass(frozen=True)
class WholeForm:
    """Every input of a form, as a browser sends it. So a box that is left out is unticked."""

    inputs: Mapping[str, Any]
    files: Mapping[str, Any] = field(default_factory=dict)


def form_data(form: Action[Any], body: object) -> Mapping[str, Any]:
    """The body as a browser would send it. A field left out keeps the value that a page shows."""
    if isinstance(body, WholeForm):
        return _with_files(form, body) if body.files else body.inputs
    if not isinstance(body, dict):
        raise Refusal("invalid", "The body must be a JSON object.")
    if unknown := sorted(body.keys() - form.fields.keys()):
        known = ", ".join(form.fields) or "none"
        raise Refusal("invalid", f"Unknown field {unknown[0]!r:.60}. The fields are: {known}.")
    # A hidden field names what the caller saw, so only the caller can fill it in.
    shown = {bound.name: bound.value() for bound in form.visible_fields()}
    data: MultiValueDict[str, Any] = MultiValueDict()
    for name, value in {**shown, **body}.items():
        for key, text in _inputs(form, name, value):
            data.appendlist(key, text)
    return data


def _with_files(form: Action[Any], body: WholeForm) -> Mapping[str, Any]:
    data: MultiValueDict[str, Any] = MultiValueDict()
    data.update(body.inputs)
    data.update(
        {it: body.files[it] for it in body.files if isinstance(form.fields.get(it), Upload)}
    )
    return data


def _inputs(form: Action[Any], name: str, value: object) -> Iterator[tuple[str, object]]:
    field = form.fields[name]
    if value is None:
        return
    if isinstance(field, Upload):
        yield name, value
    elif isinstance(field, Structured):
        yield name, json.dumps(value)
    elif isinstance(field, Amounts):
        if not isinstance(value, dict):
            raise Refusal("invalid", f"{name} must be an object of amounts.", field=name)
        yield from ((f"{name}.{_text(name, key)}", _text(name, it)) for key, it in value.items())
    elif getattr(field.widget, "allow_multiple_selected", False):
        if not isinstance(value, list):
            raise Refusal("invalid", f"{name} must be a list.", field=name)
        yield from ((name, _text(name, item)) for item in value)
    else:
        yield name, _text(name, value)


def _text(name: str, value: object) -> str:
    if isinstance(value, dict | list | File):
        raise Refusal("invalid", f"{name} takes a plain value here.", field=name)
    text = str(value)
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Refusal("invalid", f"{name} is not valid Unicode text.", field=name)
    return text
