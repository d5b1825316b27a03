"""What a table's rows look like, from the lines at both ends of its text, and which lines are unlike them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress

from pla_core.messages import InputError
from pla_lab.data.tables.cells import TRUTHS, commonest, has_letter, is_comment, is_quantity, is_word
from pla_lab.data.tables.table import Record, check_shape
from pla_lab.data.tables.text.lines import Lines

_CLASS_HEADING = re.compile(
    r"(?i)[#%/=*\[ ]*+((?:class|category|label|类别?|[ωw](?=\d))(?:[ :：=]*+(?:[-+]?\d++|(?-i:[A-W]))|[:：=] ?\w++)|第.类"
    r"|(?:positive|negative)(?: class| examples| samples| points)?|[正负反](?:类|例|样本))[\]:：=* ]*+"
)
# On cells joined by tabs: "Lab 3", "Two class data" and "Two Class Data".
_TITLE = re.compile(
    r"(?i:lab|homework|hw|assignment|exercise|problem|example|experiment|table|chapter|实验|作业|习题|例|表)\t\d"
    r"|[A-Z].*\t(data|dataset|for|of|is|are|with|the)(\t|$)|[A-Z][^\t]*\t.*\tData(set|\tSet)?$"
)


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1]), 0)


class Typical:
    """`sample` has the cells of the first and last lines. `rows` are those of them that look most like data."""

    def __init__(self, lines: Lines, mark: str) -> None:
        self.mark, self.head = mark, _head(lines, mark)
        tail = lines.filled[lines.filled > self.head[-1][0]][-5:]
        self.sample = dict([*self.head, *lines.records(tail, mark)])
        self.rows = self._likeliest_rows()
        self.width, self.filled_width = len(self.rows[0]), commonest(map(filled_width, self.rows))[0]
        columns = list(zip(*self.rows, strict=True))
        self.columns = [Counter(column) for column in columns]
        self.numeric = [2 * sum(map(is_quantity, column)) > sum(map(is_word, column)) for column in columns]
        row_names = [cell for cell in self.columns[0] if cell.isdecimal() or not is_quantity(cell)]
        self.may_have_row_names = len(row_names) == len(self.rows)

    def _likeliest_rows(self) -> list[list[str]]:
        lines = [cells for cells in self.sample.values() if not self.is_aside(cells)] or [
            *self.sample.values()
        ]
        numbered = [cells for cells in lines if any(is_quantity(c) or c.casefold() in TRUTHS for c in cells)]
        # In a table of categories, the few lines with a number are titles.
        is_wordy = commonest(map(len, lines))[1] > max(4 * len(numbered), 0.8 * len(lines))
        if numbered and not (is_wordy and all(any(map(is_word, cells)) for cells in numbered)):
            lines = numbered
        width = commonest(map(len, lines))[0]
        return [cells for cells in lines if len(cells) == width]

    def class_named(self, cells: list[str]) -> str | None:
        """The class of the rows below a heading such as "Class 1"."""
        is_one_phrase = len(cells) < 6 if self.mark == " " else filled_width(cells) == 1
        heading = is_one_phrase and _CLASS_HEADING.fullmatch(" ".join(cells))
        return heading[1] if heading else None

    def is_aside(self, cells: list[str]) -> bool:
        return is_comment(cells[0]) or self.class_named(cells) is not None

    def is_title(self, cells: list[str]) -> bool:
        """Where blanks part the cells, a title may have a word for each column. Then only its words tell."""
        is_no_row = self.mark == " " and any(map(is_word, compress(cells, self.numeric)))
        return is_no_row and bool(_TITLE.match("\t".join(cells)))

    def familiar(self, cells: list[str]) -> int:
        """How many of the cells hold a value that several rows have, such as a class."""
        counts = (column[cell] for cell, column in zip(cells, self.columns, strict=False) if cell)
        return sum(1 < count < len(self.rows) for count in counts)

    def is_prose(self, cells: list[str], is_above_rows: bool = True) -> bool:
        """A row with bad cells is no prose. It is data, to be dropped and counted."""
        first = cells[0]
        # "#1.5,2,1" is a row that was switched off, but "#1001" among names is a name.
        is_off = first[:1] == "#" and is_word(first) and (self.numeric[0] or first[1:] in self.columns[0])
        is_ruling = is_above_rows and set("".join(cells)) <= set("-=:")
        if self.is_aside(cells) or is_off or is_ruling:
            return True
        if not any(self.numeric):  # among words, only its width tells
            is_short, is_odd = 2 * sum(map(bool, cells)) <= self.filled_width, len(cells) != self.width
            return (is_short or is_odd) if is_above_rows else (is_short and is_odd)
        where_numbers_belong = list(compress(cells, self.numeric))
        numbers, words = (sum(map(kind, where_numbers_belong)) for kind in (is_quantity, is_word))
        if len(cells) != self.width or (is_above_rows and filled_width(cells) < self.filled_width):
            if any(map(is_quantity, cells)):
                return words >= max(numbers, 1) and has_letter(cells)
            return any(map(is_word, cells))
        # Unlike a spoiled row with its label, "Source: UCI 2020" has no value that the rows have.
        if is_above_rows:
            return words > numbers + 2 * self.familiar(cells) or self.is_title(cells)
        is_one_slip = words == 1 < sum(map(is_word, cells))
        return words > numbers and not is_one_slip and not self.familiar(cells)


def _head(lines: Lines, mark: str) -> list[Record]:
    """Whatever stands above the data, and a sample of it: fewer rows of a wide table."""
    head, rows, size = [], 0, 0
    for line, cells in lines.records(lines.filled, mark):
        check_shape(1, len(cells))
        head.append((line, cells))
        if not is_comment(cells[0]) or len(head) > 10_000:
            rows, size = rows + 1, size + len(cells)
        if (rows >= 20 and size >= 600) or (rows >= 8 and size >= 20_000):
            break
    if not head:
        raise InputError("The file is empty: it has no rows.")
    return head
