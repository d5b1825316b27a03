"""Mistake counts of many weight vectors at once, from the cosines between them and the rows, in float32.

A *cell* is one row under one step's weights. Most cells need no look: see `boxes.py` and `cones.py`.
"""

from collections.abc import Iterator
from math import ceil
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, row_lengths, widened
from pla_core.fast.boxes import bounding_boxes, neighbours_together, sides_of
from pla_core.fast.cones import bands
from pla_core.fast.tiles import TILE_CELLS, TILE_ROWS, count_bits, count_in_rows, parts

TIE_COSINE = 1e-8
# float32 holds whole numbers below this exactly, so such margins, which are often ties, need no check in float64.
EXACT_IN_FLOAT32 = 2**24
FEWEST_ROWS_FOR_BOXES, FEWEST_STEPS_FOR_BOXES = 20_000, 128

# The numbers of some rows; those rows as columns of length 1; their mistakes at each step that a box or a cone has
# settled; and the other steps, at which their cosines must be computed.
Block = tuple[Ints, NDArray[np.float32], Ints | int, Ints]


class MistakeCounter:
    """Cosines too near zero to call are added up in full, as the loop does it."""

    def __init__(self, examples: Examples, tolerance: float, steps: int) -> None:
        self._examples, self._limits = examples, widened(examples.limits, tolerance, examples.row_scales)
        count, width = examples.count, examples.width
        boxed = width <= 3 and count >= FEWEST_ROWS_FOR_BOXES and steps >= FEWEST_STEPS_FOR_BOXES
        blocks = ceil(count / (max(1024, 2 * count**0.5) if boxed else TILE_ROWS))
        size = 64 * ceil(count / blocks / 64)  # equal, and in whole words of packed bits
        self._blocks = [slice(begin, begin + size) for begin in range(0, count, size)]
        self._rows = neighbours_together(examples, size) if boxed else np.arange(count)
        # Balanced columns keep one large feature from making every cosine look like zero.
        self._scales = row_lengths(examples.signed.T, at_zero=1.0)
        # Turning wide rows into columns costs more than it saves.
        self._layout: Literal["C", "F"] = "C" if width <= 24 else "F"
        self._coarse = np.empty((width + 1, count), np.float32, order=self._layout)
        self._coarse[-1] = 1  # for `_signs`
        corners, shortest = [], np.inf
        for block in self._blocks:
            columns = self._columns(self._rows[block])
            if boxed:
                corners.append((columns.min(axis=1), columns.max(axis=1)))
            shortest = min(shortest, self._normalise(columns))
            self._coarse[:-1, block] = columns
        self._boxes = bounding_boxes(np.array(corners)) if boxed else None
        # A margin within `_tie` of zero counts as zero. Under weights of length 1, that is this cosine at most.
        self._tie = tolerance * float(examples.row_scales.max()) if tolerance else 0.0
        self._tie_cosine = self._tie / shortest

    def _columns(self, rows: Ints) -> Floats:
        return np.asarray(self._examples.signed.take(rows, axis=0).T, order=self._layout)

    def _normalise(self, columns: Floats) -> float:
        """Balance them and give each length 1, in place. Returns the least length that they had."""
        columns *= 1 / self._scales[:, None]
        lengths = row_lengths(columns.T, at_zero=1.0)
        columns *= 1 / lengths
        return float(lengths.min())

    def __call__(self, weights: Floats) -> Ints:
        """(K, d+1) weights to (K,) counts."""
        # Zero weights tie on every row, which is quicker to say than to add up.
        counts = np.full(len(weights), np.count_nonzero(self._limits > 0), np.int64)
        moved = np.flatnonzero(weights.any(axis=1))
        weights = weights.take(moved, axis=0)
        units, totals = self._units(weights), np.zeros(len(moved), np.int64)
        for rows, columns, skipped_wrong, steps in self._blocks_for(weights, units):
            wrong = np.full(len(moved), skipped_wrong, np.int64)
            for part in parts(len(steps), 1 + len(rows) // 32):  # some 32 tiles, to bound the memory
                some = steps[part]
                wrong[some] = self._look(weights.take(some, axis=0), units.take(some, axis=0), rows, columns)
            totals += wrong
        counts[moved] = totals
        return counts

    def _units(self, weights: Floats) -> Floats:
        """Balanced like the columns and of length 1, with a 0 at the end for `_signs`."""
        units = np.zeros((len(weights), weights.shape[1] + 1))
        units[:, :-1] = weights * self._scales
        size = np.abs(units) @ np.ones(units.shape[1])
        units /= np.maximum(size, 1e-300)[:, None]  # first, so that squares cannot overflow
        lengths = row_lengths(units, at_zero=1.0)
        units /= lengths[:, None]
        units[size * lengths * TIE_COSINE < self._tie_cosine] = 0  # so short that every cosine is in doubt
        return units

    def _blocks_for(self, weights: Floats, units: Floats) -> Iterator[Block]:
        coarse, rows = self._coarse, self._rows
        if self._boxes:
            sides = sides_of(self._boxes, weights, self._tie)
            for block, (wrong, cut) in zip(self._blocks, sides, strict=True):
                yield rows[block], coarse[:, block], len(rows[block]) * wrong, np.flatnonzero(cut)
        elif around_a_cone := bands(units, coarse, 4 * float(_slack(coarse, has_ties=True))):
            for band, wrong_in_band, steps in around_a_cone:
                columns = coarse.take(band, axis=1) if self._layout == "C" else coarse.T[band].T
                yield band, columns, wrong_in_band, steps
        else:
            yield from ((rows[block], coarse[:, block], 0, np.arange(len(units))) for block in self._blocks)

    def _look(self, weights: Floats, units: Floats, rows: Ints, columns: NDArray[np.float32]) -> Ints:
        """The mistakes among `rows` under each of `weights`."""
        examples = self._examples
        is_whole = examples.whole and not self._tie and (weights == np.rint(weights)).all()
        if is_whole and np.abs(weights).max() * examples.largest * examples.width < EXACT_IN_FLOAT32:
            W, yx = weights.astype(np.float32), self._columns(rows).astype(np.float32)
            limits = np.ceil(self._limits[rows]).astype(np.float32)
            return np.concatenate([count_in_rows(W[some] @ yx < limits) for some in parts(len(W), len(rows))])
        counts, step, place = _signs(units.astype(np.float32), columns, has_ties=True)
        if 100 * len(step) > len(units) * len(rows):  # float32 is too coarse for this data
            self._normalise(in_full := self._columns(rows))
            counts, step, place = _signs(units, np.vstack([in_full, columns[-1]]), has_ties=self._tie > 0)
        if len(step):
            margins = examples.margins_of(weights, step, rows[place])
            counts += np.bincount(step[margins < self._limits[rows[place]]], minlength=len(units))
        return counts


def _slack(columns: NDArray[Any], *, has_ties: bool) -> Any:
    """How near zero a cosine may be from rounding, or as a tie."""
    return columns.dtype.type((len(columns) + 3) * np.finfo(columns.dtype).eps + has_ties * TIE_COSINE)


def _signs(units: NDArray[Any], columns: NDArray[Any], *, has_ties: bool) -> tuple[Ints, Ints, Ints]:
    """How many cosines of each of `units` are surely below zero, and the unit and column of each in doubt.

    The columns end in 1, so writing the slack at the end of each unit adds it to every cosine. Those in doubt then
    lie from 0 to twice the slack, and are the least of all when their bits are read as unsigned integers.
    """
    (width, count), slack = columns.shape, _slack(columns, has_ties=has_ties)
    units[:, -1], unsigned = slack, np.dtype(f"u{slack.itemsize}")
    height, words = min(len(units), 1 + TILE_CELLS * (3 + width // 8) // (2 * count)), ceil(count / 64)
    # One tile is used again and again, so that it stays in the cache. Its padding counts for nothing.
    cosines, marks = np.empty((height, 64 * words), columns.dtype), np.empty((height, 64 * words), bool)
    cosines[:, count:] = 1
    zero, doubt = np.zeros((), columns.dtype), np.array(slack + slack).view(unsigned)
    below, doubtful = [], [np.zeros(0, np.intp)]
    for begin in range(0, len(units), height):
        some = units[begin : begin + height]
        tile, marked = cosines[: len(some)], marks[: len(some)]
        np.matmul(some, columns, out=tile[:, :count])
        below.append(np.packbits(np.less(tile, zero, out=marked)))
        if tile.view(unsigned).min() <= doubt:
            cells = np.flatnonzero(np.less_equal(tile.view(unsigned), doubt, out=marked))
            doubtful.append(cells + begin * 64 * words)
    sure = count_bits(np.concatenate(below).view(np.uint64).reshape(-1, words))
    return sure, *np.divmod(np.concatenate(doubtful), 64 * words)
