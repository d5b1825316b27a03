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
    counts: Ints

    @staticmethod
    def of(rows: Floats) -> "SparseRows | None":
        """None unless it pays."""
        most = FULLEST_SHARE * rows.shape[1]
        if rows.shape[1] < LEAST_WIDTH or np.count_nonzero(rows[0]) > most:
            return None
        filled = rows != 0
        counts = np.array([np.count_nonzero(row) for row in filled])
        if counts.max() > most:
            return None
        used = np.arange(counts.max(initial=1)) < counts[:, None]
        columns, values = np.zeros(used.shape, np.intp), np.zeros(used.shape)
        cells = np.flatnonzero(filled)
        columns[used], values[used] = cells % rows.shape[1], rows.take(cells)
        return SparseRows(columns, values, counts)

    def margins(self, rows: slice | Ints, w: Floats) -> Floats:
        return np.vecdot(self.values[rows], w.take(self.columns[rows]))

    def exact_margins(self, weights: Floats, runs: Ints, rows: Ints) -> Floats:
        """Of one row under each run's weights, added from left to right. The zeros would add nothing."""
        filled = slice(self.counts[rows].max(initial=1))
        cells = self.columns[rows, filled] + (runs * weights.shape[1])[:, None]
        products = self.values[rows, filled] * weights.take(cells)
        return np.add.accumulate(products, axis=1)[:, -1]

    def add_to(self, weights: Floats, runs: Ints, rows: Ints, step: float) -> None:
        """`weights[runs] += step * rows`, without the padding."""
        counts = self.counts[rows]
        cells = np.repeat(rows * self.values.shape[1] - (counts.cumsum() - counts), counts)
        cells += np.arange(len(cells))
        targets, values = self.columns.take(cells), self.values.take(cells)
        targets += np.repeat(runs * weights.shape[1], counts)
        values *= step
        np.add.at(weights.reshape(-1), targets, values)
