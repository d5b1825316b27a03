"""LIBSVM text: a label, then index:value for each feature that is not zero."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pla_lab.data.tables.column import Column, ColumnBuilder
from pla_lab.data.tables.limits import MAX_COLUMNS, check_shape, check_skipped
from pla_lab.data.tables.options import ColumnChoices, ReadOptions
from pla_lab.data.tables.quoting import skipped_notes
from pla_lab.data.tables.spelling import is_number
from pla_lab.data.tables.table import Table

LABEL = "label"
_ROW = re.compile(r"\s*+(?:([^\s:,;]++)\s++)?(?:qid:\d++\s++)?((?:\d++:[^\s:,;_]++\s*+)++)", re.ASCII)
_PAIR = re.compile(r"\s\d+:\S")


def is_libsvm(sample: Sequence[str]) -> bool:
    rows = [line for line in map(_uncommented, sample) if not is_number(line)]
    return 2 * sum(bool(_ROW.fullmatch(line)) for line in rows) >= max(len(rows), 1)


def read_libsvm(lines: Sequence[str], options: ReadOptions) -> Table:
    labels: list[str] = []
    row_lines: list[int] = []
    misshapen: list[bool] = []
    skipped: dict[int, str] = {}
    lengths, indices, values = array("q"), array("q"), array("d")
    width = 0
    for number, whole_line in enumerate(lines, 1):
        line = _uncommented(whole_line)
        row = _parse(line)
        if row is None and not _PAIR.search(line):
            if whole_line.strip():
                skipped[number] = whole_line
                check_skipped(len(skipped))
            continue
        label, features = row or ("", {})
        width = max(width, max(features, default=0))
        check_shape(len(labels) + 1, width + 1)
        labels.append(label)
        row_lines.append(number)
        misshapen.append(row is None)
        lengths.append(len(features))
        indices.extend(features)
        values.extend(features.values())

    by_index = np.zeros((width + 1, len(labels)))
    by_index[np.asarray(indices), np.repeat(np.arange(len(labels)), lengths)] = values
    by_index[:, misshapen] = np.nan
    label_column = ColumnBuilder(".")
    label_column.extend(labels)
    # LIBSVM counts from 1, but scikit-learn writes it from 0.
    first = 0 if 0 in indices else 1
    columns = {f"x{index}": Column.of_numbers(by_index[index]) for index in range(first, width + 1)}
    return Table(
        {LABEL: label_column.column(), **columns},
        np.array(row_lines, dtype=np.int64),
        np.array(misshapen, dtype=bool),
        replace(options, header=False, decimal="."),
        notes=tuple(skipped_notes(skipped)),
        sparse=True,
        declared=ColumnChoices(label=LABEL),
    )


def _uncommented(line: str) -> str:
    return line.partition("#")[0].strip()


def _parse(line: str) -> tuple[str, dict[int, float]] | None:
    if is_number(line):
        return line, {}
    check_shape(1, line.count(":"))
    row = _ROW.fullmatch(line)
    if row is None:
        return None
    parts = row[2].replace(":", " ").split()
    try:
        # Through float, which unlike int takes any number of digits.
        indices = [int(min(float(index), MAX_COLUMNS)) for index in parts[::2]]
        features = dict(zip(indices, map(float, parts[1::2]), strict=True))
    except ValueError:
        return None
    repeats_an_index = len(features) < len(indices) and MAX_COLUMNS not in features
    return None if repeats_an_index else (row[1] or "", features)
