from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import UserCreationForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from warroom.accounts import services
from warroom.accounts.models import Member
from warroom.accounts.viewer import signed_in
from warroom.core.errors import Refusal


class FirstStaffForm(UserCreationForm[Member]):
    class Meta:
        model = Member
        fields = ["username"]


@require_POST
@login_required
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    services.revoke_token(member=signed_in(request), token_id=pk)
    messages.success(request, "The token no longer works.")
    return redirect("account")


@never_cache
def first_staff(request: HttpRequest, key: str) -> HttpResponse:
    if not services.is_setup_key(key):
        return render(request, "accounts/first_staff.html", status=404)
    form = FirstStaffForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        username, password = form.cleaned_data["username"], form.cleaned_data["password1"]
        try:
            member = services.make_first_staff(key=key, username=username, password=password)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        else:
            login(request, member)
            return redirect("staff-desk")
    return render(request, "accounts/first_staff.html", {"form": form})


@require_POST
def demo_sign_in(request: HttpRequest, username: str) -> HttpResponse:
    if not settings.DEMO:
        raise Http404
    login(request, get_object_or_404(Member, username=username, is_demo=True))
    back = request.POST.get("next", "")
    return redirect(
        back if back[:1] == "/" and url_has_allowed_host_and_scheme(back, None) else "/"
    )
