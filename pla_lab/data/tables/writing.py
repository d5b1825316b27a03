"""CSV downloads that open in Excel, with text that stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.messages import InputError
from pla_lab.data.dataset import Dataset
from pla_lab.data.tables.classes import class_key
from pla_lab.data.tables.declaration import DECLARATION
from pla_lab.data.tables.reading import read_table
from pla_lab.data.tables.selection import select
from pla_lab.data.tables.spelling import defuse
from pla_lab.data.tables.table import Table

Values = Sequence[object] | NDArray[Any]


def columns_csv(columns: Mapping[str, Values]) -> bytes:
    return _csv([list(columns)], columns.values())


def rows_csv(table: Table, extra: Mapping[str, Values]) -> bytes:
    """The table as it was read, with further columns that have a value for each of its rows."""
    columns: dict[str, Values] = {
        name: [column.cell(row) for row in range(len(table))] if column.texts else column.numbers
        for name, column in table.columns.items()
    }
    for name, values in extra.items():
        while name in columns:
            name += "_2"
        columns[name] = values
    return columns_csv(columns)


def dataset_csv(dataset: Dataset) -> bytes:
    """A plain CSV if that reads back as the same data set, or else one with a first line that sees to it."""
    names = [*dataset.features, dataset.label]
    columns = [
        *dataset.X.T,
        [dataset.positive if sign > 0 else dataset.negative for sign in dataset.y.tolist()],
    ]
    plain = _csv([names], columns)
    if _reads_back(plain, dataset):
        return plain
    return _csv([[DECLARATION, dataset.positive, dataset.negative]], []) + plain.removeprefix(b"\xef\xbb\xbf")


def _reads_back(content: bytes, dataset: Dataset) -> bool:
    try:
        back = select(read_table(content)).dataset
    except InputError:
        return False
    return (
        (back.features, back.label) == (dataset.features, dataset.label)
        and class_key(back.positive) == class_key(dataset.positive)
        and class_key(back.negative) == class_key(dataset.negative)
        and np.array_equal(back.X, dataset.X)
        and np.array_equal(back.y, dataset.y)
    )


def _csv(top_rows: list[list[str]], columns: Iterable[Values]) -> bytes:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerows(map(_cell, row) for row in top_rows)
    cells = (map(_cell, values.tolist() if isinstance(values, np.ndarray) else values) for values in columns)
    writer.writerows(zip(*cells, strict=True))
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    return out.getvalue().encode("utf-8-sig", errors="replace")


def _cell(value: object) -> str:
    if isinstance(value, float | np.floating):
        return repr(float(value)).removesuffix(".0") if value == value else ""
    return "" if value is None else defuse(str(value))
