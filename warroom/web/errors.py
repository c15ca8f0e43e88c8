"""Refusals and faults as pages, and in the API's one error shape."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from rest_framework.exceptions import APIException, NotFound, Throttled, ValidationError
from rest_framework.response import Response

from warroom.core.errors import Refusal
from warroom.web.bodies import DJANGOS_LIMITS, refusal_for
from warroom.web.rates import api_rate
from warroom.world.disk import DISK_IS_FULL, is_from_a_full_disk

Handler = Callable[[HttpRequest], HttpResponse]
Answer = TypeVar("Answer", bound=HttpResponse)


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    if refusal.retry_after and request.method == "GET":  # bare, as many may be turned away at once
        context = {"message": refusal.message, "address": request.get_full_path()}
        page = HttpResponse(render_to_string("busy.html", context), status=refusal.status)
    else:
        page = render(request, "refused.html", {"refusal": refusal}, status=refusal.status)
    return with_retry_after(page, refusal)


def refusal_json(refusal: Refusal, by_field: Mapping[str, Any]) -> HttpResponse:
    return with_retry_after(JsonResponse(_body(refusal, by_field), status=refusal.status), refusal)


def with_retry_after(response: Answer, refusal: Refusal) -> Answer:
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def refusal_response(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """For a refusal that comes before any view."""
    if request.path.startswith("/api/"):
        return refusal_json(refusal, {})
    return refusal_page(request, refusal)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if is_from_a_full_disk(exception):  # Django takes a session that it cannot save for deleted
        return _bare(request, _disk_full())
    return _bare(request, Refusal("bad_request", "The request was not understood.", status=400))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _bare(request, Refusal("forbidden", "You may not do that.", status=403))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_for_api(request):
        return _bare(request, Refusal("not_found", "There is no such route.", status=404))
    return render(request, "404.html", status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    # Django passes no exception to this handler, but calls it while handling one.
    if is_from_a_full_disk(sys.exception()):
        return _bare(request, _disk_full())
    if not isinstance(sys.exception(), OperationalError | InterfaceError):
        return _bare(request, Refusal("server_error", "Something broke on the site.", status=500))
    message = "The site cannot reach its database. Try again in a minute."
    response = _bare(request, Refusal("unavailable", message, status=503))
    response["Retry-After"] = "60"
    return response


def _disk_full() -> Refusal:
    message = f"{DISK_IS_FULL} Send it again once whoever runs the site has made room."
    return Refusal("disk_full", message, status=507)


def wrong_method_page(get_response: Handler) -> Handler:
    """Middleware, since Django answers a wrong method with an empty page and has no handler."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 405 and not _is_for_api(request):
            response.content = render_to_string("405.html")
        return response

    return middleware


def _bare(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Reads neither the database nor the session, which may be what failed."""
    if _is_for_api(request) or request.headers.get("Warroom-Answer") == "json":
        return refusal_json(refusal, {})
    return HttpResponse(render_to_string(f"{refusal.status}.html"), status=refusal.status)


def _is_for_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def error_response(refusal: Refusal, by_field: Mapping[str, Any]) -> Response:
    return with_retry_after(Response(_body(refusal, by_field), status=refusal.status), refusal)


def api_error(error: Exception, context: Mapping[str, Any]) -> Response | None:
    # Imported here, since DRF's views import this module through the settings.
    from rest_framework.views import exception_handler

    if isinstance(error, DJANGOS_LIMITS):
        error = refusal_for(error)
    elif isinstance(error, Throttled):
        error = Throttled(getattr(error, "wait", None), api_rate(context["view"]))
    if isinstance(error, Refusal):
        return error_response(error, {})
    error = NotFound() if isinstance(error, Http404) else error
    response = exception_handler(error, dict(context))
    if response is not None and isinstance(error, ValidationError):
        response.data = _body(Refusal("invalid", "Some values were not accepted."), response.data)
    elif response is not None and isinstance(error, APIException):
        response.data = _body(Refusal(error.default_code, str(error.detail)), {})
    return response


def _body(refusal: Refusal, by_field: Mapping[str, Any]) -> dict[str, Any]:
    errors = {name: [str(it) for it in found] for name, found in by_field.items()}
    general = errors.pop("__all__", [refusal.message])
    return {"code": refusal.code, "message": " ".join(general), "errors": errors}
