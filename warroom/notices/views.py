from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from warroom.accounts.viewer import signed_in
from warroom.notices.services import mark_read
from warroom.web.paging import page_of


@login_required
def notices(request: HttpRequest) -> HttpResponse:
    member = signed_in(request)
    page = page_of(member.notices.all(), request)
    mark_read(member=member, notices=page.rows)
    return render(request, "notices/list.html", {"page": page})
