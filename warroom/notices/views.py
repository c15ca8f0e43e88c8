from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from warroom.accounts.viewer import signed_in
from warroom.notices import mail
from warroom.notices.services import mark_read
from warroom.web.paging import page_of


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    page = page_of(member.notices.all(), request)
    mark_read(member=member, notices=page.rows)
    context: dict[str, object] = {"page": page}
    if settings.EMAIL_ENABLED:
        context["mail"] = {
            "is_wished": hasattr(member, "mail_wish"),
            "address": mail.address_of(member),
        }
    return render(request, "notices/list.html", context)


@require_POST
@login_required
def mail_wish(request: HttpRequest) -> HttpResponse:
    wants_mail = request.POST.get("wants_mail") == "yes"
    mail.set_wish(member=signed_in(request), wants_mail=wants_mail)
    messages.success(request, f"Notices by e-mail are {'on' if wants_mail else 'off'}.")
    return redirect("notices")
