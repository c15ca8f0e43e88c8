"""An open-field battle by icepool, under the default rules or with a unit for each turn.

It reads a scenario file's JSON and shares no code with the site, so it is an independent check.
"""

from functools import cache

import icepool

SIDES = ("attacker", "defender")
BURNS = {"large": 500, "teenage": 100}
SIDE_KEYS = {"forces", "dragons", "scorpions", "retreat_at"}


def icepool_odds(scenario):
    sides = [scenario[side] for side in SIDES]
    each_turn = scenario.get("rulings") == {"unit_basis": "each_turn"}
    keys = {"kind", *SIDES, *["rulings"] * each_turn}
    known = set(scenario) == keys and all(set(it) <= SIDE_KEYS for it in sides)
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
    larger = max(men)
    roll = 3 @ icepool.d20
    difference, hit = roll - roll, (roll >= 40).simplify()

    # Giving `map` plain outcomes, and building few dice, makes icepool much faster.
    hits = [(side.get("scorpions", 0) @ hit).simplify() for side in sides]

    @cache
    def ways_to_win_and_lose(lead):
        wins = ((difference + lead).reroll([0], depth="inf") > 0).simplify()
        return wins.quantity(True), wins.quantity(False)

    def clash(state):
        a, d, *flying = state
        unit = -(-(max(a, d) if each_turn else larger) // 10)
        fodder = unit // 10
        lead = 3 * (a // 5000 - d // 5000) + strength[0] - strength[1]
        won, lost = burn(a - fodder, d - unit, *flying), burn(a - unit, d - fodder, *flying)
        return icepool.Die([won, lost], times=ways_to_win_and_lose(lead))

    def burn(a, d, a_flying, d_flying):
        if a > 0 and d > 0:
            a, d = a - sum(dragons[1][:d_flying]), d - sum(dragons[0][:a_flying])
        return max(a, 0), max(d, 0), a_flying, d_flying

    def shoot(state, a_hits, d_hits):
        a, d, a_flying, d_flying = state
        return a, d, max(a_flying - d_hits, 0), max(d_flying - a_hits, 0)

    def result_of(a, d):
        beaten = (a <= orders[0], d <= orders[1]) if a and d else (not a, not d)
        return "draw" if all(beaten) else SIDES[beaten[0]] if any(beaten) else None

    odds = dict.fromkeys([*SIDES, "draw", "expected_turns"], 0.0)
    standing = dict.fromkeys(SIDES, 0.0)
    battle, reached = icepool.Die([(*men, *map(len, dragons))]), 1.0
    # Ended battles leave the die each turn, or icepool would carry them through all the others.
    while True:
        odds["expected_turns"] += reached
        battle, going_on = battle.map(clash, star=False), {}
        for state, ways in battle.items():
            if result := result_of(*state[:2]):
                chance = reached * (ways / battle.denominator())
                odds[result] += chance
                for side, left in zip(SIDES, state[:2], strict=True):
                    standing[side] += chance * left
            else:
                going_on[state] = ways
        if not going_on:
            return odds | {"expected_standing": standing}
        reached *= sum(going_on.values()) / battle.denominator()
        battle = icepool.Die(going_on)
        if any(dragons):
            battle = battle.map(shoot, *hits, star=False)
