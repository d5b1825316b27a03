"""What each line of a table is: its header, a row, or a remark."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import compress

from pla_core.messages import InputError
from pla_lab.data.tables.cells import clip, folded, has_letter, is_word, word_set
from pla_lab.data.tables.table import SEPARATORS, AmbiguousTextError, ReadOptions
from pla_lab.data.tables.text.header import find_header
from pla_lab.data.tables.text.lines import Lines
from pla_lab.data.tables.text.typical import Typical, filled_width

SUMMARY_WORDS = word_set(
    "total totals sum mean average avg summe gesamt mittelwert somme moyenne promedio "
    "合计 总计 小计 总和 求和 合計 總計 平均 平均值 均值 平均数 标准差 方差 中位数 最大值 最小值"
)
# Alone, one of these may be a row's name, as Max is.
STATISTICS = SUMMARY_WORDS | word_set("min max minimum maximum median sd std stdev variance count suma")


class Layout(Typical):
    """`header` is the line of the `names`, and `first` that of the first row. Either is 0 if there is none."""

    def __init__(self, lines: Lines, options: ReadOptions, given: list[str] | None) -> None:
        """`given` are the columns' names, if the format states them apart from the cells."""
        super().__init__(lines, SEPARATORS[options.separator or "comma"])
        self.options = options
        self.header, names = (0, given) if given else find_header(self, lines, options)
        self.names = names[: filled_width(names)] + [""] * (self.width - filled_width(names))
        below = [(line, cells) for line, cells in self.sample.items() if line > self.header]
        if not below and self.width > 1 and self.mark != " ":
            raise InputError("The file has a header but no rows of data.")
        self.first = next((line for line, cells in below if not self.is_prose(cells)), 0)

    @cached_property
    def summaries(self) -> dict[int, str]:
        """The first word of each closing row that is named like Total or Mean."""
        leads = {line: next(filter(None, self.sample[line])) for line in [*self.sample][-5:]}
        words = {line: folded(lead).rstrip(":") for line, lead in leads.items() if len(self.rows) > 4}
        known = STATISTICS if len(STATISTICS.intersection(words.values())) > 1 else SUMMARY_WORDS
        return {line: leads[line] for line in words if words[line] in known}

    def is_remark(self, line: int, cells: list[str]) -> bool:
        """A title, a comment, prose, the header again or a closing total."""
        if lead := self.summaries.get(line):
            return not any(column[lead] > 1 for column in self.columns)  # unless it is a class
        is_header_again = cells == self.names and (has_letter(cells) or not all(self.numeric))
        return line <= self.header or is_header_again or self.is_prose(cells, line <= self.first)

    def lines_up(self, cells: list[str]) -> bool:
        """Only empty cells at the end may come and go. Any other difference may have shifted the values."""
        is_padded = filled_width(cells) <= self.filled_width <= len(cells)
        return is_padded or len(cells) in (self.width, len(self.names))

    def starts_with_counts(self, rows: int) -> bool:
        """Whether the first line gives the number of `rows` below it and of features, as "150 4 3" does."""
        cells, features = self.sample[self.first], {str(self.filled_width), str(self.filled_width - 1)}
        if any(self.names) or str(rows) not in cells:
            return False
        if not self.lines_up(cells):
            return True
        if features.isdisjoint(cells):
            return False
        columns = list(zip(*(row for row in self.rows if row is not cells), strict=True))
        is_above_words = (
            c.isdecimal() and all(map(is_word, below)) for c, below in zip(cells, columns, strict=False)
        )
        if any(is_above_words) or any(map(is_word, compress(cells, self.numeric))):
            return True
        if not (columns and "".join(cells).isdecimal()):
            return False
        # It has the form of a row, so only the size of the count can tell.
        place = cells.index(str(rows))
        whole = [float(cell) for cell in columns[place] if re.fullmatch(r"[-+]?\d+", cell)]
        largest = max(whole, default=0)
        if (rows > 4 and not whole) or (rows >= 10 and 2 * largest < rows):
            return True
        is_likely = largest < rows or (place == 0 and features & set(cells[1:2]))
        if self.options.header is None and (is_likely if rows > 4 else rows > 1 and 2 * largest < rows - 1):
            raise AmbiguousTextError(
                "Line {line} ({text}) may count the rows and features, or be a row. "
                "If it counts them, delete it. If it is a row, turn the header off.",
                line=self.first,
                text=clip(" ".join(cells)),
            ).likeliest_with(header=False)
        return False

    def check_is_table(self, rows: int, skipped: Iterable[list[str]], misshapen: list[list[str]]) -> None:
        """A few lines of any text happen to split alike. The fewer numbers they hold, the less that says."""
        width, numeric, is_spaced = self.filled_width, sum(self.numeric), self.mark == " "
        others = (cells for cells in (*skipped, *misshapen) if not self.is_aside(cells))
        prose = sum(any(map(is_word, cells)) and filled_width(cells) != width for cells in others)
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
