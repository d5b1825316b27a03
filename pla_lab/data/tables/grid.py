"""Cells to a Table: which lines are rows of data, and which are titles, comments and remarks."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.arrays import Bools, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import (
    COMMENT,
    clip,
    folded,
    is_comment,
    is_quantity,
    is_word,
    trimmed,
    words,
)
from pla_lab.data.tables.header import Layout, Pattern, filled_width, find_layout
from pla_lab.data.tables.numbers import evident_mark, settle_columns, to_columns
from pla_lab.data.tables.table import (
    Column,
    ColumnChoices,
    ReadOptions,
    Record,
    Table,
    check_shape,
    unique_names,
)

MAX_ODD_LINES = 100_000
SUMMARY_WORDS = words("total totals sum mean average avg 合计 总计 平均 平均值 均值")


@dataclass(frozen=True, eq=False)
class Grid:
    """A file's cells as they were typed: most lines in `columns`, and the `others` one by one."""

    lines: Ints
    columns: list[pa.ChunkedArray]
    others: dict[int, list[str]]

    @staticmethod
    def of_records(records: Sequence[Record]) -> "Grid":
        columns = [
            pa.chunked_array([cells], pa.string()) for cells in zip(*(row for _, row in records), strict=True)
        ]
        return Grid(np.array([line for line, _ in records], np.int64), columns, {})

    def records(self) -> Iterator[Record]:
        """Each line that holds anything, in order, with trimmed cells."""

        def regular() -> Iterator[Record]:
            step = max(10, 2_000 // max(len(self.columns), 1))
            for start in range(0, len(self.lines), step):
                block = zip(
                    *(column[start : start + step].to_pylist() for column in self.columns), strict=True
                )
                yield from zip(self.lines[start : start + step].tolist(), map(list, block), strict=True)

        for line, cells in heapq.merge(regular(), self.others.items()):
            if any(cells := list(map(trimmed, cells))):
                yield line, cells


def matches(texts: pa.Array, pattern: str) -> Bools:
    return np.array(pc.match_substring_regex(texts, pattern), dtype=bool)


def check_odd_lines(count: int, width: int) -> None:
    if count > MAX_ODD_LINES:
        raise InputError(
            "{count:,} lines are not rows of {width:,} cells, and the limit is {limit:,}. Remove them.",
            count=count,
            width=width,
            limit=MAX_ODD_LINES,
        )


def skipped_notes(skipped: dict[int, list[str]], count: int) -> tuple[Message, ...]:
    notes = [
        Message(
            "Skipped line {line}, which is not a row of data: {text}",
            line=line,
            text=clip(" ".join(cells).strip()),
        )
        for line, cells in heapq.nsmallest(5, skipped.items())
    ]
    return (*notes, *[Message("Further lines skipped: {count}.", count=count - 5)] * (count > 5))


def read_grid(grid: Grid, options: ReadOptions, given: list[str] | None = None) -> Table:
    """`given` are the columns' names, if the format states them apart from the cells."""
    head = _head(grid)
    layout = find_layout(head, options, given)
    lines, cells, misshapen, skipped = _rows(grid, layout)
    _check_is_table(len(lines), [], layout.pattern, options)
    sample = (cell for line, cells in head if line >= layout.first_line for cell in cells)
    chosen = options.decimal or ("." if layout.sides else None)
    mark = chosen or evident_mark(sample)
    columns = to_columns(cells, mark if options.separator else ".")  # a sheet's own numbers have points

    # Trailing separators and a sheet's margins make columns with neither a name nor a value.
    filled = [j for j, each in enumerate(columns) if layout.names[j] or each.texts or each.has_number.any()]
    kept = slice(min(filled, default=0) if len(lines) > 1 else 0, max(filled, default=0) + 1)
    names = unique_names(layout.names[kept])
    columns, mark, notes = settle_columns(names, columns[kept], lines, mark, chosen is not None)
    if mark == "," and not (chosen or layout.header_line) and options.separator in ("space", "tab"):
        notes.append(
            Message("Commas were read as decimal marks. If they separate cells, use commas throughout.")
        )

    skipped |= layout.skipped
    if not layout.sides and (remarks := _remarks(columns, lines, misshapen, not any(layout.names))).any():
        for row in np.flatnonzero(remarks).tolist():
            skipped[int(lines[row])] = [column.cell(row) for column in columns]
        lines, columns = lines[~remarks], [column.take(~remarks) for column in columns]
    bad = np.flatnonzero(np.isin(lines, list(misshapen)))
    _check_is_table(len(lines) - len(bad), [*skipped.values(), *misshapen.values()], layout.pattern, options)
    check_shape(len(lines), len(names))
    return Table(
        names,
        dict(zip(names, columns, strict=True)),
        lines,
        replace(options, header=any(layout.names), decimal=mark),
        bad,
        (*skipped_notes(skipped, len(skipped)), *layout.notes, *notes),
        declared=ColumnChoices(names[-1], None, *layout.sides) if layout.sides else ColumnChoices(),
        row_names=names[:1] if any(layout.names) and not layout.names[kept][0] else (),
        typed=partial(_typed, grid, layout.header_line or layout.first_line - 1, kept.start, set(skipped)),
    )


def _head(grid: Grid) -> list[Record]:
    """Whatever stands above the data, and a sample of it: fewer rows of a wide table."""
    head, rows, size = [], 0, 0
    for record in grid.records():
        check_shape(1, len(record[1]))
        head.append(record)
        if not is_comment(record[1][0]) or len(head) > 10_000:
            rows, size = rows + 1, size + len(record[1])
        if (rows >= 20 and size >= 600) or (rows >= 8 and size >= 20_000):
            break
    if not head:
        raise InputError("The file is empty: it has no rows.")
    return head


def _rows(
    grid: Grid, layout: Layout
) -> tuple[Ints, list[pa.ChunkedArray], dict[int, list[str]], dict[int, list[str]]]:
    """The rows' lines and columns, the rows that do not line up, and the lines among them that are none."""
    pattern, first, width = layout.pattern, layout.first_line, len(layout.names)
    start = int(np.searchsorted(grid.lines, first))
    lines, columns = grid.lines[start:], [column[start:] for column in grid.columns]
    others = {line: cells for line, cells in grid.others.items() if line >= first}
    aside = matches(columns[0], COMMENT.pattern) | (len(columns) != pattern.width)
    if aside.any():
        check_odd_lines(int(aside.sum()), pattern.width)
        taken = zip(*(column.filter(aside).to_pylist() for column in columns), strict=True)
        others |= zip(lines[aside].tolist(), map(list, taken), strict=True)
        lines, columns = lines[~aside], [column.filter(~aside) for column in columns]
    rows, misshapen, skipped = {}, {}, {}
    for line, cells in others.items():
        cells = list(map(trimmed, cells))
        # Only empty cells at the end may come and go. Any other difference may have shifted the values.
        trailing = filled_width(cells) <= pattern.filled_width <= len(cells)
        if is_comment(cells[0]) or (len(cells) != pattern.width and _is_prose(cells, pattern)):
            skipped[line] = cells
        elif len(cells) in (pattern.width, width) or trailing:
            rows[line] = cells[:width]
        elif any(cells):
            rows[line], misshapen[line] = [], cells
    check_shape(max(len(lines) + len(rows) - 1_000, 0), width)  # remarks are told from rows later
    columns = (columns + [pa.chunked_array([pa.repeat("", len(lines))])] * width)[:width]
    if rows:
        lines = np.append(lines, list(rows))
        order = np.argsort(lines, kind="stable")
        more = Grid.of_records([(0, cells + [""] * (width - len(cells))) for cells in rows.values()]).columns
        columns = [
            pa.chunked_array(a.chunks + b.chunks).take(order) for a, b in zip(columns, more, strict=True)
        ]
        lines = lines[order]
    return lines, columns, misshapen, skipped


def _is_prose(cells: list[str], pattern: Pattern) -> bool:
    if not any(map(is_quantity, cells)):
        return any(map(is_word, cells)) and (any(pattern.numeric) or 2 * len(cells) <= pattern.width)
    among_numbers = [cell for cell, numeric in zip(cells, pattern.numeric, strict=False) if numeric]
    return sum(map(is_word, among_numbers)) >= max(sum(map(is_quantity, among_numbers)), 1)


def _check_is_table(rows: int, others: list[list[str]], pattern: Pattern, options: ReadOptions) -> None:
    """A few lines of any text happen to split alike. The fewer numbers they hold, the less that says."""
    widths = [
        filled_width(cells) for cells in others if not is_comment(cells[0]) and any(map(is_word, cells))
    ]
    prose = len(widths) - widths.count(pattern.filled_width)
    numeric, spaced = sum(pattern.numeric), options.separator == "space"
    most_prose = rows + 1 if rows < 4 else 2 * rows + 5
    if 2 * numeric <= pattern.filled_width:
        most_prose = min(most_prose, (2 + rows // 10) * (rows >= 4) if spaced else 5 + rows // 5)
    if not rows or prose > most_prose or (spaced and rows < 4 and 2 * numeric < pattern.filled_width - 1):
        raise InputError(
            "The file is not a table: it has no run of rows with the same columns. "
            "Give one row for each point, with its numbers and its class."
        )


def _remarks(columns: list[Column], lines: Ints, misshapen: dict[int, list[str]], headless: bool) -> Bools:
    """Rows of the table's own width that are no data."""
    count, first = len(lines), columns[0]
    remarks, numeric = np.zeros(count, bool), [column for column in columns if column.is_numeric]
    if any(column.has_word.any() for column in numeric):  # prose, or the header again
        worded = sum(column.has_word.astype(int) for column in numeric)
        numbers = sum(column.has_number.astype(int) for column in numeric)
        alone = sum(column.has_word.astype(int) for column in columns) == 1
        remarks = np.asarray((worded > numbers) & ((worded > 1) | alone))
        # Unlike a spoiled row with its label, "Source: UCI 2020" has no value that a sound row has.
        sound = ~remarks
        for column in columns:
            values, has = (
                (column.numbers, column.has_number) if column.is_numeric else (column.codes, column.has_word)
            )
            remarks[remarks] = ~np.isin(values[remarks], values[sound & has])
    # "#1.5,2,1" is a row that was switched off, but "#1001" among names is a name.
    if (hashed := first.where(text.startswith("#") and is_word(text) for text in first.texts)).any():
        if first.has_number.any() and first.take(~hashed).is_numeric:
            remarks |= hashed
        texts = set(first.texts)
        remarks |= first.where(text.startswith("#") and text[1:] in texts for text in first.texts)
    for row in range(max(count - 3, 4), count):
        lead = next((column for column in columns if column.cell(row)), first)
        if lead.has_word[row] and lead.text_counts[lead.codes[row]] == 1:
            remarks[row] |= folded(lead.cell(row)).rstrip(":") in SUMMARY_WORDS
    remarks[0] |= headless and _states_counts(
        columns, count - int(remarks.sum()) - 1, misshapen.get(int(lines[0]))
    )
    return remarks


def _states_counts(columns: list[Column], rows: int, misshapen: list[str] | None) -> bool:
    """Whether the first row gives the number of rows and of features, as in "150,4,setosa,versicolor"."""
    cells = misshapen or [column.cell(0) for column in columns]
    if str(rows) not in cells or not {str(len(columns)), str(len(columns) - 1)} & set(cells):
        return False
    if misshapen or any(column.is_numeric and column.has_word[0] for column in columns):
        return True
    holder = columns[cells.index(str(rows))].take(slice(1, None))
    unlike = (holder.numbers % 1 > 0).all() or (rows >= 10 and not (holder.numbers >= rows / 2).any())
    return bool(unlike) and all(cell.isdecimal() or not cell for cell in cells)


def _typed(grid: Grid, header: int, margin: int, skipped: set[int]) -> list[Record]:
    below = ((line, cells) for line, cells in grid.records() if line > header)
    kept = ((line, cells[margin:]) for line, cells in below if not (line in skipped and is_comment(cells[0])))
    return [(line, cells[: filled_width(cells)]) for line, cells in kept]
