"""Mistake counts and losses of many weight vectors at once, in tiles that fit the processor's cache."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, row_lengths

TILE_ROWS = 2048
TILE_CELLS = 131_072


def _tiles(steps: int, rows: int) -> Iterator[tuple[slice, slice]]:
    height = TILE_CELLS // min(rows, TILE_ROWS)
    for row in range(0, rows, TILE_ROWS):
        for step in range(0, steps, height):
            yield slice(step, step + height), slice(row, row + TILE_ROWS)


class MistakeCounter:
    """Counts by cosines in float32, and asks `Examples.wrong` about those too near zero to call."""

    def __init__(self, examples: Examples) -> None:
        self._examples = examples
        # Balanced columns keep one large feature from making every cosine look like zero.
        self._sizes = row_lengths(examples.signed.T, at_zero=1.0)
        self._coarse = self._directions().astype(np.float32, order="C")

    def _directions(self) -> Floats:
        rows = self._examples.signed / self._sizes
        rows /= row_lengths(rows, at_zero=1.0)[:, None]
        return rows.T

    @cached_property
    def _fine(self) -> Floats:
        return self._directions()

    def __call__(self, weights: Floats) -> Ints:
        """(K, d+1) weights to (K,) counts."""
        directions = weights * self._sizes
        directions /= np.maximum(np.abs(directions).max(axis=1, keepdims=True), 1e-300)
        directions /= row_lengths(directions, at_zero=1.0)[:, None]
        coarse = directions.astype(np.float32)
        counts = np.zeros(len(weights), np.int64)
        for steps, rows in _tiles(len(weights), self._examples.count):
            sure, doubtful = self._sort(coarse[steps] @ self._coarse[:, rows])
            if len(doubtful) > TILE_CELLS // 32:
                sure, doubtful = self._sort(directions[steps] @ self._fine[:, rows])
            counts[steps] += sure
            width = min(rows.stop, self._examples.count) - rows.start
            for begin in range(0, len(doubtful), TILE_ROWS):
                step, row = np.divmod(doubtful[begin : begin + TILE_ROWS], width)
                wrong = self._examples.wrong(weights[steps][step], row + rows.start)
                counts[steps] += np.bincount(step[wrong], minlength=len(sure))
        return counts

    def _sort(self, cosines: NDArray[Any]) -> tuple[Ints, Ints]:
        """The certain mistakes of each step, counted, and the places of the doubtful cells."""
        slack = (self._examples.width + 4) * np.finfo(cosines.dtype).eps
        sure, possible = cosines < -slack, cosines <= slack
        packed = np.packbits(sure, axis=1)
        counts = np.bitwise_count(packed if packed.shape[1] % 8 else packed.view(np.uint64)).sum(
            axis=1, dtype=np.int64
        )
        if np.count_nonzero(possible) == counts.sum():
            return counts, np.empty(0, np.int64)
        return counts, np.flatnonzero(possible ^ sure)


def total_losses(examples: Examples, weights: Floats) -> Floats:
    """−Σ y·(w̃·x̃) over the mistakes of each weight vector. Ties add nothing, so they need no care."""
    losses = np.zeros(len(weights))
    for steps, rows in _tiles(len(weights), examples.count):
        margins = weights[steps] @ examples.signed[rows].T
        losses[steps] -= np.minimum(margins, 0, out=margins).sum(axis=1)
    return losses
