"""Which of a file's first rows names the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from pla_lab.tables.records import Record, filled_width
from pla_lab.tables.spelling import is_comment, is_quantity, is_word
from pla_lab.tables.vocabulary import IDENTIFIER_WORDS, LABEL_WORDS, is_unit

# After this many rows of data, no header is to come.
SETTLING_ROWS = 4
_INTEGER = re.compile(r"[-+]?\d+")


class Pattern:
    """What the rows of data look like, from a sample of rows that hold numbers."""

    def __init__(self, rows: Sequence[list[str]]) -> None:
        self.width = _commonest([len(cells) for cells in rows])
        self.rows = [cells for cells in rows if len(cells) == self.width]
        self.filled_width = _commonest([filled_width(cells) for cells in self.rows])
        self.columns = list(zip(*self.rows, strict=True))
        self.numeric = [2 * sum(map(is_quantity, cells)) > sum(map(is_word, cells)) for cells in self.columns]

    @cached_property
    def has_row_names(self) -> bool:
        first = self.columns[0]
        return len(set(first)) == len(first) and all(
            cell.isdecimal() or not is_quantity(cell) for cell in first
        )

    def is_data(self, cells: list[str]) -> bool:
        """Whether a row has more in common with the data than it has words where numbers belong."""
        words = sum(is_word(cell) for cell, numeric in zip(cells, self.numeric, strict=False) if numeric)
        alike = sum(
            is_quantity(cell) if numeric else bool(cell) and column.count(cell) > 1
            for cell, numeric, column in zip(cells, self.numeric, self.columns, strict=False)
        )
        return alike > words + max(len(cells) - self.width, 0) * any(map(is_word, cells[self.width :]))

    def fits(self, cells: list[str]) -> bool:
        """Whether a row has a name for about every column."""
        named = sum(map(bool, cells))
        return (
            filled_width(cells) >= self.filled_width - 1
            and named >= min(2, self.filled_width)
            and (2 * named > sum(map(any, self.columns)))
        )


def find_header(head: Sequence[Record], pattern: Pattern, spaced: bool) -> Record | None:
    """`head` is the top of the file, with trimmed cells. `spaced` says that blanks separate them."""
    above: list[Record] = []
    data_rows = 0
    for line, cells in head:
        if is_comment(cells[0]) or not pattern.is_data(cells):
            # Below numbers, as in "Rows,150", only a complete row of words can still be the header.
            if not data_rows or (not above and len(cells) == pattern.width and all(map(is_word, cells))):
                above.append((line, cells))
        elif not data_rows and _is_numbered_header(cells, pattern):
            return line, cells
        elif filled_width(cells) >= pattern.filled_width:
            data_rows += 1
            above = _candidates(above, pattern, spaced)
            if above or data_rows == SETTLING_ROWS:
                break
    above = _candidates(above, pattern, spaced)
    if not above:
        return None
    line, cells = max(above, key=lambda record: (*_merit(record[1], pattern), record[0]))
    return line, _uncommented(cells, pattern)


def _candidates(records: list[Record], pattern: Pattern, spaced: bool) -> list[Record]:
    def qualifies(cells: list[str]) -> bool:
        names = _uncommented(cells, pattern)
        if is_comment(cells[0]):
            return filled_width(names) == pattern.filled_width and not pattern.is_data(names)
        if spaced:
            return len(names) == pattern.width or (len(names) == pattern.width - 1 and pattern.has_row_names)
        return pattern.fits(names)

    return [(line, cells) for line, cells in records if qualifies(cells) and any(map(is_word, cells))]


def _merit(cells: list[str], pattern: Pattern) -> tuple[bool, bool, bool, int]:
    """Ranks the names above rows of units, titles, and names for groups of columns."""
    names = [cell for cell in cells if cell]
    return (
        not is_comment(cells[0]) or cells[0] == "#",
        sum(map(is_unit, names)) < max(len(names) - 1, 1),
        filled_width(cells) <= pattern.width,
        len(set(names)),
    )


def _uncommented(cells: list[str], pattern: Pattern) -> list[str]:
    """numpy writes its header as a comment. A "#" with a column of its own is a name, though."""
    if not is_comment(cells[0]):
        return cells
    first = cells[0].lstrip("#%/ ")
    if first:
        return [first, *cells[1:]]
    return cells if filled_width(cells) == pattern.filled_width and pattern.has_row_names else cells[1:]


def _is_numbered_header(cells: list[str], pattern: Pattern) -> bool:
    """Names can be numbers: pandas writes 0,1,2 for an array, and spectra have wavelengths."""
    below = list(zip(*(row for row in pattern.rows if row is not cells), strict=True))
    if len(cells) != pattern.width or not below:
        return False
    words = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_word(cell)]
    if any(cell in column for cell, column in words):
        return False
    if any(cell.casefold() in LABEL_WORDS | IDENTIFIER_WORDS for cell, _ in words):
        return True
    if not cells[0] and below[0][0] == "0" and all(cell.isdecimal() or is_word(cell) for cell in cells[1:]):
        return True
    numbered = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_quantity(cell)]
    if len(numbered) < 2 or [cell for cell, _ in numbered] != list(map(str, range(len(numbered)))):
        return False
    return (
        not cells[0]
        or len(numbered) > 3
        or (len(numbered) + len(words) > 2 and any(_stands_out(cell, column) for cell, column in numbered))
    )


def _stands_out(integer: str, column: Sequence[str]) -> bool:
    if not any(map(_INTEGER.fullmatch, column)):
        return len(column) > 1
    return integer not in column and len(set(column)) <= 2 < len(column) - 1


def _commonest(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))
