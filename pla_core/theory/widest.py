"""The shortest v with z·v ≥ 1 for every row z, by Goldfarb and Idnani's dual active-set method.

v points along the widest separator, and its margin is 1/‖v‖. With no such v, some rows add up to zero
with positive weights. All of this is floating point, so each answer is a proposal that has yet to be checked.
"""

from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Floats, Ints, Progress
from pla_core.examples import row_lengths

TOLERANCE = 1e-13  # a direction shorter than this, times its row, counts as zero
MOST_OPERATIONS = 2e10
MOST_GUESSES = 20


@dataclass(frozen=True)
class Solution:
    """`weights` on `rows` add up to a multiple of `v`, or to zero when `v` is None. Only a checked one has `rho`."""

    v: Floats | None
    rows: Ints
    weights: Floats
    rho: float | None = None


class _ActiveSet:
    """The rows held at z·v = 1, with `basis` orthonormal and `basis = inverse @ those rows`."""

    def __init__(self, width: int, most: int) -> None:
        self.v = np.zeros(width)
        self.rows: list[int] = []
        self.weights = np.zeros(0)
        self._basis = np.zeros((most, width))
        self._inverse = np.zeros((most, most))

    def enforce(self, row: int, z: Floats) -> Solution | None:
        """Move v until z·v = 1, releasing rows on the way. Returns the proof if that cannot be done."""
        own_weight = 0.0
        while True:
            size = len(self.rows)
            basis = self._basis[:size]
            inside = basis @ z
            outside = z - inside @ basis
            correction = basis @ outside  # a second pass restores what rounding lost
            inside, outside = inside + correction, outside - correction @ basis
            mix = inside @ self._inverse[:size, :size]  # z = mix @ active rows + outside
            square = outside @ outside
            independent = size < len(self._basis) and square > TOLERANCE**2 * (z @ z)

            shrinking = np.flatnonzero(mix > TOLERANCE * np.abs(mix).max(initial=0) / 100)
            if len(shrinking) == 0 and not independent:
                weights = np.append(-mix, 1)
                used = ~(weights < TOLERANCE * weights.max())
                return Solution(None, np.array([*self.rows, row])[used], weights[used])
            room = self.weights[shrinking] / mix[shrinking]
            needed = (1 - z @ self.v) / square if independent else np.inf
            arrives = independent and (len(room) == 0 or needed <= room.min())
            step = float(needed if arrives else room.min())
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


def solve(rows: Floats, progress: Progress) -> Solution | None:
    """None means that it gave up."""
    count, width = rows.shape
    most = min(count, width)
    active = _ActiveSet(width, most)
    # Most rows never matter, so work on a pool of the worst ones and look at all only to refill it.
    pool_size = 64 + 3 * width
    pool = np.arange(0, count, max(1, count // pool_size))
    pooled, fresh, operations = rows[pool], False, 0
    for _ in range(200 + 100 * most):
        margins = pooled @ active.v
        worst = int(margins.argmin())
        if margins[worst] < 1 - 1000 * TOLERANCE and pool[worst] not in active.rows:
            if proof := active.enforce(int(pool[worst]), pooled[worst]):
                return proof
            fresh = False
        elif fresh or len(pool) == count:
            return Solution(active.v, np.array(active.rows, np.intp), active.weights)
        else:
            margins = rows @ active.v
            pool = np.flatnonzero(margins < 1 + 1000 * TOLERANCE)
            if len(pool) > pool_size:
                pool = pool[np.argpartition(margins[pool], pool_size)[:pool_size]]
            pool = np.union1d(pool, active.rows)
            pooled, fresh = rows[pool], True
        operations += pooled.size + 8 * len(active.rows) * width
        if operations > MOST_OPERATIONS:
            break
        progress(operations / MOST_OPERATIONS)
    return None


def solve_balanced(rows: Floats, progress: Progress) -> Solution | None:
    """Solves with offsets, units and outliers taken out. Its v separates the rows, but is not the widest."""
    sample = slice(None, None, max(1, len(rows) // 128))
    side = np.sign(rows[:, :1])
    middle = np.append(0, np.median((rows[sample] * side[sample])[:, 1:], axis=0))
    moved = side * -middle
    moved += rows
    units = np.array([np.median(np.abs(x[x != 0][sample])) if x.any() else 1.0 for x in moved.T])
    moved /= units
    lengths = row_lengths(moved, at_zero=1.0)
    moved /= lengths[:, None]
    found = solve(moved, progress)
    if found is None:
        return None
    v = None if found.v is None else found.v / units
    if v is not None and side.all():
        v[0] -= middle @ v / abs(rows[0, 0])
    return Solution(v, found.rows, found.weights / lengths[found.rows])


def solve_wide(rows: Floats, progress: Progress) -> Solution | None:
    """With more features than rows, most rows lie on the margin. So guess which, all at once, and correct the guess."""
    count, width = rows.shape
    if not 200 <= count <= min(width, 3000):  # `solve` is quick below that, and the Gram matrix large above
        return None
    gram, held = rows @ rows.T, np.arange(count)
    gram[held, held] *= 1 + 10 * TOLERANCE  # so that a repeated row leaves it invertible
    for guess in range(MOST_GUESSES if gram.diagonal().all() else 0):
        progress(guess / MOST_GUESSES)
        weights = np.linalg.solve(gram[np.ix_(held, held)], np.ones(len(held))).astype(np.float64)
        v = weights @ rows[held]
        short = np.flatnonzero(rows @ v < 1 - 1e-9)
        if len(short) == 0 and weights.min() > 0:
            return Solution(v, held, weights)
        held = np.union1d(held[weights > 0], short)
    return None
