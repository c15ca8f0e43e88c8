"""`rules/shares.py` for many battles at once: a row for each House, by name, a column a battle.

No loss is more than its column holds.
"""

import numpy as np

from battles.rules.odds.arrays import Counts


def share_proportionally(loss: Counts, standing: Counts) -> Counts:
    shares, remainders = np.divmod(standing * loss, np.maximum(standing.sum(axis=0), 1))
    order = np.lexsort((-standing, -remainders), axis=0)
    one_more = np.arange(len(standing))[:, None] < loss - shares.sum(axis=0)
    return np.asarray(shares + _by_house(one_more.astype(np.int64), order))


def share_equally(loss: Counts, standing: Counts) -> Counts:
    order = np.argsort(-standing, axis=0, kind="stable")
    most_first = np.take_along_axis(standing, order, axis=0)
    position = np.arange(len(standing))[:, None]
    this_and_smaller = most_first[::-1].cumsum(axis=0)[::-1]
    wiped_out = most_first * position + this_and_smaller <= loss
    to_deal = loss - (most_first * wiped_out).sum(axis=0)
    each, spare = np.divmod(to_deal, np.maximum((~wiped_out).sum(axis=0), 1))
    return _by_house(np.where(wiped_out, most_first, each + (position < spare)), order)


def _by_house(in_order: Counts, order: Counts) -> Counts:
    by_house = np.empty_like(in_order)
    np.put_along_axis(by_house, order, in_order, axis=0)
    return by_house
