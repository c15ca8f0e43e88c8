"""Actions as API routes: POST a JSON object with the form's fields."""

import json
from collections.abc import Callable, Iterator
from dataclasses import asdict
from types import ModuleType
from typing import Any

from django.urls import URLPattern, path
from django.utils.datastructures import MultiValueDict
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from warroom.accounts.viewer import signed_in
from warroom.errors import Refusal
from warroom.web.actions import Action, Done, actions_in
from warroom.web.errors import error_response
from warroom.web.fields import Amounts, Structured
from warroom.web.receipts import Once
from warroom.web.schema import request_schema
from warroom.world.lock import write_lock

_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="Send the same key to retry a write safely. Keys are kept for a week.",
)


class DoneSerializer(serializers.Serializer[Done]):
    message = serializers.CharField(allow_blank=True)
    url = serializers.CharField(help_text="The page that shows the result.")
    id = serializers.IntegerField(allow_null=True, help_text="Of what was made or changed.")
    preview = serializers.JSONField(allow_null=True, help_text="Set if nothing was done yet.")


def action_endpoints(module: ModuleType) -> list[URLPattern]:
    return [
        path(action.route, _view(action).as_view(), name=action.url_name())
        for action in actions_in(module)
    ]


def _view(action: type[Action[Any]]) -> type[APIView]:
    attributes = {"post": poster(action), "permission_classes": [IsAuthenticated]}
    return type(f"{action.__name__}View", (APIView,), attributes)


def poster(
    action: type[Action[Any]], creates: type[serializers.ModelSerializer[Any]] | None = None
) -> Callable[..., Response]:
    """A view's `post` method. With `creates`, it answers 201 with the new row."""
    status = 201 if creates else 200

    def answer(done: Done, request: Request) -> Any:
        if creates is None:
            return asdict(done)
        model: Any = creates.Meta.model
        return creates(model.objects.get(pk=done.id), context={"request": request}).data

    @extend_schema(
        operation_id=("create-" if creates else "") + action.url_name(),
        summary=action.url_name().replace("-", " ").capitalize(),
        description=action.intro(),
        parameters=[_IDEMPOTENCY_KEY],
        request={"application/json": request_schema(action)},
        responses={status: creates or DoneSerializer},
    )
    def post(view: APIView, request: Request, **keywords: Any) -> Response:
        key = request.headers.get("Idempotency-Key", "")
        sent = [request.path, request.body.hex()]
        once = Once(signed_in(request), key, sent)
        with write_lock():
            if not (body := once.earlier_answer()):
                form = action(signed_in(request), keywords, {})
                try:
                    done = form.submit(_form_data(form, request.data))
                except Refusal as refusal:
                    return error_response(refusal, form.errors)
                body = once.remember(answer(done, request))
        return Response(body, status=status)

    return post


def _form_data(form: Action[Any], body: object) -> MultiValueDict[str, str]:
    """The body as a browser would send it. A field left out keeps the value that a page shows."""
    if not isinstance(body, dict):
        raise Refusal("invalid", "The body must be a JSON object.")
    if unknown := sorted(body.keys() - form.fields.keys()):
        known = ", ".join(form.fields) or "none"
        raise Refusal("invalid", f"Unknown field {unknown[0]!r:.60}. The fields are: {known}.")
    # A hidden field names what the caller saw, so only the caller can fill it in.
    shown = {bound.name: bound.value() for bound in form.visible_fields()}
    data: MultiValueDict[str, str] = MultiValueDict()
    for name, value in (shown | body).items():
        for key, text in _inputs(form, name, value):
            data.appendlist(key, text)
    return data


def _inputs(form: Action[Any], name: str, value: object) -> Iterator[tuple[str, str]]:
    field = form.fields[name]
    if value is None:
        return
    if isinstance(field, Structured):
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
    if isinstance(value, dict | list):
        raise Refusal("invalid", f"{name} takes a plain value here.", field=name)
    text = str(value)
    if any("\ud800" <= letter <= "\udfff" for letter in text):
        raise Refusal("invalid", f"{name} is not valid Unicode text.", field=name)
    return text
