"""Mistake counts and losses of many weight vectors at once, in tiles that fit the processor's cache."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, row_lengths
from pla_core.fast.boxes import bounding_boxes, neighbours_together, sides_of

if TYPE_CHECKING:
    from pla_core.classes import Labelled

# Small enough to stay in one core's cache, and for BLAS not to spread a narrow product over threads.
TILE_CELLS = 65_536
TILE_ROWS = 4096


def tiles(weights: Floats, rows: int) -> Iterator[Floats]:
    """A few steps' weights at a time, for scoring so many rows."""
    height = 1 + 2 * TILE_CELLS // (rows * (weights[0].size // weights.shape[-1]))
    return (weights[begin : begin + height] for begin in range(0, len(weights), height))


def counter(points: "Labelled", tolerance: float, steps: int = 0) -> Callable[[Floats], Ints]:
    """From several steps' weights to their mistakes. `steps` is how many are to come, if that is known."""
    if isinstance(points, Examples) and not tolerance:
        return MistakeCounter(points, steps)
    return lambda weights: np.concatenate(
        [
            points.misjudged(points.scores(tile, tolerance)).sum(axis=1)
            for tile in tiles(weights, points.count)
        ]
    )


class MistakeCounter:
    """Counts by cosines in float32, and asks `Examples.wrong` about those too near zero to call.

    With few features, neighbouring rows are put in boxes. A box that lies on one side of a line is
    counted whole, and most do.
    """

    def __init__(self, examples: Examples, steps: int = 0) -> None:
        self._examples = examples
        boxed = examples.width <= 3 and examples.count >= 4096 and steps >= 128
        self._size = max(256, int(2 * examples.count**0.5) // 64 * 64) if boxed else TILE_ROWS
        self._order = neighbours_together(examples, self._size) if boxed else None
        # Balanced columns keep one large feature from making every cosine look like zero.
        self._scales = row_lengths(examples.signed.T, at_zero=1.0)
        rows = examples.signed if self._order is None else examples.signed.take(self._order, axis=0)
        self._boxes = bounding_boxes(rows, self._size) if boxed else None
        self._fine = np.divide(rows.T, self._scales[:, None], order="C" if examples.width <= 8 else "F")
        self._fine /= row_lengths(self._fine.T, at_zero=1.0)
        self._coarse = self._fine.astype(np.float32)

    def __call__(self, weights: Floats) -> Ints:
        """(K, d+1) weights to (K,) counts."""
        fine = weights * self._scales
        fine /= np.maximum(np.abs(fine).max(axis=1, keepdims=True), 1e-300)
        fine /= row_lengths(fine, at_zero=1.0)[:, None]
        coarse = fine.astype(np.float32)
        counts, steps = np.zeros(len(weights), np.int64), np.arange(len(weights))
        sides = sides_of(self._boxes, weights) if self._boxes else None
        for begin in range(0, self._examples.count, self._size):
            size = min(self._size, self._examples.count - begin)
            rows = slice(begin, begin + size)
            if sides:
                all_wrong, cut = next(sides)
                counts += size * all_wrong
                steps = np.flatnonzero(cut)
            height = TILE_CELLS * (1 + self._examples.width // 16) // size
            for first in range(0, len(steps), height):
                some = steps[first : first + height]
                sure, doubtful = self._sort(coarse.take(some, axis=0) @ self._coarse[:, rows])
                if len(doubtful) > TILE_CELLS // 32:
                    sure, doubtful = self._sort(fine[some] @ self._fine[:, rows])
                for part in range(0, len(doubtful), TILE_ROWS):
                    step, row = np.divmod(doubtful[part : part + TILE_ROWS], size)
                    row = row + begin if self._order is None else self._order[row + begin]
                    sure += np.bincount(
                        step[self._examples.wrong(weights[some[step]], row)], minlength=len(some)
                    )
                counts[some] += sure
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


def prediction_error(examples: Examples, w: Floats, tolerance: float, X: ArrayLike, y: ArrayLike) -> float:
    """The share of other points that one raw `w` predicts wrongly. Only those near its line are made `Examples`."""
    settings, X, y = examples.settings, np.asarray(X), np.asarray(y)
    features = settings.space.features(X, settings)
    margins = features.dot(w[1:])
    margins += w[0] * settings.x0
    margins *= y
    longest = max(1, abs(settings.x0), features.max(), -features.min()) * len(w) ** 0.5
    slack = (1e-10 * np.abs(w).sum() + tolerance) * longest
    count = np.count_nonzero(margins < -slack)
    if count < np.count_nonzero(margins <= slack):
        near = np.abs(margins) <= slack
        points = examples.others(X[near], y[near])
        count += np.count_nonzero(points.misjudged(points.scores(w[None], tolerance)))
    return int(count) / len(y)


def total_losses(examples: Examples, weights: Floats) -> Floats:
    """−Σ y·(w̃·x̃) over the mistakes of each weight vector. Ties add nothing, so they need no care."""
    losses, height = np.zeros(len(weights)), TILE_CELLS // min(examples.count, TILE_ROWS)
    for row in range(0, examples.count, TILE_ROWS):
        columns = examples.signed[row : row + TILE_ROWS].T.copy()
        for step in range(0, len(weights), height):
            margins = weights[step : step + height] @ columns
            losses[step : step + height] -= np.minimum(margins, 0, out=margins).sum(axis=1)
    return losses
