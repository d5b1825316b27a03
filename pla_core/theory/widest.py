"""The shortest v with z·v ≥ 1 for every row z, by Goldfarb and Idnani's dual active-set method.

v points along the widest separator, and its margin is 1/‖v‖. With no such v, some rows add up to zero
with positive weights. Only +, ×, ÷ and √ are used, so the same code runs on `Decimal` arrays.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Ints

Numbers = NDArray[Any]

MOST_OPERATIONS = 2e10


@dataclass(frozen=True)
class Solution:
    """Not yet checked. `weights` on `rows` add up to `v`, or to zero when `v` is None."""

    v: Numbers | None
    rows: Ints
    weights: Numbers


class _ActiveSet:
    """The rows held at z·v = 1, with `basis` orthonormal and `basis = inverse @ those rows`."""

    def __init__(self, width: int, most: int, dtype: np.dtype[Any], tolerance: Any) -> None:
        self.v = np.zeros(width, dtype)
        self.rows: list[int] = []
        self.weights = np.zeros(0, dtype)
        self._basis = np.zeros((most, width), dtype)
        self._inverse = np.zeros((most, most), dtype)
        self._tolerance = tolerance

    def enforce(self, row: int, z: Numbers) -> Solution | None:
        """Move v until z·v = 1, releasing rows on the way. Returns the proof if that cannot be done."""
        own_weight = 0
        while True:
            size = len(self.rows)
            basis = self._basis[:size]
            inside = basis @ z
            outside = z - inside @ basis
            correction = basis @ outside  # a second pass restores what rounding lost
            inside, outside = inside + correction, outside - correction @ basis
            mix = inside @ self._inverse[:size, :size]  # z = mix @ active rows + outside
            square = outside @ outside
            independent = size < len(self._basis) and square > self._tolerance**2 * (z @ z)

            shrinking = np.flatnonzero(mix > self._tolerance * np.abs(mix).max(initial=0) / 100)
            if len(shrinking) == 0 and not independent:
                return Solution(None, np.array([*self.rows, row]), np.append(np.maximum(-mix, 0), 1))
            room = self.weights[shrinking] / mix[shrinking]
            needed = (1 - z @ self.v) / square if independent else None
            arrives = needed is not None and (len(room) == 0 or needed <= room.min())
            step: Any = needed if arrives else room.min()
            if independent:
                self.v = self.v + step * outside
            self.weights = np.maximum(self.weights - step * mix, 0)
            own_weight += step
            if arrives:
                length = np.sqrt(square)
                self._basis[size] = outside / length
                self._inverse[:size, size] = 0
                self._inverse[size, : size + 1] = np.append(-mix, 1) / length
                self.rows.append(row)
                self.weights = np.append(self.weights, own_weight)
                return None
            self._release(int(shrinking[room.argmin()]))

    def _release(self, place: int) -> None:
        """Reflect the basis so that only its last vector depends on this row, then drop both."""
        size = len(self.rows)
        inverse, basis = self._inverse[:size, :size], self._basis[:size]
        mirror = inverse[:, place].copy()
        mirror[-1] += np.sqrt(mirror @ mirror) * (1 if mirror[-1] >= 0 else -1)
        doubled = 2 * mirror / (mirror @ mirror)
        basis -= np.outer(doubled, mirror @ basis)
        inverse -= np.outer(doubled, mirror @ inverse)
        inverse[:, place], self.weights[place], self.rows[place] = (
            inverse[:, -1],
            self.weights[-1],
            self.rows[-1],
        )
        self.rows.pop()
        self.weights = self.weights[:-1]


def solve(rows: Numbers, tolerance: Any) -> Solution | None:
    """None means that it gave up. Directions shorter than `tolerance` times their row count as zero."""
    count, width = rows.shape
    most = min(count, width)
    active = _ActiveSet(width, most, rows.dtype, tolerance)
    # Most rows never matter, so work on a pool of the worst ones and look at all only to refill it.
    pool_size = 64 + 3 * width
    pool = np.arange(0, count, max(1, count // pool_size))
    pooled, fresh, operations = rows[pool], False, 0
    for _ in range(200 + 100 * most):
        margins = pooled @ active.v
        worst = int(margins.argmin())
        if margins[worst] < 1 - 1000 * tolerance and pool[worst] not in active.rows:
            if proof := active.enforce(int(pool[worst]), pooled[worst]):
                return proof
            fresh = False
        elif fresh or len(pool) == count:
            return Solution(active.v, np.array(active.rows), active.weights)
        else:
            margins = rows @ active.v
            pool = np.flatnonzero(margins < 1 + 1000 * tolerance)
            if len(pool) > pool_size:
                pool = pool[np.argpartition(margins[pool], pool_size)[:pool_size]]
            pool = np.union1d(pool, active.rows)
            pooled, fresh = rows[pool], True
        operations += pooled.size + 8 * len(active.rows) * width
        if operations > MOST_OPERATIONS:
            break
    return None
