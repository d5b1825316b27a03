"""Text to a Table: which format it is, and what must be undone to make it rows of cells."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.messages import InputError
from pla_lab.data.tables.cells import is_comment
from pla_lab.data.tables.grid import Grid, matches, read_grid
from pla_lab.data.tables.header import DECLARATION, commonest
from pla_lab.data.tables.matching import join_labels
from pla_lab.data.tables.sparse import arff_attributes, is_libsvm, read_libsvm, read_sparse_arff
from pla_lab.data.tables.splitting import MAX_LINE_BYTES, find_separator, joined_lines, split_lines
from pla_lab.data.tables.table import (
    MAX_ROWS,
    SEPARATORS,
    ReadOptions,
    Record,
    Table,
    check_shape,
)

# Text that is a table but for one thing done to every line: how most lines look, and what to replace.
# The patterns are RE2's, whose time is linear in the text.
_WIDE_MARKS = [("[，、；]", ",")]
_OPENING = r"^\s*(\w+\s*=\s*)?((np\.)?(array|matrix|mat))?"
# "X = [[3, 3], [1, 1]]" and then "y = [1, -1]", as in a program. The match ends between the two.
_TWO_ASSIGNMENTS = rb"\s*+\w++ *+= *+[\w.]*+[\[(](?:[^=\n]*+\n)+?(?=\w++ *+= *+[\w.]*+[\[(][^=]*+\Z)"
_REPAIRS = {
    "rows of an array, or points such as (3,3) 1": (
        _OPENING + r"[\[(（][\[( ]*[-+]?[\d.'\x22][^\])]*?([ ，、]|,(\D|\d{1,2}\b|\d{4}))",
        [
            *_WIDE_MARKS,
            (_OPENING + r"[\[(（]", "("),
            (r"(,.*[)\]）])\s+([^,;)\]#\s])", r"\1,\2"),
            ("'", '"'),
            (r"[\[\]()（）]", ""),
            (r"^[, ]+|[,; ]+$", ""),
        ],
    ),
    "MATLAB's semicolons": (r"^[^;]*[ ,\t][^;]*;$", [(r"^(\w+\s*=\s*)?\[|\]?;?$", "")]),
    "lines that Excel quoted whole": (
        r'^"(([^"]|"")*[,;\t]){2}([^"]|"")*"$',
        [('^"(.*)"$', r"\1"), ('""', '"')],
    ),
    "a Chinese keyboard's commas": (r"\d\s*[，、；]\s*[-+\d]|^[^,;\t]*\d[，、；][^,;\t]*$", _WIDE_MARKS),
}


def read_text(text: bytes, options: ReadOptions) -> Table:
    """`text` is UTF-8."""
    text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
    if re.match(rb"\s*+<(!doctype|html|\?xml|table)\b", text, re.IGNORECASE):
        raise InputError("The file is XML or a web page, not a table. Save the table as CSV or .xlsx.")
    if re.match(rb'\s*+(\[?\s*+\{\s*+"|\[\s*+\[ *+\n)', text):
        return _read_json(text.decode(), options)
    if (first := re.match(_TWO_ASSIGNMENTS, text)) and len(features := read_text(first[0], options)) > 1:
        return join_labels(features, read_text(text[first.end() :], ReadOptions()))
    text = _one_row_a_line(text)
    lines = as_typed = _lines(text)
    if attributes := arff_attributes(lines):
        lines = pa.concat_arrays([pa.repeat("", attributes.end), lines[attributes.end :]])
        if matches(lines, r"^\s*\{").any():
            return read_sparse_arff(lines, attributes, options)
        lines = pc.replace_substring_regex(lines, r"(^|,)\s*'((?:[^'\\]|\\.)*)'", r'\1"\2"')
    elif text.startswith(DECLARATION.encode() + b","):
        options = replace(options, separator=options.separator or "comma")
    elif options.separator is None and is_libsvm(_sample(lines)):
        return read_libsvm(lines, options)
    else:
        lines = _repaired(lines)
    sample = _sample(lines)
    options = replace(options, separator=options.separator or find_separator(sample))
    if options.separator == "space" and b"#" in text:  # a comment behind a row, outside quotes
        lines = pc.replace_substring_regex(lines, r'^(\s*([^"#\s]|"[^"]*")([^"]|"[^"]*")*?)\s+#\s.*$', r"\1")
        sample = _sample(lines)
    grid = split_lines(
        text if lines is as_typed else joined_lines(lines).to_pybytes(),
        lines,
        SEPARATORS[options.separator or ""],
        sample,
    )
    if attributes:
        table = read_grid(grid, options, attributes.names)
        return replace(table, declared=attributes.declared(table.names))
    return read_grid(grid, options)


def read_sheet(rows: list[Record], options: ReadOptions) -> Table:
    options = replace(options, encoding=None)
    if rows and len(rows[0][1]) == 1:  # a CSV that Excel opened without splitting it
        cell_on = {line: " ".join(cells[0].splitlines()) for line, cells in rows}
        check_shape(rows[-1][0], 1)
        return read_text("\n".join(cell_on.get(n + 1, "") for n in range(rows[-1][0])).encode(), options)
    return read_grid(Grid.of_records(rows), replace(options, separator=None))


def _read_json(text: str, options: ReadOptions) -> Table:
    """A list of records or of rows, one record on each line, or an object of columns."""

    def flat(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
        if isinstance(value, dict | list):
            for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from flat(part, f"{name}.{key}" if name and isinstance(key, str) else f"{name}{key}")
        else:
            yield name, "" if value is None else str(value).encode(errors="replace").decode()

    try:
        listed = "[" + re.sub(r"\} *+\n\s*+\{", "},{", text) + "]"
        data = json.loads(listed, parse_float=str, parse_int=str)
        data = data[0] if len(data) == 1 else data
        if isinstance(data, dict) and {"columns", "data"} <= set(data):
            data = [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
        elif isinstance(data, dict):
            parts = {key: part for key, part in data.items() if isinstance(part, dict | list)}
            parts = {key: part for key, part in parts.items() if len(part) == max(map(len, parts.values()))}
            columns = [list(part.values()) if isinstance(part, dict) else part for part in parts.values()]
            rows = [dict(zip(parts, row, strict=True)) for row in zip(*columns, strict=True)]
            data = columns[0] if len(columns) == 1 else rows
        records = [dict(flat(row, "x" * isinstance(row, list))) for row in data]
    except (ValueError, TypeError, RecursionError):
        records = []
    names = list(dict.fromkeys(name for record in records for name in record))
    if not any(names):
        raise InputError("The JSON is damaged, or is not a table. Give a list of records, one for each row.")
    check_shape(len(records), len(names))
    cells = [(n, [record.get(name, "") for name in names]) for n, record in enumerate(records, 1)]
    return read_grid(Grid.of_records(cells), options, names)


def _one_row_a_line(text: bytes) -> bytes:
    """A nested list or a MATLAB matrix may have many rows on a line. The widest gaps in it part the rows."""
    if re.match(rb"\s*+\{\s*+\{ *+[-+.\d]", text):  # as C and Java write it
        text = text.translate(bytes.maketrans(b"{}", b"[]"))
    if one_pair := re.fullmatch(rb"(\s*+)(?:\w++ *+= *+)?\[([^\[\];\n]*+\n[^\[\];]*+)\];?\s*+", text):
        return one_pair[1] + one_pair[2]  # in MATLAB, a new line is enough to start a row
    if not re.match(rb"\s*+(\w++ *+= *+[\w.]*+[\[(]|[\w.]*+[\[(]([\[(]|.*+\s*+$))", text):
        return text
    gap = rb"((?<![\])])[\])]++) *+,?(\s*+)(?=([\[(]++))"
    widest = max(
        (min(len(closing), len(opening)) for closing, _, opening in re.findall(gap, text)), default=0
    )

    def parted(found: re.Match[bytes]) -> bytes:
        return found[0] + b"\n" * (min(len(found[1]), len(found[3])) == widest and b"\n" not in found[2])

    return re.sub(rb";(?= *+[-+.\d])", b"\n[", re.sub(gap, parted, text))


def _lines(text: bytes) -> pa.Array:
    most = 3 * MAX_ROWS  # rows may have blank lines between them
    whole = pa.Array.from_buffers(
        pa.string(), 1, [None, pa.py_buffer(np.array([0, len(text)], np.int32)), pa.py_buffer(text)]
    )
    lines = pc.split_pattern(whole, "\n", max_splits=most).values
    if len(lines) > most:
        check_shape(text.count(b"\n"), 1)
    if pc.max(pc.binary_length(lines)).as_py() > MAX_LINE_BYTES:
        raise InputError("A line is longer than the limit of {limit:,} bytes.", limit=MAX_LINE_BYTES)
    return lines


def _sample(lines: pa.Array) -> list[str]:
    """Some lines from each end of the file's top, since notes may fill either."""
    filled = [line for line in lines[:1000].to_pylist() if line.strip(" \t,;")]
    filled = [line for line in filled if not is_comment(line)] or filled
    typical = sum(map(len, filled)) // max(len(filled), 1)
    count = 2 if typical > 10_000 else max(2_000 // (typical + 1), 8)
    return filled if len(filled) <= 2 * count else filled[:count] + filled[-count:]


def _repaired(lines: pa.Array) -> pa.Array:
    sample = _sample(lines)
    steps = next(
        (
            s
            for look, s in _REPAIRS.values()
            if 2 * matches(pa.array(sample, pa.string()), look).sum() > len(sample)
        ),
        [],
    )
    # Someone who types may switch keyboards for a line or two.
    as_typed, narrowed = (
        commonest(len(re.findall(marks, line)) for line in sample)[1] for marks in (",", "[,，、；]")
    )
    if not steps and narrowed > as_typed > len(sample) / 2:
        steps = _WIDE_MARKS
    for pattern, replacement in steps:
        lines = pc.replace_substring_regex(lines, pattern, replacement)
    return lines
