"""Rows that list only their cells that are not zero: LIBSVM, and sparse ARFF."""

import re
from dataclasses import replace

import numpy as np

from pla_core.arrays import Floats
from pla_core.messages import InputError
from pla_lab.data.progress import counted
from pla_lab.data.tables.cells import LABEL_WORDS, NUMBER, is_number, to_number, trimmed
from pla_lab.data.tables.table import MAX_COLUMNS, Column, ColumnChoices, ReadOptions, Table, check_shape
from pla_lab.data.tables.text.delimited import skipped_notes
from pla_lab.data.tables.text.lines import Lines

_LIBSVM_LINE = re.compile(r"([^\s:,;]++\s++)?(qid:\d++\s++)?(\d++:[^\s:,;]++\s*+)++")
_LIBSVM_ROW = re.compile(rf"(?a)([^\s:,;]++(?:\s++|$))?(?:qid:\d++\s++)?((?:\d++:(?>{NUMBER})(?:\s++|$))*+)")
_ARFF_PAIR = re.compile(r"""[{,]\s*+(\d{1,9})\s++('[^']*+'|"[^"]*+"|[^,}]*+)""")


def is_libsvm(sample: list[str]) -> bool:
    """A label alone says nothing: it may be a row of zeros."""
    rows = [row for text in sample if not is_number(row := text.partition("#")[0].strip())]
    return 2 * sum(map(bool, map(_LIBSVM_LINE.fullmatch, rows))) >= max(len(rows), 1)


def read_libsvm(lines: Lines, options: ReadOptions) -> Table:
    """A label, then index:value for each feature that is not zero."""
    is_readable, skipped, labels, pairs = {}, {}, [], []
    for line in counted(lines.filled.tolist(), len(lines.filled)):
        text = lines[line].partition("#")[0].strip()
        if is_number(text) or re.search(r"(?<!\S)\d++:\S", text):
            row = _LIBSVM_ROW.fullmatch(text)
            is_readable[line] = row is not None
            labels.append((row[1] or "").strip() if row else "")
            pairs.append(row[2] if row else "")
        elif lines[line].strip():
            skipped[line] = [lines[line]]
    check_shape(len(labels), 1)
    indices, values = np.fromstring(" ".join(filter(None, pairs)).replace(":", " "), sep=" ").reshape(-1, 2).T
    if (last := indices.max(initial=0)) >= MAX_COLUMNS:
        raise InputError(
            "A feature has the index {index:,.0f}, and the limit is {limit:,}.",
            index=last,
            limit=MAX_COLUMNS - 1,
        )
    first = 0 if (indices == 0).any() else 1  # LIBSVM counts from 1, but scikit-learn writes it from 0
    names = ("label", *(f"x{index}" for index in range(first, int(last) + 1)))
    row_of_pair = np.repeat(np.arange(len(pairs)), [text.count(":") for text in pairs])
    entries = np.array([row_of_pair, indices + 1 - first, values])
    table = _sparse_table(
        lines, is_readable, names, {"label": labels}, entries, replace(options, header=False)
    )
    return replace(table, notes=tuple(skipped_notes(skipped)), declared=ColumnChoices("label"))


def read_sparse_arff(lines: Lines, names: tuple[str, ...], zeros: list[str], options: ReadOptions) -> Table:
    """Rows such as {0 1.5, 3 yes}, with attributes counted from 0. `zeros` are the values that go unsaid."""
    is_readable, cells = dict[int, bool](), list[tuple[int, int, str]]()
    rows = [n for n in lines.filled.tolist() if lines[n].strip()[:1] not in ("", "%")]
    for row, line in enumerate(counted(rows, len(rows))):
        pairs = {int(at): trimmed(cell).strip('"') for at, cell in _ARFF_PAIR.findall(lines[line])}
        is_readable[line] = bool(re.match(r"\s*+\{[^}]*+\}", lines[line])) and max(pairs, default=0) < len(
            names
        )
        cells += [(row, at, cell) for at, cell in pairs.items() if is_readable[line]]
    # A column that may hold words or classes is stored whole.
    dense = {at for at, name in enumerate(names) if zeros[at] != "0" or name.casefold() in LABEL_WORDS}
    dense |= {len(names) - 1, *(at for _, at, cell in cells if to_number(cell) is None)}
    check_shape(len(is_readable), len(dense))
    check_shape(1, len(names))
    columns = {names[at]: [zeros[at]] * len(is_readable) for at in sorted(dense)}
    for row, at, cell in (each for each in cells if each[1] in dense):
        columns[names[at]][row] = cell
    entries = np.array([(row, at, to_number(cell)) for row, at, cell in cells if at not in dense])
    return _sparse_table(
        lines, is_readable, names, columns, entries.reshape(-1, 3).T, replace(options, header=True)
    )


def _sparse_table(
    lines: Lines,
    is_readable: dict[int, bool],
    names: tuple[str, ...],
    dense: dict[str, list[str]],
    entries: Floats,
    options: ReadOptions,
) -> Table:
    """`is_readable` says for each row's line whether it could be read. `entries` are rows, places and values."""
    from scipy.sparse import csc_array

    (rows, places), values = entries[:2].astype(np.intp), entries[2]
    sparse = csc_array((values, (rows, places)), shape=(len(is_readable), len(names)))
    has_repeats = np.bincount(sparse.indices, minlength=len(is_readable)) < np.bincount(
        rows, minlength=len(is_readable)
    )
    misshapen = has_repeats | ~np.array(list(is_readable.values()), bool)
    misshapen[rows[~np.isfinite(values)]] = True
    return Table(
        names,
        {name: Column.of_cells(cells) for name, cells in dense.items()},
        np.array(list(is_readable), np.intp),
        replace(options, decimal="."),
        np.flatnonzero(misshapen),
        sparse=sparse,
        typed=lambda: [(line, [lines[line]]) for line in is_readable],
    )
