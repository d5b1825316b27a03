"""Lines of cells to a Table. pandas reads the rows, and only the lines that look odd are judged one by one."""

import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, is_comment, is_number, trimmed
from pla_lab.data.tables.joining import with_headed_classes
from pla_lab.data.tables.table import (
    AmbiguousTextError,
    Column,
    ReadOptions,
    Record,
    Table,
    check_shape,
    unique_names,
)
from pla_lab.data.tables.text.layout import Layout
from pla_lab.data.tables.text.lines import Lines, split
from pla_lab.data.tables.text.spelling import TEXTS_TRIED, evident_mark, with_spelt_numbers
from pla_lab.data.tables.text.typical import filled_width

MAX_ODD_LINES = 100_000
CELLS_IN_A_BLOCK, FEWEST_ROWS_IN_A_BLOCK = 400_000, 5_000
_PAIR = re.compile(r"[-+]?\d+,(0|[1-9]\d*)")
_COMMA_TO_POINT = str.maketrans(",.", "._")  # a point would group thousands, so it spoils a plain number
_MISSING = ["", "?", "NA", "NaN", "nan", "#N/A"]  # the commonest, so that their columns stay numbers

Cells = NDArray[Any]  # a column as pandas read it
CellsByLine = dict[int, list[str]]


def read_delimited(lines: Lines, options: ReadOptions, given: list[str] | None = None) -> Table:
    """Without a separator in `options` the lines are a sheet's, written with commas and decimal points."""
    layout = Layout(lines, options, given)
    mark = options.decimal or evident_mark(cell for cells in layout.rows for cell in cells)
    plain_mark = mark if mark and options.separator else "."
    columns, rows, skipped, misshapen = _rows(lines, layout, plain_mark)

    # Trailing separators and a sheet's margins make columns with neither a name nor a value.
    filled = [j for j, each in enumerate(columns) if layout.names[j] or each.texts or each.has_number.any()]
    kept = slice(min(filled, default=0) if len(rows) > 1 else 0, max(filled, default=0) + 1)
    names, notes = unique_names(layout.names[kept]), skipped_notes(skipped)
    check_shape(len(rows), len(names))
    if layout.header and options.header is None and any(map(is_number, layout.names)):
        doubt = Message("Line {line} was read as column names. If it is data, turn the header off.")
        notes.append(doubt.filled(line=layout.header))
    if mark is None:
        texts = (text for column in columns for text in column.texts[:TEXTS_TRIED])
        mark = evident_mark(texts) if all(column.is_whole for column in columns) else "."
    if mark == "," and options.separator and not (options.decimal or any(layout.names)):
        notes += _doubt_about_commas(layout)
    named = {
        name: with_spelt_numbers(name, column, rows, mark, options.decimal is not None, notes)
        for name, column in zip(names, columns[kept], strict=True)
    }

    def typed() -> Iterator[Record]:
        below = lines.records(lines.filled[lines.filled > (layout.header or layout.first - 1)], layout.mark)
        wanted = ((line, cells) for line, cells in below if not (line in skipped and is_comment(cells[0])))
        return ((line, cells[kept.start : filled_width(cells)]) for line, cells in wanted)

    options = replace(options, header=any(layout.names), decimal=mark or ".")
    row_names = names[:1] if options.header and not layout.names[kept][0] else ()
    table = Table(names, named, rows, options, misshapen, tuple(notes), row_names=row_names, typed=typed)
    headings = {line: name for line, cells in skipped.items() if (name := layout.class_named(cells))}
    return with_headed_classes(table, headings)


def _doubt_about_commas(layout: Layout) -> list[Message]:
    """Without a header, "3,3;1" and "3,3 1" are as likely the point (3, 3) as the number 3.3."""
    are_pairs = all(any(map(_PAIR.fullmatch, row)) for row in layout.rows)
    if are_pairs and layout.filled_width == 2 and layout.mark in "; ":
        raise AmbiguousTextError(
            "In {text}, the comma may mark decimals or part two cells. "
            "If it marks decimals, set the decimal mark. Otherwise use commas throughout.",
            text=clip(layout.mark.join(layout.rows[0])),
        ).likeliest_with(decimal=",")
    note = Message("Commas were read as decimal marks. If they separate cells, use commas throughout.")
    return [note] if layout.mark in " \t" else []


def skipped_notes(skipped: CellsByLine) -> list[Message]:
    note = Message("Skipped line {line}, which is not a row of data: {text}")
    notes = [
        note.filled(line=line, text=clip(" ".join(skipped[line]).strip())) for line in sorted(skipped)[:5]
    ]
    if len(skipped) > 5:
        notes.append(Message("Further lines skipped: {count}.", count=len(skipped) - 5))
    return notes


def _rows(lines: Lines, layout: Layout, decimal: str) -> tuple[list[Column], Ints, CellsByLine, Ints]:
    """The columns, each row's line, the lines that are no rows, and the places of the rows that do not line up."""
    is_row, skipped, misshapen = lines.lengths > 0, CellsByLine(), CellsByLine()

    def judge(suspects: Ints) -> None:
        for line in suspects[is_row[suspects]].tolist():
            cells = split(lines[line], layout.mark)
            if any(cells) and layout.is_remark(line, cells):
                skipped[line] = cells
            elif any(cells) and not layout.lines_up(cells):
                misshapen[line] = cells
            is_row[line] = any(cells) and line not in skipped and line not in misshapen
            if len(skipped) + len(misshapen) > MAX_ODD_LINES:
                raise InputError("Over {limit:,} lines are not rows. Remove them.", limit=MAX_ODD_LINES)

    # A remark would turn its columns into text, which is slow, so those that are easy to find go first.
    judge(np.array([*range(layout.first + 1), *[*layout.sample][-5:]]))
    judge(np.flatnonzero(np.isin(lines.initials, list(b"#%/`")) | (lines.lengths < layout.filled_width - 1)))
    skipped.pop(layout.header, None)
    rows = np.flatnonzero(is_row)
    check_shape(len(rows), layout.filled_width, spare_rows=1_000)  # more remarks may be found
    parsed = _parse(lines, rows, layout, decimal)
    judge(_looks_odd(parsed, rows, lines, layout, decimal))
    if layout.first and layout.starts_with_counts(int(is_row.sum()) + len(misshapen) - 1):
        skipped[layout.first], is_row[layout.first] = layout.sample[layout.first], False
        misshapen.pop(layout.first, None)
    layout.check_is_table(int(is_row.sum()), skipped.values(), [*misshapen.values()])
    if not (stays := is_row[rows]).all():
        parsed, rows = [cells[stays] for cells in parsed], rows[stays]
    columns, lost = [_column(cells, decimal) for cells in parsed[:-1]], np.array(sorted(misshapen), np.intp)
    if misshapen:  # they come back as empty rows
        gaps = np.searchsorted(rows, lost)
        columns = [
            Column(np.insert(c.numbers, gaps, np.nan), np.insert(c.codes, gaps, -1), c.texts) for c in columns
        ]
        rows = np.insert(rows, gaps, lost)
    return columns, rows, skipped, np.searchsorted(rows, lost)


def _parse(lines: Lines, rows: Ints, layout: Layout, decimal: str) -> list[Cells]:
    """With one column to spare, which shows the rows that are too long. Blocks are read side by side."""
    names = list(map(str, range(len(layout.names) + 1)))
    is_numeric = dict(zip(names, layout.numeric, strict=False))

    def read(block: Ints) -> pd.DataFrame:
        text = b"".join([layout.mark.join(names).encode() + b"\n", *lines.runs(block)])
        return pd.read_csv(
            io.BytesIO(text),
            sep=layout.mark,
            decimal=decimal,
            usecols=range(len(names)),
            index_col=False,
            dtype={name: object for name, numeric in is_numeric.items() if not numeric},
            na_values={name: _MISSING if is_numeric.get(name) else [""] for name in names},
            keep_default_na=False,
            skipinitialspace=b" " in text,  # it slows the parser by a fifth
            skip_blank_lines=False,
            low_memory=False,
        )

    blocks = 1 + len(rows) // max(CELLS_IN_A_BLOCK // len(names), FEWEST_ROWS_IN_A_BLOCK)
    try:
        with ThreadPoolExecutor(4) as pool:
            frame = pd.concat(pool.map(read, np.array_split(rows, blocks))) if blocks > 1 else read(rows)
        return [cells.to_numpy() for _, cells in frame.set_axis(rows).items()]  # which checks their number
    except ValueError:  # it ended inside a cell, or has fewer rows than lines
        raise InputError("A quote is never closed, so the rows cannot be told apart. Remove it.") from None


def _looks_odd(columns: list[Cells], rows: Ints, lines: Lines, layout: Layout, decimal: str) -> Ints:
    """The lines that may be too short or too long, have text where numbers belong, or repeat a name."""
    has_last, *has_more = map(pd.notna, columns[layout.filled_width - 1 :])
    odd = ~has_last | np.any(has_more, axis=0)
    texts = (lines[line] for line in rows[odd].tolist())
    odd[odd] = [text.count(layout.mark) != layout.width - 1 or not text[0].isalnum() for text in texts]
    for cells, name, is_numeric in zip(columns, layout.names, layout.numeric, strict=False):
        if cells.dtype.kind == "O":
            odd |= pd.notna(cells) & np.isnan(_plain_numbers(cells, decimal)) if is_numeric else cells == name
    return rows[odd]


def _plain_numbers(cells: Cells, decimal: str) -> Floats:
    if decimal == ",":
        cells = np.array([c.translate(_COMMA_TO_POINT) if isinstance(c, str) else c for c in cells], object)
    return pd.to_numeric(cells, errors="coerce").astype(np.float64)


def _column(cells: Cells, decimal: str) -> Column:
    """The plain numbers, each as the double nearest to its text. Every other cell stays text."""
    if cells.dtype.kind in "iuf":
        return Column.of_numbers(cells.astype(np.float64, copy=False))
    codes, values = pd.factorize(cells.astype(str).astype(object) if cells.dtype.kind == "b" else cells)
    numbers = _plain_numbers(values, decimal)
    texts = map(trimmed, map(str, np.where(np.isnan(numbers), values, "")))
    numbers = Column.of_numbers(np.append(numbers, np.nan)).numbers  # the last is for a blank cell
    return replace(Column.of_texts([*texts, ""]), numbers=numbers).take(codes)
