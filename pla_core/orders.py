"""The orders: which row is visited next. Each is an endless list of rows, looked up by position."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pla_core import draws
from pla_core.arrays import Ints, windows
from pla_core.declare import Choice
from pla_core.messages import InputError, Message

if TYPE_CHECKING:
    from pla_core.settings import Settings

ONLY_RUN = np.zeros(1, np.intp)


class Visits(ABC):
    """The lists of the runs with these seeds, on `count` rows."""

    changes_each_pass = False  # if so, one call of `rows` must keep within one pass of each run

    def __init__(self, settings: "Settings", count: int, seeds: ArrayLike) -> None:
        self.count = count

    @abstractmethod
    def rows(self, runs: Ints, first: Ints, size: int) -> Ints:
        """(len(runs), size): the rows of each run's list from its position `first` on."""

    def rows_at(self, positions: Ints) -> Ints:
        """Of the first run, at positions that lie near each other."""
        first = positions.min(keepdims=True)
        places = (positions - first).astype(np.intp)
        return self.rows(ONLY_RUN, first, int(places.max()) + 1)[0, places]

    def position_of(self, row: int) -> int | None:
        """Where a row stands in each pass, if the order goes on from a pick that was made by hand."""
        return None


class InPasses(Visits):
    """Each list is one pass over the rows, again and again."""

    @abstractmethod
    def _first_pass(self) -> Ints:
        """(runs, count), or (1, count) if all runs have the same."""

    @cached_property
    def _twice(self) -> Ints:
        """In two passes, any `count` visits in a row lie side by side. Short integers keep them in the cache."""
        return np.tile(self._first_pass().astype(np.min_scalar_type(self.count)), 2)

    def rows(self, runs: Ints, first: Ints, size: int) -> Ints:
        begin = (first % self.count).astype(np.intp) + runs % len(self._twice) * 2 * self.count
        rows = windows(self._twice.ravel(), min(size, self.count))[begin].astype(np.intp)
        return rows if size <= self.count else np.tile(rows, size // self.count + 1)[:, :size]


class InFileOrder(InPasses):
    def _first_pass(self) -> Ints:
        return np.arange(self.count)[None]

    def position_of(self, row: int) -> int:
        return row


class Given(InPasses):
    def __init__(self, settings: "Settings", count: int, seeds: ArrayLike) -> None:
        self.count, self._order = count, given_order(settings.row_order, count)

    def _first_pass(self) -> Ints:
        return self._order[None]

    def position_of(self, row: int) -> int:
        return int((self._order == row).argmax())


class Drawn(Visits):
    """Rows drawn with replacement. The first of them that is wrong is a fair draw among the mistakes."""

    def __init__(self, settings: "Settings", count: int, seeds: ArrayLike) -> None:
        self.count, self._streams = count, draws.streams(seeds, draws.ORDER)

    def rows(self, runs: Ints, first: Ints, size: int) -> Ints:
        return draws.whole_numbers(draws.skipped(self._streams[runs], first[:, None]), size, self.count)


class Shuffled(InPasses):
    def __init__(self, settings: "Settings", count: int, seeds: ArrayLike) -> None:
        self.count, self._streams = count, draws.streams(seeds, draws.ORDER)

    def _first_pass(self) -> Ints:
        return draws.permutations(self._streams, self.count)


class Reshuffled(Shuffled):
    changes_each_pass = True

    def __init__(self, settings: "Settings", count: int, seeds: ArrayLike) -> None:
        super().__init__(settings, count, seeds)
        self._passes = np.zeros(len(self._streams), np.int64)

    def rows(self, runs: Ints, first: Ints, size: int) -> Ints:
        passes = first // self.count
        moved = runs[passes != self._passes[runs]]
        if len(moved):
            self._passes[runs] = passes
            further = draws.skipped(self._streams[moved], self._passes[moved, None] * self.count)
            self._twice.reshape(-1, 2, self.count)[moved] = draws.permutations(further, self.count)[:, None]
        return super().rows(runs, first, size)


def given_order(row_order: tuple[int, ...] | None, count: int) -> Ints:
    """The rows from 0. The list counts from 0 if it holds a 0, and else from 1."""
    if row_order is None:
        return np.arange(count)
    if len(row_order) != count:
        raise InputError(
            "The row order lists {listed:,} rows, but there are {count:,}.",
            listed=len(row_order),
            count=count,
            unfit="row_order",
        )
    first = int(0 not in row_order)
    order = np.array(row_order) - first
    missing = np.setdiff1d(np.arange(count), order)
    if len(missing):
        raise InputError(
            "The row order must list every row once, but {row} is missing.",
            row=missing[0] + first,
            unfit="row_order",
        )
    return order


@dataclass(frozen=True, kw_only=True)
class Order(Choice):
    visits: type[Visits]
    passes: bool = False  # it goes through all the rows, then does so again: it has epochs
    restarts: bool = False  # after each update it goes back to the start of its list
    periodic: bool = True  # its list repeats every N visits, so any N visits in a row see every row
    gives_up: bool = False  # it stops when its patience runs out, with no look at the other rows

    @property
    def seeded(self) -> bool:
        return issubclass(self.visits, Drawn | Shuffled)


ORDERS = {
    "cyclic": Order(Message("Cyclic: row after row"), visits=InFileOrder, passes=True),
    "first": Order(Message("First: restart at row 1"), visits=InFileOrder, restarts=True),
    "shuffled": Order(Message("Shuffled once, then cyclic"), visits=Shuffled, passes=True),
    "reshuffled": Order(Message("Shuffled for each epoch"), visits=Reshuffled, passes=True, periodic=False),
    "given": Order(Message("A given order"), visits=Given, passes=True),
    "random": Order(Message("A random mistake"), visits=Drawn, periodic=False),
    "sampled": Order(Message("Sampled with replacement"), visits=Drawn, periodic=False, gives_up=True),
}
