from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ledgers.access import (
    may_act_for,
    may_command,
    visible_forces,
)
from ledgers.models import (
    Force,
    Price,
)
from ledgers.selectors.castles import daily_balance, stores_chart
from ledgers.selectors.forces import fleets_beside, free_forces_beside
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
        "has_prices": Price.objects.exists(),
    }
    return render(request, "ledgers/castle.html", context)


def _force_context(request: HttpRequest, force: Force) -> dict[str, object]:
    return {
        "force": force,
        "may_act": may_command(Viewer.of(request), force) and not force.is_disbanded,
        "is_owner": may_act_for(Viewer.of(request), force.house),
        "can_merge": any(it.is_fleet == force.is_fleet for it in free_forces_beside(force)),
        "page": page_of(entries_asked_for(request).filter(force=force), request, 25),
        "can_board": force.kind == Force.Kind.ARMY
        and fleets_beside(Viewer.of(request), force).exists(),
    }
