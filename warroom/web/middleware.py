from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Swagger UI styles itself inline.
_API_DOCS_POLICY = f"{_POLICY}; style-src 'self' 'unsafe-inline'"


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_docs = request.path == "/api/v1/docs/"
        response["Content-Security-Policy"] = _API_DOCS_POLICY if is_docs else _POLICY
        return response

    return middleware
