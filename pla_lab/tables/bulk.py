"""The fast way through a large regular file. It gives what `body.gather` would, or nothing."""

import re
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import csv

from pla_lab.tables.body import Body
from pla_lab.tables.column import Column, ColumnBuilder
from pla_lab.tables.layout import Layout
from pla_lab.tables.limits import SPARE_ROWS, check_shape
from pla_lab.tables.spelling import is_comment, is_number, is_word

_MISSING = ["", "NA", "?"]
_TEXT = pa.dictionary(pa.int32(), pa.string())


def gather_regular(content: bytes, layout: Layout, mark: str) -> Body | None:
    """`content` is UTF-8. Regular means one row on each line, and only numbers in columns of numbers."""
    width = layout.pattern.width
    if width != len(layout.names):
        return None
    start = 0
    for line_end in islice(re.finditer(rb"\r\n?|\n", content), layout.first_line - 1):
        start = line_end.end()
    tail = content[-1000:]
    end = len(content) - (len(tail) - len(tail.rstrip(b"\r\n")))
    rows = int(np.count_nonzero(np.frombuffer(content, np.uint8)[start:end] == ord("\n"))) + 1
    if not _within_limits(rows, width):
        return None
    # A column with "1,234" or "12 kg" in it fails to convert, and the whole file then goes the slow way.
    types = {
        str(index): pa.float64() if any(map(is_number, cells)) and not any(map(is_word, cells)) else _TEXT
        for index, cells in enumerate(layout.pattern.columns)
    }
    try:
        table = csv.read_csv(
            pa.BufferReader(pa.py_buffer(content)[start:end]),
            csv.ReadOptions(column_names=list(types)),
            csv.ParseOptions(delimiter=mark, ignore_empty_lines=False),
            csv.ConvertOptions(column_types=types, null_values=_MISSING, decimal_point=layout.decimal or "."),
        )
    except pa.ArrowInvalid:
        return None
    if table.num_rows != rows:
        return None
    columns = [_column(cells, layout.decimal or ".") for cells in table.columns]
    if not _is_regular(columns, mark):
        return None
    return Body(columns, np.arange(rows) + layout.first_line, np.zeros(rows, dtype=bool), {})


def _within_limits(lines: int, width: int) -> bool:
    """Past the limits the lines may still be mostly blank, which the slow way finds out."""
    try:
        check_shape(lines - SPARE_ROWS, width)
    except ValueError:
        return False
    return True


def _column(cells: pa.ChunkedArray, decimal: str) -> Column:
    if cells.type == pa.float64():
        return Column.of_numbers(cells.to_numpy())
    coded = cells.combine_chunks()
    builder = ColumnBuilder(decimal)
    builder.extend(coded.dictionary.to_pylist())
    return builder.column().take(coded.indices.to_numpy())


def _is_regular(columns: list[Column], mark: str) -> bool:
    """Blank rows, comments, and quotes or blanks that Arrow reads differently, are for the slow way."""
    if any(map(is_comment, columns[0].texts)):
        return False
    odd = re.compile(r"""["'\s#]""" if mark == " " else r'^"|[\r\n]')
    if any(odd.search(text) for column in columns for text in column.texts):
        return False
    filled = (column.has_number | column.has_word for column in columns)
    return all(map(np.all, filled)) if mark == " " else bool(np.logical_or.reduce(list(filled)).all())
