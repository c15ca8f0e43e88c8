from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page

from warroom.core.errors import Refusal
from warroom.web.bodies import DJANGOS_LIMITS, refusal_for, require_within_limit
from warroom.web.errors import refusal_response

Handler = Callable[[HttpRequest], HttpResponse]

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# Browsers hold the redirect that answers a form to form-action too.
_SIGN_IN_POLICY = POLICY.replace("form-action 'self'", "form-action 'self' https://discord.com")


def content_security_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _policy_for(request.path)
        return response

    return middleware


def public_address(get_response: Handler) -> Handler:
    """Whole links start with WARROOM_URL, allauth's and DRF's too, whatever Host a proxy sends."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.SITE_URL:
            # What build_absolute_uri starts from. A new Host would break the check of Origin.
            vars(request)["_current_scheme_host"] = settings.SITE_URL
        return get_response(request)

    return middleware


def compress_fonts(get_response: Handler) -> Handler:
    """Their packages have no WOFF2, and WhiteNoise compresses only in a build step."""
    compressed = gzip_page(get_response)

    def middleware(request: HttpRequest) -> HttpResponse:
        is_font = request.path.startswith(f"{settings.STATIC_URL}fonts/")
        wants_it_whole = request.method == "GET" and "Range" not in request.headers
        return (compressed if is_font and wants_it_whole else get_response)(request)

    return middleware


def limit_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        try:
            require_within_limit(request)
            # The API asks who is calling before it reads a body.
            if request.method == "POST" and not request.path.startswith("/api/"):
                request.POST  # noqa: B018 (parsed here, as the CSRF check would name no limit)
        except DJANGOS_LIMITS as error:
            return refusal_response(request, refusal_for(error))
        except Refusal as refusal:
            return refusal_response(request, refusal)
        return get_response(request)

    return middleware


def _policy_for(path: str) -> str:
    if settings.DISCORD_SIGN_IN and path.startswith("/accounts/"):
        return _SIGN_IN_POLICY
    return POLICY
