"""The sandbox's page."""

import secrets
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from battles.odds import limits
from battles.odds.reckoning import SANDBOX, Position, reckon
from battles.odds.sample import play_sample
from battles.odds.setups import Setup, example_query, is_a_setting
from battles.rules.sides import SIDES
from battles.rules.variants import VARIANTS, leaders
from battles.selectors.house_rules import changed_settings
from warroom.core.errors import Refusal
from warroom.web.errors import with_retry_after
from warroom.web.heavy import lanes
from warroom.world.access import require_odds_shown
from warroom.world.models import World


@require_safe
def sandbox(request: HttpRequest) -> HttpResponse:
    query = request.GET.dict()
    rulings = World.load().rulings
    if not any(map(is_a_setting, query)):
        return _page(request, Setup(example_query(rulings)))
    setup = Setup(query, rulings.bonuses)
    if setup.position is None:
        return _page(
            request, setup, 400, error="Some values were not accepted. See what is marked below."
        )
    if query != setup.values():
        # The address is what gets shared, so it is made short, with any House spelled out.
        return HttpResponseRedirect(f"{request.path}?{setup.query()}")
    throttle: Any = limits.SandboxThrottle()
    if not throttle.allow_request(request, None):
        error = f"The sandbox takes {limits.BATTLES_A_MINUTE} battles a minute. Try again shortly."
        response = _page(request, setup, 429, error=error)
        response["Retry-After"] = int(throttle.wait() or 0) + 1
        return response
    try:
        outcome = _odds(setup.position)
        if setup.seed:
            outcome |= lanes.CHECKS.run(partial(_sample, setup.position, setup.seed))
    except lanes.Busy as busy:
        return with_retry_after(_page(request, setup, busy.status, error=busy.message), busy)
    return _page(
        request,
        setup,
        link=request.build_absolute_uri(f"?{setup.query()}"),
        another=setup.query(seed=secrets.randbelow(999_999) + 1),
        **_tally(setup.position),
        **outcome,
    )


def _page(request: HttpRequest, setup: Setup, status: int = 200, **shown: Any) -> HttpResponse:
    context = {"setup": setup, "limits": limits.A_SIDE, **shown}
    return render(request, "odds/sandbox.html", context, status=status)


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
        return {"outlook": reckon(position, scope=SANDBOX)}
    except lanes.Busy:
        raise
    except Refusal as refusal:
        return {"no_odds": refusal}


def _sample(position: Position, seed: int) -> dict[str, Any]:
    """With its turns drawn, which takes longer than playing them."""
    try:
        sample = play_sample(position, seed)
    except Refusal as refusal:
        return {"no_sample": refusal}
    names, variant = leaders(position.tally), VARIANTS[position.tally.kind]
    context = {"turns": sample.turns, "names": names, "variant": variant}
    return {"sample": sample, "sample_turns": render_to_string("odds/sample_turns.html", context)}
