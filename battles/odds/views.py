"""The odds of a topic: a fragment for htmx, or a page of its own for a plain link."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache

from battles.access import visible_topics
from battles.kinds.table import kinds_with_turns
from battles.models import Engagement, Topic
from battles.odds.history import history_of
from battles.odds.links import sandbox_link
from battles.odds.positions import Positions
from battles.odds.walls import breach_outlook, wall_of
from battles.rules.variants import VARIANTS, leaders
from battles.views.onlookers import shared_by_onlookers
from warroom.accounts.viewer import Viewer
from warroom.core.errors import Refusal
from warroom.world.access import require_odds_shown

# Seconds. A page asks again by itself, so its readers need not hold threads while they wait.
PATIENCE = 0.2


@never_cache
@shared_by_onlookers
def odds(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    positions = _positions(request, pk, number)

    def shown() -> dict[str, object]:
        position = positions.headline
        return {
            "outlook": positions.outlook(position),
            "position": position,
            "positions": positions,
            "names": leaders(position.tally),
            "variant": VARIANTS[position.tally.kind],
            "sandbox": sandbox_link(position.tally, position.rules, positions.opening),
        }

    return _respond(request, positions.battle, "odds", shown)


@never_cache
@shared_by_onlookers
def history(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    positions = _positions(request, pk, number)
    return _respond(
        request,
        positions.battle,
        "history",
        lambda: {"history": history_of(positions), "names": positions.board.names},
    )


@never_cache
def breach(request: HttpRequest, pk: int) -> HttpResponse:
    topic = get_object_or_404(visible_topics(Viewer.of(request)), pk=pk, castle__isnull=False)

    def shown() -> dict[str, object]:
        wall, rulings = wall_of(topic), topic.rulings
        return {
            "outlook": breach_outlook(topic.rules, wall, rulings),
            "wall": wall,
            "rulings": rulings,
        }

    return _respond(request, topic, "breach", shown)


def _positions(request: HttpRequest, pk: int, number: int) -> Positions:
    seen = visible_topics(Viewer.of(request))
    battles = Engagement.objects.filter(kind__in=kinds_with_turns(), topic__in=seen).select_related(
        "topic"
    )
    battle = get_object_or_404(battles, topic__pk=pk, number=number)
    return Positions(battle, Viewer.of(request), PATIENCE if _is_fragment(request) else None)


def _is_fragment(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def _respond(
    request: HttpRequest,
    subject: Engagement | Topic,
    part: str,
    shown: Callable[[], dict[str, object]],
) -> HttpResponse:
    context: dict[str, object] = {"subject": subject, "part": part}
    status = 200
    try:
        require_odds_shown()
        context |= {"template": f"odds/{part}.html", **shown()}
    except Refusal as refusal:
        status = refusal.status
        context |= {
            "template": "odds/refusal.html",
            "refusal": refusal,
            "retries": bool(refusal.retry_after),
        }
    if _is_fragment(request):
        response = render(request, str(context["template"]), context)  # htmx swaps in no error
    else:
        response = render(request, "odds/page.html", context, status=status)
    if context.get("retries"):
        response["Retry-After"] = "1"
    return response
