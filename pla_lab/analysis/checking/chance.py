"""Telling a cause from a coincidence.

Among thousands of runs, each at any scale and stopped anywhere, some will match a few digits by luck. So both
sides are measured in bits: how much the student's numbers pin down, and how much it takes to name the
explanation. One that takes n bits is one of about 2ⁿ, and it is believed only with `SPARE_BITS` left over.
"""

from decimal import Decimal
from math import log2

import numpy as np

from pla_core.arrays import Floats
from pla_lab.analysis.checking.claim import ROUNDING, Reading

SPARE_BITS = log2(100)  # luck then has about one chance in a hundred, at the very worst
CHANGE_BITS = 4.0  # one entry, of about 16
AGREE_ANYWAY = 4  # lines that fit the same data agree anyway, to about a quarter of their largest weight
EXACT_FACTOR = 100  # numbers that needed no rounding count as two digits more


def number_bits(value: float) -> float:
    """Round numbers are cheap: 100 takes one digit, and 137 takes three."""
    return len(Decimal(repr(value)).normalize().as_tuple().digits) * log2(10)


def evidence(reading: Reading, lines: Floats, finest: float = 0) -> float:
    """The bits in `reading`, which agrees with `lines`. Digits finer than `finest` count for nothing."""
    values, cells = reading.values[:, reading.columns], 2 * reading.radii[:, reading.columns]
    largest = np.abs(values).max(axis=1, keepdims=True)
    exact = (np.abs(lines[:, reading.columns] - values) <= ROUNDING * largest).all()
    cells = np.maximum(cells / EXACT_FACTOR if exact else cells, finest)
    # Each number picks one of the cells into which its last digit divides the likely range.
    bits = np.log2(np.maximum(largest / AGREE_ANYWAY / cells, 1)).sum()
    return float(max(bits, SPARE_BITS) if exact else bits)  # our own run's very numbers are always believed


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` to `high`, which are positive.

    >>> roundest(0.04993, 0.05002), roundest(0.122, 0.128)
    (0.05, 0.125)
    """
    shortened = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
    return next(each for each in shortened if low <= each <= high)
