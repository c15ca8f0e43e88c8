from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from warroom.accounts import guards
from warroom.accounts.models import Member
from warroom.accounts.services import RESET_LINK_LASTS
from warroom.accounts.viewer import require_staff, signed_in
from warroom.core.errors import Refusal
from warroom.members import deletion, resets
from warroom.members.forms import IssueLinkForm, LeavingForm, NewPasswordForm
from warroom.web.errors import refusal_page
from warroom.web.guards import staff_only
from warroom.web.paging import numbered_page
from warroom.web.receipts import Once
from warroom.world.lock import write_lock

_ISSUED_ALREADY = (
    "That link was already issued, and is never shown again. "
    "If you did not copy it, issue another, which ends that one."
)


@never_cache
@login_required
def issue_reset_link(request: HttpRequest, username: str) -> HttpResponse:
    actor, link = signed_in(request), ""
    form = IssueLinkForm(request.POST if request.method == "POST" else None)
    try:
        require_staff(actor)
        member = get_object_or_404(Member, username=username if username.isprintable() else "")
        resets.require_may_reset(actor, member)
        if form.is_valid():
            with write_lock():
                if not Once.of_form(request).is_first():
                    messages.info(request, _ISSUED_ALREADY)
                    return redirect(request.path)
                key = resets.issue_reset_key(actor=actor, member=member, **form.cleaned_data)
            # A browser sends nothing after the #, so the key reaches no access log.
            page = request.build_absolute_uri(reverse("use-reset-link"))
            link = f"{page}#{key}"
    except Refusal as refusal:
        return refusal_page(request, refusal)
    context = {"form": form, "member": member, "link": link, "lasts": RESET_LINK_LASTS}
    return render(request, "accounts/issue_link.html", context, status=400 if form.errors else 200)


@never_cache
def use_reset_link(request: HttpRequest) -> HttpResponse:
    form = NewPasswordForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        key, password = form.cleaned_data["link"], form.cleaned_data["password1"]
        try:
            member = resets.use_reset_key(key=key, password=password)
        except Refusal as refusal:
            form.add_error("link", refusal.message)
        else:
            logout(request)
            messages.success(request, f"The password is changed. Sign in with it as {member}.")
            return redirect("account_login")
    status = 400 if form.errors else 200
    return render(request, "accounts/use_link.html", {"form": form}, status=status)


@never_cache
@login_required
def delete_own_account(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    form = LeavingForm(request, request.POST if request.method == "POST" else None)
    try:
        deletion.require_deletable(member)
        if guards.must_sign_in_again(member):
            return guards.sign_in_again(request, request.path)
        if form.is_valid():
            deletion.delete_own_account(member=member)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    except Refusal as refusal:
        # Such as for the last of the staff, who may still read what deleting would do.
        status = refusal.status if form.is_bound else 200
        return render(request, "accounts/delete_own.html", {"refusal": refusal}, status=status)
    status = 400 if form.errors else 200
    return render(request, "accounts/delete_own.html", {"form": form}, status=status)


@staff_only
def members(request: HttpRequest) -> HttpResponse:
    everyone = Member.objects.prefetch_related("houses", "characters")
    return render(request, "accounts/members.html", {"members": numbered_page(everyone, request)})
