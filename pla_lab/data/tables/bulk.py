"""The fast way through a large regular file. It gives what `body.gather` would, or nothing."""

import re
from itertools import islice

import numpy as np
import pyarrow as pa
from pyarrow import compute, csv

from pla_core.messages import InputError
from pla_lab.data.tables.body import Body
from pla_lab.data.tables.column import Column, ColumnBuilder
from pla_lab.data.tables.layout import Layout
from pla_lab.data.tables.limits import SPARE_ROWS, check_shape
from pla_lab.data.tables.spelling import is_number, is_word

# Arrow keeps a buffer for each column of each block, which makes it the slower way for wide tables.
MOST_COLUMNS = 5_000
_MISSING = ["", "NA", "?"]
_TEXT = pa.dictionary(pa.int32(), pa.string())
# Cells that may need trimming or may be numbers.
_MORE_THAN_TEXT = r"(?i)^$|^[\pZ\pC']|[\pZ\pC]$|^[-+]?([\pN.,]+(e[-+]?\pN+)?|nan|inf|infinity)$"


def gather_regular(content: bytes, layout: Layout, mark: str) -> Body | None:
    """`content` is UTF-8. Regular means one row on each line, and only numbers in columns of numbers."""
    width = layout.pattern.width
    if width != len(layout.names) or width > MOST_COLUMNS:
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
    table = table.unify_dictionaries()
    texts = {
        index: cells.chunk(0).dictionary for index, cells in enumerate(table.columns) if cells.type == _TEXT
    }
    # Comments, and quotes or blanks that Arrow reads differently, are for the slow way.
    odd = r"""^$|["'#\s\p{Z}]""" if mark == " " else r'^\s+"|[\r\n]'
    if any(_any_match(cells, odd) for cells in texts.values()):
        return None
    if 0 in texts and _any_match(texts[0], r"^[\s\p{Z}]*(#|%|//|```)"):
        return None
    columns = [_column(cells, layout.decimal or ".") for cells in table.columns]
    # So are blank rows, and runs of spaces.
    filled = np.array([column.has_number | column.has_word for column in columns])
    if not (filled.all() if mark == " " else filled.any(axis=0).all()):
        return None
    return Body(columns, np.arange(rows) + layout.first_line, np.zeros(rows, dtype=bool), {})


def _within_limits(lines: int, width: int) -> bool:
    """Past the limits the lines may still be mostly blank, which the slow way finds out."""
    try:
        check_shape(lines - SPARE_ROWS, width)
    except InputError:
        return False
    return True


def _column(cells: pa.ChunkedArray, decimal: str) -> Column:
    if cells.type == pa.float64():
        return Column.of_numbers(cells.to_numpy())
    coded = cells.combine_chunks()
    texts, codes = coded.dictionary.to_pylist(), coded.indices.to_numpy()
    if not _any_match(coded.dictionary, _MORE_THAN_TEXT):
        return Column(np.full(len(codes), np.nan), codes, tuple(texts))
    builder = ColumnBuilder(decimal)
    builder.extend(texts)
    return builder.column().take(codes)


def _any_match(texts: pa.Array, pattern: str) -> bool:
    return bool(compute.any(compute.match_substring_regex(texts, pattern)).as_py())
