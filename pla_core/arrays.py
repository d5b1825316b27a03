"""Names for the array types used throughout."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Called now and then with the share of the work that is done. Raising from it cancels the work.
Progress = Callable[[float], None]
