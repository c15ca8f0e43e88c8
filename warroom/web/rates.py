"""Naming the rate that a caller has passed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

_ALLAUTH_ACTIONS = {
    "account_login": ("login", "sign-ins"),
    "account_signup": ("signup", "sign-ups"),
}


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """allauth's handler for a 429. It does not say which rate was passed, but the route does."""
    route = request.resolver_match.url_name if request.resolver_match else None
    if route not in _ALLAUTH_ACTIONS:
        return render(request, "429.html", status=429)
    action, tries = _ALLAUTH_ACTIONS[route]
    most = settings.ACCOUNT_RATE_LIMITS[action].removesuffix("/m/ip")
    advice = f"One address may try {most} {tries} a minute. Wait a minute, then try again."
    return render(request, "429.html", {"advice": advice}, status=429)


def api_rate(view: Any) -> str:
    """The lowest of the view's rates that count this caller. All are by the minute."""
    counting = [it for it in view.get_throttles() if it.get_cache_key(view.request, view)]
    return f"The limit is {min(it.num_requests for it in counting):,} calls a minute."
