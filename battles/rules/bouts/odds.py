"""The exact chance that the first of two entrants wins. Neither kind of bout can be drawn."""

from collections import defaultdict
from functools import lru_cache, reduce

import numpy as np

from battles.rules.bouts.fighting import blow_for, points_for
from battles.rules.bouts.records import Bout
from warroom.core.contest_rulings import ContestRulings
from warroom.core.errors import Refusal

Chances = dict[int, float]


def wins(bout: Bout, rulings: ContestRulings, stamina: tuple[int, ...] = ()) -> tuple[float, float]:
    """For each entrant. `stamina` is how a duel stands, if it has begun."""
    edge = bout.entrants[0].skill - bout.entrants[-1].skill
    if bout.kind == "joust":
        first = _joust(edge, rulings)
    elif bout.kind == "duel":
        own, other = stamina or (rulings.stamina, rulings.stamina)
        first = _duel(edge, rulings)[own][other]
    else:
        raise Refusal("no_odds", "kind: only a joust and a duel have odds.")
    first = min(max(first, 0.0), 1.0)
    return first, 1 - first


def _joust(edge: int, rulings: ContestRulings) -> float:
    unhorses = is_unhorsed = 0.0
    gains: Chances = defaultdict(float)  # of the first rider on the second, in one tilt
    for lead, chance in _leads(edge, rulings.joust_dice, rulings.joust_faces).items():
        if blow_for(abs(lead), rulings) != "unhorsed":
            gains[points_for(lead, rulings) - points_for(-lead, rulings)] += chance
        elif lead > 0:
            unhorses += chance
        else:
            is_unhorsed += chance
    won, ahead_by = 0.0, {0: 1.0}
    for _ in range(rulings.tilts):
        won += unhorses * sum(ahead_by.values())
        before, ahead_by = ahead_by, defaultdict(float)
        for points, reached in before.items():
            for gain, chance in gains.items():
                ahead_by[points + gain] += reached * chance
    scores = unhorses + sum(chance for gain, chance in gains.items() if gain > 0)
    concedes = is_unhorsed + sum(chance for gain, chance in gains.items() if gain < 0)
    won += sum(reached for points, reached in ahead_by.items() if points > 0)
    return won + ahead_by.get(0, 0.0) * scores / (scores + concedes)


@lru_cache(maxsize=32)
def _duel(edge: int, rulings: ContestRulings) -> list[list[float]]:
    """By the first's stamina and the second's. A tie changes nothing, so it is left out."""
    leads = _leads(edge, 1, rulings.duel_faces)
    strikes = sum(chance for lead, chance in leads.items() if lead > 0)
    strikes /= sum(chance for lead, chance in leads.items() if lead)
    blows = _sums(rulings.damage_dice, rulings.damage_faces).items()
    size = rulings.stamina + 1
    table = [[0.0] * size] + [[1.0] * size for _ in range(1, size)]
    for own in range(1, size):
        for other in range(1, size):
            dealt = sum(chance * table[own][max(other - blow, 0)] for blow, chance in blows)
            taken = sum(chance * table[max(own - blow, 0)][other] for blow, chance in blows)
            table[own][other] = strikes * dealt + (1 - strikes) * taken
    return table


def _leads(edge: int, dice: int, faces: int) -> Chances:
    """A die taken away falls like a die added, less one more than its faces."""
    return {it - dice * (faces + 1) + edge: p for it, p in _sums(2 * dice, faces).items()}


def _sums(dice: int, faces: int) -> Chances:
    chances = reduce(np.convolve, [np.full(faces, 1 / faces)] * dice)
    return dict(enumerate(chances.tolist(), dice))
