"""Exact odds under any settings, from a table of the states that each turn can reach."""

from dataclasses import replace

import numpy as np

from battles.rules.odds.arrays import Counts
from battles.rules.odds.fight import Fight
from battles.rules.odds.limits import MAX_TABLE_STATES, Budget
from battles.rules.odds.results import Endings, Odds
from battles.rules.odds.turn import Battles, clash_and_burn, settle, win_chance

_TURN_COST = 1_000  # a turn of one state takes about as long as this many more


def table_odds(fight: Fight) -> Odds:
    endings, budget = Endings(), Budget(MAX_TABLE_STATES)
    battles, turn = Battles.now(fight), 0
    while len(battles):
        turn += 1
        budget.charge(_TURN_COST)
        budget.spend(2 * len(battles) * (2 + 2 * fight.houses))
        chance = win_chance(fight, battles, turn)
        # Each battle goes both ways: row 0 where the attacker loses, row 1 where it wins.
        weights = np.stack([1 - chance, chance]) * battles.weights
        won, columns = np.nonzero(weights)
        battles = replace(battles.pick(columns), weights=weights[won, columns])
        battles = settle(fight, clash_and_burn(fight, battles, won == 1), turn, endings)
        if len(battles):
            battles = _merge_and_shoot(fight, battles, budget)
    return endings.odds()


def _merge_and_shoot(fight: Fight, battles: Battles, budget: Budget) -> Battles:
    """Battles with the same troops become one, whose hits each volley moves as a small matrix."""
    examples, place = _distinct(np.vstack(battles.hosts))
    attacker, defender = (dragons.volley for dragons in fight.dragons)
    shape = len(attacker), len(examples), len(defender)
    size = shape[0] * shape[1] * shape[2]
    budget.spend(size // 2)
    cells = np.ravel_multi_index((battles.hits[0], place, battles.hits[1]), shape)
    weights = np.bincount(cells, battles.weights, size).reshape(len(attacker), -1)
    shot = ((attacker.T @ weights).reshape(-1, len(defender)) @ defender).reshape(shape)
    attacker_hits, place, defender_hits = reached = np.nonzero(shot)
    budget.spend(len(place) * fight.houses)
    hosts = [host.take(examples[place], axis=1) for host in battles.hosts]
    return Battles(hosts, [attacker_hits, defender_hits], shot[reached])


def _distinct(columns: Counts) -> tuple[Counts, Counts]:
    """One column of each kind, and which kind each column is. `np.unique` is slower by axis."""
    order = np.lexsort(columns)
    in_order = columns[:, order]
    is_new = np.append(True, (in_order[:, 1:] != in_order[:, :-1]).any(axis=0))
    place = np.empty_like(order)
    place[order] = is_new.cumsum() - 1
    return order[is_new], place
