"""Mistake counts and losses of many classes, for many steps at once."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import for_every_row, row_lengths
from pla_core.fast.tiles import TILE_CELLS, TILE_ROWS, count_in_rows

if TYPE_CHECKING:
    from pla_core.classes import ClassExamples


class Leads:
    """A row's *lead* is its own class's score less the best of the others. It is right if that is above zero."""

    def __init__(self, points: "ClassExamples") -> None:
        self._points, classes = points, len(points.classes)
        size = 1 + TILE_ROWS // classes
        # Rows of one class have the same rivals. A single class has none.
        of_class = [np.flatnonzero(points.class_of == own) for own in range(classes) if classes > 1]
        self._blocks = [[rows[at : at + size] for at in range(0, len(rows), size)] for rows in of_class]
        self._lengths = row_lengths(points.points.signed, at_zero=1.0)

    def _tiles(
        self, weights: Floats, kind: type, divisors: Floats
    ) -> Iterator[tuple[slice, int, Ints, NDArray[Any]]]:
        """Some steps, a class, some of its rows, and their leads ÷ `divisors` at those steps."""
        for own, blocks in enumerate(self._blocks):
            differences: NDArray[Any] = (weights[:, own, None] - np.delete(weights, own, axis=1)).astype(kind)
            for rows in blocks:
                points = self._points.points.signed.take(rows, axis=0) / divisors[rows, None]
                columns: NDArray[Any] = np.array(points.T, kind, order="C")
                height = 1 + 2 * TILE_CELLS // (len(rows) * differences.shape[1])
                for begin in range(0, len(weights), height):
                    tile = differences[begin : begin + height]
                    leads = (tile.reshape(-1, len(columns)) @ columns).reshape(len(tile), -1, len(rows))
                    yield slice(begin, begin + height), own, rows, leads.min(axis=1)

    def mistakes(self, weights: Floats) -> Ints:
        """(K, classes, d+1) weights to (K,) counts. Leads that float32 cannot call are added up in full."""
        points = self._points
        counts = np.full(len(weights), np.count_nonzero(points.class_of < 0), np.int64)
        largest = np.abs(weights).reshape(len(weights), -1).max(axis=1)
        slack = 2 * (points.width + 4) * float(np.finfo(np.float32).eps) * points.width**0.5
        units = weights / np.maximum(largest, 1e-300)[:, None, None]
        for steps, own, rows, leads in self._tiles(units, np.float32, self._lengths):
            wrong = leads < -slack
            if len(doubtful := np.flatnonzero(wrong ^ (leads <= slack))):
                step, row = np.divmod(doubtful, len(rows))
                wrong[step, row] = points.exact_scores_of(weights[steps], step, rows[row]).argmax(1) != own
            counts[steps] += count_in_rows(wrong)
        return counts

    def losses(self, weights: Floats) -> Floats:
        """The sum of the leads that are below zero, made positive."""
        losses = np.zeros(len(weights))
        for steps, _, _, leads in self._tiles(weights, np.float64, for_every_row(1.0, self._points.count)):
            losses[steps] -= np.minimum(leads, 0).sum(axis=1)
        return losses
