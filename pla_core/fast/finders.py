"""Finding the next row that one weight vector must update on. Each follows `w` as that changes in place."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.examples import row_lengths
from pla_core.fast.scan import Finder, FirstDue

CACHED_CELLS = 200_000  # more than this do not stay in one core's cache


def finder(arithmetic: Arithmetic, w: Floats) -> Finder:
    """`Arithmetic.first_due`, by a quicker way wherever that is sure."""
    examples, overhead = arithmetic.examples, 7_500 / (len(w) + 4)
    if arithmetic.settings.always_updates:
        return Finder(lambda rows: 0, overhead)
    if arithmetic.slack == np.inf:
        return Finder(partial(arithmetic.first_due, w), overhead / 2, crowded=4)
    first_due = _by_products(arithmetic, w)
    if len(w) == 3:
        return Finder(first_due, overhead, crowded=12, glance=_glance_in_the_plane(arithmetic, w))
    threshold_fits = arithmetic.threshold < 1e30
    if (
        examples.signed.size > CACHED_CELLS
        and 1e-9 < examples.largest < 1e12
        and threshold_fits
        and not examples.sparse
    ):
        return Finder(
            first_due, overhead, for_long_leaps=partial(_in_half_the_memory, arithmetic, w, first_due)
        )
    return Finder(first_due, overhead)


def _by_products(arithmetic: Arithmetic, w: Floats) -> FirstDue:
    signed, sparse = arithmetic.examples.signed, arithmetic.examples.sparse
    surely_below = arithmetic.threshold - arithmetic.slack
    at_most = np.array(arithmetic.threshold + arithmetic.slack)  # numpy would convert a float every time

    def first_due(rows: slice | Ints) -> int:
        if sparse:
            margins = sparse.margins(rows, w)
        else:
            margins = (signed[rows] if isinstance(rows, slice) else signed.take(rows, 0)).dot(w)
        place = (margins <= at_most).tobytes().find(True)
        if place < 0 or margins.item(place) < surely_below:
            return place
        return arithmetic.first_due(w, rows)

    return first_due


def _glance_in_the_plane(arithmetic: Arithmetic, w: Floats) -> Callable[[Sequence[int], int, int], int]:
    """Python scores a dozen points in the time that numpy takes to begin."""
    x0, x1, x2 = (column.data for column in arithmetic.examples.signed.T)
    weights, at_most = w.data, arithmetic.threshold + arithmetic.slack

    def glance(rows: Sequence[int], place: int, stop: int) -> int:
        w0, w1, w2 = weights
        while place < stop:
            row = rows[place]
            if w0 * x0[row] + w1 * x1[row] + w2 * x2[row] <= at_most:
                break
            place += 1
        return place

    return glance


def _in_half_the_memory(arithmetic: Arithmetic, w: Floats, in_full: FirstDue) -> FirstDue:
    """A long run on large data waits for memory, so it gains by a copy of the rows in float32."""
    signed, threshold = arithmetic.examples.signed, arithmetic.threshold
    coarse = signed.astype(np.float32)
    rounding = (len(w) + 4) * float(np.finfo(np.float32).eps) * row_lengths(signed).max().item()

    def first_due(rows: slice | Ints) -> int:
        length = float(w.dot(w)) ** 0.5
        if not 1e-9 < length < 1e24:  # products would leave the range of float32
            return in_full(rows)
        slack = rounding * length + arithmetic.slack + 1e-6 * threshold
        margins = (coarse[rows] if isinstance(rows, slice) else coarse.take(rows, 0)).dot(
            w.astype(np.float32)
        )
        place = (margins <= threshold + slack).tobytes().find(True)
        return place if place < 0 or margins.item(place) < threshold - slack else in_full(rows)

    return first_due
