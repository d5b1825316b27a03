"""Lines of text to cells."""

import csv
import re
from collections.abc import Iterator, Sequence

from pla_lab.data.tables.limits import MAX_COLUMNS

# The line on which a row starts, from 1, and its cells.
Record = tuple[int, list[str]]

LONGEST_CELL_IN_LINES = 200
_SPACED_CELL = re.compile(r'"((?:[^"\\]|\\.|"")*)"(?!\S)|\'([^\']*)\'(?!\S)|(\S+)')
_TRAILING_COMMENT = re.compile(r"(?<=\S)\s+#\s[^\"]*$")


def split_records(lines: Sequence[str], mark: str) -> Iterator[Record]:
    """Each row that holds anything. A space as `mark` stands for any run of blanks."""
    filler = mark + ' \t"\0\x1a\xa0\u3000'
    taken = 0
    for index, line in enumerate(lines):
        if index < taken or not line.strip(filler).strip():
            continue
        if mark != " " and line.count('"') % 2:
            cells, length = _split_open_quote(lines[index : index + LONGEST_CELL_IN_LINES], mark)
            taken = index + length
            yield index + 1, cells
        else:
            yield index + 1, split_line(line, mark)


def split_line(line: str, mark: str) -> list[str]:
    if mark == " ":
        return _split_at_blanks(line)
    if '"' in line and line.count(mark) <= MAX_COLUMNS:
        try:
            return next(csv.reader([line], delimiter=mark, skipinitialspace=True))
        except csv.Error:
            pass
    return line.split(mark, MAX_COLUMNS)


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that holds something."""
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)


def _split_at_blanks(line: str) -> list[str]:
    if "#" in line:
        line = _TRAILING_COMMENT.sub("", line)
    cells = line.split(None, MAX_COLUMNS)
    if len(cells) > MAX_COLUMNS or ('"' not in line and "'" not in line):
        return cells
    return [
        double.replace('""', '"').replace('\\"', '"') or single or bare
        for double, single, bare in _SPACED_CELL.findall(line)
    ]


def _split_open_quote(lines: Sequence[str], mark: str) -> tuple[list[str], int]:
    """A row with a line break in a cell, or else with a stray quote, and the number of its lines."""
    reader = csv.reader((line + "\n" for line in lines), delimiter=mark, skipinitialspace=True, strict=True)
    literal = lines[0].split(mark, MAX_COLUMNS)
    try:
        cells = next(reader)
    except csv.Error:
        return literal, 1
    # Two stray quotes would swallow the complete rows between them.
    taken = lines[: reader.line_num]
    if len(taken) > 1 and all(line.count(mark) >= len(cells) - 1 for line in taken if line):
        return literal, 1
    return cells, len(taken)
