"""Actions as API routes: POST the form's fields as a JSON object, or with a file as multipart."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from types import ModuleType
from typing import Any

from django.urls import URLPattern, path
from django.utils.functional import SimpleLazyObject
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from warroom.accounts.viewer import signed_in
from warroom.web.actions import Action, Done, actions_in
from warroom.web.bodies import taking_files_of
from warroom.web.errors import error_response
from warroom.web.running import FormRefusal, run_action
from warroom.web.schema import request_schema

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
        path(action.route, _view(action), name=action.url_name()) for action in actions_in(module)
    ]


def _view(action: type[Action[Any]]) -> Callable[..., Any]:
    attributes = {"post": poster(action), "permission_classes": [IsAuthenticated]}
    if action.largest_file():
        attributes["parser_classes"] = [MultiPartParser]
    view: type[APIView] = type(f"{action.__name__}View", (APIView,), attributes)
    return taking_files_of(action.largest_file(), view.as_view())


def poster(
    action: type[Action[Any]], creates: type[serializers.ModelSerializer[Any]] | None = None
) -> Callable[..., Response]:
    """A view's `post` method. With `creates`, it answers 201 with the new row."""
    status = 201 if creates else 200
    has_files = bool(action.largest_file())

    def answer(done: Done, request: Request) -> Any:
        if creates is None:
            return asdict(done)
        model: Any = creates.Meta.model
        return creates(model.objects.get(pk=done.id), context={"request": request}).data

    @extend_schema(
        operation_id=("create-" if creates else "") + action.operation_id,
        summary=action.operation_id.replace("-", " ").capitalize(),
        description=action.intro(),
        parameters=[_IDEMPOTENCY_KEY],
        request={
            MultiPartParser.media_type if has_files else "application/json": request_schema(action)
        },
        responses={status: creates or DoneSerializer},
    )
    def post(view: APIView, request: Request, **keywords: Any) -> Response:
        # Parsed only once the member is let in, so that an outsider is told nothing else.
        data: Any = SimpleLazyObject(
            lambda: dict(request.data.items()) if has_files else request.data
        )
        try:
            result = run_action(
                signed_in(request),
                action,
                keywords,
                data,
                request.headers.get("Idempotency-Key", ""),
                sent=[request.path, data if has_files else request.body.hex()],
                describe=partial(answer, request=request),
            )
        except FormRefusal as refusal:
            return error_response(refusal, refusal.form.errors)
        return Response(result.answer, status=status)

    return post
