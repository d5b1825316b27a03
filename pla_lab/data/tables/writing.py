"""CSV downloads that open in Excel, with text that stays text."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.messages import InputError
from pla_lab.data.dataset import Dataset
from pla_lab.data.progress import counted
from pla_lab.data.tables.cells import DECLARATION, defuse
from pla_lab.data.tables.classes import class_key
from pla_lab.data.tables.formats import read_table
from pla_lab.data.tables.selection import select


def rows_csv(rows: Iterable[Iterable[object]]) -> bytes:
    # Without the byte-order mark, Excel takes UTF-8 for the local code page.
    out = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", errors="replace", newline="")
    csv.writer(out).writerows(map(_cell, row) for row in rows)
    return out.detach().getvalue()


def columns_csv(columns: Mapping[str, Sequence[object] | NDArray[Any]]) -> bytes:
    lists = [values.tolist() if isinstance(values, np.ndarray) else values for values in columns.values()]
    return rows_csv(chain([columns], counted(zip(*lists, strict=True), len(lists[0]))))


def dataset_csv(dataset: Dataset, *, every_class: bool = False) -> bytes:
    """A plain CSV if that reads back as the same data set, or else one with a first line that sees to it."""
    labels = [dataset.positive if sign > 0 else dataset.negative for sign in dataset.y.tolist()]
    if every_class:
        labels = [dataset.classes[place] for place in dataset.class_of.tolist()]
    rows = ([*row.tolist(), label] for row, label in zip(dataset.X, labels, strict=True))
    plain = rows_csv(chain([[*dataset.features, dataset.label]], counted(rows, len(labels))))

    def essence(data: Dataset) -> tuple[object, ...]:
        sides = class_key(data.positive), class_key(data.negative)
        return data.features, data.label, sides, data.X.tobytes(), data.y.tobytes()

    with suppress(InputError, ImportError):  # a host without the parsers cannot try it
        if essence(select(read_table(plain)).dataset) == essence(dataset):
            return plain
    return rows_csv([[DECLARATION, dataset.positive, dataset.negative]]) + plain[3:]


def _cell(value: object) -> str:
    if isinstance(value, float | np.floating):
        return repr(float(value)).removesuffix(".0") if value == value else ""
    return "" if value is None else defuse(str(value))
