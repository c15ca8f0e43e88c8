"""Odds from sample battles: with dragons, or where the exact ones would take too much work."""

import numpy as np

from battles.rules.morale.odds.endings import AfterTurn, settle
from battles.rules.morale.odds.fight import Fight
from battles.rules.odds.limits import MAX_SAMPLE_TURNS, MOST_SAMPLES
from battles.rules.odds.results import Endings, Odds

_SEED = 0  # so that the same battle always shows the same odds


def simulated_odds(fight: Fight) -> Odds:
    # At most half of all turns are ties, and any other costs morale.
    turns = min(fight.most_turns, 2 * sum(it.morale for it in fight.sides))
    samples, random = min(MOST_SAMPLES, MAX_SAMPLE_TURNS // turns), np.random.default_rng(_SEED)
    troops = np.repeat([[it.troops] for it in fight.sides], samples, axis=1)
    morale = np.repeat([[it.morale] for it in fight.sides], samples, axis=1)
    hits, endings, turn = np.zeros_like(troops), Endings(), 0
    while count := troops.shape[1]:
        turn += 1
        gaps = fight.gaps(turn)
        sizes = np.concatenate([it.sizes for it in gaps])
        drawn = random.choice(len(sizes), count, p=np.concatenate([it.chances for it in gaps]))
        attacker_lost = drawn < len(gaps[0].sizes)
        has_lost = np.stack([attacker_lost, ~attacker_lost])
        morale = morale - sizes[drawn] * has_lost
        troops = fight.after_clash(troops, has_lost)
        both_stand = troops.all(axis=0)
        for side, dragons in enumerate(it.dragons for it in fight.sides):
            burned = dragons.burns[hits[side]] * both_stand
            troops[1 - side] = np.maximum(troops[1 - side] - burned, 0)
            if dragons.most_hits:
                hits[side] += random.binomial(dragons.scorpions, dragons.hit_chance, count)
                hits[side] = np.minimum(hits[side], dragons.most_hits)
        battles = AfterTurn(troops, morale, np.full(count, turn), np.ones(count))
        goes_on = settle(fight, battles, endings)
        troops, morale, hits = troops[:, goes_on], morale[:, goes_on], hits[:, goes_on]
    return endings.odds(samples=samples)
