from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Swagger UI styles itself inline.
_API_DOCS_POLICY = f"{_POLICY}; style-src 'self' 'unsafe-inline'"
# Browsers hold the redirect that answers a form to form-action too.
_SIGN_IN_POLICY = _POLICY.replace("form-action 'self'", "form-action 'self' https://discord.com")


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _policy_for(request.path)
        return response

    return middleware


def _policy_for(path: str) -> str:
    if settings.DISCORD_SIGN_IN and path.startswith("/accounts/"):
        return _SIGN_IN_POLICY
    return _API_DOCS_POLICY if path == "/api/v1/docs/" else _POLICY
