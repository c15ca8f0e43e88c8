"""The sandbox's page."""

import secrets
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from battles.odds import limits
from battles.odds.reckoning import Position, reckon_made_up
from battles.odds.sample import play_sample
from battles.odds.setups import Setup, example_query, is_a_setting
from battles.rules.sides import SIDES
from battles.rules.variants import VARIANTS, leaders
from battles.selectors.house_rules import changed_settings
from warroom.core.errors import Refusal
from warroom.web.errors import refusal_page
from warroom.web.heavy import lanes
from warroom.world.access import require_odds_shown
from warroom.world.models import World


@require_safe
def sandbox(request: HttpRequest) -> HttpResponse:
    try:
        with lanes.CHECKS.place():
            return _answer(request)
    except lanes.Busy as busy:
        return refusal_page(request, busy)  # its link back holds all that was typed


def _answer(request: HttpRequest) -> HttpResponse:
    query = request.GET.dict()
    rulings = World.load().rulings
    if not any(map(is_a_setting, query)):
        return _page(request, example_query(rulings), is_example=True)
    setup = Setup(query, rulings.bonuses)
    if setup.position is None:
        return _page(
            request, query, 400, error="Some values were not accepted. See what is marked below."
        )
    if query != setup.values():
        # The address is what gets shared, so it is made short, with any House spelled out.
        return HttpResponseRedirect(f"{request.path}?{setup.query()}")
    throttle: Any = limits.SandboxThrottle()
    if not throttle.allow_request(request, None):
        error = f"The sandbox takes {limits.BATTLES_A_MINUTE} battles a minute. Try again shortly."
        response = _page(request, query, 429, error=error)
        response["Retry-After"] = int(throttle.wait() or 0) + 1
        return response
    return _page(request, query, link=request.build_absolute_uri(f"?{setup.query()}"))


def _page(
    request: HttpRequest, query: dict[str, str], status: int = 200, **shown: Any
) -> HttpResponse:
    battle = lanes.CHECKS.run_in_place(partial(_draw, query, shown))
    return render(request, "odds/sandbox.html", {"battle": battle}, status=status)


def _draw(query: dict[str, str], shown: dict[str, Any]) -> str:
    """The form too, as drawing its hundred fields takes longer than most odds."""
    world = World.load()
    setup = Setup(query, world.rulings.bonuses)
    context = {"setup": setup, "limits": limits.A_SIDE, "shows_odds": world.shows_odds, **shown}
    position = setup.position  # which also marks the fields that are at fault
    if position and "link" in shown:
        context |= _tally(position) | _odds(position) | _sample(position, setup.seed)
        context["another"] = setup.query(seed=secrets.randbelow(999_999) + 1)
    return render_to_string("odds/sandbox_battle.html", context)


def _tally(position: Position) -> dict[str, Any]:
    tally, state = position.tally, position.state
    rules = position.rules
    return {
        "names": leaders(tally),
        "variant": VARIANTS[tally.kind],
        **rules.figures(tally, state),
        "hosts": [(side, tally.host(side), rules.bonuses(tally, state, side)) for side in SIDES],
        "orders": position.retreat_at,
        "morale_orders": position.retreat_at_morale,
        "morale": state.morale,
        "house_rules": changed_settings(rules, tally.rulings),
    }


def _odds(position: Position) -> dict[str, Any]:
    try:
        require_odds_shown()
        return {"outlook": reckon_made_up(position)}
    except Refusal as refusal:
        return {"no_odds": refusal}


def _sample(position: Position, seed: int | None) -> dict[str, Any]:
    try:
        return {"sample": play_sample(position, seed)} if seed else {}
    except Refusal as refusal:
        return {"no_sample": refusal}
