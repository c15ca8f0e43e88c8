"""The arrays that hold many battles at once."""

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

# The matrices here are small. On a busy machine, threads that wait for one another to share them
# make the odds some 40 times slower. Nothing else in the process multiplies matrices.
threadpool_limits(1, user_api="blas")

Counts = NDArray[np.int64]
Chances = NDArray[np.float64]
Flags = NDArray[np.bool_]
