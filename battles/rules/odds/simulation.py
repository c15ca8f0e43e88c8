"""Odds from sample battles, where the exact ones would take too many states."""

from dataclasses import replace

import numpy as np

from battles.rules.odds.arrays import Counts
from battles.rules.odds.dragons import Dragons
from battles.rules.odds.fight import Fight
from battles.rules.odds.limits import (
    FEWEST_SAMPLES,
    MAX_SAMPLE_TURNS,
    MAX_STATES_AT_ONCE,
    MOST_SAMPLES,
)
from battles.rules.odds.results import Endings, Odds
from battles.rules.odds.turn import Battles, clash_and_burn, settle, win_chance
from warroom.core.errors import Refusal

_SEED = 0  # so that the same battle always shows the same odds


def simulated_odds(fight: Fight) -> Odds:
    samples, random = _samples(fight), np.random.default_rng(_SEED)
    endings, turn = Endings(), 0
    battles = Battles.now(fight).pick(np.zeros(samples, np.int64))
    while len(battles):
        turn += 1
        attacker_won = random.random(len(battles)) < win_chance(fight, battles, turn)
        battles = settle(fight, clash_and_burn(fight, battles, attacker_won), turn, endings)
        hits = [_shoot(*pair, random) for pair in zip(fight.dragons, battles.hits, strict=True)]
        battles = replace(battles, hits=hits)
    return endings.odds(samples=samples)


def _samples(fight: Fight) -> int:
    turns, breadth = fight.most_turns(), 1 + 2 * fight.houses
    samples = min(
        MOST_SAMPLES, MAX_SAMPLE_TURNS // (turns * breadth), MAX_STATES_AT_ONCE // breadth
    )
    if samples < FEWEST_SAMPLES:
        raise Refusal(
            "past_limit",
            f"This battle is too large for odds. It could last {turns:,} turns, and with "
            f"{fight.houses:,} Houses in unevenly loaded fleets the limit is "
            f"{MAX_SAMPLE_TURNS // (FEWEST_SAMPLES * breadth):,} turns.",
        )
    return samples


def _shoot(dragons: Dragons, hits: Counts, random: np.random.Generator) -> Counts:
    targets = np.flatnonzero(hits < dragons.most_hits)
    if not len(targets):
        return hits
    after = hits.copy()
    after[targets] += random.binomial(dragons.scorpions, dragons.hit_chance, len(targets))
    return np.minimum(after, dragons.most_hits)
