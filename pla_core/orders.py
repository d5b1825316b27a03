"""Which mistake comes next.

Every order is an endless list of visits to rows, and the pick is the first visit that finds a mistake.
`random` draws rows with replacement until one is wrong, which is a fair draw among the mistakes.
"""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from pla_core import draws
from pla_core.arrays import Ints
from pla_core.settings import Settings

# Given some rows, the place of the first that is a mistake now, or −1.
FirstMistake = Callable[[slice | Ints], int]


class Visits:
    """The rows that each seed's run looks at, one after another."""

    def __init__(self, settings: Settings, count: int, seeds: ArrayLike) -> None:
        self.order, self.count = settings.visiting_order, count
        self.in_file_order = self.order in ("cyclic", "first")
        # After this many right answers in a row a run is over; `random` must then check every row.
        self.enough = (settings.patience or 5 * count) if self.order == "sampled" else count
        if not self.in_file_order:
            self._streams = draws.streams(seeds, draws.ORDER)
        if self.order == "shuffled":
            self._shuffles = draws.permutations(self._streams, count)

    def rows(self, runs: Ints, positions: Ints) -> Ints:
        """`positions` is (len(runs), k), and so is the result."""
        if self.in_file_order:
            return positions % self.count
        if self.order == "shuffled":
            return self._shuffles.take(positions % self.count + runs[:, None] * self.count)
        return (draws.uniform(self._streams[runs], positions) * self.count).astype(np.int64)


def picks_in_order(
    first_mistake: FirstMistake, settings: Settings, count: int, width: int, after: int = -1
) -> Iterator[int]:
    """Yield each row to update on, going on from row `after`. The caller updates between two picks."""
    visits = Visits(settings, count, [settings.seed])
    in_file_order, restarts = visits.in_file_order, visits.order == "first"
    # One matrix product scores a block of visits. The block grows while it comes up clean.
    smallest = max(8, 256 // width)
    largest = max(smallest, 131_072 // width)
    size, position = smallest, after + 1 if visits.order == "cyclic" else 0
    ahead, ahead_from = np.empty(0, np.int64), 0
    give_up = position + visits.enough
    rows: slice | Ints

    while True:
        if in_file_order:
            begin = position % count
            length = min(size, give_up - position, count - begin)
            rows = slice(begin, begin + length)
        else:
            length = min(size, give_up - position)
            if position + length > ahead_from + len(ahead):
                coming = np.arange(position, position + max(length, 1024))
                ahead, ahead_from = visits.rows(np.zeros(1, np.int64), coming[None])[0], position
            rows = ahead[position - ahead_from : position - ahead_from + length]

        place = first_mistake(rows)
        if place >= 0:
            row = begin + place if in_file_order else int(ahead[position - ahead_from + place])
            yield row
            while settings.keep_correcting and first_mistake(slice(row, row + 1)) == 0:
                yield row
            position = 0 if restarts else position + place + 1
            give_up = position + visits.enough
            if size > smallest:
                size //= 2
            continue

        position += length
        if size < largest:
            size *= 4
        if position == give_up:
            if visits.order != "random" or first_mistake(slice(0, count)) < 0:
                return
            give_up += max(visits.enough, smallest)
