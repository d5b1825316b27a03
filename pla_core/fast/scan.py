"""Leaping over the visits that are surely right: one matrix product scores a block of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Ints
from pla_core.orders import InFileOrder, Visits

ONLY_RUN = np.zeros(1, np.intp)
SAMPLE = 32  # suspects from one measure of the gap to the next
LONGEST_GLANCE = 64
LONG_RUN = 6  # passes over the rows

FirstDue = Callable[[slice | Ints], int]


@dataclass(frozen=True)
class Finder:
    """How to find the rows that a loop must see, and what that costs.

    `first_due` gives the place of the first of some rows that needs an update now, or −1. Where suspects are
    crowded, a `glance` is quicker: the first place from `begin` that may need one, or else `stop`.
    """

    first_due: FirstDue
    overhead: float  # a call of `first_due` costs as much as scoring so many more rows
    crowded: float = 1.3  # the gap between suspects below which a glance is quicker
    glance: Callable[[Sequence[int], int, int], int] = lambda rows, begin, stop: begin
    for_long_leaps: Callable[[], FirstDue] | None = None  # makes a `first_due` that pays only in a long run


def scanner(visits: Visits, finder: Finder) -> Callable[[int, int], tuple[int, int]]:
    """The size of a block follows the gap between suspects."""
    count, in_file_order = visits.count, isinstance(visits, InFileOrder)
    first_due, glance = finder.first_due, finder.glance
    usual, largest = 8 + int(finder.overhead / 6), 8 + int(16 * finder.overhead)
    # The rows at the positions from `first` up to `last` are at hand.
    first, last, array = 0, 0, ONLY_RUN
    rows: Sequence[int] = range(count)
    found = skipped = glances = leapt = 0

    def adapt(gap: float) -> None:
        nonlocal usual, glances, leapt, first_due
        leapt += int(gap * SAMPLE) if gap > finder.overhead / 2 else 0
        if finder.for_long_leaps and leapt > LONG_RUN * count and first_due is finder.first_due:
            first_due = finder.for_long_leaps()
        # This size balances the rows scored past a suspect against the looks that find none.
        overhead = finder.overhead * (1 if first_due is finder.first_due else 4)
        usual = 8 + int(min(5 * overhead, (gap * overhead / 2) ** 0.5))
        glances = 16 * SAMPLE if gap < finder.crowded else 0

    def next_suspect(position: int, end: int) -> tuple[int, int]:
        """The first position before `end` that may need an update, and its row; else `end` and −1."""
        nonlocal first, last, array, rows, found, skipped, glances
        size, begin = usual, position
        while position < end:
            if not first <= position < last:
                if in_file_order or visits.changes_each_pass:
                    first = position - position % count
                    last = first + count
                else:
                    first, last = position, position + min(max(4 * size, 1024, position // 4), 16_384)
                if not in_file_order:
                    array = visits.rows(ONLY_RUN, np.arange(first, last, dtype=np.int64)[None])[0]
                    rows = array.data
            # These run once for each update, where calls of `min` would take a tenth of the time.
            stop = position + (LONGEST_GLANCE if glances else size)
            if stop > last:
                stop = last
            if stop > end:
                stop = end

            if glances:
                place = glance(rows, position - first, stop - first)
                if first + place < stop:
                    glances -= 1
                    return first + place, rows[place]
                if stop < last:
                    glances = 0
            elif (
                place := first_due(
                    slice(position - first, stop - first)
                    if in_file_order
                    else array[position - first : stop - first]
                )
            ) >= 0:
                position += place
                found += 1
                skipped += position - begin
                if found == SAMPLE:
                    adapt(skipped / SAMPLE)
                    found = skipped = 0
                return position, rows[position - first]
            elif size < largest and stop < last:
                size *= 2
            position = stop
        return end, -1

    return next_suspect
