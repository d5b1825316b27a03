"""Short decimals as whole numbers, which float64 adds and multiplies exactly: fractions, at full speed."""

from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from pla_core.arrays import Floats

MOST_DECIMALS = 8
SCALES = 10.0 ** np.arange(MOST_DECIMALS + 1)


@lru_cache(256)
def on_paper(value: float) -> Fraction:
    """The number as it was typed: one tenth for 0.1."""
    return Fraction(*Decimal(repr(value)).as_integer_ratio())


def has_long_decimals(values: Floats) -> bool:
    """A quick look at the last value alone, which is enough for measured or generated numbers."""
    return values.size > 0 and round(last := values.item(-1), MOST_DECIMALS) != last


def as_whole_numbers(values: Floats) -> tuple[Floats, float]:
    """`values` times the least power of ten that makes them all whole, and that power; else as they are."""
    if has_long_decimals(values):
        return values, 1.0
    scales, witnesses = SCALES, values[:2].ravel()
    while True:
        # A few values rule out most powers, which spares passes over all the data.
        scaled = np.rint(witnesses * scales[:, None])
        scales = scales[((scaled / scales[:, None] == witnesses) & (np.abs(scaled) < 2.0**48)).all(axis=1)]
        if len(scales) == 0:
            return values, 1.0
        whole = values * scales[0]
        np.rint(whole, out=whole)
        inexact = whole / scales[0] != values
        if not inexact.any():
            return whole, float(scales[0])
        witnesses = values[inexact][:256]


def rows_as_whole_numbers(values: Floats) -> tuple[Floats, Floats]:
    """The same with a scale for each row, so that one row's long decimals do not spoil the others."""
    finest = SCALES[-1]
    short = np.flatnonzero(np.rint(values[:, -1] * finest) / finest == values[:, -1])
    scales = np.ones(len(values))
    if len(short):
        short = short[(np.rint(values[short] * finest) / finest == values[short]).all(axis=1)]
    if len(short):
        values = values.copy()
        values[short], scales[short] = as_whole_numbers(values[short])
    return values, scales
