"""One column: its numbers, and the text of the cells that are not numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Bools, Floats, Ints
from pla_lab.data.tables.spelling import NO_NUMBER, TRUTHS, shortest, trimmed

# As an index it picks the last entry, so a look-up table by code ends with the answer for "no text".
NO_TEXT = -1
MOST_TRUTH_SPELLINGS = 100


@dataclass(frozen=True, eq=False)
class Column:
    """`numbers` is NaN where a cell is no finite number. There, `codes` may point into `texts`."""

    numbers: Floats
    codes: NDArray[np.int32]
    texts: tuple[str, ...] = ()

    @classmethod
    def of_numbers(cls, numbers: Floats) -> "Column":
        finite = np.isfinite(numbers)
        numbers = numbers if finite.all() else np.where(finite, numbers, np.nan)
        return cls(numbers, np.broadcast_to(np.int32(NO_TEXT), len(numbers)))

    @cached_property
    def has_number(self) -> Bools:
        return ~np.isnan(self.numbers)

    @cached_property
    def has_word(self) -> Bools:
        """The cells that are neither a number nor a mark for a missing one."""
        if not self.texts:
            return np.zeros(len(self.numbers), dtype=bool)
        is_missing = map(NO_NUMBER.__contains__, map(str.casefold, self.texts))
        return ~np.fromiter(chain(is_missing, [True]), dtype=bool)[self.codes]

    @cached_property
    def number_count(self) -> int:
        return int(np.count_nonzero(self.has_number))

    @cached_property
    def word_count(self) -> int:
        return int(np.count_nonzero(self.has_word))

    @cached_property
    def text_counts(self) -> Ints:
        """How many cells hold each of `texts`."""
        return np.bincount(self.codes[self.codes != NO_TEXT], minlength=len(self.texts))

    @property
    def is_numeric(self) -> bool:
        return self.number_count >= max(self.word_count, 1)

    @property
    def is_empty(self) -> bool:
        return not self.number_count and not self.word_count

    @cached_property
    def is_whole(self) -> bool:
        # The first cells settle it for nearly every measurement.
        return not any((np.floor(part) < part).any() for part in (self.numbers[:100], self.numbers))

    @cached_property
    def truths(self) -> "Column | None":
        """A column of True and False as 1 and 0. It keeps its words otherwise, for they may name classes."""
        if self.is_numeric or not 0 < len(self.texts) <= MOST_TRUTH_SPELLINGS:
            return None
        column = self.with_numbers([TRUTHS.get(text.casefold()) for text in self.texts])
        return column if column.number_count > max(column.word_count, self.number_count) else None

    def with_numbers(self, numbers: Sequence[float | None]) -> "Column":
        """With each of `texts` replaced by its number, if it has one."""
        found = np.array([*numbers, None], dtype=np.float64)[self.codes]
        read = ~np.isnan(found)
        return Column(np.where(read, found, self.numbers), np.where(read, NO_TEXT, self.codes), self.texts)

    def cell(self, row: int) -> str:
        if self.codes[row] != NO_TEXT:
            return self.texts[int(self.codes[row])]
        return shortest(self.numbers[row]) if self.has_number[row] else ""

    def take(self, rows: Ints | Bools) -> "Column":
        if not self.texts:
            return Column.of_numbers(self.numbers[rows])
        return Column(self.numbers[rows], self.codes[rows], self.texts)


class ColumnBuilder:
    """Takes cells in batches, so that a large file is never held as one string a cell."""

    def __init__(self, decimal: str) -> None:
        self._decimal = decimal
        self._batches: list[Column] = []
        self._code_of: dict[str, int] = {}

    def extend(self, cells: Sequence[str]) -> None:
        try:
            batch = Column.of_numbers(np.array(self._plain_numbers(cells), dtype=np.float64))
        except ValueError:
            place = {cell: index for index, cell in enumerate(dict.fromkeys(cells))}
            numbers, codes = zip(*map(self._read, place), strict=True)
            rows = np.fromiter(map(place.__getitem__, cells), np.int64, len(cells))
            batch = Column(
                Column.of_numbers(np.array(numbers)).numbers[rows], np.array(codes, np.int32)[rows]
            )
        self._batches.append(batch)

    def column(self) -> Column:
        numbers = np.concatenate([batch.numbers for batch in self._batches])
        if not self._code_of:
            return Column.of_numbers(numbers)
        return Column(numbers, np.concatenate([batch.codes for batch in self._batches]), tuple(self._code_of))

    def _read(self, cell: str) -> tuple[float, int]:
        text = trimmed(cell)
        try:
            return self._plain_numbers([text or "nan"])[0], NO_TEXT
        except ValueError:
            return np.nan, self._code_of.setdefault(text, len(self._code_of))

    def _plain_numbers(self, cells: Sequence[str]) -> list[float]:
        joined = "".join(cells)
        # Python's float would take 1_000, and a point that groups thousands.
        if "_" in joined or (self._decimal == "," and "." in joined):
            raise ValueError(joined)
        return list(map(float, cells if self._decimal == "." else (cell.replace(",", ".") for cell in cells)))
