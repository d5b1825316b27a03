"""What separates the cells of delimited text, and the cells of each line."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc
from pyarrow import csv as arrow_csv

from pla_core.arrays import Bools
from pla_lab.data.tables.cells import is_number, is_quantity, is_word, trimmed
from pla_lab.data.tables.grid import MAX_ODD_LINES, Grid, check_odd_lines, matches
from pla_lab.data.tables.header import commonest
from pla_lab.data.tables.table import (
    MAX_COLUMNS,
    MAX_ROWS,
    SEPARATORS,
    check_shape,
)

MAX_LINE_BYTES = 2_000_000
MOST_LINES_IN_A_CELL = 200
_SPACED_CELL = re.compile(r"""(?<!\S)(?:"((?:[^"\\]|\\.|"")*+)"(?!\S)|'([^']*+)'(?!\S))|(\S+)""")


class _Trial:
    """A sample split at one separator. `rows` are those with numbers, of the width that has the most."""

    def __init__(self, separator: str, sample: Sequence[str]) -> None:
        self.separator, mark = separator, SEPARATORS[separator]
        split = _sample_cells(sample, mark)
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
        self.alike = commonest(len(cells) - 1 for cells in split)[1]
        # A title such as "Run 2, Monday" does not make a table of a single column below it.
        if sum(len(cells) == 1 and is_number(cells[0]) for cells in split) > len(self.rows):
            self.numbers, self.rows, self.alike = 0, [], 0


def find_separator(sample: Sequence[str]) -> str:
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


def _sample_cells(sample: Sequence[str], mark: str) -> list[list[str]]:
    records = _records(sample.__getitem__, range(len(sample)), len(sample), mark)
    return [list(map(trimmed, cells)) for _, cells in records]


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


def split_lines(text: bytes, lines: pa.Array, mark: str, sample: list[str]) -> Grid:
    """Arrow parses the lines of the usual width. The csv module takes those with odd quotes, and the rest."""
    usual = _sample_cells(sample, mark)
    width, alike = commonest(map(len, usual))
    check_shape(1, width)
    regular = ~matches(lines, rf'^[{mark}\s\pZ"\x00\x1a]*$')
    odd: Bools = np.zeros(len(lines), bool)
    if mark == " " and (b'"' in text or b"'" in text):
        odd = matches(lines, "[\"']")
    elif b'"' in text:
        cell = rf'("([^"]|"")*"|[^"{mark}]*)'
        odd = ~matches(lines, rf"^{cell}([{mark}]{cell})*$")
    # "1 2 very good" and "3 4 bad" are equally wide if neighbouring words are one cell.
    joined_width, joined_alike = commonest(len(_joined(cells)) for cells in usual)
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
            pa.py_buffer(text) if untouched else joined_lines(delimited.filter(regular)), delimiter, width
        )
    except pa.ArrowInvalid:
        bare = pc.replace_substring_regex(delimited, '"[^"]*"', "") if b'"' in text else delimited
        odd = regular & (pc.count_substring(bare, delimiter).to_numpy() != width - 1)
        check_odd_lines(int(odd.sum()), width)
        set_aside(odd)
        columns = _parse(joined_lines(delimited.filter(regular)), delimiter, width)
    return Grid(np.flatnonzero(regular) + 1, columns, dict(sorted(others.items())))


def _joined(cells: list[str]) -> list[str]:
    runs = groupby(cells, key=is_word) if any(map(is_number, cells)) else [(False, iter(cells))]
    return [cell for words, run in runs for cell in ([" ".join(run)] if words else run)]


def joined_lines(lines: pa.Array) -> pa.Buffer:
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
