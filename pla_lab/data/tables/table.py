"""A file as it was read, what a user can settle about it, and how large it may be."""

import csv
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import NO_NUMBER, TRUTHS, clip, folded, listing, shortest, to_number

MAX_BYTES = 50 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 1_000_000, 50_000, 20_000_000
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|"}
# In a table joined from several files, the lines of file k count on from k times this.
LINES_PER_FILE = 10**7
SAVE_LESS = Message("Save a smaller part of it.")
USE_LESS = Message("Use only its first rows, two of its classes, or fewer features.")

# The line on which a row starts, from 1, and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class ReadOptions:
    """How bytes become a table. None means "work it out"; "space" is any run of spaces and tabs."""

    sheet: str | None = None
    header: bool | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ColumnChoices:
    """How a table becomes a data set. A class named alone stands against the rest."""

    label: str | None = None
    features: tuple[str, ...] | None = None
    positive: str | None = None
    negative: str | None = None
    one_hot: tuple[str, ...] = ()  # features that are categories; a column of text always is
    first_rows: int | None = None


class AmbiguousTextError(InputError):
    """The text can be read in two ways. `likeliest` has the read option that chooses the likelier one."""

    likeliest: dict[str, Any]

    def likeliest_with(self, **option: object) -> "AmbiguousTextError":
        self.likeliest = option
        return self


def check_shape(rows: int, columns: int, advice: Message = SAVE_LESS, spare_rows: int = 0) -> None:
    """`spare_rows` of the rows may yet turn out to be remarks."""
    if rows - spare_rows > MAX_ROWS or columns > MAX_COLUMNS or (rows - spare_rows) * columns > MAX_CELLS:
        raise InputError(
            "The table has {rows:,} rows and {columns:,} columns. The limit is {most_rows:,} rows, "
            "{most_columns:,} columns and {most_cells:,} cells. {advice}",
            advice=advice,
            rows=rows,
            columns=columns,
            most_rows=MAX_ROWS,
            most_columns=MAX_COLUMNS,
            most_cells=MAX_CELLS,
        )


@dataclass(frozen=True, eq=False)
class Column:
    """`numbers` is NaN where a cell is no finite number. There `codes` points into `texts`, or is −1."""

    numbers: Floats
    codes: Ints
    texts: tuple[str, ...] = ()

    @staticmethod
    def of_numbers(numbers: Floats) -> "Column":
        finite = np.isfinite(numbers)
        numbers = numbers if finite.all() else np.where(finite, numbers, np.nan)
        return Column(numbers, np.broadcast_to(np.intp(-1), len(numbers)))

    @staticmethod
    def of_texts(cells: Sequence[str]) -> "Column":
        place: dict[str, int] = {}
        codes = np.array([place.setdefault(cell, len(place)) if cell else -1 for cell in cells], np.intp)
        return Column(np.full(len(cells), np.nan), codes, tuple(place))

    @staticmethod
    def of_cells(cells: Sequence[str]) -> "Column":
        column = Column.of_texts(cells)
        return column.with_numbers(map(to_number, column.texts))

    @cached_property
    def has_number(self) -> Bools:
        return ~np.isnan(self.numbers)

    @cached_property
    def has_word(self) -> Bools:
        """The cells that are neither a number nor a mark for a missing one."""
        return self.where(text.casefold() not in NO_NUMBER for text in self.texts)

    @cached_property
    def distinct(self) -> Floats:
        """Its numbers in order, each once."""
        return np.unique(self.numbers[self.has_number])

    @cached_property
    def text_counts(self) -> Ints:
        return np.bincount(self.codes[self.codes >= 0], minlength=len(self.texts))

    @property
    def is_empty(self) -> bool:
        return not (self.has_number.any() or self.has_word.any())

    @cached_property
    def is_numeric(self) -> bool:
        return int(np.count_nonzero(self.has_number)) >= max(int(np.count_nonzero(self.has_word)), 1)

    @cached_property
    def is_whole(self) -> bool:
        # The first cells settle it for nearly every measurement.
        return not any((np.floor(part) < part).any() for part in (self.numbers[:100], self.numbers))

    @cached_property
    def truths(self) -> "Column | None":
        """A column of True and False as 1 and 0."""
        if self.is_numeric or len(self.texts) > 100:
            return None
        column = self.with_numbers(TRUTHS.get(text.casefold()) for text in self.texts)
        return column if column.has_number.sum() > max(column.has_word.sum(), self.has_number.sum()) else None

    def where(self, verdicts: Iterable[bool]) -> Bools:
        """From a verdict on each of `texts` to one on each cell."""
        return np.array([*verdicts, False])[self.codes] if self.texts else np.zeros(len(self.codes), bool)

    def with_numbers(self, numbers: Iterable[float | None]) -> "Column":
        """With each of `texts` replaced by its number, if it has one."""
        found = np.array([*numbers, None], dtype=np.float64)[self.codes]
        read = ~np.isnan(found)
        return Column(np.where(read, found, self.numbers), np.where(read, -1, self.codes), self.texts)

    def cell(self, row: int) -> str:
        if self.codes[row] >= 0:
            return self.texts[int(self.codes[row])]
        return shortest(self.numbers[row]) if self.has_number[row] else ""

    def take(self, rows: Ints | Bools | slice) -> "Column":
        return Column(self.numbers[rows], self.codes[rows], self.texts)


@dataclass(frozen=True, eq=False)
class Table:
    names: tuple[str, ...]
    columns: dict[str, Column]  # all but those that `sparse` holds
    lines: Ints
    options: ReadOptions
    misshapen: Ints = field(default_factory=lambda: np.empty(0, np.intp))  # rows that do not line up
    notes: tuple[Message, ...] = ()
    sheets: tuple[str, ...] = ()
    declared: ColumnChoices = ColumnChoices()  # what the file itself says of its label and classes
    sparse: Any = None  # a SciPy array with a column for each name
    row_names: tuple[str, ...] = ()  # columns that stand where a file numbers its rows
    typed: Callable[[], Iterable[Record]] | None = None  # every line below the header, as it was typed

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def place(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @property
    def is_own_download(self) -> bool:
        """Only those state their classes."""
        return bool(self.declared.positive)

    def with_note(self, note: Message) -> "Table":
        return replace(self, notes=(note, *self.notes))

    def holds_text(self, name: str) -> bool:
        return name in self.columns and not self.feature(name).is_numeric

    def column(self, name: str) -> Column:
        if name in self.columns:
            return self.columns[name]
        return Column.of_numbers(self.matrix([name], np.arange(len(self)))[:, 0])

    def feature(self, name: str) -> Column:
        """A column as the learner would see it, with True and False as 1 and 0."""
        column = self.column(name)
        return column.truths or column

    def matrix(self, names: Sequence[str], rows: Ints) -> Floats:
        """These columns' numbers in these rows, which rise."""
        check_shape(len(rows), len(names), USE_LESS)
        X = np.zeros((len(rows), len(names)))
        if self.sparse is not None:  # a LIBSVM feature that the file never mentions stays 0
            places = np.array([self.place.get(name, len(self.names)) for name in names])
            known = places < self.sparse.shape[1]
            X[:, known] = self.sparse[:, places[known]][rows].toarray()
        some = rows if len(rows) < len(self) else slice(None)
        stored = {j: self.feature(name).numbers[some] for j, name in enumerate(names) if name in self.columns}
        for start in range(0, len(rows), 4096):  # blocks that stay in the cache
            for j, numbers in stored.items():
                X[start : start + 4096, j] = numbers[start : start + 4096]
        return X

    def records(self) -> Iterable[Record]:
        """The rows as they were typed, or of an array, as they were read."""
        if self.typed:
            return self.typed()
        columns = self.columns.values()
        return ((line, [each.cell(row) for each in columns]) for row, line in enumerate(self.lines.tolist()))

    def find(self, choice: str) -> str | None:
        """The name that equals `choice`, or else the only one that does but for case and spacing."""
        alike = [choice] if choice in self.place else [n for n in self.names if folded(n) == folded(choice)]
        return alike[0] if len(alike) == 1 else None

    def resolve(self, choice: str) -> str:
        """The column that a user means by a name or by a number from 1."""
        name = self.find(choice) or {str(n): name for n, name in enumerate(self.names, 1)}.get(choice.strip())
        if name is None:
            raise InputError(
                "There is no column {name}. The columns are: {names}.",
                name=clip(choice),
                names=listing(self.names),
            )
        return name


def unique_names(given: Sequence[str]) -> tuple[str, ...]:
    """A blank name becomes x and its place, and a repeated one gets a number."""
    taken, names, copies = set(given), dict[str, None](), dict[str, int]()
    for number, name in enumerate(given, 1):
        if not name or name in names:
            stem = name = name or f"x{number}"
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem}_{copies[stem]}"
        names[name] = None
        taken.add(name)
    return tuple(names)


def plain_table(content: bytes) -> Table:
    """One of our own samples: clean UTF-8 CSV with a header. Needs numpy alone."""
    names, *rows = csv.reader(content.decode("utf-8-sig").splitlines())
    columns = dict(zip(names, map(Column.of_cells, zip(*rows, strict=True)), strict=True))
    return Table(
        tuple(names), columns, np.arange(len(rows)) + 2, ReadOptions(None, True, "comma", ".", "utf-8")
    )
