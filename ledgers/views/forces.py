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
    Resource,
)
from ledgers.selectors.castles import daily_balance, stores_chart
from ledgers.selectors.forces import fleets_beside, free_forces_beside
from ledgers.services.shipping import require_may_land
from ledgers.views.journal import entries_asked_for
from warroom.accounts.viewer import Viewer
from warroom.errors import Refusal
from warroom.web.paging import MAX_ID, page_of
from warroom.world.models import World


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
    viewer, world = Viewer.of(request), World.load()
    fleets = list(fleets_beside(viewer, force)) if force.kind == Force.Kind.ARMY else []
    berths = world.rulings.men_per_ship
    return {
        "force": force,
        "may_act": may_command(viewer, force) and not force.is_disbanded,
        "is_owner": may_act_for(viewer, force.house),
        "is_frozen": force.is_garrison and world.is_held,
        "has_goods": bool(force.amounts.keys() - set(Resource.values)),
        "can_merge": any(
            it.is_fleet == force.is_fleet
            and may_command(viewer, it)
            and not (it.is_garrison and world.is_held)
            for it in free_forces_beside(force)
        ),
        "page": page_of(entries_asked_for(request).filter(force=force), request, 25),
        "has_passage": bool(fleets),
        "can_board": any(it.men_aboard + force.men <= it.ships * berths for it in fleets),
        "why_not_land": _why_not_land(force.aboard) if force.aboard else "",
    }


def _why_not_land(fleet: Force) -> str:
    try:
        require_may_land(fleet)
    except Refusal as refusal:
        return refusal.message
    return ""
