"""Mistake counts of many weight vectors at once, from the cosines between them and the rows, in float32."""

from collections.abc import Generator, Iterator
from math import ceil
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples, row_lengths, widened
from pla_core.fast.boxes import bounding_boxes, neighbours_together, sides_of
from pla_core.fast.tiles import TILE_CELLS, TILE_ROWS, Bits, count_bits, set_bits

TIE_COSINE = 1e-8
STRETCH = 128  # steps in a row that may share a cone
WIDEST_CONE = 0.5  # as a share of a usual cosine. A wider one cuts too many rows to pay
FEWEST_CELLS_FOR_BOXES = 10_000_000
MOST_ROWS_FOR_CONES = 40_000  # past this, boxes are quicker where there are any

Piece = tuple[Ints, Ints, NDArray[np.float32]]  # some steps, some rows, and those rows as columns of length 1


class MistakeCounter:
    """Cosines too near zero to call are added up in full, as the loop does it.

    Most cells need no look at all. In the plane, a *box* of neighbouring rows usually lies on one side of a
    line. And once a run has settled, its steps stay in a narrow *cone*, which has most rows on one side.
    """

    def __init__(self, examples: Examples, tolerance: float, steps: int = 0) -> None:
        self._examples, self._limits = examples, widened(examples.limits, tolerance, examples.row_scales)
        count, width, self._is_one_run = examples.count, examples.width, steps > 0
        boxed = (
            width <= 3
            and count >= 2 * TILE_ROWS
            and steps >= STRETCH
            and steps * count >= FEWEST_CELLS_FOR_BOXES
        )
        self._size = _even_share(count, max(1024, 2 * count**0.5) if boxed else TILE_ROWS)
        self._rows = neighbours_together(examples, self._size) if boxed else np.arange(count)
        # Balanced columns keep one large feature from making every cosine look like zero.
        self._scales = row_lengths(examples.signed.T, at_zero=1.0)
        self._layout: Literal["C", "F"] = (
            "C" if width <= 24 else "F"
        )  # turning wide rows costs more than it saves
        self._coarse = np.empty((width, count), np.float32, order=self._layout)
        corners, shortest = [], np.inf
        for begin in range(0, count, self._size):
            columns = self._columns(self._rows[begin : begin + self._size])
            if boxed:
                corners.append((columns.min(axis=1), columns.max(axis=1)))
            shortest = min(shortest, self._normalise(columns))
            self._coarse[:, begin : begin + self._size] = columns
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
        fine = weights * self._scales
        largest = np.abs(fine).max(axis=1)
        fine /= np.maximum(largest, 1e-300)[:, None]
        fine /= row_lengths(fine, at_zero=1.0)[:, None]
        fine[largest * TIE_COSINE < self._tie_cosine] = 0  # so short that every cosine is in doubt
        coarse, counts = fine.astype(np.float32), np.zeros(len(weights), np.int64)

        # Zero weights tie on every row, which is quicker to say than to add up.
        counts[largest == 0] = np.count_nonzero(self._limits > 0)
        for steps, rows, columns in self._pieces(weights, coarse, np.flatnonzero(largest), counts):
            most = 1 + 32 * TILE_CELLS // len(rows)
            for some in (steps[begin : begin + most] for begin in range(0, len(steps), most)):
                sure, doubtful = _signs(coarse.take(some, axis=0), columns, has_ties=True)
                if 2 * np.count_nonzero(doubtful) > doubtful.size:  # float32 is too coarse for this data
                    self._normalise(in_full := self._columns(rows))
                    sure, doubtful = _signs(fine[some], in_full, has_ties=self._tie > 0)
                counts[some] += count_bits(sure)
                self._settle(weights, some, rows, doubtful, counts)
        return counts

    def _pieces(
        self, weights: Floats, units: NDArray[np.float32], steps: Ints, counts: Ints
    ) -> Iterator[Piece]:
        """The cells that need a look. The mistakes among the others are added to `counts`."""
        count = self._examples.count
        if self._is_one_run and count >= TILE_ROWS and not (self._boxes and count > MOST_ROWS_FOR_CONES):
            steps = yield from self._cut_by_cones(units, steps, counts)
        if not (self._boxes and 2 * len(steps) * count >= FEWEST_CELLS_FOR_BOXES):
            yield from _blocks(steps, self._rows, self._coarse, _even_share(count, TILE_ROWS))
            return
        blocks, whole = _blocks(steps, self._rows, self._coarse, self._size), np.zeros(len(steps), np.int64)
        sides = sides_of(self._boxes, weights[steps], self._tie)
        for (_, rows, columns), (wrong, cut) in zip(blocks, sides, strict=True):
            whole += len(rows) * wrong
            yield steps[cut], rows, columns
        counts[steps] += whole

    def _cut_by_cones(
        self, units: NDArray[np.float32], steps: Ints, counts: Ints
    ) -> Generator[Piece, None, Ints]:
        """Returns the steps that are in no narrow cone."""
        width = self._examples.width
        early, late = steps[: len(steps) % STRETCH], steps[len(steps) % STRETCH :].reshape(-1, STRETCH)
        stretches = units.take(late, axis=0)
        centres = stretches.mean(axis=1)
        offsets = stretches - centres[:, None]
        radii = np.einsum("ijk,ijk->ij", offsets, offsets).max(axis=1) ** 0.5 + 4 * _slack(
            self._coarse, has_ties=True
        )
        narrow = radii * width**0.5 < WIDEST_CONE
        for some, centre, radius in zip(late[narrow], centres[narrow], radii[narrow], strict=True):
            cosines = centre @ self._coarse
            counts[some] += np.count_nonzero(cosines < -radius)
            if len(cut := np.flatnonzero(np.abs(cosines) <= radius)):
                columns = self._coarse.take(cut, axis=1) if self._layout == "C" else self._coarse.T[cut].T
                yield from _blocks(some, self._rows[cut], columns, _even_share(len(cut), TILE_ROWS))
        return np.append(early, late[~narrow])

    def _settle(self, weights: Floats, steps: Ints, rows: Ints, doubtful: Bits, counts: Ints) -> None:
        """Add those of the doubtful cells that are mistakes to `counts`."""
        for which, place in set_bits(doubtful):
            step, row = steps[which], rows[place]
            np.add.at(counts, step[self._examples.margins(weights[step], row) < self._limits[row]], 1)


def _blocks(steps: Ints, rows: Ints, columns: NDArray[np.float32], size: int) -> Iterator[Piece]:
    return (
        (steps, rows[begin : begin + size], columns[:, begin : begin + size])
        for begin in range(0, len(rows), size)
    )


def _even_share(count: int, most: float) -> int:
    """The size of equal blocks of about `most` at most, in whole words of 64."""
    return 64 * ceil(count / ceil(count / most) / 64)


def _slack(columns: NDArray[Any], *, has_ties: bool) -> Any:
    """How near zero a cosine may be from rounding, or as a tie."""
    return columns.dtype.type((len(columns) + 4) * np.finfo(columns.dtype).eps + has_ties * TIE_COSINE)


def _signs(units: NDArray[Any], columns: NDArray[Any], *, has_ties: bool) -> tuple[Bits, Bits]:
    """One bit for each cosine: those surely below zero, and those in doubt."""
    (width, count), slack = columns.shape, _slack(columns, has_ties=has_ties)
    height, words = min(len(units), 1 + TILE_CELLS * (3 + width // 8) // (2 * count)), ceil(count / 64)
    # One tile is used again and again, so that it stays in the cache. Its padding is never below zero.
    cosines, marks = np.empty((height, 64 * words), columns.dtype), np.empty((height, 64 * words), bool)
    cosines[:, count:] = 1
    sure, possible = np.empty((2, len(units), words), np.uint64)
    for begin in range(0, len(units), height):
        some = units[begin : begin + height]
        tile, marked = cosines[: len(some)], marks[: len(some)]
        np.matmul(some, columns, out=tile[:, :count])
        for bits, limit in ((sure, -slack), (possible, slack)):
            bits[begin : begin + height] = (
                np.packbits(np.less(tile, limit, out=marked)).view(np.uint64).reshape(-1, words)
            )
    possible ^= sure
    return sure, possible
