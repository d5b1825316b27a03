"""Text to a Table: which format it is, and what must be undone to make it rows of cells."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pla_core.arrays import Floats
from pla_core.messages import InputError
from pla_lab.data.progress import counted
from pla_lab.data.tables.cells import DECLARATION, LABEL_WORDS, LINE_BREAK, is_number, to_number, trimmed
from pla_lab.data.tables.delimited import read_delimited, skipped_notes
from pla_lab.data.tables.lines import Lines, Rewrite, Trial, find_separator, split
from pla_lab.data.tables.matching import join_labels
from pla_lab.data.tables.table import (
    MAX_COLUMNS,
    SEPARATORS,
    Column,
    ColumnChoices,
    ReadOptions,
    Table,
    check_shape,
    unique_names,
)

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_OPENING = r"^\s*(\w+\s*=\s*)?((np\.)?(array|matrix|mat))?"
_ARROW = r"\s*([:：→]|[-=]>)\s*"
_CLASS = r"([-+]?\d(\.0*)?|[-+]|[^\s\d,.+-][^\s,]*)"  # so that 12:30 stays a time
_POINT = rf"(({_NUMBER}\s*[,，]\s*)+|({_NUMBER}\s+)+){_NUMBER}"
_WIDE_MARKS = [("[，、；]", ",")]
_SINGLE_QUOTES = [(r"""(^|[,\s])'((?:[^'"\\]|\\.)*)'""", r'\1"\2"')]
_END_COMMENT = [(r'^(\s*([^"#\s]|"[^"]*")([^"]|"[^"]*")*?)\s+#\s.*$', r"\1")]
# "1 2 very good" and "3 4 bad" are equally wide if neighbouring words are one cell.
_PHRASE = r'(\pL[^ "]*(?: +\pL[^ "]*)+)'
_PHRASES = [(rf"((?:^| ){_NUMBER} +){_PHRASE}", r'\1"\2"'), (rf"^ *{_PHRASE}( +{_NUMBER})", r'"\1"\2')]
# Text that is a table but for one thing done to every line: how most lines look, and what to replace.
_REPAIRS: dict[str, tuple[str, Rewrite]] = {
    "rows of an array, or points such as (3,3) 1": (
        _OPENING + r"[\[(（][\[( ]*[-+]?[\d.'\x22][^\])]*?([ ，、]|,(\D|\d{1,2}\b|\d{4}))",
        [
            *_WIDE_MARKS,
            (_OPENING + r"[\[(（]", "("),
            (rf"([)\]）]){_ARROW}|([)\]）]),?\s*\w+\s*=", r"\1\3 "),
            (r"(,.*[)\]）])\s+([^,;)\]#\s])", r"\1,\2"),
            ("'", '"'),
            (r"[\[\]()（）]", ""),
            (r"^[, ]+|[,; ]+$", ""),
        ],
    ),
    "a class behind a colon or an arrow, as in 3,3:1": (
        rf"^\s*({_POINT}{_ARROW}{_CLASS}|{_CLASS}{_ARROW}{_POINT})\s*$",
        [*_WIDE_MARKS, (f"(,.*){_ARROW}", r"\1,"), (f"{_ARROW}(.*,)", r",\2"), (_ARROW, " ")],
    ),
    "MATLAB's semicolons": (r"^[^;]*[ ,\t][^;]*;$", [(r"^(\w+\s*=\s*)?\[|\]?;?$", "")]),
    "lines that Excel quoted whole": (
        r'^"(([^"]|"")*[,;\t]){2}([^"]|"")*"$',
        [('^"(.*)"$', r"\1"), ('""', '"')],
    ),
    "a Chinese keyboard's commas": (r"\d\s*[，、；]\s*[-+\d]|^[^,;\t]*\d[，、；][^,;\t]*$", _WIDE_MARKS),
}
_LOG_LINE = (
    r"(?i)\b(epoch|iter|iteration|step|round|update|loss|acc|accuracy|errors?|mistakes)[\s:=#\[]+\d|\b(INFO|DEBUG)\b"
    r"|\bw(eights)? ?[:=].*\bb(ias)? ?[:=]|第 ?\d+ ?[次轮步]|(迭代次数|损失)[ :：=]+\d"
)
_NAMES_LINE = r"[^,;\t:=]++([,;\t]\D[^,;\t:=]*+)++"
# "X = [[3, 3], [1, 1]]" and then "y = [1, -1]", as in a program. The match ends between the two.
_TWO_ASSIGNMENTS = rb"\s*+\w++ *+= *+[\w.]*+[\[(](?:[^=\n]*+\n)+?(?=\w++ *+= *+[\w.]*+[\[(][^=]*+\Z)"
_LIBSVM_LINE = re.compile(r"([^\s:,;]++\s++)?(qid:\d++\s++)?(\d++:[^\s:,;]++\s*+)++")
_LIBSVM_ROW = re.compile(rf"(?a)([^\s:,;]++(?:\s++|$))?(?:qid:\d++\s++)?((?:\d++:(?>{_NUMBER})(?:\s++|$))*+)")
_ARFF_DATA = re.compile(rb"\n[ \t]*+@(?i:data)\b")
_ATTRIBUTE = re.compile(r"""(?i)\s*@attribute\s+('[^']*'|"[^"]*"|[^\s{]+)\s*(?:\{([^,}]*))?""")
_ARFF_PAIR = re.compile(r"""[{,]\s*+(\d{1,9})\s++('[^']*+'|"[^"]*+"|[^,}]*+)""")


def read_text(text: bytes, options: ReadOptions) -> Table:
    """`text` is UTF-8."""
    for old, new in ((b"\r\n", b"\n"), (b"\r", b"\n"), (b"\0", b" "), (b"\x1a", b" ")):
        text = text.replace(old, new) if old[:1] in text else text
    if re.match(rb"(?i)\s*+<(!doctype|html|\?xml|table)\b", text):
        raise InputError("The file is XML or a web page, not a table. Save the table as CSV or .xlsx.")
    if re.match(rb'\s*+(\[?\s*+\{\s*+"|\[\s*+\[ *+\n)', text):
        return _read_json(text.decode(), options)
    if (first := re.match(_TWO_ASSIGNMENTS, text)) and len(features := read_text(first[0], options)) > 1:
        return join_labels(features, read_text(text[first.end() :], ReadOptions()))
    lines = Lines(_one_row_a_line(text))
    if text.startswith((DECLARATION.encode(), b'"' + DECLARATION.encode())):
        return _read_download(lines.with_closed_quotes(), options)
    if data := _ARFF_DATA.search(text, 0, 2**22):
        return _read_arff(lines, text.count(b"\n", 0, data.end()) + 1, options)
    if options.separator is None and _is_libsvm(lines.sample):
        return _read_libsvm(lines, options)
    if lines.mostly(_LOG_LINE) and not re.fullmatch(_NAMES_LINE, lines.sample[0]):
        raise InputError(
            "The file is a log of training, not a table of points. Give the data that was trained on."
        )
    return _read_cells(_repaired(lines), options)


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
    if separator == "space":
        lines = _with_plain_blanks(lines)
    return read_delimited(lines, replace(options, separator=separator), given)


def _repaired(lines: Lines) -> Lines:
    for look, rewrite in _REPAIRS.values():
        if lines.mostly(look):
            return lines.rewritten(rewrite)
    if _has_mixed_marks(lines):
        return lines.rewritten([(r"[,;|]", " ")])
    # Someone who types may switch keyboards for a line or two.
    sample = lines.sample
    is_mixed = not "".join(sample).isascii() and 2 * Trial(sample, "comma").alike > len(sample)
    return _evened(lines, _WIDE_MARKS, "comma", 1) if is_mixed else lines


def _has_mixed_marks(lines: Lines) -> bool:
    """As in "3.5,3 1", where the comma cannot be a decimal mark."""
    parted = [re.split(r"[\s;|]+", text.strip(" \t;|")) for text in lines.sample]
    odd = (part for parts in parted if len(parts) > 1 for part in parts if not is_number(part))
    is_common = 4 * sum(all(map(is_number, part.split(","))) for part in odd) > len(parted)
    return is_common and len(parted[0]) > 1 and lines.mostly(rf"^\s*({_NUMBER}[,;|\s]+)+\S+\s*$")


def _with_plain_blanks(lines: Lines) -> Lines:
    """Spaces alone between the cells, no comment behind them, and double quotes around those that hold a space."""
    text = lines.text.replace(b'\\"', b'""')
    for blank in "\t\f\v\xa0\u3000":
        text = text.replace(blank.encode(), b"  ")
    lines = Lines(text)
    if b"#" in text or b"'" in text:
        lines = lines.rewritten(_SINGLE_QUOTES + _END_COMMENT)
    return _evened(lines, _PHRASES, "space", 2)


def _evened(lines: Lines, rewrite: Rewrite, separator: str, fewest: int) -> Lines:
    """Rewritten, if at least `fewest` more lines of the sample are then equally wide."""
    tried = Lines("\n".join(lines.sample).encode()).rewritten(rewrite)
    gain = Trial(tried.text.decode().split("\n"), separator).alike - Trial(lines.sample, separator).alike
    return lines.rewritten(rewrite) if gain >= fewest else lines


def _one_row_a_line(text: bytes) -> bytes:
    """A nested list or a MATLAB matrix may have many rows on a line. The widest gaps in it part the rows."""
    if re.match(rb"\s*+\{\s*+\{ *+[-+.\d]", text):  # as C and Java write it
        text = text.translate(bytes.maketrans(b"{}", b"[]"))
    if one_pair := re.fullmatch(rb"(\s*+)(?:\w++ *+= *+)?\[([^\[\];\n]*+\n[^\[\];]*+)\];?\s*+", text):
        return one_pair[1] + one_pair[2]  # in MATLAB, a new line is enough to start a row
    if not re.match(rb"\s*+(\w++ *+= *+[\w.]*+[\[(]|[\w.]*+[\[(]([\[(]|.*+\s*+$))", text):
        return text
    gap = rb"((?<![\])])[\])]++) *+,?(\s*+)(?=([\[(]++))"
    widest = max((min(len(shut), len(opened)) for shut, _, opened in re.findall(gap, text)), default=0)

    def parted(found: re.Match[bytes]) -> bytes:
        return found[0] + b"\n" * (min(len(found[1]), len(found[3])) == widest and b"\n" not in found[2])

    return re.sub(rb";(?= *+[-+.\d])", b"\n[", re.sub(gap, parted, text))


def _read_download(lines: Lines, options: ReadOptions) -> Table:
    """Our own, whose first line states the classes. A spreadsheet may have saved it again."""
    behind = lines[1].lstrip('"').removeprefix(DECLARATION).lstrip('"')[:1]
    separator = options.separator or {mark: name for name, mark in SEPARATORS.items()}.get(behind, "comma")
    stated, *header = (split(lines[line], SEPARATORS[separator]) for line in lines.filled[:2])
    if len(stated) < 3 or len(lines.filled) < 3:
        return _read_cells(lines, options)
    decimal = options.decimal or ("." if behind == "," else None)
    options = replace(options, separator=separator, decimal=decimal)
    table = read_delimited(lines.after(lines.filled[1]), options, header[0])
    return replace(table, declared=ColumnChoices(table.names[-1], None, stated[1], stated[2]))


def _read_json(text: str, options: ReadOptions) -> Table:
    """A list of records or of rows, one record on each line, or an object of columns."""

    def flat(value: Any, name: str = "") -> Iterator[tuple[str, str]]:
        if isinstance(value, dict | list):
            for key, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
                yield from flat(part, f"{name}.{key}" if name and isinstance(key, str) else f"{name}{key}")
        else:
            yield name, "" if value is None else str(value)

    try:
        listed = "[" + re.sub(r"\} *+\n\s*+\{", "},{", text) + "]"
        data = json.loads(listed, parse_float=str, parse_int=str)
        data = data[0] if len(data) == 1 else data
        if isinstance(data, dict) and {"columns", "data"} <= set(data):
            data = [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
        elif isinstance(data, dict):
            parts = {key: part for key, part in data.items() if isinstance(part, dict | list)}
            longest = max(map(len, parts.values()))
            parts = {key: part for key, part in parts.items() if len(part) == longest}
            columns = [list(part.values()) if isinstance(part, dict) else part for part in parts.values()]
            rows = [dict(zip(parts, row, strict=True)) for row in zip(*columns, strict=True)]
            data = columns[0] if len(columns) == 1 else rows
        records = [dict(flat(row, "x" * isinstance(row, list))) for row in counted(data, len(data))]
    except (ValueError, TypeError, RecursionError):
        records = []
    names = list(dict.fromkeys(name for record in records for name in record))
    if not any(names):
        raise InputError("The JSON is damaged, or is not a table. Give a list of records, one for each row.")
    check_shape(len(records), len(names))
    table = read_rows([[record.get(name, "") for name in names] for record in records], options, names)
    return replace(table, options=replace(table.options, encoding=options.encoding))


def _is_libsvm(sample: list[str]) -> bool:
    rows = [row for text in sample if not is_number(row := text.partition("#")[0].strip())]  # or all zeros
    return 2 * sum(map(bool, map(_LIBSVM_LINE.fullmatch, rows))) >= max(len(rows), 1)


def _read_libsvm(lines: Lines, options: ReadOptions) -> Table:
    """A label, then index:value for each feature that is not zero."""
    rows: dict[int, re.Match[str] | None] = {}
    skipped = {}
    for line in counted(lines.filled.tolist(), len(lines.filled)):
        text = lines[line].partition("#")[0].strip()
        if is_number(text) or re.search(r"(?<!\S)\d++:\S", text):
            rows[line] = _LIBSVM_ROW.fullmatch(text)
        elif lines[line].strip():
            skipped[line] = [lines[line]]
    check_shape(len(rows), 1)
    pairs = [row[2] if row else "" for row in rows.values()]
    indices, values = np.fromstring(" ".join(filter(None, pairs)).replace(":", " "), sep=" ").reshape(-1, 2).T
    if (last := indices.max(initial=0)) >= MAX_COLUMNS:
        raise InputError(
            "A feature has the index {index:,.0f}, and the limit is {limit:,}.",
            index=last,
            limit=MAX_COLUMNS - 1,
        )
    first = 0 if (indices == 0).any() else 1  # LIBSVM counts from 1, but scikit-learn writes it from 0
    names = ("label", *(f"x{index}" for index in range(first, int(last) + 1)))
    labels = [(row[1] or "").strip() if row else "" for row in rows.values()]
    sound = {line: row is not None for line, row in rows.items()}
    row_of_pair = np.repeat(np.arange(len(rows)), [text.count(":") for text in pairs])
    entries = np.array([row_of_pair, indices + 1 - first, values])
    table = _sparse_table(lines, sound, names, {"label": labels}, entries, replace(options, header=False))
    return replace(table, notes=tuple(skipped_notes(skipped)), declared=ColumnChoices("label"))


def _read_arff(lines: Lines, data_line: int, options: ReadOptions) -> Table:
    found = [each.groups() for line in range(1, data_line) if (each := _ATTRIBUTE.match(lines[line]))]
    if not found:
        return _read_cells(lines, options)
    names, lines = unique_names([name.strip("'\"") for name, _ in found]), lines.after(data_line)
    # A sparse row leaves out a nominal attribute's first value, as it does a number's 0.
    zeros = [zero and trimmed(zero).strip('"') for _, zero in found]
    if lines.mostly(r"^\s*\{"):
        table = _read_sparse_arff(lines, names, [zero or "0" for zero in zeros], options)
    else:
        table = _read_cells(lines.rewritten(_SINGLE_QUOTES), options, list(names))
    named = any(name.casefold() in LABEL_WORDS for name in names)
    # Weka takes the last attribute as the class.
    return replace(table, declared=ColumnChoices(table.names[-1] if zeros[-1] and not named else None))


def _read_sparse_arff(lines: Lines, names: tuple[str, ...], zeros: list[str], options: ReadOptions) -> Table:
    """Rows such as {0 1.5, 3 yes}, with attributes counted from 0."""
    sound, cells = dict[int, bool](), list[tuple[int, int, str]]()
    rows = [n for n in lines.filled.tolist() if lines[n].strip()[:1] not in ("", "%")]
    for row, line in enumerate(counted(rows, len(rows))):
        pairs = {int(at): trimmed(cell).strip('"') for at, cell in _ARFF_PAIR.findall(lines[line])}
        sound[line] = bool(re.match(r"\s*+\{[^}]*+\}", lines[line])) and max(pairs, default=0) < len(names)
        cells += [(row, at, cell) for at, cell in pairs.items() if sound[line]]
    dense = {at for at, name in enumerate(names) if zeros[at] != "0" or name.casefold() in LABEL_WORDS}
    dense |= {len(names) - 1, *(at for _, at, cell in cells if to_number(cell) is None)}
    check_shape(len(sound), len(dense))
    check_shape(1, len(names))
    columns = {names[at]: [zeros[at]] * len(sound) for at in sorted(dense)}
    for row, at, cell in (each for each in cells if each[1] in dense):
        columns[names[at]][row] = cell
    entries = np.array([(row, at, to_number(cell)) for row, at, cell in cells if at not in dense])
    return _sparse_table(
        lines, sound, names, columns, entries.reshape(-1, 3).T, replace(options, header=True)
    )


def _sparse_table(
    lines: Lines,
    sound: dict[int, bool],
    names: tuple[str, ...],
    dense: dict[str, list[str]],
    entries: Floats,
    options: ReadOptions,
) -> Table:
    """`sound` says for each row's line whether it could be read. `entries` are rows, places and values."""
    from scipy.sparse import csc_array

    (rows, places), values = entries[:2].astype(np.intp), entries[2]
    sparse = csc_array((values, (rows, places)), shape=(len(sound), len(names)))
    has_repeats = np.bincount(sparse.indices, minlength=len(sound)) < np.bincount(rows, minlength=len(sound))
    misshapen = has_repeats | ~np.array(list(sound.values()), bool)
    misshapen[rows[~np.isfinite(values)]] = True
    return Table(
        names,
        {name: Column.of_cells(cells) for name, cells in dense.items()},
        np.array(list(sound), np.intp),
        replace(options, decimal="."),
        np.flatnonzero(misshapen),
        sparse=sparse,
        typed=lambda: [(line, [lines[line]]) for line in sound],
    )
