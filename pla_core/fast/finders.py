"""Finding the next row that one weight vector must update on. Each follows `w` as that changes in place."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.examples import row_lengths
from pla_core.fast.scan import Finder, FirstDue, Glance, Suspects, every_row

CACHED_CELLS = 200_000  # more than this do not stay in one core's cache
TOP_BYTE = np.float64(-0.0).tobytes().index(0x80)  # which of a float's eight holds its sign


def finder(arithmetic: Arithmetic, w: Floats) -> Finder:
    """`Arithmetic.first_due`, by a quicker way wherever that is sure."""
    examples, overhead = arithmetic.examples, 7_500 / (len(w) + 4)
    if arithmetic.settings.always_updates:
        return Finder(lambda rows: 0, overhead, {np.inf: every_row})
    if arithmetic.slack == np.inf:  # the steps vary, so nothing bounds the rounding of a matrix product
        return Finder(partial(arithmetic.first_due, w), overhead / 2, {4: every_row})
    first_due = _by_products(arithmetic, w)
    glances: dict[float, Glance] = {8: _in_the_plane(arithmetic, w)} if len(w) == 3 else {1.3: every_row}
    if examples.sparse or arithmetic.threshold:
        return Finder(first_due, overhead, glances)
    glances[overhead / 2] = _by_signs(arithmetic, w)
    if examples.signed.size > CACHED_CELLS and 1e-9 < examples.largest < 1e12:
        return Finder(first_due, overhead, glances, partial(_in_half_the_memory, arithmetic, w, first_due))
    return Finder(first_due, overhead, glances)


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


def _in_the_plane(arithmetic: Arithmetic, w: Floats) -> Glance:
    """For two features, in plain Python: it scores several rows in less time than one call of numpy takes."""
    signed, at_most = arithmetic.examples.signed, arithmetic.threshold + arithmetic.slack
    x0, x1, x2 = signed[:, 0].data, signed[:, 1].data, signed[:, 2].data

    def glance(rows: Sequence[int], first: int, size: int) -> Suspects:
        w0, w1, w2 = w.tolist()
        for position, row in enumerate(rows, first):
            if w0 * x0[row] + w1 * x1[row] + w2 * x2[row] <= at_most:
                yield position, row
                w0, w1, w2 = w.tolist()

    return glance


def _by_signs(arithmetic: Arithmetic, w: Floats) -> Glance:
    """A float's top byte gives its sign and rough size, and a search of a few bytes is quicker than numpy's `<=`."""
    signed, small = arithmetic.examples.signed, np.float64(arithmetic.slack).tobytes()[TOP_BYTE] + 1
    is_suspect = b"\1" * small + b"\0" * (128 - small) + b"\1" * 128  # near zero, surely above it, below it

    def glance(rows: Sequence[int], first: int, size: int) -> Suspects:
        ahead = signed[rows.start : rows.stop] if isinstance(rows, range) else signed.take(rows, 0)
        begin, end = 0, len(rows)
        while begin < end:
            place = ahead[begin : begin + size].dot(w).tobytes()[TOP_BYTE::8].translate(is_suspect).find(1)
            if place < 0:
                begin += size
            else:
                yield first + begin + place, rows[begin + place]
                begin += place + 1

    return glance


def _in_half_the_memory(arithmetic: Arithmetic, w: Floats, in_full: FirstDue) -> FirstDue:
    """A long run on large data waits for memory, so it gains by a copy of the rows in float32."""
    signed = arithmetic.examples.signed
    coarse = signed.astype(np.float32)
    rounding = (len(w) + 4) * float(np.finfo(np.float32).eps) * row_lengths(signed).max().item()

    def first_due(rows: slice | Ints) -> int:
        length = float(w.dot(w)) ** 0.5
        if not 1e-9 < length < 1e24:  # products would leave the range of float32
            return in_full(rows)
        slack = rounding * length + arithmetic.slack
        block = coarse[rows] if isinstance(rows, slice) else coarse.take(rows, 0)
        margins = block.dot(w.astype(np.float32))
        place = (margins <= slack).tobytes().find(True)
        return place if place < 0 or margins.item(place) < -slack else in_full(rows)

    return first_due
