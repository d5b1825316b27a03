"""Leaping over the visits that are surely right: one matrix product scores a block of them."""

import numpy as np

from pla_core.arithmetic import Finder
from pla_core.orders import InFileOrder, Visits

ONLY_RUN = np.zeros(1, np.intp)


class Scan:
    """The block grows while it comes up clean, and shrinks while suspects come early in it."""

    def __init__(self, visits: Visits, first_due: Finder, width: int) -> None:
        self._visits, self._first_due = visits, first_due
        self._size = self._smallest = max(8, 2048 // (width + 12))
        self._largest = max(self._smallest, 32_768 // width)
        # The rows of the positions from `_first` up to `_last` are at hand. In file order they are a slice.
        self._first = self._last = 0
        self._rows = None if isinstance(visits, InFileOrder) else ONLY_RUN

    def next_suspect(self, position: int, end: int) -> tuple[int, int]:
        """The first position before `end` that may need an update, and its row; else `end` and −1."""
        size = self._size
        while position < end:
            if not self._first <= position < self._last:
                self._fetch(position)
            first, rows = self._first, self._rows
            stop = position + size
            if stop > self._last or stop > end:
                stop = min(self._last, end)
            block = slice(position - first, stop - first)
            place = self._first_due(block if rows is None else rows[block])
            if place >= 0:
                self._size = size // 2 if place < size // 8 and size > self._smallest else size
                position += place
                return position, position - first if rows is None else rows.item(position - first)
            position = stop
            if size < self._largest:
                size *= 2
        return end, -1

    def _fetch(self, position: int) -> None:
        count = self._visits.count
        if self._rows is None or self._visits.changes_each_pass:
            self._first = position - position % count
            self._last = self._first + count
        else:
            self._first, self._last = position, position + max(4 * self._size, 1024)
        if self._rows is not None:
            positions = np.arange(self._first, self._last, dtype=np.int64)
            self._rows = self._visits.rows(ONLY_RUN, positions[None])[0]
