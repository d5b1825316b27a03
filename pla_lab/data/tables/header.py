"""Which of a file's first rows names the columns, and where the data starts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import (
    IDENTIFIER_WORDS,
    LABEL_WORDS,
    TRUTHS,
    clip,
    is_comment,
    is_number,
    is_quantity,
    is_word,
)
from pla_lab.data.tables.table import ReadOptions, Record

# The first cell of a download whose columns or classes the reader would otherwise take differently.
DECLARATION = "# Perceptron Lab: the last column is the label. Positive and negative class:"
_UNIT = re.compile(
    r"[(\[（].*[)\]）]|units?:?|单位|[-–—%°]|°?[cf]|[kcmµμn]?(?:m|g|s|l|v|w|hz|pa)[23²³]?(?:/\w+)?"
    r"|in|ft|lbs?|min|h|years?|days?|deg|usd|eur|厘米|毫米|米|千克|克|秒",
    re.IGNORECASE,
)


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1]), 0)


def commonest(widths: Iterable[int]) -> tuple[int, int]:
    """The commonest width but 0, and its count. On a tie the wider wins, unless it is one endless line."""
    counts = Counter(filter(None, widths)).items()
    return max(counts, key=lambda each: (each[1], each[0] if each[0] < 2_000 else 0), default=(0, 0))


class Pattern:
    """What the rows of data look like, from the top of a file."""

    def __init__(self, head: Sequence[Record]) -> None:
        rows = [cells for _, cells in head if not is_comment(cells[0])] or [cells for _, cells in head]
        numbered = [cells for cells in rows if any(is_quantity(c) or c.casefold() in TRUTHS for c in cells)]
        count = commonest([len(cells) for cells in rows])[1]
        # Nearly all words, in rows of one width: a table of categories.
        wordy = (
            4 * len(numbered) < count
            and count > 0.8 * len(rows)
            and all(any(map(is_word, row)) for row in numbered)
        )
        rows = rows if wordy or not numbered else numbered
        self.width = commonest([len(cells) for cells in rows])[0]
        self.rows = [cells for cells in rows if len(cells) == self.width]
        self.filled_width = commonest([filled_width(cells) for cells in self.rows])[0]
        self.columns = [Counter(column) for column in zip(*self.rows, strict=True)]
        self.numeric = [
            2 * sum(n for cell, n in column.items() if is_quantity(cell))
            > sum(n for cell, n in column.items() if is_word(cell))
            for column in self.columns
        ]
        first = self.columns[0]
        self.has_row_names = len(first) == len(self.rows) and all(
            c.isdecimal() or not is_quantity(c) for c in first
        )

    def is_data(self, cells: list[str]) -> bool:
        """Whether a row has more in common with the data than it has words where numbers belong."""
        if not any(self.numeric):  # a table of words: its names stand first, and hardly recur below
            known = [column[cell] > 1 for cell, column in zip(cells, self.columns, strict=False) if cell]
            first = next((row for row in self.rows if all(row[: self.filled_width])), self.rows[0])
            below = cells in self.rows[self.rows.index(first) + 1 :]
            truths = all(cell.casefold() in TRUTHS for cell in cells)
            return len(cells) == self.width and (below or truths or 3 * sum(known) > len(known))
        words, alike = sum(map(is_word, cells[self.width :])), 0
        for cell, numeric, column, last in zip(
            cells, self.numeric, self.columns, self.rows[-1], strict=False
        ):
            if not numeric:
                alike += bool(cell) and column[cell] > 1
            elif is_number(cell) or (is_quantity(cell) and not is_number(last)):
                alike += 1 + (column[cell] >= max(2, len(self.rows) / 4))  # a label's value counts double
            else:
                words += is_word(cell) or is_quantity(cell)  # above plain numbers, "400nm" is a name
        return alike > words


@dataclass(frozen=True)
class Layout:
    pattern: Pattern
    names: list[str]  # one for each column, and empty where the file gives none
    header_line: int  # or 0
    first_line: int
    skipped: dict[int, list[str]]
    notes: tuple[Message, ...] = ()
    sides: tuple[str, str] | None = None  # the classes that our own download states


def find_layout(head: Sequence[Record], options: ReadOptions, given: list[str] | None) -> Layout:
    top = head[0][1]
    if top[0] == DECLARATION and len(top) > 2 and len(head) > 2:
        (line, names), first = head[1], head[2][0]
        return Layout(Pattern([(first, ["0"] * len(names))]), names, line, first, {}, sides=(top[1], top[2]))
    pattern = Pattern(head)
    line, names = (0, given) if given else _find_header(head, pattern, options) or (0, [])
    if line and len(head) == 1 and pattern.width > 1 and options.separator != "space":
        raise InputError("The file has a header but no rows of data.")
    starts = (n for n, cells in head if n > line and (given or _starts_data(cells, pattern)))
    first = next(starts, head[-1][0] + 1)
    names = names[: filled_width(names)]
    doubt = Message("Line {line} was read as column names. If it is data, turn the header off.", line=line)
    notes = (doubt,) if line and options.header is None and any(map(is_number, names)) else ()
    skipped = {n: cells for n, cells in head if n < first and n != line}
    return Layout(pattern, names + [""] * (pattern.width - len(names)), line, first, skipped, notes)


def _find_header(head: Sequence[Record], pattern: Pattern, options: ReadOptions) -> Record | None:
    """The names, one for each column from the first, and their line."""
    if options.header is False:
        return None
    above: list[Record] = []
    details = 0
    for line, cells in head:
        if is_comment(cells[0]) or not pattern.is_data(cells):
            if not details or (len(cells) == pattern.width and all(map(is_word, cells))):
                above.append((line, cells))
        elif not details and _is_numbered_header(cells, pattern):
            return line, cells
        elif filled_width(cells) >= pattern.filled_width:
            # Above a table of two columns, "Rows,150" looks like data, yet a header may follow it.
            details += 1
            if (
                filled_width(cells) != 2
                or not is_word(cells[0])
                or details > 3
                or _best(above, pattern, options)
            ):
                break
    if header := _best(above, pattern, options):
        return header
    if options.header:
        return next((record for record in head if len(record[1]) == pattern.width), None)
    _check_split_decimals(above, pattern, options)
    return None


def _starts_data(cells: list[str], pattern: Pattern) -> bool:
    """A first row with bad cells is still a row, to be dropped and counted like any other."""
    if not any(pattern.numeric):
        return (
            len(cells) == pattern.width
            and not is_comment(cells[0])
            and 2 * sum(map(bool, cells)) > pattern.filled_width
        )
    if is_comment(cells[0]) or all(_UNIT.fullmatch(cell) and not is_quantity(cell) for cell in cells if cell):
        return False
    complete = filled_width(cells) >= pattern.filled_width
    if len(cells) == pattern.width and (
        not any(map(is_word, cells)) or (complete and any(map(is_quantity, cells)))
    ):
        return True
    return pattern.is_data(cells) and (complete or not is_word(cells[0]) or not pattern.numeric[0])


def _best(above: list[Record], pattern: Pattern, options: ReadOptions) -> Record | None:
    """Ranks the names above comments, rows of units, titles, and names for groups of columns."""
    worded = [(line, cells) for line, cells in above if re.search(r"[^\W\d_]", "".join(cells))]
    ranked = []
    for line, cells in worded:
        commented = cells[0].startswith(("#", "%", "//"))
        names = _uncommented(cells, pattern) if commented else cells
        given = [name for name in names if name]
        # R's write.table gives the column of row names no cell in the header.
        short = len(names) == pattern.width - 1 == pattern.filled_width - 1 and pattern.has_row_names
        if commented:  # numpy writes its header as the last comment. A sentence or a list's item is none.
            last = line == worded[-1][0] or names is cells
            prose = re.search(r"^\d+[.)] |: |[.:!?]$", " ".join(names))
            fits = (
                last
                and not prose
                and filled_width(names) == pattern.filled_width
                and not pattern.is_data(names)
            )
        elif options.separator == "space":
            fits = len(names) == pattern.width or short
        else:
            filled = sum(any(column) for column in pattern.columns)
            fits = (
                filled_width(names) >= pattern.filled_width - 1
                and len(given) >= min(2, pattern.filled_width)
                and 2 * len(given) > filled
            )
        counts = names[1:2] == [str(pattern.width - 1)] and names[0].isdecimal()  # "150,4,setosa,…"
        sentence = len(given) < pattern.filled_width and any(len(name.split()) > 5 for name in given)
        if fits and not counts and not sentence and any(map(is_word, names)):
            names_label = any(name.casefold() in LABEL_WORDS for name in given)
            merit = (
                names is cells,
                not any(map(is_number, given)),
                names_label or sum(bool(_UNIT.fullmatch(name)) for name in given) < max(len(given) - 1, 1),
                filled_width(names) <= pattern.width,
                len(set(given)),
                names_label,
                # Among people's names, "eve,sick,away" below the header is a row.
                pattern.has_row_names and not pattern.numeric[0] and line - 1 not in dict(worded[-2:]),
            )
            ranked.append((merit, line, ["", *names] if short else names))
    return max(ranked)[1:] if ranked else None


def _uncommented(cells: list[str], pattern: Pattern) -> list[str]:
    """A "#" with a column of its own is a name."""
    if first := cells[0].lstrip("#%/ "):
        return [first, *cells[1:]]
    return cells if filled_width(cells) == pattern.filled_width and pattern.has_row_names else cells[1:]


def _is_numbered_header(cells: list[str], pattern: Pattern) -> bool:
    """Names can be numbers: pandas writes 0,1,2 for an array, and spectra have wavelengths."""
    below = list(zip(*(row for row in pattern.rows if row is not cells), strict=True))
    if len(cells) != pattern.width or not below:
        return False
    words = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_word(cell)]
    numbered = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_quantity(cell)]
    if any(cell in column for cell, column in words):
        return False
    if any(cell.casefold() in LABEL_WORDS | IDENTIFIER_WORDS for cell, _ in words):
        return True
    if not all(cell.isdecimal() and len(cell) < 10 for cell, _ in numbered):
        return False
    if not cells[0] and below[0][0] == "0" and pattern.has_row_names:  # above pandas' index
        return True
    steps = {int(right) - int(left) for (left, _), (right, _) in pairwise(numbered)}
    unlike = [len(numbered) > 3 or _stands_out(cell, column) for cell, column in numbered]
    if (
        len(steps) == 1
        and steps != {0}
        and all(unlike)
        and any(min(Counter(c).values()) > 1 for _, c in words)
    ):
        return True  # years or the like, and a word above classes
    counts_from_zero = steps == {1} and numbered[0][0] == "0"
    return counts_from_zero and (not cells[0] or (len(numbered) + len(words) > 2 and any(unlike)))


def _stands_out(integer: str, column: Sequence[str]) -> bool:
    if not any(cell.lstrip("+-").isdecimal() for cell in column):
        return len(column) > 1
    return integer not in column and len(set(column)) <= 2 < len(column) - 1


def _check_split_decimals(above: list[Record], pattern: Pattern, options: ReadOptions) -> None:
    """In "5,1,3,5" below two names, the commas are both separators and decimal marks."""
    if (
        not above
        or options.separator != "comma"
        or any("." in cell for cells in pattern.rows for cell in cells)
    ):
        return
    line, cells = above[-1]
    names_only = len(cells) > 1 and all(map(is_word, cells)) and not is_comment(cells[0])
    if names_only and pattern.has_row_names < pattern.filled_width - len(cells) <= len(cells):
        raise InputError(
            "Line {line} has {names} names ({text}) but the rows have {cells} cells. If commas are also "
            "decimal marks, save the file with semicolons. Otherwise turn the header off.",
            line=line,
            names=len(cells),
            text=clip(",".join(cells)),
            cells=pattern.filled_width,
        )
