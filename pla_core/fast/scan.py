"""Leaping over the visits that are surely right: one matrix product scores a block of them."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.orders import InFileOrder, Visits

# Given some rows, the place of the first that may need an update now, or −1.
Finder = Callable[[slice | Ints], int]

ONLY_RUN = np.zeros(1, np.intp)


def finder(arithmetic: Arithmetic, w: Floats) -> Finder:
    """`Arithmetic.first_due`, by a matrix product wherever that is sure. It follows `w` as that changes in place."""
    if arithmetic.limits[0] == np.inf:
        return lambda rows: 0
    if arithmetic.slack == np.inf:
        return partial(arithmetic.first_due, w)
    signed, surely_below = arithmetic.examples.signed, arithmetic.threshold - arithmetic.slack
    at_most = np.array(arithmetic.threshold + arithmetic.slack)  # numpy would convert a float every time

    def first_due(rows: slice | Ints) -> int:
        margins = signed[rows].dot(w)
        place = (margins <= at_most).tobytes().find(True)
        if place < 0 or margins.item(place) < surely_below:
            return place
        return arithmetic.first_due(w, rows)

    return first_due


def scanner(visits: Visits, first_due: Finder, width: int) -> Callable[[int, int], tuple[int, int]]:
    """The block grows while it comes up clean, and shrinks while suspects come early in it."""
    count, in_file_order = visits.count, isinstance(visits, InFileOrder)
    size = smallest = max(8, 3072 // (width + 12))
    largest = max(smallest, 32_768 // width)
    # The positions from `first` up to `last` are at hand: as a pass over the file, or as `rows`.
    first, last, rows = 0, 0, ONLY_RUN

    def next_suspect(position: int, end: int) -> tuple[int, int]:
        """The first position before `end` that may need an update, and its row; else `end` and −1."""
        nonlocal size, first, last, rows
        while position < end:
            if not first <= position < last:
                if in_file_order or visits.changes_each_pass:
                    first = position - position % count
                    last = first + count
                else:
                    first, last = position, position + max(4 * size, 1024)
                if not in_file_order:
                    rows = visits.rows(ONLY_RUN, np.arange(first, last, dtype=np.int64)[None])[0]
            stop = position + size
            if stop > last:
                stop = last
            if stop > end:
                stop = end
            block = slice(position - first, stop - first)
            place = first_due(block if in_file_order else rows[block])
            if place >= 0:
                if size > smallest and place < size // 8:
                    size //= 2
                position += place
                return position, position - first if in_file_order else rows.item(position - first)
            position = stop
            if size < largest and stop < last:
                size *= 2
        return end, -1

    return next_suspect
