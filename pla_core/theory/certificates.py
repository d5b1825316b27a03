"""Checks a solver's answer on the numbers as they were typed: the shortest decimal that gives each double.

Floating point is used only with a bound on its error, so a check may fail to confirm, but never confirms wrongly.
"""

import math
from decimal import MAX_PREC, Decimal, localcontext
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints, Progress, unwatched
from pla_core.examples import EPSILON, Examples

Integers = NDArray[np.object_]  # Python's own, of any length

UNDERFLOW = 1e-200  # a bound on a score's error from products that are too small for float64
BITS_A_ROUND = 16
MOST_PRODUCTS = 5e7  # a few seconds


class TypedRows:
    """The rows y·x̃ in the units of `examples.signed`. With `centred`, they are y·(x − the mean of x)."""

    def __init__(self, examples: Examples, centred: bool = False, progress: Progress = unwatched) -> None:
        self._examples, self._centred, self._progress = examples, centred, progress
        # Each float is within 2ε·(its size + its column's drift) of the typed number.
        self.floats, self._drift = examples.signed, np.zeros(examples.width)
        if centred:
            mean = np.array([math.fsum(column * examples.y) for column in self.floats.T]) / examples.count
            self._drift = 2 * np.abs(self.floats).mean(axis=0)
            self.floats = np.outer(examples.y, -mean)
            self.floats += examples.signed

    def exact(self, rows: Ints) -> Integers:
        """Each row's numerators, and then their denominator."""
        examples = self._examples
        whole, unit = _as_typed(examples.signed[rows] / examples.scale)
        if self._centred:
            mean, mean_unit = self._mean
            labels = examples.y[rows, None].astype(int).astype(object)
            whole, unit = whole * mean_unit - labels * mean * unit, unit * mean_unit
        return np.column_stack([whole * int(examples.scale), np.full(len(rows), unit, object)])

    @cached_property
    def _mean(self) -> tuple[Integers, int]:
        """The mean of x as numerators over one denominator. One column at a time needs little memory."""
        examples, ratios = self._examples, list[tuple[int, int]]()
        with localcontext(prec=MAX_PREC):
            for column in examples.signed.T:
                self._progress(len(ratios) / examples.width)
                values = (column * examples.y / examples.scale).tolist()
                ratios.append(sum(map(Decimal, map(repr, values)), Decimal()).as_integer_ratio())
        whole, unit = _over_one_denominator(ratios)
        return whole, unit * examples.count

    def doubtful(self, v: Floats, floor: float = 0.0) -> Ints:
        """Every row that may score `floor` or less, lowest first. No entry of `v` may be above 1 in size."""
        scores, slip = self.floats @ v, (len(v) + 8) * EPSILON
        limit = floor + slip * (floor + self._drift @ np.abs(v)) + UNDERFLOW
        rows = np.flatnonzero(scores <= limit + 2 * slip * self._examples.largest * len(v))
        rows = rows[scores[rows] <= limit + slip * (np.abs(self.floats[rows]) @ np.abs(v))]
        return rows[np.argsort(scores[rows])]

    def separated_by(self, v: Floats) -> bool:
        largest = np.abs(v).max()
        return bool(0 < largest < np.inf) and len(self.doubtful(v / largest)) == 0


def cancelling_weights(rows: Integers) -> Floats | None:
    """The λ > 0 with A·λ = (0, …, 0, 1), where A's columns are `rows` from `TypedRows.exact`. None if unconfirmed.

    Take any P with ‖I − P·A‖ ≤ α < ½. Then A's columns are independent, so a square A has a solution.
    And any solution is within 2α·‖p‖ of P's last column p, because λ − p = (I − P·A)·λ.
    """
    rows = _without_offsets_and_units(rows)
    units = np.abs(rows).max(axis=0)
    A = (rows / units).astype(float).T
    P = np.linalg.pinv(A)
    p, error = P[:, -1], np.eye(len(rows)) - P @ A
    rounding = (len(A) + 8) * EPSILON * np.abs(P) @ (np.abs(A) + EPSILON)
    alpha = (np.abs(error) + rounding).sum(axis=1).max()
    if p.min() > 2 * alpha * np.abs(p).max() and (len(A) == len(rows) or _has_solution(rows, P, units)):
        return p - P @ (A @ p - np.eye(len(A))[-1])  # one step of refinement
    return None


def _without_offsets_and_units(rows: Integers) -> Integers:
    """Rows that cancel under the same weights. Columns that come out as zero are dropped."""
    rows, first = rows.copy(), rows[0]
    if first[0]:
        rows[:, 1:-1] = rows[:, 1:-1] * first[0] - np.outer(rows[:, 0], first[1:-1])
    return np.array([column // unit for column in rows.T if (unit := math.gcd(*column))]).T


def _has_solution(rows: Integers, P: Floats, units: Integers) -> bool:
    """Whether (0, …, 0, 1) is a mix of these independent rows.

    If not, the rows and it span a volume of 1 or more, so it is at least 1 ÷ the rows' own volume from every
    mix. A mix that comes nearer is a proof. P finds one, a few bits at a time, while the residual is kept exactly.
    """
    most_volume = math.prod(1 + math.isqrt(1 + column @ column) for column in rows.T)  # Hadamard's bound
    if rows.size * most_volume.bit_length() / BITS_A_ROUND > MOST_PRODUCTS:
        return False
    residual, zoom = np.array([0] * (len(units) - 1) + [1], object), 1
    while most_volume * np.abs(residual).sum() >= zoom:
        left = (residual / units).astype(float)
        if np.abs(left).max() > len(rows):  # more than rounding the mix can leave
            return False
        mix = np.array([round(share) for share in P @ left * 2**BITS_A_ROUND], object)
        residual, zoom = (residual << BITS_A_ROUND) - mix @ rows, zoom << BITS_A_ROUND
    return True


def _as_typed(values: Floats) -> tuple[Integers, int]:
    """Numerators over one denominator."""
    distinct, places = np.unique(values, return_inverse=True)
    whole, unit = _over_one_denominator(
        [Decimal(repr(value)).as_integer_ratio() for value in distinct.tolist()]
    )
    return whole[places].reshape(values.shape), unit


def _over_one_denominator(ratios: list[tuple[int, int]]) -> tuple[Integers, int]:
    unit = math.lcm(*{below for _, below in ratios})
    return np.array([above * (unit // below) for above, below in ratios], object), unit
