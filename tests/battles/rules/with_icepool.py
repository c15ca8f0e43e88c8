"""An open-field battle under the default rules, worked out by icepool in exact fractions.

It reads a scenario file's JSON and shares no code with the site, so it is an independent check.
"""

from functools import cache

import icepool

SIDES = ("attacker", "defender")
BURNS = {"large": 500, "teenage": 100}
SIDE_KEYS = {"forces", "dragons", "scorpions", "retreat_at"}


def icepool_odds(scenario):
    sides = [scenario[side] for side in SIDES]
    known = set(scenario) == {"kind", *SIDES} and all(set(it) <= SIDE_KEYS for it in sides)
    if not known or scenario["kind"] != "field":
        raise ValueError("This model knows only men, Strength, dragons, scorpions and orders.")
    men = [sum(force["men"] for force in side["forces"]) for side in sides]
    strength = [max(side["forces"], key=lambda it: it["men"])["strength"] for side in sides]
    orders = [side.get("retreat_at", 0) for side in sides]
    # Smallest first, so that the last one still flying is the scorpions' target.
    dragons = [
        sorted(BURNS[it["size"]] for it in side.get("dragons", ()) if it["size"] in BURNS)
        for side in sides
    ]
    unit = -(-max(men) // 10)
    fodder = unit // 10
    roll = 3 @ icepool.d20
    difference, hit = roll - roll, (roll >= 40).simplify()

    @cache
    def attacker_wins(lead):
        return ((difference + lead).reroll([0], depth="inf") > 0).simplify()

    @cache
    def left_flying(side, flying):
        scorpions = sides[1 - side].get("scorpions", 0)
        return (scorpions @ hit).map(lambda hits: max(flying - hits, 0)).simplify()

    def end(turns, a, d, a_beaten, d_beaten):
        result = "draw" if a_beaten and d_beaten else "defender" if a_beaten else "attacker"
        return result, turns, max(a, 0), max(d, 0), 0, 0

    def after_clash(won, turns, a, d, a_flying, d_flying):
        a, d = (a - fodder, d - unit) if won else (a - unit, d - fodder)
        if a > 0 and d > 0:
            a, d = a - sum(dragons[1][:d_flying]), d - sum(dragons[0][:a_flying])
        if a <= 0 or d <= 0:
            return end(turns, a, d, a <= 0, d <= 0)
        if a <= orders[0] or d <= orders[1]:
            return end(turns, a, d, a <= orders[0], d <= orders[1])
        return icepool.tupleize("", turns, a, d, left_flying(0, a_flying), left_flying(1, d_flying))

    def turn(state):
        result, turns, a, d, *flying = state
        if result:
            return state
        lead = 3 * (a // 5000 - d // 5000) + strength[0] - strength[1]
        return attacker_wins(lead).map(lambda won: after_clash(won, turns + 1, a, d, *flying))

    battle = icepool.Die([("", 0, *men, *map(len, dragons))])
    while not battle.min_outcome()[0]:
        battle = battle.map(turn, star=False)
    results = battle.marginals[0]
    return {
        **{result: float(results.probability(result)) for result in (*SIDES, "draw")},
        "expected_turns": float(battle.marginals[1].mean()),
        "expected_standing": {
            side: float(battle.marginals[place].mean()) for place, side in enumerate(SIDES, 2)
        },
    }
