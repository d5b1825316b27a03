"""Which of a file's first rows names the columns."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from pla_lab.data.tables.records import Record, filled_width
from pla_lab.data.tables.spelling import is_comment, is_number, is_quantity, is_word
from pla_lab.data.tables.vocabulary import IDENTIFIER_WORDS, LABEL_WORDS, is_unit

MOST_DETAILS = 4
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
        words, alike = 0, 0
        for cell, numeric, column in zip(cells, self.numeric, self.columns, strict=False):
            if not numeric:
                alike += bool(cell) and column.count(cell) > 1
            elif is_number(cell) or (is_quantity(cell) and not is_number(column[-1])):
                # Above all a label's value, which comes again and again.
                alike += 1 + (column.count(cell) > 1 and 4 * column.count(cell) >= len(column))
            else:
                # Above plain numbers, "400nm" is a name.
                words += is_word(cell) or is_quantity(cell)
        return alike > words + sum(map(is_word, cells[self.width :]))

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
    details = 0
    for line, cells in head:
        if is_comment(cells[0]) or not pattern.is_data(cells):
            if not details or (len(cells) == pattern.width and all(map(is_word, cells))):
                above.append((line, cells))
        elif not details and _is_numbered_header(cells, pattern):
            return line, cells
        elif filled_width(cells) >= pattern.filled_width:
            # In a narrow table a detail such as "Rows,150" looks like data, yet a header may follow it.
            details += 1
            may_be_detail = filled_width(cells) == 2 and is_word(cells[0]) and details < MOST_DETAILS
            if not may_be_detail or _candidates(above, pattern, spaced):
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


def _merit(cells: list[str], pattern: Pattern) -> tuple[int, ...]:
    """Ranks the names above rows of units, titles, and names for groups of columns."""
    names = [cell for cell in cells if cell]
    names_the_label = any(name.casefold() in LABEL_WORDS for name in names)
    return (
        not is_comment(cells[0]) or cells[0] == "#",
        not any(map(is_number, names)),
        names_the_label or sum(map(is_unit, names)) < max(len(names) - 1, 1),
        filled_width(cells) <= pattern.width,
        len(set(names)),
        names_the_label,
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
    if _heads_classes(words) and _is_scale(numbered):
        return True
    if len(numbered) < 2 or [cell for cell, _ in numbered] != list(map(str, range(len(numbered)))):
        return False
    return (
        not cells[0]
        or len(numbered) > 3
        or (len(numbered) + len(words) > 2 and any(_stands_out(cell, column) for cell, column in numbered))
    )


def _heads_classes(words: Sequence[tuple[str, Sequence[str]]]) -> bool:
    """Whether one of these words, which never recur, stands above values that all do."""
    return any(min(Counter(column).values()) > 1 for _, column in words)


def _is_scale(numbered: Sequence[tuple[str, Sequence[str]]]) -> bool:
    """Whether the cells are years or the like: integers in even steps, unlike the values below."""
    if len(numbered) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell, _ in numbered):
        return False
    steps = {int(right) - int(left) for (left, _), (right, _) in pairwise(numbered)}
    unlike = len(numbered) > 3 or all(_stands_out(cell, column) for cell, column in numbered)
    return len(steps) == 1 and steps != {0} and unlike


def _stands_out(integer: str, column: Sequence[str]) -> bool:
    if not any(map(_INTEGER.fullmatch, column)):
        return len(column) > 1
    return integer not in column and len(set(column)) <= 2 < len(column) - 1


def _commonest(widths: list[int]) -> int:
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width))
