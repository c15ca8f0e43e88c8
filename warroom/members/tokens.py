"""The account's page, where a member makes API tokens."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from warroom.accounts.services import make_token
from warroom.accounts.viewer import signed_in
from warroom.web.fields import Name
from warroom.web.receipts import Once
from warroom.world.lock import write_lock

_MADE_ALREADY = (
    "That token was already made, and is never shown again. "
    "If you did not copy it, revoke it and make another."
)


class TokenForm(forms.Form):
    name = Name(label="What is the token for?")
    is_read_only = forms.BooleanField(
        label="Read-only", required=False, help_text="It sees what you see, and can change nothing."
    )


@never_cache
@login_required
def account(request: HttpRequest) -> HttpResponse:
    member, new_token = signed_in(request), None
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with write_lock(catch_up=False):
            if not Once.of_form(request).is_first():
                messages.info(request, _MADE_ALREADY)
                return redirect("account")
            new_token = make_token(member=member, **form.cleaned_data)
        form = TokenForm()
    context = {"form": form, "new_token": new_token, "tokens": member.tokens.all()}
    return render(request, "accounts/account.html", context)
