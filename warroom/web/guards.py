from collections.abc import Callable
from functools import wraps

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from warroom.accounts.viewer import require_staff, signed_in
from warroom.core.errors import Refusal
from warroom.web.errors import refusal_page

View = Callable[[HttpRequest], HttpResponse]


def staff_only(view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        try:
            require_staff(signed_in(request))
        except Refusal as refusal:
            return refusal_page(request, refusal)
        return view(request)

    return guarded
