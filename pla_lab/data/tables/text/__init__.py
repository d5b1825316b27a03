"""Text to a Table.

Most formats are rewritten into rows of cells (`repairs`). Then come the `separator`, the `layout` with its
`header`, the rows themselves (`delimited`), and the numbers that are not plainly written (`spelling`).
"""

import csv
import io
import re
from dataclasses import replace

from pla_core.messages import InputError
from pla_lab.data.progress import counted
from pla_lab.data.tables.cells import DECLARATION, LABEL_WORDS, LINE_BREAK, trimmed
from pla_lab.data.tables.joining import join_labels
from pla_lab.data.tables.table import (
    SEPARATORS,
    AmbiguousTextError,
    ColumnChoices,
    ReadOptions,
    Table,
    unique_names,
)
from pla_lab.data.tables.text.delimited import read_delimited
from pla_lab.data.tables.text.json_cells import json_cells
from pla_lab.data.tables.text.lines import Lines, split
from pla_lab.data.tables.text.repairs import SINGLE_QUOTES, one_row_a_line, repaired, with_plain_blanks
from pla_lab.data.tables.text.separator import find_separator
from pla_lab.data.tables.text.sparse import is_libsvm, read_libsvm, read_sparse_arff

_LOG_LINE = (
    r"(?i)\b(epoch|iter|iteration|step|round|update|loss|acc|accuracy|errors?|mistakes)[\s:=#\[]+\d|\b(INFO|DEBUG)\b"
    r"|\bw(eights)? ?[:=].*\bb(ias)? ?[:=]|第 ?\d+ ?[次轮步]|(迭代次数|损失)[ :：=]+\d"
)
# numpy and pandas print "..." for the rows or the columns that they leave out.
_ROWS_LEFT_OUT = re.compile(rb"\n[ |]*+(?=.*\.\.\.)(?:\.{2,3}+(?!\.)[ \t,|]*+)++\n[ |]*+[-\d]")
_COLUMNS_LEFT_OUT = r"\d,?\s+\.\.\.,?\s+-?\d"
_NAMES_LINE = r"[^,;\t:=]++([,;\t]\D[^,;\t:=]*+)++"
# "X = [[3, 3], [1, 1]]" and then "y = [1, -1]", as in a program. The match ends between the two.
_TWO_ASSIGNMENTS = rb"\s*+\w++ *+= *+[\w.]*+[\[(](?:[^=\n]*+\n)+?(?=\w++ *+= *+[\w.]*+[\[(][^=]*+\Z)"
_ARFF_DATA = re.compile(rb"\n[ \t]*+@(?i:data)\b")
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(?:\{([^,}]*))?""")


def read_text(text: bytes, options: ReadOptions) -> Table:
    """`text` is UTF-8."""
    for old, new in ((b"\r\n", b"\n"), (b"\r", b"\n"), (b"\0", b" "), (b"\x1a", b" ")):
        text = text.replace(old, new) if old[:1] in text else text
    if re.match(rb"(?i)\s*+<(!doctype|html|\?xml|table)\b", text):
        raise InputError("The file is XML or a web page, not a table. Save the table as CSV or .xlsx.")
    if re.match(rb"""\s*+(\[?\s*+\{\s*+["']|\[\s*+\[ *+\n)""", text):
        return _read_json(text, options)
    if (first := re.match(_TWO_ASSIGNMENTS, text)) and len(points := read_text(first[0], options)) > 1:
        return join_labels(points, read_text(text[first.end() :], ReadOptions()))
    lines = Lines(one_row_a_line(text))
    if text.startswith((DECLARATION.encode(), b'"' + DECLARATION.encode())):
        return _read_download(lines.with_closed_quotes(), options)
    if data := _ARFF_DATA.search(text, 0, 2**22):
        return _read_arff(lines, text.count(b"\n", 0, data.end()) + 1, options)
    if options.separator is None and is_libsvm(lines.sample):
        return read_libsvm(lines, options)
    if lines.mostly(_LOG_LINE) and not re.fullmatch(_NAMES_LINE, lines.sample[0]):
        raise InputError(
            "The file is a log of training, not a table of points. Give the data that was trained on."
        )
    return _read_cells(repaired(lines), options)


def read_rows(rows: list[list[str]], options: ReadOptions, given: list[str] | None = None) -> Table:
    """A sheet's rows from its first, or JSON's."""
    options, out = replace(options, encoding=None), io.StringIO()
    if not given and max(map(len, rows), default=0) == 1:  # a CSV that Excel opened without splitting it
        return read_text("\n".join(" ".join("".join(row).splitlines()) for row in rows).encode(), options)
    csv.writer(out).writerows(
        [re.sub("\r\n?|[\n\0]", LINE_BREAK, cell) for cell in row] for row in counted(rows, len(rows))
    )
    text = out.getvalue().replace("\r", "").encode(errors="replace")
    return read_delimited(Lines(text), replace(options, separator=None), given)


def _read_cells(lines: Lines, options: ReadOptions, given: list[str] | None = None) -> Table:
    lines = lines.with_closed_quotes()
    separator = options.separator or find_separator(lines.sample)
    if not options.separator and (
        _ROWS_LEFT_OUT.search(lines.text, 0, 2**14) or lines.mostly(_COLUMNS_LEFT_OUT)
    ):
        raise AmbiguousTextError(
            'The table has "..." in place of some rows or columns. '
            "Save all of it, as to_csv and numpy.savetxt do, or delete the dots."
        ).likeliest_with(separator=separator)
    if separator == "space":
        lines = with_plain_blanks(lines)
    return read_delimited(lines, replace(options, separator=separator), given)


def _read_download(lines: Lines, options: ReadOptions) -> Table:
    """Our own, whose first line states the classes. A spreadsheet may have saved it again."""
    mark = lines[1].lstrip('"').removeprefix(DECLARATION).lstrip('"')[:1]
    separator = options.separator or {each: name for name, each in SEPARATORS.items()}.get(mark, "comma")
    stated, *header = (split(lines[line], SEPARATORS[separator]) for line in lines.filled[:2])
    if len(stated) < 3 or len(lines.filled) < 3:
        return _read_cells(lines, options)
    decimal = options.decimal or ("." if mark == "," else None)
    options = replace(options, separator=separator, decimal=decimal)
    table = read_delimited(lines.after(lines.filled[1]), options, header[0])
    return replace(table, declared=ColumnChoices(table.names[-1], None, stated[1], stated[2]))


def _read_json(text: bytes, options: ReadOptions) -> Table:
    names, rows = json_cells(text)
    table = read_rows(rows, options, names)
    return replace(table, options=replace(table.options, encoding=options.encoding))


def _read_arff(lines: Lines, data_line: int, options: ReadOptions) -> Table:
    found = [each.groups() for line in range(1, data_line) if (each := _ATTRIBUTE.match(lines[line]))]
    if not found:
        return _read_cells(lines, options)
    names, lines = unique_names([name.strip("'\"") for name, _ in found]), lines.after(data_line)
    # A sparse row leaves out a nominal attribute's first value, as it does a number's 0.
    zeros = [zero and trimmed(zero).strip('"') for _, zero in found]
    if lines.mostly(r"^\s*\{"):
        table = read_sparse_arff(lines, names, [zero or "0" for zero in zeros], options)
    else:
        table = _read_cells(lines.rewritten(SINGLE_QUOTES), options, list(names))
    named = any(name.casefold() in LABEL_WORDS for name in names)
    # Weka takes the last attribute as the class.
    return replace(table, declared=ColumnChoices(table.names[-1] if zeros[-1] and not named else None))
