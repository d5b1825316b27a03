"""Leaping over the visits that are surely right: one matrix product scores a block of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.orders import InFileOrder, Visits

# Given some rows, the place of the first that may need an update now, or −1.
Finder = Callable[[slice | Ints], int]

ONLY_RUN = np.zeros(1, np.intp)
SAMPLE = 32  # suspects from one measure of the gap to the next


def finder(arithmetic: Arithmetic, w: Floats) -> Finder:
    """`Arithmetic.first_due`, by a matrix product wherever that is sure. It follows `w` as that changes in place."""
    if arithmetic.settings.always_updates:
        return lambda rows: 0
    if arithmetic.slack == np.inf:
        return partial(arithmetic.first_due, w)
    signed, surely_below = arithmetic.examples.signed, arithmetic.threshold - arithmetic.slack
    sparse = arithmetic.examples.sparse
    at_most = np.array(arithmetic.threshold + arithmetic.slack)  # numpy would convert a float every time

    def first_due(rows: slice | Ints) -> int:
        margins = sparse.margins(rows, w) if sparse else signed[rows].dot(w)
        place = (margins <= at_most).tobytes().find(True)
        if place < 0 or margins.item(place) < surely_below:
            return place
        return arithmetic.first_due(w, rows)

    return first_due


@dataclass(frozen=True)
class Costs:
    """What one look at a block costs before any row is scored, in two other things of the same cost."""

    rows: float  # rows scored within a block
    visits: float  # visits made by the loop

    @staticmethod
    def of(width: int, classes: int = 1) -> "Costs":
        if classes == 1:
            return Costs(rows=7_500 / (width + 4), visits=1.3)
        return Costs(rows=40_000 / (classes * (width + 20)), visits=3.5)


def scanner(visits: Visits, first_due: Finder, costs: Costs) -> Callable[[int, int], tuple[int, int]]:
    """The size of a block follows the gap between suspects. Where that is too short to leap, none is skipped."""
    count, in_file_order = visits.count, isinstance(visits, InFileOrder)
    usual, largest = 8 + int(costs.rows / 6), 8 + int(5 * costs.rows)
    # The positions from `first` up to `last` are at hand: as a pass over the file, or as `rows`.
    first, last, rows = 0, 0, ONLY_RUN
    found = skipped = unscanned = 0

    def next_suspect(position: int, end: int) -> tuple[int, int]:
        """The first position before `end` that may need an update, and its row; else `end` and −1."""
        nonlocal usual, first, last, rows, found, skipped, unscanned
        size, begin = usual, position
        while position < end:
            if not first <= position < last:
                if in_file_order or visits.changes_each_pass:
                    first = position - position % count
                    last = first + count
                else:
                    first, last = position, position + max(4 * size, 1024)
                if not in_file_order:
                    rows = visits.rows(ONLY_RUN, np.arange(first, last, dtype=np.int64)[None])[0]
            if unscanned:
                unscanned -= 1
                break
            stop = position + size
            if stop > last:
                stop = last
            if stop > end:
                stop = end
            block = slice(position - first, stop - first)
            place = first_due(block if in_file_order else rows[block])
            if place >= 0:
                position += place
                found += 1
                skipped += position - begin
                if found == SAMPLE:
                    gap, found, skipped = skipped / SAMPLE, 0, 0
                    # This size balances the rows scored past a suspect against the looks that find none.
                    usual = min(largest, 8 + int((gap * costs.rows / 2) ** 0.5))
                    unscanned = 16 * SAMPLE if gap < costs.visits else 0
                break
            position = stop
            if size < largest and stop < last:
                size *= 2
        else:
            return end, -1
        return position, position - first if in_file_order else rows.item(position - first)

    return next_suspect
