"""Our own samples to a Table, with numpy and the standard library alone."""

import csv

import numpy as np

from pla_lab.data.tables.column import ColumnBuilder
from pla_lab.data.tables.options import ReadOptions
from pla_lab.data.tables.table import Table


def plain_table(content: bytes) -> Table:
    """`content` is clean UTF-8 CSV with a header, and one row on each line."""
    names, *rows = csv.reader(content.decode("utf-8-sig").splitlines())
    columns = {}
    for name, cells in zip(names, zip(*rows, strict=True), strict=True):
        builder = ColumnBuilder(".")
        builder.extend(cells)
        columns[name] = builder.column()
    options = ReadOptions(header=True, separator="comma", decimal=".", encoding="utf-8")
    return Table(columns, np.arange(len(rows)) + 2, np.zeros(len(rows), dtype=bool), options)
