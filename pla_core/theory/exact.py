"""The widest separator in exact integers, for data that floating point cannot resolve.

Lawson and Hanson's method finds the mix of the rows (y·x̃, 1), with no negative weight, that is nearest to
(0, …, 0, 1). If nothing is left over, the rows cancel. Otherwise what is left is along (−w_f, ρ).
"""

import math
from fractions import Fraction

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.theory.certificates import Integers, TypedRows
from pla_core.theory.widest import Solution

MOST_WORK = 2e7  # operations on short integers: about 15 seconds


class _Mix:
    """Rows with positive weights. The inverse of their Gram matrix is `adjugate / determinant`."""

    def __init__(self, width: int) -> None:
        self.names = np.zeros(0, np.intp)
        self.rows, self.weights = np.zeros((0, width + 1), object), np.zeros(0, object)
        self.adjugate, self.determinant = np.zeros((0, 0), object), 1
        self.work = 0.0

    def left_over(self) -> Integers:
        """(0, …, 0, 1) minus the mix, times the determinant."""
        left = -(self.adjugate @ self.rows[:, -1]) @ self.rows
        left[-1] += self.determinant
        return left

    def shares(self) -> Floats:
        shares = self.weights * self.rows[:, -1]
        return (shares / shares.sum()).astype(float)

    def add(self, name: int, row: Integers) -> None:
        products = self.rows @ row
        edge = np.append(self.adjugate @ products, np.array(-self.determinant, object))
        determinant = self.determinant * (row @ row) - products @ edge[:-1]
        grown = np.zeros((len(edge), len(edge)), object)
        grown[:-1, :-1] = self.adjugate
        self._pivot(grown * determinant + np.outer(edge, edge), determinant)
        self.names, self.rows = np.append(self.names, name), np.vstack([self.rows, row])
        self.weights = np.append(self.weights, 0)
        # Walk towards the best weights for these rows, and let go of each row whose weight reaches zero.
        while min(best := self.adjugate @ self.rows[:, -1] * Fraction(1, self.determinant)) <= 0:
            step, place = min((w / (w - best[i] or 1), i) for i, w in enumerate(self.weights) if best[i] <= 0)
            self.weights += step * (best - self.weights)
            self._drop(place)
        self.weights = best

    def _drop(self, place: int) -> None:
        kept = np.arange(len(self.names)) != place
        edge, determinant = self.adjugate[place, kept], self.adjugate[place, place]
        self._pivot(self.adjugate[kept][:, kept] * determinant - np.outer(edge, edge), determinant)
        self.names, self.rows, self.weights = self.names[kept], self.rows[kept], self.weights[kept]

    def _pivot(self, multiple: Integers, determinant: int) -> None:
        """By Sylvester's identity, the old determinant divides every entry."""
        self.adjugate, self.determinant = multiple // self.determinant, determinant
        self.work += multiple.size * (1 + determinant.bit_length() / 400) ** 2


def solve_exactly(typed: TypedRows, pool: Ints) -> Solution | None:
    """Tries the rows of `pool` first. None means that it gave up."""
    mix, rows = _Mix(typed.floats.shape[1]), typed.exact(pool)
    while mix.work < MOST_WORK:
        left = mix.left_over()
        if not left.any():
            return Solution(None, mix.names, mix.shares())
        margins = -(rows @ left) // rows[:, -1]
        mix.work += rows.size * (0.1 + mix.determinant.bit_length() / 4000)
        if margins.min() < 0:
            worst = margins.argmin()
            mix.add(pool[worst], rows[worst] // math.gcd(*rows[worst]))
            continue
        scaled = (left / np.abs(left[:-1]).max()).astype(float)
        v, floor = -scaled[:-1], scaled[-1]
        doubtful = typed.doubtful(v, floor)
        more = doubtful[~np.isin(doubtful, pool)][: len(pool)]
        if len(more) == 0:
            return Solution(v, mix.names, mix.shares(), rho=floor / np.linalg.norm(v))
        pool, rows = np.append(pool, more), np.vstack([rows, typed.exact(more)])
    return None
