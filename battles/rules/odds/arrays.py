"""The arrays that hold many battles at once."""

from math import prod

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

# The matrices here are small. On a busy machine, threads that wait for one another to share them
# make the odds some 40 times slower. Nothing else in the process multiplies matrices.
threadpool_limits(1, user_api="blas")

Counts = NDArray[np.int64]
Chances = NDArray[np.float64]
Flags = NDArray[np.bool_]


def starts_run(values: Counts) -> Flags:
    """Whether each value differs from the one before it, along the last axis."""
    differs = np.empty(values.shape, np.bool_)
    differs[..., :1] = True
    np.not_equal(values[..., 1:], values[..., :-1], out=differs[..., 1:])
    return differs


class Scratch:
    """Memory that is lent again and again, since a new array's pages are slow to touch first."""

    def __init__(self) -> None:
        self._memory: Chances = np.empty(2**17)

    def lend(self, *shape: int) -> Chances:
        """It holds anything, and overwrites what was lent before."""
        size = prod(shape)
        if size > len(self._memory):
            self._memory = np.empty(size * 3 // 2)
        return self._memory[:size].reshape(shape)
