"""Rows that are mostly zeros, such as word counts, scored by their other cells alone."""

from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Floats, Ints

LEAST_WIDTH = 500
FULLEST_SHARE = 1 / 8  # picking cells costs several times what a matrix product does for each


@dataclass(frozen=True, eq=False)
class SparseRows:
    """Each row's nonzero `values` and their `columns`, padded with zeros to the fullest row."""

    columns: Ints
    values: Floats

    @staticmethod
    def of(rows: Floats) -> "SparseRows | None":
        """None unless it pays."""
        most = FULLEST_SHARE * rows.shape[1]
        if rows.shape[1] < LEAST_WIDTH or np.count_nonzero(rows[0]) > most:
            return None
        filled = rows != 0
        counts = filled.sum(axis=1)
        if counts.max() > most:
            return None
        used = np.arange(counts.max()) < counts[:, None]
        columns, values = np.zeros(used.shape, np.intp), np.zeros(used.shape)
        columns[used], values[used] = np.nonzero(filled)[1], rows[filled]
        return SparseRows(columns, values)

    def margins(self, rows: slice | Ints, w: Floats) -> Floats:
        return np.vecdot(self.values[rows], w.take(self.columns[rows]))
