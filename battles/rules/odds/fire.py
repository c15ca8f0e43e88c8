"""One axis of the grid: what the enemy's dragons have done to a side, and suffered."""

from itertools import pairwise

import numpy as np

from battles.rules.odds.arrays import Chances, Counts, Flags, starts_run
from battles.rules.odds.dragons import Dragons

_BLOCK = 10  # places to a matrix product. More waste work on zeros, and fewer on calls


class Fire:
    """A place on it is a pair: the troops burned so far, and the hits that the dragons took."""

    def __init__(self, dragons: Dragons) -> None:
        self.dragons = dragons
        self.burned: Counts = np.zeros(1, np.int64)
        self.hits: Counts = np.zeros(1, np.int64)

    def burn(self) -> None:
        self.burned = self.burned + self.dragons.burns[self.hits]

    def shoot(self, goes_on: Flags) -> "Volley":
        """Moves on by a volley, from the places at which a battle `goes_on`."""
        volley = Volley(self, goes_on.nonzero()[0])
        self.burned, self.hits = volley.burned, volley.hits
        return volley


class Volley:
    """The chance of each new place from each old one.

    Shots change the hits and not the troops burned. So with the places in order of those, the
    matrix is nought but for small blocks on its diagonal, and only the blocks are kept.
    """

    def __init__(self, fire: Fire, places: Counts) -> None:
        self._old = places[fire.burned[places].argsort()]
        burned, by_hits = fire.burned[self._old], fire.dragons.volley.take(fire.hits[self._old], 0)
        old, hits = by_hits.nonzero()
        # Old places that have burned alike form a group, and share its new places.
        is_first = starts_run(burned)
        firsts, group = is_first.nonzero()[0], is_first.cumsum() - 1
        cells = group[old] * by_hits.shape[1] + hits
        reached = np.bincount(cells).nonzero()[0]
        new_group, self.hits = np.divmod(reached, by_hits.shape[1])
        self.burned = burned[firsts[new_group]]
        # A block is a few whole groups. Its columns are counted from its own first new place.
        opens_block = starts_run(firsts // _BLOCK)
        new_firsts = new_group.searchsorted(opens_block.nonzero()[0])
        column = reached.searchsorted(cells) - new_firsts[opens_block.cumsum() - 1][group[old]]
        self._blocks = np.zeros((len(burned), column.max() + 1))
        self._blocks[old, column] = by_hits[old, hits]
        self._old_ends = [*firsts[opens_block].tolist(), len(burned)]
        self._new_ends = [*new_firsts.tolist(), len(reached)]

    def move(self, chances: Chances, into: Chances) -> None:
        """From `chances[row, old place, other]` to `into[row, other, new place]`."""
        spans = zip(pairwise(self._old_ends), pairwise(self._new_ends), strict=True)
        for (old, old_end), (new, new_end) in spans:
            np.matmul(
                chances.take(self._old[old:old_end], axis=1).mT,
                self._blocks[old:old_end, : new_end - new],
                out=into[:, :, new:new_end],
            )
