from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ledgers.access import may_command, visible_forces
from ledgers.models import Force
from ledgers.options.forces import force_options
from ledgers.selectors.castles import daily_balance, stores_chart
from ledgers.views.journal import entries_asked_for
from warroom.accounts.viewer import Viewer
from warroom.web.paging import MAX_ID, page_of


def force(request: HttpRequest, pk: int) -> HttpResponse:
    force = get_object_or_404(visible_forces(Viewer.of(request)).detailed(), pk=pk)
    if force.kind == Force.Kind.POOL:
        return redirect(force.house)
    if hasattr(force, "castle"):
        return redirect(force.castle)
    return render(request, "ledgers/force.html", _force_context(request, force))


def castle(request: HttpRequest, pk: int) -> HttpResponse:
    garrison = get_object_or_404(
        visible_forces(Viewer.of(request)).detailed(), castle__pk=min(pk, MAX_ID)
    )
    castle = garrison.castle
    context = _force_context(request, garrison) | {
        "castle": castle,
        "balance": daily_balance(castle),
        "chart": stores_chart(castle),
    }
    return render(request, "ledgers/castle.html", context)


def _force_context(request: HttpRequest, force: Force) -> dict[str, object]:
    viewer = Viewer.of(request)
    return {
        "force": force,
        "may_act": may_command(viewer, force),
        "options": force_options(viewer, force),
        "page": page_of(entries_asked_for(request).filter(force=force), request, 25),
    }
