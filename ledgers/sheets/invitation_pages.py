"""Staff's list of invitations, and the page that a link opens.

A link has its key after the #, which a browser never sends, so the key reaches no access log. The
page posts it, and the session remembers the invitation while the visitor signs up or in.
"""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from ledgers.access import holds
from ledgers.models.bookkeeping import INVITATION_LASTS, Invitation
from ledgers.services.invitations import accept_invitation, dead_link, invitation_with
from warroom.accounts.models import Member
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.web.guards import staff_only
from warroom.web.paging import numbered_page

_OPENED = "invitation"


@never_cache
@staff_only
def invitations(request: HttpRequest) -> HttpResponse:
    listed = Invitation.objects.filter(house__is_extinct=False).select_related("house", "taken_by")
    context = {
        "page": numbered_page(listed, request),
        "address": request.build_absolute_uri(reverse("join")),
        "lasts": INVITATION_LASTS,
    }
    return render(request, "bookkeeping/invitations.html", context)


@never_cache
def join(request: HttpRequest) -> HttpResponse:
    member, nonce = Viewer.of(request).member, request.session.get(_OPENED, "")
    try:
        if "link" in request.POST:
            request.session.pop(_OPENED, None)
            key = request.POST["link"].rpartition("#")[2].strip()
            request.session[_OPENED] = invitation_with(key).nonce
            return redirect("join")
        if "accept" in request.POST and member:
            return _accept(request, member, nonce)
    except Refusal as refusal:
        return render(request, "bookkeeping/join.html", {"refusal": refusal}, status=refusal.status)
    invitation = Invitation.objects.open().filter(nonce=nonce).select_related("house").first()
    context = {
        "invitation": invitation,
        "is_holder": invitation and holds(member, invitation.house),
        "refusal": dead_link() if nonce and not invitation else None,
    }
    return render(request, "bookkeeping/join.html", context)


def _accept(request: HttpRequest, member: Member, nonce: str) -> HttpResponse:
    invitation = Invitation.objects.filter(nonce=nonce).first()
    if invitation is None:
        raise dead_link()
    if invitation.house.slug != request.POST["accept"]:
        raise Refusal.stale("You have opened another invitation since. Open this link again.")
    if invitation.taken_by != member:  # or this is a double click
        accept_invitation(actor=member, key=invitation.key)
        messages.success(request, f"You now hold {invitation.house}.")
    return redirect(invitation.house)
