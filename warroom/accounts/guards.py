"""Checks in front of allauth's pages.

A stranger at a member's keyboard must not be able to add a way of signing in: with an e-mail
address of their own they could reset the password, and so give any confirmation that asks for it.
"""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone

from warroom.accounts.models import Member
from warroom.accounts.viewer import signed_in

View = Callable[[HttpRequest], HttpResponse]

FRESH_FOR = timedelta(minutes=5)

logger = logging.getLogger(__name__)


def _just_signed_in(member: Member) -> bool:
    return member.last_login is not None and timezone.now() - member.last_login < FRESH_FOR


def must_sign_in_again(member: Member) -> bool:
    """For a member with no password to ask for, a fresh sign-in is the only proof."""
    return not member.has_usable_password() and not _just_signed_in(member)


def sign_in_again(request: HttpRequest, back_to: str) -> HttpResponse:
    context = {"sign_in": f"{reverse('account_login')}?next={back_to}"}
    return render(request, "accounts/sign_in_again.html", context, status=403)


def owner_only(view: View) -> View:
    """Being signed in is enough to look. A change asks for the password."""
    asks_password: View = reauthentication_required(view, allow_get=True)

    @login_required
    def guarded(request: HttpRequest) -> HttpResponse:
        member = signed_in(request)
        if member.has_usable_password():
            return asks_password(request)
        if request.method not in ("GET", "HEAD") and must_sign_in_again(member):
            return sign_in_again(request, request.path)
        return view(request)

    return guarded


def guard_new_link(request: HttpRequest, sociallogin: Any, **signal: Any) -> None:
    """Or a stranger could link their own Discord account, and sign in afresh with that."""
    is_new_link = sociallogin.state.get("process") == "connect" and request.user.is_authenticated
    if is_new_link and not _just_signed_in(signed_in(request)):
        raise ImmediateHttpResponse(sign_in_again(request, reverse("socialaccount_connections")))


def needs_mail(view: View) -> View:
    """allauth says that it sent a letter even where none can be sent."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.EMAIL_ENABLED:
            return render(request, "accounts/ask_staff.html")
        try:
            return view(request)
        except OSError as error:
            logger.warning("Could not mail a password reset: %s", error)
            return render(request, "accounts/ask_staff.html", {"has_failed": True}, status=503)

    return guarded
