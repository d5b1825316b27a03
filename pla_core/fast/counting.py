"""Mistake counts and losses of many weight vectors at once, in tiles that fit the processor's cache."""

from collections.abc import Callable
from itertools import count
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, row_lengths, widened
from pla_core.fast.boxes import bounding_boxes, neighbours_together, sides_of
from pla_core.fast.leads import Leads
from pla_core.fast.tiles import TILE_CELLS, TILE_ROWS, Bits, count_bits, set_bits

if TYPE_CHECKING:
    from pla_core.classes import Labelled

BITS_AT_ONCE = 32  # tiles whose signs are counted together
TIE_COSINE = 1e-8


def counter(points: "Labelled", tolerance: float, steps: int = 0) -> Callable[[Floats], Ints]:
    """From several steps' weights to their mistakes. `steps` is how many are to come, if that is known."""
    if isinstance(points, Examples):
        return MistakeCounter(points, tolerance, steps)
    return Leads(points).mistakes


class MistakeCounter:
    """Counts by cosines in float32, and adds up in full those too near zero to call.

    With few features, neighbouring rows are put in boxes. A box that lies on one side of a line is
    counted whole, and most do.
    """

    def __init__(self, examples: Examples, tolerance: float, steps: int = 0) -> None:
        self._examples, self._limits = examples, widened(examples.limits, tolerance, examples.row_scales)
        boxed = examples.width <= 3 and examples.count >= 4096 and steps >= 128
        size = max(640, 2 * examples.count**0.5) if boxed else TILE_ROWS
        self._size = 64 * ceil(
            examples.count / ceil(examples.count / size) / 64
        )  # even shares, in whole words
        self._order = neighbours_together(examples, self._size) if boxed else None
        # Balanced columns keep one large feature from making every cosine look like zero.
        self._scales = row_lengths(examples.signed.T, at_zero=1.0)
        self._blocks, boxes, shortest = [], [], np.inf
        for begin in range(0, examples.count, self._size):
            columns = self._columns(begin)
            if boxed:
                boxes.append((columns.min(axis=1), columns.max(axis=1)))
            shortest = min(shortest, self._normalise(columns))
            self._blocks.append(columns.astype(np.float32))
        self._boxes = bounding_boxes(np.array(boxes)) if boxed else None
        # A margin within `_tie` of zero counts as zero. Under weights of length 1, that is this cosine at most.
        self._tie = tolerance * float(examples.row_scales.max()) if tolerance else 0.0
        self._tie_cosine = self._tie / shortest

    def _columns(self, begin: int) -> Floats:
        """A copy of one block's rows, turned on their side."""
        some, signed = slice(begin, begin + self._size), self._examples.signed
        rows = signed[some] if self._order is None else signed.take(self._order[some], axis=0)
        return np.array(rows.T, order="C" if self._examples.width <= 24 else "F")

    def _normalise(self, columns: Floats) -> float:
        """Balance them and give each length 1, in place. Returns the least length that they had."""
        columns *= 1 / self._scales[:, None]
        lengths = row_lengths(columns.T, at_zero=1.0)
        columns *= 1 / lengths
        return float(lengths.min())

    def __call__(self, weights: Floats) -> Ints:
        """(K, d+1) weights to (K,) counts."""
        fine = weights * self._scales
        largest = np.abs(fine).max(axis=1)
        fine /= np.maximum(largest, 1e-300)[:, None]
        fine /= row_lengths(fine, at_zero=1.0)[:, None]
        fine[largest * TIE_COSINE < self._tie_cosine] = 0  # so short that every cosine is in doubt
        coarse = fine.astype(np.float32)
        counts, steps = np.zeros(len(weights), np.int64), np.arange(len(weights))
        sides = sides_of(self._boxes, weights, self._tie) if self._boxes else None
        height = TILE_CELLS * (2 + self._examples.width // 16) // self._size
        for begin, columns in zip(count(0, self._size), self._blocks):
            if sides:
                all_wrong, cut = next(sides)
                counts += columns.shape[1] * all_wrong
                steps = np.flatnonzero(cut)
            for first in range(0, len(steps), BITS_AT_ONCE * height):
                some = steps[first : first + BITS_AT_ONCE * height]
                sure, doubtful = _signs(coarse.take(some, axis=0), columns, height)
                if 32 * count_bits(doubtful).sum() > len(some) * self._size:
                    self._normalise(in_full := self._columns(begin))
                    sure, doubtful = _signs(fine[some], in_full, height, bool(self._tie))
                counts[some] += count_bits(sure) + self._settle(weights, some, begin, doubtful)
        return counts

    def _settle(self, weights: Floats, steps: Ints, first_row: int, doubtful: Bits) -> Ints:
        """How many of each step's doubtful cells are mistakes."""
        (which, rows), counts = set_bits(doubtful), np.zeros(len(steps), np.int64)
        rows = rows + first_row if self._order is None else self._order[rows + first_row]
        for begin in range(0, len(rows), TILE_ROWS):
            step, row = which[begin : begin + TILE_ROWS], rows[begin : begin + TILE_ROWS]
            wrong = self._examples.margins(weights[steps[step]], row) < self._limits[row]
            counts += np.bincount(step[wrong], minlength=len(steps))
        return counts


def _signs(
    weights: NDArray[Any], columns: NDArray[Any], height: int, has_ties: bool = True
) -> tuple[Bits, Bits]:
    """One bit for each cosine: those surely below zero, and those in doubt."""
    slack = weights.dtype.type((len(columns) + 4) * np.finfo(weights.dtype).eps + has_ties * TIE_COSINE)
    size = ceil(columns.shape[1] / 8)
    sure, possible = np.zeros((2, len(weights), 8 * ceil(size / 8)), np.uint8)
    for begin in range(0, len(weights), height):
        some = slice(begin, begin + height)
        cosines = weights[some] @ columns
        sure[some, :size] = np.packbits(cosines < -slack, axis=1)
        possible[some, :size] = np.packbits(cosines <= slack, axis=1)
    possible ^= sure
    return sure.view(np.uint64), possible.view(np.uint64)


def prediction_error(examples: Examples, w: Floats, tolerance: float, X: ArrayLike, y: ArrayLike) -> float:
    """The share of other points that one raw `w` predicts wrongly. Only those near its line are made `Examples`."""
    settings, X, y = examples.settings, np.asarray(X), np.asarray(y)
    features = settings.space.features(X, settings)
    margins = features.dot(w[1:])
    margins += w[0] * settings.x0
    margins *= y
    longest = max(1, abs(settings.x0), features.max(), -features.min()) * len(w) ** 0.5
    slack = (1e-10 * np.abs(w).sum() + tolerance) * longest
    wrong = np.count_nonzero(margins < -slack)
    if wrong < np.count_nonzero(margins <= slack):
        near = np.abs(margins) <= slack
        points = examples.others(X[near], y[near])
        wrong += np.count_nonzero(points.misjudged(points.scores(w[None], tolerance)))
    return int(wrong) / len(y)


def total_losses(examples: Examples, weights: Floats) -> Floats:
    """−Σ y·(w̃·x̃) over the mistakes of each weight vector. Ties add nothing, so they need no care."""
    losses, height = np.zeros(len(weights)), TILE_CELLS // min(examples.count, TILE_ROWS)
    for row in range(0, examples.count, TILE_ROWS):
        columns = examples.signed[row : row + TILE_ROWS].T.copy()
        for step in range(0, len(weights), height):
            margins = weights[step : step + height] @ columns
            losses[step : step + height] -= np.minimum(margins, 0, out=margins).sum(axis=1)
    return losses
