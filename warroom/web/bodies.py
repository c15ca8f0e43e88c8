"""How much a request may carry, and the refusal that names the limit."""

from collections.abc import Callable, Mapping
from io import BytesIO
from typing import IO, Any, TypeVar

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from rest_framework.parsers import JSONParser

from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES, check_json_shape, megabytes

_FORM_BYTES = 2**20  # round a file
MAX_REQUEST_BYTES = MAX_FILE_BYTES + _FORM_BYTES

DJANGOS_LIMITS = (RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent)

View = TypeVar("View", bound=Callable[..., Any])


def taking_files_of(size: int, view: View) -> View:
    """Lets staff send this view a larger file than others take."""
    vars(view)["largest_file"] = size
    return view


def largest_file_at(path: str) -> int:
    try:
        return max(getattr(resolve(path).func, "largest_file", 0), MAX_FILE_BYTES)
    except Resolver404:
        return MAX_FILE_BYTES


def require_within_limit(request: HttpRequest) -> None:
    """Goes by the length declared, since Django reads no further than that."""
    declared = str(request.META.get("CONTENT_LENGTH") or "")
    length = int(declared.lstrip("0")[:20] or 0) if declared.isdecimal() else 0
    if length <= MAX_REQUEST_BYTES:
        return
    # The API turns an outsider away before it reads a body.
    may_be_staff = request.path.startswith("/api/") or Viewer.of(request).is_staff
    largest = largest_file_at(request.path_info) if may_be_staff else MAX_FILE_BYTES
    if length > largest + _FORM_BYTES:
        raise _too_large(largest)


def refusal_for(error: Exception) -> Refusal:
    """For one of `DJANGOS_LIMITS`."""
    if isinstance(error, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return Refusal("invalid", f"A request may have {most:,} fields or parameters.")
    if isinstance(error, TooManyFilesSent):
        return Refusal("invalid", f"A form may have {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files.")
    return _too_large(MAX_FILE_BYTES)


def _too_large(largest_file: int) -> Refusal:
    message = (
        f"That is too large. A file may be {megabytes(largest_file)}, and a form's text "
        f"or an API call's body {megabytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE)}."
    )
    return Refusal("too_large", message, status=413)


class BoundedJsonParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        # DRF reads the stream, to which Django's limit on a body does not apply.
        body = (parser_context or {})["request"].body
        try:
            check_json_shape(body.decode(errors="replace"))
        except Refusal as refusal:
            raise Refusal("parse_error", refusal.message) from None
        # JSON is UTF-8. Another charset could hide its brackets from the check.
        return super().parse(BytesIO(body), media_type, {"encoding": "utf-8"})
