"""Exact odds under any settings, from a table of the states that each turn can reach."""

from dataclasses import replace
from math import prod

import numpy as np

from battles.rules.odds.arrays import Counts, Flags, starts_run
from battles.rules.odds.fight import Fight
from battles.rules.odds.limits import SHORT_TABLE, SHORT_TURNS, TABLE, Budget
from battles.rules.odds.results import Endings, Odds
from battles.rules.odds.turn import Battles, clash_and_burn, settle, win_chance

_TURN_COST = 1_000  # a turn of one state takes about as long as this many more
_CELLS_A_STATE = 8  # of a volley's matrix, that take about as long as one state
_BATCH = 8_192  # battles, whose arrays stay in the processor's cache


def table_odds(fight: Fight) -> Odds:
    endings, budget = Endings(), Budget(*(SHORT_TABLE if is_short(fight) else TABLE))
    battles, turn = Battles.now(fight), 0
    while len(battles):
        turn += 1
        budget.charge(_TURN_COST)
        budget.spend(len(battles) * _cost_of_one(fight))
        battles = Battles.joined(
            [_both_ways(fight, it, turn, endings) for it in battles.in_batches(_BATCH)]
        )
        if len(battles):
            battles = _merge_and_shoot(fight, battles, budget)
    return endings.odds()


def is_short(fight: Fight) -> bool:
    """Whether it ends in time however the clashes go, even if every scorpion hits."""
    if 2**SHORT_TURNS * _cost_of_one(fight) > TABLE.at_once:
        return False  # fleets of so many Houses that even asking is too much
    battles = Battles.now(fight)
    for turn in range(1, SHORT_TURNS + 1):
        battles = _both_ways(fight, battles, turn, Endings())
        hits = [
            np.minimum(taken + dragons.scorpions, dragons.most_hits)
            for taken, dragons in zip(battles.hits, fight.dragons, strict=True)
        ]
        if not len(battles):
            return True
        battles = replace(battles, hits=hits)
    return False


def _cost_of_one(fight: Fight) -> int:
    """Of a battle's turn, in states."""
    return 4 * (1 + fight.houses)


def _both_ways(fight: Fight, battles: Battles, turn: int, endings: Endings) -> Battles:
    chance = win_chance(fight, battles, turn)
    lost = replace(battles, weights=battles.weights * (1 - chance))
    both = Battles.joined([lost, replace(battles, weights=battles.weights * chance)])
    attacker_won = np.arange(len(both)) >= len(battles)
    if not both.weights.all():
        possible = np.flatnonzero(both.weights)
        both, attacker_won = both.pick(possible), attacker_won[possible]
    return settle(fight, clash_and_burn(fight, both, attacker_won), turn, endings)


def _merge_and_shoot(fight: Fight, battles: Battles, budget: Budget) -> Battles:
    """Battles with the same troops become one, whose hits each volley moves as a small matrix."""
    order, is_new = _in_order(np.vstack(battles.hosts))
    starts = np.flatnonzero(is_new)
    attacker, defender = (dragons.volley for dragons in fight.dragons)
    cells = len(attacker) * len(defender)  # for each kind of troops
    budget.charge(len(starts) * cells // _CELLS_A_STATE)
    step, parts = -(-_BATCH * _CELLS_A_STATE // cells), []
    for at in range(0, len(starts), step):
        firsts = starts[at : at + step]
        span = slice(firsts[0], starts[at + step] if at + step < len(starts) else None)
        columns, shape = order[span], (len(attacker), len(firsts), len(defender))
        where = battles.hits[0][columns], is_new[span].cumsum() - 1, battles.hits[1][columns]
        weights = np.bincount(
            np.ravel_multi_index(where, shape), battles.weights[columns], len(firsts) * cells
        )
        shot = (attacker.T @ weights.reshape(shape[0], -1)).reshape(-1, shape[2]) @ defender
        reached = np.flatnonzero(shot > 0)
        attacker_hits, place, defender_hits = np.unravel_index(reached, shape)
        hosts = [host.take(order[firsts][place], axis=1) for host in battles.hosts]
        parts.append(Battles(hosts, [attacker_hits, defender_hits], shot.take(reached)))
        budget.require_room(sum(map(len, parts)) * _cost_of_one(fight))
    return Battles.joined(parts)


def _in_order(columns: Counts) -> tuple[Counts, Flags]:
    """An order in which like columns are together, and which in it begin a new kind."""
    sizes = columns.max(axis=1) + 1
    if prod(sizes.tolist()) < 2**63:  # then one number stands for each, and sorts much faster
        keys = (np.cumprod(sizes) // sizes) @ columns
        order = keys.argsort()
        return order, starts_run(keys[order])
    order = np.lexsort(columns)
    return order, np.asarray(starts_run(columns.take(order, axis=1)).any(axis=0))
