"""The rows y·x̃, and the one definition of a mistake.

A point is right when y·(w̃·x̃) > 0, so each row is stored already multiplied by its label, and its
*margin* under some weights is one dot product.
"""

import numpy as np

from pla_core.arrays import Bools, Floats, Ints

Rows = int | slice | Ints

EPSILON = float(np.finfo(np.float64).eps)
MOST_DECIMALS = 8


class Examples:
    """`signed` is (N, d+1): the rows y·x̃, times `scale`.

    Data with a few decimals is scaled to whole numbers. Float64 adds and multiplies those exactly, so a
    score that is zero on paper is zero here, where 0.1 + 0.2 − 0.3 would not be.
    """

    def __init__(self, X: Floats, y: Floats, *, x0: float, zero: str, unit_rows: bool = False) -> None:
        self.y = y.copy()
        self.count, self.width = len(X), X.shape[1] + 1
        signed = np.empty((self.count, self.width))
        np.multiply(y, x0, out=signed[:, 0])
        # numpy is slow along a short axis, so a narrow table goes column by column.
        np.multiply(X, y[:, None], out=signed[:, 1:], order="F" if self.width <= 4 else "C")
        if unit_rows:
            signed /= row_lengths(signed, at_zero=1.0)[:, None]
        self.signed, self.scale = as_whole_numbers(signed)
        self.row_scales = np.broadcast_to(self.scale, self.count)
        self.largest = float(max(self.signed.max(), -self.signed.min()))

        # A margin below its row's limit is a mistake. The smallest float above zero makes "<" mean "≤ 0".
        above_zero = np.nextafter(0.0, 1.0)
        if zero == "mistake":
            self.limits = np.broadcast_to(above_zero, self.count)
        else:
            zero_counts_as = 1 if zero == "positive" else -1
            self.limits = np.where(y == zero_counts_as, 0.0, above_zero)

    def scale_rows_apart(self) -> None:
        """For rows that are only judged: one row's long decimals must not spoil another row's tie."""
        if self.scale == 1:
            finest = 10.0**MOST_DECIMALS
            rows = np.flatnonzero(np.rint(self.signed[:, -1] * finest) / finest == self.signed[:, -1])
            rows = rows[(np.rint(self.signed[rows] * finest) / finest == self.signed[rows]).all(axis=1)]
            self.row_scales = np.ones(self.count)
            self.signed[rows], self.row_scales[rows] = as_whole_numbers(self.signed[rows])

    def is_mistake(self, margins: Floats, rows: Rows = slice(None)) -> Bools:
        return margins < self.limits[rows]

    def margins(self, weights: Floats, rows: Rows = slice(None)) -> Floats:
        """y·(w̃·x̃), added up from left to right as a plain loop would.

        Matrix products are faster but round differently from one shape and processor to the next. They
        decide only margins further from zero than `slack`; this decides the rest.
        """
        return np.cumsum(self.signed[rows] * weights, axis=-1)[..., -1]

    def wrong(self, weights: Floats, rows: Rows = slice(None)) -> Bools:
        return self.is_mistake(self.margins(weights, rows), rows)

    def slack(self, start: Floats, updates: int) -> float:
        """How far two ways of adding up a margin can differ, up to `updates` updates after `start`."""
        radius = self.largest * self.width**0.5
        longest_weights = float(np.abs(start).max()) * self.width**0.5 + radius * updates**0.5
        return float(2 * self.width * EPSILON * radius * longest_weights)

    def lifted(self, rows: Rows = slice(None)) -> Floats:
        """The points x̃ themselves."""
        return self.signed[rows] * self.y[rows, None] / self.row_scales[rows, None] + 0.0


def row_lengths(rows: Floats, at_zero: float = 0.0) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    lengths[lengths == 0] = at_zero
    return lengths


def as_whole_numbers(values: Floats) -> tuple[Floats, float]:
    """`values` times the least power of ten that makes them all whole, and that power; else as they are."""
    scales = 10.0 ** np.arange(MOST_DECIMALS + 1)
    witnesses = values[:2].ravel()
    while True:
        scaled = np.rint(witnesses * scales[:, None])
        scales = scales[((scaled / scales[:, None] == witnesses) & (np.abs(scaled) < 2.0**48)).all(axis=1)]
        if len(scales) == 0:
            return values, 1.0
        whole = values * scales[0]
        np.rint(whole, out=whole)
        inexact = whole / scales[0] != values
        if not inexact.any():
            return whole, float(scales[0])
        witnesses = values[inexact][:256]


def multiplied(X: Floats, factor: float) -> Floats:
    """X × factor by way of whole numbers, so that short decimals stay short and ties stay ties."""
    whole, scale = as_whole_numbers(X)
    whole_factor, factor_scale = as_whole_numbers(np.array([[factor]]))
    return whole * whole_factor / (scale * factor_scale)
