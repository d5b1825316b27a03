"""Text to a Table: which format it is, what separates its cells, and the cells of each line."""

import csv
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc
from pyarrow import csv as arrow_csv

from pla_core.arrays import Bools
from pla_core.messages import InputError
from pla_lab.data.tables.cells import is_comment, is_number, is_quantity, is_word, trimmed
from pla_lab.data.tables.grid import MAX_ODD_LINES, Grid, check_odd_lines, matches, read_grid
from pla_lab.data.tables.header import DECLARATION
from pla_lab.data.tables.sparse import arff_attributes, is_libsvm, read_libsvm, read_sparse_arff
from pla_lab.data.tables.table import (
    MAX_COLUMNS,
    MAX_ROWS,
    SEPARATORS,
    ReadOptions,
    Record,
    Table,
    check_shape,
)

MAX_LINE_BYTES = 2_000_000
MOST_LINES_IN_A_CELL = 200
_SPACED_CELL = re.compile(r"""(?<!\S)(?:"((?:[^"\\]|\\.|"")*+)"(?!\S)|'([^']*+)'(?!\S))|(\S+)""")

# Text that is a table but for one thing done to every line: how most lines look, and what to replace.
# The patterns are RE2's, whose time is linear in the text.
_WIDE_MARKS = [("[，、；]", ",")]
_OPENING = r"^\s*(\w+\s*=\s*)?((np\.)?(array|matrix|mat))?"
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
    options = replace(options, separator=options.separator or _find_separator(sample))
    if options.separator == "space" and b"#" in text:  # a comment behind a row, outside quotes
        lines = pc.replace_substring_regex(lines, r'^(\s*([^"#\s]|"[^"]*")([^"]|"[^"]*")*?)\s+#\s.*$', r"\1")
        sample = _sample(lines)
    grid = _split(
        text if lines is as_typed else _text(lines).to_pybytes(),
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
    filled = [line for line in lines[:2000].to_pylist() if line.strip(" \t,;")]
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
        _commonest(len(re.findall(marks, line)) for line in sample)[1] for marks in (",", "[,，、；]")
    )
    if not steps and narrowed > as_typed > len(sample) / 2:
        steps = _WIDE_MARKS
    for pattern, replacement in steps:
        lines = pc.replace_substring_regex(lines, pattern, replacement)
    return lines


def _commonest(counts: Iterable[int]) -> tuple[int, int]:
    """The commonest count other than 0, and how often it occurs."""
    return max(Counter(filter(None, counts)).items(), key=lambda item: item[::-1], default=(0, 0))


class _Trial:
    """A sample split at one separator. `rows` are those with numbers, of the width that has the most."""

    def __init__(self, separator: str, sample: Sequence[str]) -> None:
        self.separator, mark = separator, SEPARATORS[separator]
        split = [
            list(map(trimmed, cells))
            for _, cells in _records(sample.__getitem__, range(len(sample)), len(sample), mark)
        ]
        # Digits between blanks may be one number grouped in thousands, but between tabs are likelier two.
        counts = [sum(is_quantity(c) and not (mark == "\t" and " " in c) for c in cells) for cells in split]
        at_width: Counter[int] = Counter()
        for cells, count in zip(split, counts, strict=True):
            at_width[len(cells)] += count * (len(cells) > 1)
        width, self.numbers = (at_width.most_common(1) or [(0, 0)])[0]
        self.rows = [
            cells for cells, count in zip(split, counts, strict=True) if count and len(cells) == width > 1
        ]
        top = next((cells for cells in split if len(cells) == width), ["0"])
        self.has_header = all(map(is_word, top[1:])) and not any(map(is_number, top[0].split()))
        self.alike = _commonest(len(cells) - 1 for cells in split)[1]
        # A title such as "Run 2, Monday" does not make a table of a single column below it.
        if sum(len(cells) == 1 and is_number(cells[0]) for cells in split) > len(self.rows):
            self.numbers, self.rows, self.alike = 0, [], 0


def _find_separator(sample: Sequence[str]) -> str:
    """The one that gives the most numbers in rows of one width. On a tie, a comma may be a decimal mark."""
    trials = [_Trial(name, sample) for name in ("semicolon", "tab", "pipe", "comma")]
    marked, spaced = max(trials, key=lambda trial: (trial.numbers, trial.alike)), _Trial("space", sample)
    if not marked.numbers and 2 * marked.alike > len(sample) and len(spaced.rows) < marked.alike:
        return marked.separator  # a table of words
    # Blanks also stand inside cells ("class 2"), so more numbers are not enough.
    pairs = (pair for cells in marked.rows for cell in cells for pair in pairwise(cell.split()))
    parts_numbers = (
        any(all(map(is_number, pair)) for pair in pairs) and spaced.has_header >= marked.has_header
    )
    if spaced.numbers > marked.numbers and (len(spaced.rows) > len(marked.rows) or parts_numbers):
        return "space"
    # In "0,5 no 1,5" both give two numbers, but only blanks leave none stuck to a word.
    with_commas = [is_number(cell) for cells in spaced.rows for cell in cells if "," in cell]
    decimal = (
        with_commas and all(with_commas) and len(spaced.rows) >= len(marked.rows) and not marked.has_header
    )
    if marked.separator == "comma" and decimal and (spaced.numbers >= marked.numbers or spaced.has_header):
        return "space"
    return "space" if not marked.numbers and 2 * spaced.alike > len(sample) > 3 else marked.separator


def _records(
    line_at: Callable[[int], str], wanted: Iterable[int], count: int, mark: str
) -> Iterator[tuple[range, list[str]]]:
    """The cells of the `wanted` ones among `count` lines, with the lines that each row takes up."""
    end = 0
    for start in (index for index in wanted if index >= end):
        line, end = line_at(start), start + 1
        if mark == " ":
            found = _SPACED_CELL.findall(line)
            yield range(start, end), [a.replace('""', '"').replace('\\"', '"') or b or c for a, b, c in found]
            continue
        cells = line.split(mark, MAX_COLUMNS)
        if '"' in line:
            most = min(start + MOST_LINES_IN_A_CELL, count) if line.count('"') % 2 else end
            following = (line_at(index) + "\n" * (most > start + 1) for index in range(start, most))
            reader = csv.reader(
                following, delimiter=mark, skipinitialspace=True, strict=line.count('"') % 2 > 0
            )
            try:
                quoted = next(reader)
            except csv.Error:
                quoted = cells
            # Two stray quotes would swallow the complete rows between them.
            taken = [
                line_at(start + more).split(mark) for more in range(reader.line_num * (quoted is not cells))
            ]
            kinds = {
                tuple(is_number(cell.strip('" ')) for cell in row) for row in [*taken, quoted] if row != [""]
            }
            if len(taken) == 1 or len(kinds) > 1:
                cells, end = quoted, start + len(taken)
        yield range(start, end), cells


def _split(text: bytes, lines: pa.Array, mark: str, sample: list[str]) -> Grid:
    """Arrow parses the lines of the usual width. The csv module takes those with odd quotes, and the rest."""
    usual = [cells for _, cells in _records(sample.__getitem__, range(len(sample)), len(sample), mark)]
    width, alike = _commonest(map(len, usual))
    check_shape(1, width)
    regular = ~matches(lines, rf'^[{mark}\s\pZ"\x00\x1a]*$')
    odd: Bools = np.zeros(len(lines), bool)
    if mark == " " and (b'"' in text or b"'" in text):
        odd = matches(lines, "[\"']")
    elif b'"' in text:
        cell = rf'("([^"]|"")*"|[^"{mark}]*)'
        odd = ~matches(lines, rf"^{cell}([{mark}]{cell})*$")
    # "1 2 very good" and "3 4 bad" are equally wide if neighbouring words are one cell.
    joined_width, joined_alike = _commonest(len(_joined(cells)) for cells in usual)
    if phrases := mark == " " and joined_alike > alike + 1:
        width, odd = joined_width, regular
    others: dict[int, list[str]] = {}

    def set_aside(rows: Bools) -> None:
        for taken, cells in _records(
            lambda n: lines[n].as_py(), np.flatnonzero(rows & regular).tolist(), len(lines), mark
        ):
            if (
                mark == " " and len(cells) > width
            ):  # in "sepal length  sepal width", the wider gaps part names
                names = re.split(r"\t|\s{2,}", lines[taken.start].as_py().strip())
                cells = names if len(names) == width and all(map(is_word, names)) else cells
            others[taken.start + 1] = _joined(cells) if phrases else cells
            regular[taken.start : taken.stop] = False

    set_aside(odd)
    delimited, delimiter = lines, mark
    if mark == " ":
        delimited, delimiter = (
            pc.binary_join(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(lines)), "\t"),
            "\t",
        )
    if regular.sum() > MAX_ROWS + MAX_ODD_LINES:
        check_shape(int(regular.sum()), width)
    try:
        untouched = mark != " " and regular[:-1].all() and (regular[-1] or text.endswith(b"\n"))
        columns = _parse(
            pa.py_buffer(text) if untouched else _text(delimited.filter(regular)), delimiter, width
        )
    except pa.ArrowInvalid:
        bare = pc.replace_substring_regex(delimited, '"[^"]*"', "") if b'"' in text else delimited
        odd = regular & (pc.count_substring(bare, delimiter).to_numpy() != width - 1)
        check_odd_lines(int(odd.sum()), width)
        set_aside(odd)
        columns = _parse(_text(delimited.filter(regular)), delimiter, width)
    return Grid(np.flatnonzero(regular) + 1, columns, dict(sorted(others.items())))


def _joined(cells: list[str]) -> list[str]:
    runs = groupby(cells, key=is_word) if any(map(is_number, cells)) else [(False, iter(cells))]
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def _text(lines: pa.Array) -> pa.Buffer:
    return pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer()


def _parse(text: pa.Buffer, delimiter: str, width: int) -> list[pa.ChunkedArray]:
    names = list(map(str, range(max(width, 1))))
    if not text.size:
        return [pa.chunked_array([], pa.string()) for _ in names]
    return arrow_csv.read_csv(
        pa.BufferReader(text),
        arrow_csv.ReadOptions(column_names=names, block_size=MAX_LINE_BYTES + 1000 * width),
        arrow_csv.ParseOptions(delimiter=delimiter, ignore_empty_lines=False),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    ).columns
