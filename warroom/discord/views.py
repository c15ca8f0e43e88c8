"""The site's own pages about the bot. A site with no bot has none of them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal
from warroom.core.words import listed
from warroom.discord import linking, setting_up
from warroom.discord.models import Link
from warroom.web.errors import refusal_page
from warroom.web.guards import staff_only

View = Callable[..., HttpResponse]


class MessagesForm(forms.Form):
    wants_messages = forms.BooleanField(
        label="Send me a direct message when something waits for me", required=False
    )

    def is_ticked(self) -> bool:
        return self.is_valid() and self.cleaned_data["wants_messages"]


def needs_the_bot(view: View) -> View:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **keywords: Any) -> HttpResponse:
        if not settings.DISCORD_BOT:
            raise Http404
        try:
            return view(request, **keywords)
        except Refusal as refusal:
            return refusal_page(request, refusal)

    return guarded


@needs_the_bot
@login_required
def confirm_link(request: HttpRequest, key: str) -> HttpResponse:
    member = signed_in(request)
    if request.method == "POST":
        wants_messages = MessagesForm(request.POST).is_ticked()
        if not linking.has_accepted(member, key):  # or it is a double click
            linking.accept_invitation(member=member, key=key, wants_messages=wants_messages)
        return _to_the_account(request, "Your Discord account is linked.")
    account, now = linking.invited_by(key), Link.objects.filter(member=member).first()
    own = linking.signs_in_with(member)
    context = {
        "account": account,
        "replaces": now if now and now.user_id != account.user_id else None,
        "is_not_own": own and own.user_id != account.user_id,
        "form": MessagesForm(initial={"wants_messages": now and now.wants_messages}),
    }
    return render(request, "discord/link.html", context)


@needs_the_bot
@login_required
@require_POST
def change_link(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    match request.POST.get("change"):
        case "unlink":
            linking.unlink(member=member)
            return _to_the_account(request, "Your Discord account is unlinked.")
        case "link" if account := linking.signs_in_with(member):
            linking.link(member=member, account=account)
            return _to_the_account(request, "Your Discord account is linked.")
        case "messages":
            wants_messages = MessagesForm(request.POST).is_ticked()
            linking.choose_messages(member=member, wants_messages=wants_messages)
            return _to_the_account(
                request, f"Direct messages are {'on' if wants_messages else 'off'}."
            )
    raise Refusal("invalid", "To link an account, type /link in Discord.")


def _to_the_account(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return redirect("account")


@needs_the_bot
@staff_only
def set_up(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, f"Installed {listed(setting_up.install_commands())}.")
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("discord-set-up")
    links = Link.objects.filter(member__is_active=True)
    context: dict[str, object] = {
        "is_public": settings.SITE_URL.startswith("https:"),
        "endpoint": request.build_absolute_uri(reverse("discord-interactions")),
        "pinged_at": setting_up.last_ping(),
        "linked": links.count(),
        "messaged": links.filter(wants_messages=True).count(),
    }
    try:
        context["app"] = app = setting_up.application()
        to_install = setting_up.commands_to_install(app)
        context |= {"to_install": to_install, "is_installed": not to_install}
    except Refusal as refusal:
        context["problem"] = refusal.message
    return render(request, "discord/set_up.html", context)
