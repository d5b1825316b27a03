"""The shortest v with z·v ≥ 1 for every row z, by Goldfarb and Idnani's dual active-set method.

v points along the widest separator, and its margin is 1/‖v‖. With no such v, some rows add up to zero
with positive weights. All of this is floating point, so each answer is a proposal that has yet to be checked.
"""

from dataclasses import dataclass
from math import copysign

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
    """The rows held at z·v = 1, with `basis` orthonormal and `basis = inverse @ those rows`.

    The two matrices lie side by side in one array, since most steps do the same to both.
    """

    def __init__(self, width: int, most: int) -> None:
        self.v = np.zeros(width)
        self.rows: list[int] = []
        self._width, self._both, self._weights = width, np.zeros((most, width + most)), np.zeros(most)

    @property
    def weights(self) -> Floats:
        return self._weights[: len(self.rows)]

    def enforce(self, row: int, z: Floats) -> Solution | None:
        """Move v until z·v = 1, releasing rows on the way. Returns the proof if that cannot be done."""
        width, own_weight, least_square = self._width, 0.0, TOLERANCE**2 * float(z.dot(z))
        while True:
            size, weights = len(self.rows), self.weights
            both = self._both[:size]
            basis = both[:, :width]
            # z = mix @ active rows + outside. The second pass restores what rounding lost in the first.
            along = (basis @ z).dot(both)
            outside = z - along[:width]
            correction = (basis @ outside).dot(both)
            outside -= correction[:width]
            mix = along[width : width + size] + correction[width : width + size]
            square = float(outside.dot(outside))
            independent = size < len(self._both) and square > least_square

            first_to_go, room = _first_to_reach_zero(weights, mix)
            if room == np.inf and not independent:
                proof = np.append(-mix, 1)
                used = ~(proof < TOLERANCE * proof.max())
                return Solution(None, np.array([*self.rows, row])[used], proof[used])
            needed = (1 - float(z.dot(self.v))) / square if independent else np.inf
            arrives = independent and (room == np.inf or needed <= room)
            step = needed if arrives else room
            if independent:
                self.v += step * outside
            np.maximum(weights - step * mix, 0, out=weights)
            own_weight += step
            if arrives:
                self._hold(row, own_weight, outside, mix, square**0.5)
                return None
            self._release(first_to_go)

    def _hold(self, row: int, weight: float, outside: Floats, mix: Floats, length: float) -> None:
        width, size = self._width, len(self.rows)
        self._both[:size, width + size] = 0
        new = self._both[size]
        new[:width], new[width : width + size], new[width + size] = outside, -mix, 1
        new[: width + size + 1] /= length
        self._weights[size] = weight
        self.rows.append(row)

    def _release(self, place: int) -> None:
        """Reflect the basis so that only its last vector depends on this row, then drop both."""
        width, last = self._width, len(self.rows) - 1
        both = self._both[: last + 1]
        mirror = both[:, width + place].copy()
        mirror[-1] += copysign(float(mirror.dot(mirror)) ** 0.5, mirror[-1])
        both -= mirror[:, None].dot(mirror.dot(both)[None] * (2 / mirror.dot(mirror)))
        both[:, width + place] = both[:, width + last]
        both[:, width + last] = 0
        self._weights[place], self.rows[place] = self._weights[last], self.rows[last]
        self.rows.pop()


def _first_to_reach_zero(weights: Floats, mix: Floats) -> tuple[int, float]:
    """As weights − step·mix falls: which is the first, and at what step. That is ∞ if none falls."""
    if len(mix) == 0:
        return 0, np.inf
    sizes = np.abs(mix)
    rooms = weights / mix
    rooms[~(mix > TOLERANCE / 100 * sizes.item(sizes.argmax()))] = np.inf
    return (first := int(rooms.argmin())), rooms.item(first)


def solve(rows: Floats, progress: Progress) -> Solution | None:
    """None means that it gave up."""
    count, width = rows.shape
    most = min(count, width)
    active = _ActiveSet(width, most)
    # Most rows never matter, so work on a pool of the worst ones and look at all only to refill it.
    pool_size = 1024 + 3 * width
    pool = np.arange(0, count, max(1, count // pool_size))
    pooled, fresh, operations = rows[pool], False, 0
    for _ in range(200 + 100 * most):
        margins = pooled.dot(active.v)
        worst = margins.argmin()
        if margins.item(worst) < 1 - 1000 * TOLERANCE and pool.item(worst) not in active.rows:
            if proof := active.enforce(pool.item(worst), pooled[worst]):
                return proof
            fresh = False
        elif fresh or len(pool) == count:
            return Solution(active.v, np.array(active.rows, np.intp), active.weights)
        else:
            margins = rows.dot(active.v)
            margins[active.rows] = -np.inf  # they stay in the pool
            (pool,) = (margins < 2).nonzero()  # with those that a small move of v would bring in
            if len(pool) > pool_size:
                pool = pool[np.argpartition(margins[pool], pool_size)[:pool_size]]
            pooled, fresh = rows.take(pool, axis=0), True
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
