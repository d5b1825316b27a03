"""Passing over the visits that are surely right. A *suspect* is a visit that may need an update."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Ints
from pla_core.orders import ONLY_RUN, InFileOrder, Visits

SAMPLE = 64  # the mean gap between updates, in visits, is measured again after this many updates
LONGEST_GLANCE = 32  # blocks of rows
LONG_RUN = 6  # passes over the rows

FirstDue = Callable[[slice | Ints], int]  # the place of the first of some rows that needs an update, or −1
Suspects = Iterator[tuple[int, int]]  # each one's position in the order's list, and its row
Glance = Callable[[Sequence[int], int, int], Suspects]  # from rows, the first's position, and a block's size


def every_row(rows: Sequence[int], first: int, size: int) -> Suspects:
    return enumerate(rows, first)


@dataclass(frozen=True)
class Finder:
    """How to find suspects under the weights as they are now.

    `first_due` is exact, and suits long *leaps*. A *glance* starts sooner, and leaves close calls to the loop.
    """

    first_due: FirstDue
    overhead: float  # a call of `first_due` costs as much as scoring so many more rows
    # Each glance is the quickest way while updates are fewer visits apart than its key. The first that fits is used.
    glances: dict[float, Glance]
    for_long_leaps: Callable[[], FirstDue] | None = None  # makes a `first_due` that pays only in a long run


class Scanner:
    """Chooses between leaps and glances, and how many rows to score in a block, by the recent gap between updates."""

    def __init__(self, visits: Visits, finder: Finder) -> None:
        self._list, self._finder, self._in_file_order = visits, finder, isinstance(visits, InFileOrder)
        # The list's rows from position `_first` up to `_last` are at hand, as an array and as a sequence.
        self._first, self._last, self._array = 0, 0, ONLY_RUN
        self._rows: Sequence[int] = range(visits.count)
        self._first_due, self._overhead, self._leapt = finder.first_due, finder.overhead, 0
        self._measured_at = 0, 0
        self._suit(gap=10)

    def adapt(self, visits: int, updates: int) -> None:
        """The run has made so many visits and updates by now."""
        passed, found = visits - self._measured_at[0], updates - self._measured_at[1]
        if found < SAMPLE and not (self._glance and passed >= LONGEST_GLANCE * self._size):
            return
        finder, gap, self._measured_at = self._finder, passed / max(found, 1), (visits, updates)
        self._leapt += passed if gap > finder.overhead / 2 else 0
        is_long = self._leapt > LONG_RUN * self._list.count
        if is_long and finder.for_long_leaps and self._first_due is finder.first_due:
            self._first_due, self._overhead = finder.for_long_leaps(), 4 * finder.overhead
        self._suit(gap)

    def _suit(self, gap: float) -> None:
        # This size balances the rows scored past a suspect against the blocks that hold none.
        self._size = 8 + int(min(5 * self._overhead, (gap * self._overhead / 2) ** 0.5))
        self._glance = next((each for widest, each in self._finder.glances.items() if gap < widest), None)

    def stretch(self, position: int, end: int) -> tuple[Suspects, int]:
        """The suspects from `position` on, found as the weights change, and how far towards `end` they reach."""
        if not self._first <= position < self._last:
            self._look_up(position)
        first, last, glance = self._first, self._last, self._glance
        if last < end:  # `min` is slow, and in an order that restarts this runs for every update
            end = last
        if not glance:
            return self._leaps(position - first, end - first), end
        if position + LONGEST_GLANCE * self._size < end:
            end = position + LONGEST_GLANCE * self._size
        return glance(self._rows[position - first : end - first], position, self._size), end

    def _look_up(self, position: int) -> None:
        if self._in_file_order or self._list.changes_each_pass:
            first, size = position - position % self._list.count, self._list.count
        else:
            first, size = position, min(max(4 * self._size, 1024, position // 4), 16_384)
        self._first, self._last = first, first + size
        if not self._in_file_order:
            self._array = self._list.rows(ONLY_RUN, np.array([first], np.int64), size)[0]
            self._rows = self._array.data

    def _leaps(self, begin: int, end: int) -> Suspects:
        """`begin` and `end` are places among the rows at hand. A block that holds no suspect doubles the next."""
        first_due, array = self._first_due, None if self._in_file_order else self._array
        size = self._size
        while begin < end:
            stop = begin + size if begin + size < end else end
            place = first_due(slice(begin, stop) if array is None else array[begin:stop])
            if place >= 0:
                yield self._first + begin + place, self._rows[begin + place]
                begin, size = begin + place + 1, self._size
            else:
                begin, size = stop, 2 * size if size < 16 * self._finder.overhead else size
