"""How much a request may carry, and the refusal that names the limit."""

from collections.abc import Mapping
from io import BytesIO
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest
from rest_framework.parsers import JSONParser

from warroom.core.errors import Refusal
from warroom.core.files import MAX_FILE_BYTES, check_json_shape, megabytes

MAX_REQUEST_BYTES = MAX_FILE_BYTES + 2**20  # a file, and the form round it

DJANGOS_LIMITS = (RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent)


def require_within_limit(request: HttpRequest) -> None:
    """Goes by the length declared, since Django reads no further than that."""
    length = str(request.META.get("CONTENT_LENGTH") or "")
    if length.isdecimal() and (len(length) > 20 or int(length) > MAX_REQUEST_BYTES):
        raise refusal_for(RequestDataTooBig())


def refusal_for(error: Exception) -> Refusal:
    """For one of `DJANGOS_LIMITS`."""
    if isinstance(error, TooManyFieldsSent):
        most = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
        return Refusal("invalid", f"A request may have {most:,} fields or parameters.")
    if isinstance(error, TooManyFilesSent):
        return Refusal("invalid", f"A form may have {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files.")
    message = (
        f"That is too large. A file may be {megabytes(MAX_FILE_BYTES)}, and a form's text "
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
