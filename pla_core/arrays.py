"""What is used throughout: arrays, and the progress of long work."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

# Called now and then with the share of the work that is done. Raising from it cancels the work.
Progress = Callable[[float], None]


def windows(values: Ints, size: int) -> Ints:
    """Row i is `values[i : i + size]`. This is numpy's `sliding_window_view` without its slow checks."""
    return np.ndarray((len(values) - size + 1, size), values.dtype, values, strides=values.strides * 2)


def unwatched(share: float) -> None:
    """For work whose progress nobody follows."""


def between(progress: Progress | None, begin: float, end: float) -> Progress:
    """The progress of the whole, as the part from `begin` to `end` sees it."""
    return (lambda share: progress(begin + share * (end - begin))) if progress else unwatched


def share_of(progress: Progress | None, done: int, parts: int) -> Progress:
    """The same for one of several equal parts."""
    return between(progress, done / parts, (done + 1) / parts)
