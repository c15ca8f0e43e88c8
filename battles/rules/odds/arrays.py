"""The arrays that hold many battles at once."""

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.int64]
Chances = NDArray[np.float64]
Flags = NDArray[np.bool_]
