"""What the OpenAPI schema needs beyond drf-spectacular's own reading of the views."""

import re
from typing import Any, ClassVar, TypeVar

from django import forms
from drf_spectacular.extensions import OpenApiSerializerExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework import serializers

from warroom.web.actions import Action
from warroom.web.fields import Amounts, Structured, Upload

Row = TypeVar("Row")


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs.")
    message = serializers.CharField(help_text="For people.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()), help_text="By field."
    )


class PlainData(serializers.Serializer[Row]):
    """Gives plain data that a selector has built, and is described by that data's TypedDict."""

    shape: ClassVar[type]


class PlainDataSchema(OpenApiSerializerExtension):  # type: ignore[no-untyped-call]
    target_class = PlainData
    match_subclasses = True

    def map_serializer(self, auto_schema: object, direction: object) -> Any:
        return resolve_type_hint(self.target.shape)  # type: ignore[no-untyped-call]


class Schema(AutoSchema):
    def get_operation(self, *args: Any, **kwargs: Any) -> dict[str, Any] | None:
        operation = super().get_operation(*args, **kwargs)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response")
            operation["responses"]["4XX"] = {
                "description": "Refused, with nothing changed.",
                "content": {"application/json": {"schema": error.ref}},
            }
        return operation


def request_schema(action: type[Action[Any]]) -> dict[str, Any]:
    properties = {
        name: _type_of(field) | {"description": _describe(name, field)}
        for name, field in action.base_fields.items()
    }
    schema = {"type": "object", "properties": properties, "additionalProperties": False}
    # Any other field may be left to the value that the page would show.
    needed = [
        name
        for name, it in action.base_fields.items()
        if it.required and (it.widget.is_hidden or isinstance(it, Upload))
    ]
    return schema | {"required": needed} if needed else schema


def _describe(name: str, field: forms.Field) -> str:
    label = str(field.label or name.replace("_", " ").capitalize())
    return f"{label}{'' if field.required else ' (optional)'}. {field.help_text}".strip()


def _type_of(field: forms.Field) -> dict[str, Any]:
    if isinstance(field, Structured):
        return field.schema
    if isinstance(field, Upload):
        return {"type": "string", "format": "binary"}
    if isinstance(field, Amounts):
        return {"type": "object", "additionalProperties": {"type": "integer"}}
    if isinstance(field, forms.ModelChoiceField):
        one: dict[str, Any] = {"type": "string" if field.to_field_name else "integer"}
    elif isinstance(field, forms.ChoiceField):
        one = _one_of([str(value) for value, _ in field.choices])  # type: ignore[union-attr,misc]
    elif isinstance(field, forms.BooleanField):
        one = {"type": "boolean"}
    elif isinstance(field, forms.DecimalField):
        one = {"type": "number"}
    elif isinstance(field, forms.IntegerField):
        one = {"type": "integer"}
    else:
        one = {"type": "string"}
    is_list = getattr(field.widget, "allow_multiple_selected", False)
    return {"type": "array", "items": one} if is_list else one


def _one_of(values: list[str]) -> dict[str, Any]:
    """Generators name a value by its letters and digits, which GMT+1 and GMT-1 share."""
    schema: dict[str, Any] = {"type": "string", "enum": values}
    names = [re.sub(r"-(?=[0-9])", "_minus_", it).replace("+", "_plus_") for it in values]
    return schema | {"x-enum-varnames": names} if names != values else schema
