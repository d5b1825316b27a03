"""What each line of a table is: its header, a row, or a remark."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise, takewhile

from pla_core.messages import InputError
from pla_lab.data.tables.cells import (
    LABEL_WORDS,
    TRUTHS,
    clip,
    commonest,
    folded,
    is_comment,
    is_number,
    is_quantity,
    is_word,
    words,
)
from pla_lab.data.tables.lines import Lines
from pla_lab.data.tables.table import SEPARATORS, AmbiguousCountsError, ReadOptions, Record, check_shape

SUMMARY_WORDS = words("total totals sum mean average avg 合计 总计 平均 平均值 均值")
_UNIT = re.compile(
    r"(?i)[(\[（].*[)\]）]|units?:?|单位|[-–—%°]|°?[cf]|[kcmµμn]?(?:m|g|s|l|v|w|hz|pa)[23²³]?(?:/\w+)?"
    r"|in|ft|lbs?|min|h|years?|days?|deg|usd|eur|厘米|毫米|米|千克|克|秒"
)
_CLASS_HEADING = re.compile(
    r"(?i)[#%/=*\[ ]*+((?:class|category|label|类别?|[ωw](?=\d))(?:[ :：=]*+(?:[-+]?\d++|(?-i:[A-W]))|[:：=] ?\w++)|第.类"
    r"|(?:positive|negative)(?: class| examples| samples| points)?|[正负反](?:类|例|样本))[\]:：=* ]*+"
)


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1]), 0)


class Layout:
    """What the rows look like and where they start, from the lines at both ends of a text."""

    def __init__(self, lines: Lines, options: ReadOptions, given: list[str] | None) -> None:
        """`given` are the columns' names, if the format states them apart from the cells."""
        self.options, self.mark = options, SEPARATORS[options.separator or "comma"]
        head = _head(lines, self.mark)
        self.sample = dict([*head, *lines.records(lines.filled[lines.filled > head[-1][0]][-5:], self.mark)])
        self.rows = self._typical_rows()
        self.width, self.filled_width = len(self.rows[0]), commonest(map(filled_width, self.rows))[0]
        self.columns = [Counter(column) for column in zip(*self.rows, strict=True)]
        self.numeric = [
            2 * sum(map(is_quantity, column.elements())) > sum(map(is_word, column.elements()))
            for column in self.columns
        ]
        row_names = [cell for cell in self.columns[0] if cell.isdecimal() or not is_quantity(cell)]
        self.has_row_names = len(row_names) == len(self.rows)

        self.header, names = (0, given) if given else self._find_header(head, lines)
        self.names = names[: filled_width(names)] + [""] * (self.width - filled_width(names))
        below = [(line, cells) for line, cells in self.sample.items() if line > self.header]
        if not below and self.width > 1 and self.mark != " ":
            raise InputError("The file has a header but no rows of data.")
        self.first = next((line for line, cells in below if not self._is_prose(cells, True)), 0)

    def _typical_rows(self) -> list[list[str]]:
        lines = list(self.sample.values())
        lines = [cells for cells in lines if not (is_comment(cells[0]) or self.class_named(cells))] or lines
        numbered = [cells for cells in lines if any(is_quantity(c) or c.casefold() in TRUTHS for c in cells)]
        # Nearly all words, in rows of one width: a table of categories.
        is_wordy = commonest(map(len, lines))[1] > max(4 * len(numbered), 0.8 * len(lines))
        if numbered and not (is_wordy and all(any(map(is_word, cells)) for cells in numbered)):
            lines = numbered
        width = commonest(map(len, lines))[0]
        return [cells for cells in lines if len(cells) == width]

    def _recurring(self, cells: list[str]) -> int:
        counts = (column[cell] for cell, column in zip(cells, self.columns, strict=False) if cell)
        return sum(1 < count < len(self.rows) for count in counts)

    def _is_prose(self, cells: list[str], is_above_rows: bool) -> bool:
        """A row with bad cells is no prose. It is data, to be dropped and counted."""
        first = cells[0]
        # "#1.5,2,1" is a row that was switched off, but "#1001" among names is a name.
        is_off = first[:1] == "#" and is_word(first) and (self.numeric[0] or first[1:] in self.columns[0])
        is_rule = set("".join(cells)) <= set("-=:") and is_above_rows
        if is_comment(first) or is_off or is_rule or self.class_named(cells):
            return True
        if not any(self.numeric):
            is_short, is_odd = 2 * sum(map(bool, cells)) <= self.filled_width, len(cells) != self.width
            return (is_short or is_odd) if is_above_rows else (is_short and is_odd)
        expected = list(compress(cells, self.numeric))
        numbers, worded = sum(map(is_quantity, expected)), sum(map(is_word, expected))
        if len(cells) != self.width or (is_above_rows and filled_width(cells) < self.filled_width):
            return worded >= max(numbers, 1) if any(map(is_quantity, cells)) else any(map(is_word, cells))
        # Unlike a spoiled row with its label, "Source: UCI 2020" has no value that the rows have.
        if is_above_rows:
            return worded > numbers + 2 * self._recurring(cells)
        is_one_slip = worded == 1 < sum(map(is_word, cells))
        return worded > numbers and not is_one_slip and not self._recurring(cells)

    def is_remark(self, line: int, cells: list[str]) -> bool:
        """A title, a comment, prose, the header again or a closing total."""
        lead = next(filter(None, cells))
        if folded(lead).rstrip(":") in SUMMARY_WORDS and len(self.rows) > 4 and line in [*self.sample][-3:]:
            return not any(column[lead] > 1 for column in self.columns)
        is_header = line <= self.header or (cells == self.names and is_word(cells[-1]))
        return is_header or self._is_prose(cells, line <= self.first)

    def lines_up(self, cells: list[str]) -> bool:
        """Only empty cells at the end may come and go. Any other difference may have shifted the values."""
        is_padded = filled_width(cells) <= self.filled_width <= len(cells)
        return is_padded or len(cells) in (self.width, len(self.names))

    def class_named(self, cells: list[str]) -> str | None:
        """The class of the rows below a heading such as "Class 1"."""
        is_one_phrase = len(cells) < 6 if self.mark == " " else filled_width(cells) == 1
        heading = is_one_phrase and _CLASS_HEADING.fullmatch(" ".join(cells))
        return heading[1] if heading else None

    def _find_header(self, head: list[Record], lines: Lines) -> Record:
        """The line that names the columns, or 0, and a name for each from the first."""
        if self.options.header is False:
            return 0, []
        above = list(takewhile(lambda record: not self._is_surely_row(record[1]), head))
        for line, cells in head[: len(above) + 1]:
            if not self._is_prose(cells, True) and self._is_numbered_header(cells):
                return line, cells
        worded = {line: cells for line, cells in above if re.search(r"[^\W\d_]", "".join(cells))}
        ranked = []
        for line, cells in worded.items():
            # In "sepal length  sepal width", the wider gaps part the names.
            parted = re.split(" {2,}", lines[line].strip()) if self.mark == " " else []
            if names := self._as_names(parted if len(cells) > len(parted) == self.width else cells):
                is_named_so = names[0] == "#" and self.mark != " "
                is_commented = cells[0].startswith(("#", "%", "//")) and not is_named_so
                if not is_commented or line == max(worded):  # numpy writes its header as the last comment
                    ranked.append((not is_commented, self._merit(names, line - 1 in worded), line, names))
        if ranked:
            return max(ranked)[2:]
        if self.options.header:
            return next((record for record in head if len(record[1]) == self.width), (0, []))
        if above and self.options.separator == "comma":
            self._check_split_decimals(*above[-1])
        return 0, []

    def _is_surely_row(self, cells: list[str]) -> bool:
        if self._is_prose(cells, True) or filled_width(cells) < self.filled_width:
            return False
        if not any(self.numeric):  # in a table of words, the names stand first and hardly recur below
            first = next((row for row in self.rows if all(row[: self.filled_width])), self.rows[0])
            is_below = cells in self.rows[self.rows.index(first) + 1 :] or {*map(folded, cells)} <= {*TRUTHS}
            return is_below or 3 * self._recurring(cells) > sum(map(bool, cells))
        # Above a table of two columns, "Rows,150" may be followed by the header.
        if self.filled_width == 2 and is_word(cells[0]) and self.columns[0][cells[0]] < 2:
            return self.has_row_names and not self.numeric[0]
        # So may "Lab 3 data". And above plain numbers, "400nm" is a name.
        typical = self.rows[len(self.rows) // 2]
        pairs = compress(zip(cells, typical, strict=False), self.numeric)
        return not any(is_word(a) or (is_quantity(a) and not is_number(a) and is_number(b)) for a, b in pairs)

    def _as_names(self, cells: list[str]) -> list[str]:
        """The names that a line above the rows would give, unless it is a title, a sentence or a row."""
        width, given = self.filled_width, [cell for cell in cells if cell]
        is_count = cells[0].isdecimal() and cells[1:2] == [str(width - 1)]  # "150,4,setosa,…"
        is_row = not self._is_prose(cells, True) and (any(map(is_number, given)) or self._recurring(cells))
        if is_count or (is_row and any(self.numeric)) or self.class_named(cells):
            return []
        if cells[0].startswith(("#", "%", "//")) and not (
            cells[0] == "#" and filled_width(cells) == width and self.has_row_names
        ):
            names = [first, *cells[1:]] if (first := cells[0].lstrip("#%/ ")) else cells[1:]
            is_sentence = re.search(r"^\d+[.)] |: |[.:!?]$", " ".join(names))
            is_row = 2 * sum(map(is_number, names)) >= len(names)
            return names if filled_width(names) == width and not (is_sentence or is_row) else []
        # R's write.table gives row names no cell in the header, and some files give their classes none.
        starts_unnamed = self.has_row_names or (not self.numeric[0] and "." in self.rows[0][-1])
        if len(cells) + 1 == self.width == width and starts_unnamed:
            cells = ["", *cells]
        if self.mark == " ":
            return cells if len(cells) == self.width else []
        if len(given) < width and any(len(cell.split()) > 5 for cell in given):
            return []
        names_most = len(given) >= min(2, width) and 2 * len(given) > sum(map(any, self.columns))
        return cells if names_most and filled_width(cells) >= width - 1 else []

    def _merit(self, names: list[str], follows_words: bool) -> tuple[int, ...]:
        """Ranks the names above a title, a row of units, and names for groups of columns."""
        given = [name for name in names if name]
        names_label = any(name.casefold() in LABEL_WORDS for name in given)
        units = sum(bool(_UNIT.fullmatch(name)) for name in given)
        return (
            not any(map(is_number, given)),
            names_label or units < max(len(given) - 1, 1),
            filled_width(names) <= self.width,
            len(set(given)),
            names_label,
            # Among people's names, "eve,sick,away" below the header is a row.
            self.has_row_names and not self.numeric[0] and not follows_words,
        )

    def _is_numbered_header(self, cells: list[str]) -> bool:
        """Names can be numbers: pandas writes 0,1,2 for an array, and spectra have wavelengths."""
        below = list(zip(*(row for row in self.rows if row is not cells), strict=True))
        if len(cells) != self.width or not below:
            return False
        worded = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_word(cell)]
        numbered = [(cell, column) for cell, column in zip(cells, below, strict=True) if is_quantity(cell)]
        if any(cell in column for cell, column in worded):
            return False
        if any(cell.casefold() in ("id", *LABEL_WORDS) for cell, _ in worded):
            return True
        if not all(cell.isdecimal() and len(cell) < 10 for cell, _ in numbered):
            return False
        steps = {int(right) - int(left) for (left, _), (right, _) in pairwise(numbered)}
        unlike = [len(numbered) > 3 or _stands_out(cell, column) for cell, column in numbered]
        if steps == {1} and numbered[0][0] == "0" and (not cells[0] or (len(cells) > 2 and any(unlike))):
            return True
        is_above_index = not cells[0] and below[0][0] == "0" and self.has_row_names
        is_word_above_classes = any(min(Counter(column).values()) > 1 for _, column in worded)
        return is_above_index or (len(steps) == 1 and steps != {0} and all(unlike) and is_word_above_classes)

    def _check_split_decimals(self, line: int, names: list[str]) -> None:
        """In "5,1,3,5" below two names, the commas are both separators and decimal marks."""
        is_header = len(names) > 1 and all(map(is_word, names)) and not is_comment(names[0])
        has_points = any("." in cell for cells in self.rows for cell in cells)
        if is_header and not has_points and self.has_row_names < self.filled_width - len(names) <= len(names):
            raise InputError(
                "Line {line} has {names} names ({text}) but the rows have {cells} cells. If commas are also "
                "decimal marks, save the file with semicolons. Otherwise turn the header off.",
                line=line,
                names=len(names),
                text=clip(",".join(names)),
                cells=self.filled_width,
            )

    def starts_with_counts(self, rows: int) -> bool:
        """Whether the first line gives the number of `rows` below it and of features, as "150 4 3" does."""
        cells, features = self.sample[self.first], {str(self.filled_width), str(self.filled_width - 1)}
        if any(self.names) or str(rows) not in cells:
            return False
        if not self.lines_up(cells) or (
            features & set(cells) and any(map(is_word, compress(cells, self.numeric)))
        ):
            return True
        if not features & set(cells) or not "".join(cells).isdecimal():
            return False
        place = cells.index(str(rows))
        whole = [int(row[place][:9]) for row in self.rows[1:] if re.fullmatch(r"[-+]?\d+", row[place])]
        largest = max(whole, default=0)
        if (rows > 4 and not whole) or (rows >= 10 and 2 * largest < rows):
            return True
        is_likely = largest < rows or (place == 0 and features & set(cells[1:2]))
        if self.options.header is None and (is_likely if rows > 4 else rows > 1 and 2 * largest < rows - 1):
            raise AmbiguousCountsError(
                "Line {line} ({text}) may count the rows and features, or be a row. "
                "If it counts them, delete it. If it is a row, turn the header off.",
                line=self.first,
                text=clip(" ".join(cells)),
            )
        return False

    def check_is_table(self, rows: int, skipped: Sequence[list[str]], misshapen: Sequence[list[str]]) -> None:
        """A few lines of any text happen to split alike. The fewer numbers they hold, the less that says."""
        width, numeric, is_spaced = self.filled_width, sum(self.numeric), self.mark == " "
        lines = (
            cells for cells in (*skipped, *misshapen) if not (is_comment(cells[0]) or self.class_named(cells))
        )
        prose = sum(any(map(is_word, cells)) and filled_width(cells) != width for cells in lines)
        most_prose = rows + 1 if rows < 4 else 2 * rows + 5
        if 2 * numeric <= width:
            most_prose = min(most_prose, (2 + rows // 10) * (rows >= 4) if is_spaced else 5 + rows // 5)
        are_sentences = is_spaced and rows < 4 and 2 * numeric < width - 1
        are_wrapped = len(misshapen) >= max(rows - 1, 4)  # each point takes several lines
        if not rows or prose > most_prose or are_sentences or are_wrapped:
            raise InputError(
                "The file is not a table: it has no run of rows with the same columns. "
                "Give one row for each point, with its numbers and its class."
            )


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


def _stands_out(integer: str, column: Sequence[str]) -> bool:
    if not any(cell.lstrip("+-").isdecimal() for cell in column):
        return len(column) > 1
    return integer not in column and len(set(column)) <= 2 < len(column) - 1
