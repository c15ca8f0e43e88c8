import secrets
from collections.abc import Iterator

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.games.beer_cart import real_table
from battles.games.beer_cart.fields import OrdersWidget
from battles.games.beer_cart.models import Match
from battles.games.beer_cart.page.ordering import faults_in
from battles.games.beer_cart.page.scene import Scene
from battles.games.beer_cart.selectors import listed_matches, matches_waiting_for
from warroom.accounts.viewer import Viewer
from warroom.web.fields import Number
from warroom.web.paging import id_from, page_of
from warroom.web.polling import polled

_ROLLS_FOR_EACH = {
    "their_beer": real_table.their_beer,
    "our_beer": real_table.our_beer,
    "slayers": real_table.slayers,
    "wipe_off": real_table.wipe_off,
}


def lobby(request: HttpRequest) -> HttpResponse:
    member = Viewer.of(request).member
    context = {
        "waiting": matches_waiting_for(member) if member else (),
        "has_played": member and Match.objects.filter(armies__member=member).exists(),
        "open_matches": listed_matches().exclude(state__in=Match.OVER).order_by("-moved_at")[:50],
        "page": page_of(listed_matches().filter(state=Match.State.FINISHED), request, 15),
    }
    return render(request, "beer_cart/lobby.html", context)


@never_cache
def match(request: HttpRequest, pk: int, status: int = 200) -> HttpResponse:
    found, at = get_object_or_404(Match, pk=pk), id_from(request.GET.get("at", ""))
    scene = Scene(found, Viewer.of(request).member, at)
    return render(request, "beer_cart/match.html", {"scene": scene}, status=status)


def page_about(request: HttpRequest, subject: Match, status: int) -> HttpResponse:
    return match(request, subject.pk, status)


@polled(Match)
def live(request: HttpRequest, pk: int) -> HttpResponse:
    scene = Scene(get_object_or_404(Match, pk=pk), Viewer.of(request).member)
    return render(request, "beer_cart/parts/match.html", {"scene": scene})


@never_cache
def judge(request: HttpRequest, pk: int) -> HttpResponse:
    """What is wrong with the orders form as it stands, for the board to show."""
    found = get_object_or_404(Match, pk=pk)
    is_open = found.state == Match.State.PLAYING and request.GET.get("step") == str(found.step)
    typed = OrdersWidget().value_from_datadict(request.GET, None, "orders")
    faults = faults_in(found.replay(), typed) if is_open else []
    return JsonResponse({"faults": [it._asdict() for it in faults]})


class RealTableForm(forms.Form):
    roll = forms.ChoiceField(choices=[(it, it) for it in (*_ROLLS_FOR_EACH, "umpires")])
    count = Number(min_value=1, max_value=real_table.MAX_ROLLS, required=False)
    is_mild = forms.BooleanField(required=False)

    def rolls(self) -> Iterator[real_table.Roll]:
        def d6() -> int:
            return secrets.randbelow(6) + 1

        data = self.cleaned_data
        if data["roll"] == "umpires":
            return real_table.umpires(d6, is_mild=data["is_mild"])
        return _ROLLS_FOR_EACH[data["roll"]](d6, data["count"] or 1)


@never_cache
def table_dice(request: HttpRequest) -> HttpResponse:
    form = RealTableForm(request.GET if request.GET.keys() & RealTableForm.base_fields else None)
    context = {"form": form, "rolls": list(form.rolls()) if form.is_valid() else ()}
    return render(request, "beer_cart/dice.html", context, status=400 if form.errors else 200)
