"""Text to a Table."""

import re
from dataclasses import replace

from pla_lab.data.tables.assembly import assemble
from pla_lab.data.tables.body import gather
from pla_lab.data.tables.declaration import DECLARATION
from pla_lab.data.tables.layout import find_layout, take_head
from pla_lab.data.tables.libsvm import is_libsvm, read_libsvm
from pla_lab.data.tables.limits import MAX_CELLS, MAX_ROWS, SPARE_ROWS, check_line, check_shape
from pla_lab.data.tables.options import SEPARATOR_MARKS, ReadOptions
from pla_lab.data.tables.phrases import word_joiner
from pla_lab.data.tables.records import split_records
from pla_lab.data.tables.repairs import find_repair
from pla_lab.data.tables.separators import find_separator, sample_lines
from pla_lab.data.tables.table import Table

# Below this, Arrow saves less than it costs to import.
BULK_CHARACTERS = 500_000
# Enough to see a file's layout.
TOP_CHARACTERS = 500_000
TOP_LINES = 2_000
# Rows may have blank lines between them.
MOST_LINES = 3 * MAX_ROWS


def read_text(text: str, options: ReadOptions, utf8: bytes | None = None) -> Table:
    """`utf8` is the same text as bytes, if the caller has it at hand."""
    top = _top_lines(text)
    sample = sample_lines(top)
    if text.startswith(DECLARATION + ","):
        options = replace(options, separator=options.separator or "comma")
    elif options.separator is None and is_libsvm(sample):
        return read_libsvm(_all_lines(text), options)
    elif repair := find_repair(sample):
        lines = [repair(line) for line in _all_lines(text)]
        text, utf8, top = "\n".join(lines), None, lines[:TOP_LINES]
        sample = sample_lines(top)
    separator = options.separator or find_separator(sample)
    options = replace(options, separator=separator)
    mark = SEPARATOR_MARKS[separator]

    join = word_joiner(top) if separator == "space" else iter
    layout = find_layout(take_head(join(split_records(top, mark))), options)
    body = None
    if len(text) > BULK_CHARACTERS:
        from pla_lab.data.tables.bulk import gather_regular

        body = gather_regular(utf8 or text.encode(errors="replace"), layout, mark)
    if body is None:
        lines = _all_lines(text)
        width = len(layout.names)
        check_shape(_fewest_rows(lines, mark, width), width)
        body = gather(join(split_records(lines, mark)), layout)
    return assemble(layout, body, options)


def _top_lines(text: str) -> list[str]:
    size = TOP_CHARACTERS
    while True:
        lines = _unify_line_ends(text[:size]).split("\n", TOP_LINES)
        check_line(max(map(len, lines[:TOP_LINES])))
        if size >= len(text):
            return lines[:TOP_LINES]
        if len(lines) > 30:
            return lines[:-1]
        size *= 4


def _all_lines(text: str) -> list[str]:
    text = _unify_line_ends(text)
    if text.count("\n") > MOST_LINES:
        check_shape(MOST_LINES, 1)
    lines = text.split("\n")
    check_line(max(map(len, lines)))
    return lines


def _unify_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _fewest_rows(lines: list[str], mark: str, width: int) -> int:
    """A quick lower bound, so that a refusal does not wait for the rows to be read."""
    if len(lines) <= min(MAX_ROWS, MAX_CELLS // width):
        return 0
    has_digit = re.compile(r"[^#%\d]*+\d").match
    return sum(1 for line in lines if mark in line and has_digit(line)) - SPARE_ROWS
