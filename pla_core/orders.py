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
# Given some rows, the places of the next few picks among them, in order.
Foresee = Callable[[slice | Ints], list[int]]

# After CLOSE_PICKS picks in a row, each within CLOSE_ROWS of the last, picks are foreseen a block at a time.
CLOSE_PICKS, CLOSE_ROWS, FORESEEN_ROWS = 8, 16, 96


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
    first_mistake: FirstMistake,
    foresee: Foresee | None,
    settings: Settings,
    count: int,
    width: int,
    after: int = -1,
) -> Iterator[int]:
    """Yield each row to update on, going on from row `after`. The caller updates between two picks."""
    visits = Visits(settings, count, [settings.seed])
    in_file_order, restarts = visits.in_file_order, visits.order == "first"
    keeps_correcting, enough = settings.keep_correcting, visits.enough
    # One matrix product scores a block of visits. The block grows while it comes up clean.
    smallest = max(8, 2048 // (width + 12))
    largest = max(smallest, 32_768 // width)
    size, position = smallest, after + 1 if visits.order == "cyclic" else 0
    give_up = position + enough
    # Visits from `first` up to `last` are at hand: one pass over the file, or a stretch of `upcoming`.
    first, last, upcoming = 0, 0, np.empty(0, np.int64)
    close_picks = 0  # how many picks in a row came soon after the one before
    if restarts or keeps_correcting:
        foresee = None

    while True:
        if not first <= position < last:
            if in_file_order:
                first = position - position % count
                last = first + count
            else:
                first, last = position, position + max(4 * size, 1024)
                upcoming = visits.rows(np.zeros(1, np.int64), np.arange(first, last)[None])[0]
        if foresee and close_picks >= CLOSE_PICKS:
            begin = position - first
            block = slice(begin, min(position + FORESEEN_ROWS, last, give_up) - first)
            places = foresee(block if in_file_order else upcoming[block])
            for place in places:
                yield begin + place if in_file_order else upcoming.item(begin + place)
            if len(places) < FORESEEN_ROWS // CLOSE_ROWS:
                close_picks = CLOSE_PICKS - 2  # mistakes have thinned out, or there are ties
            if places:
                position += places[-1] + 1
                give_up = position + enough
                continue

        end = min(position + size, last, give_up)
        block = slice(position - first, end - first)
        place = first_mistake(block if in_file_order else upcoming[block])
        if place >= 0:
            position += place
            row = position - first if in_file_order else upcoming.item(position - first)
            yield row
            while keeps_correcting and first_mistake(slice(row, row + 1)) == 0:
                yield row
            position = 0 if restarts else position + 1
            give_up = position + enough
            close_picks = close_picks + 1 if place < CLOSE_ROWS else 0
            if size > smallest and place < size // 8:
                size //= 2
            continue

        position, close_picks = end, 0
        if size < largest:
            size *= 2
        if position == give_up:
            if visits.order != "random" or first_mistake(slice(0, count)) < 0:
                return
            give_up += max(enough, smallest)
