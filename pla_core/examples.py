"""The rows y·x̃, and the one definition of a mistake.

A point is right when y·(w̃·x̃) > 0, so each row is stored already multiplied by its label, and its
*margin* under some weights is one dot product.
"""

from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Bools, Floats, Ints
from pla_core.checks import as_floats, check_data
from pla_core.fast.sparse import SparseRows
from pla_core.fast.tiles import parts
from pla_core.fast.whole import as_whole_numbers, rows_as_whole_numbers

if TYPE_CHECKING:
    from pla_core.settings import Settings

Rows = int | slice | Ints

EPSILON = float(np.finfo(np.float64).eps)
ABOVE_ZERO = float(np.nextafter(0.0, 1.0))  # "< ABOVE_ZERO" means "≤ 0"


class Examples:
    """`signed` is (N, d+1): the rows y·x̃, times `scale`.

    Data with a few decimals is scaled to whole numbers, so a score that is zero on paper is zero here,
    where 0.1 + 0.2 − 0.3 would not be. For `unseen` rows, a mistake is a wrong prediction.
    """

    signed: Floats

    def __init__(self, X: Floats, y: Floats, settings: "Settings", *, unseen: bool = False) -> None:
        self.settings, self.y, self.features = settings, y.copy(), X.shape[1]
        X = settings.space.features(X, settings)
        self.count, self.width = len(X), X.shape[1] + 1
        signed = np.empty((self.count, self.width))
        np.multiply(y, settings.x0, out=signed[:, 0])
        # numpy is slow along a short axis, so a narrow table goes column by column.
        np.multiply(X, y[:, None], out=signed[:, 1:], order="F" if self.width <= 4 else "C")
        self.shrunk_by = row_lengths(signed, at_zero=1.0) if settings.unit_rows else None
        if self.shrunk_by is not None:
            signed /= self.shrunk_by[:, None]

        self.signed, self.scale = as_whole_numbers(signed) if settings.exact else (signed, 1.0)
        self.whole = self.signed is not signed
        self.row_scales = for_every_row(self.scale, self.count)
        if unseen and settings.exact and not self.whole:
            self.signed, self.row_scales = rows_as_whole_numbers(signed)
        self.largest = float(max(self.signed.max(), -self.signed.min()))

        # A margin below its row's limit is a mistake.
        if settings.zero == "mistake" and not unseen:
            self.limits = for_every_row(ABOVE_ZERO, self.count)
        else:
            self.limits = np.where(y == settings.class_of_zero, 0.0, ABOVE_ZERO)

    @property
    def points(self) -> "Examples":
        """The rows that the arithmetic is done on. `ClassExamples.points` is the same for many classes."""
        return self

    def followed_by(self, more: "Examples") -> "Examples":
        """The rows of both, each scaled as it was."""
        both = self.with_signed(np.concatenate([self.signed, more.signed]))
        for name in ("y", "limits", "row_scales"):
            setattr(both, name, np.concatenate([getattr(self, name), getattr(more, name)]))
        both.count, both.largest = len(both.y), max(self.largest, more.largest)
        return both

    def with_signed(self, signed: Floats) -> "Examples":
        """A copy with these rows, and without what was worked out from the old ones."""
        other = copy(self)
        other.signed = signed
        for cached in ("sparse", "gram"):
            vars(other).pop(cached, None)
        return other

    def others(self, X: ArrayLike, y: ArrayLike | None = None) -> "Examples":
        """Rows that are not trained on, in the same space."""
        labels = np.ones(np.shape(as_floats(X, "X"))[:1]) if y is None else y
        return Examples(*check_data(X, labels, self.features), self.settings, unseen=True)

    def lifted(self, rows: Rows = slice(None)) -> Floats:
        """The points x̃ themselves."""
        points = self.signed[rows] * self.y[rows, None]
        points /= self.row_scales[rows, None]
        points += 0.0  # no −0
        return points

    def squared_lengths(self) -> Floats:
        """(N,) ‖x̃‖²."""
        return np.einsum("ij,ij->i", self.signed, self.signed) / self.row_scales**2

    def margins(self, weights: Floats, rows: Rows = slice(None)) -> Floats:
        """y·(w̃·x̃), added up from left to right as a plain loop would.

        Matrix products are faster but round differently from one shape and processor to the next. They
        decide only margins further from zero than `slack`; this decides the rest.
        """
        return np.add.accumulate(self.signed[rows] * weights, axis=-1)[..., -1]

    def margins_of(self, weights: Floats, which: Ints, rows: Ints) -> Floats:
        """`margins` of each of `rows` under its own `weights[which]`, a few at a time to spare memory."""
        margins, sparse = np.empty(len(rows)), self.sparse
        for some in parts(len(rows), sparse.values.shape[1] if sparse else self.width):
            if sparse:
                margins[some] = sparse.exact_margins(weights, which[some], rows[some])
            else:
                margins[some] = self.margins(weights.take(which[some], axis=0), rows[some])
        return margins

    def slack(self, length: float) -> float:
        """How far two ways of adding up a margin can differ, under weights of this length."""
        return 2 * self.width**1.5 * EPSILON * self.largest * length

    @cached_property
    def sparse(self) -> SparseRows | None:
        return SparseRows.of(self.signed)

    @cached_property
    def gram(self) -> Floats:
        """(N, N) what an update on each row adds to the margin of each."""
        return self.signed @ self.signed.T

    def is_mistake(self, margins: Floats, rows: Rows = slice(None)) -> Bools:
        return margins < self.limits[rows]

    def scores(self, weights: Floats, tolerance: float = 0) -> Floats:
        """(S, d+1) weights to (S, N) scores, each with the sign that `margins` gives it.

        A score within `tolerance` of zero, before its row's scale, is zero.
        """
        margins = weights @ self.signed.T
        tied = tolerance * self.row_scales.max() if tolerance else 0.0
        lengths = row_lengths(weights)[:, None]
        steps, rows = np.divmod(np.flatnonzero(np.abs(margins) < self.slack(1) * lengths + tied), self.count)
        if len(rows):
            exact = self.margins_of(weights, steps, rows)
            margins[steps, rows] = np.where(np.abs(exact) <= tolerance * self.row_scales[rows], 0, exact)
        margins *= self.y
        return margins

    def classify(self, scores: Floats) -> Ints:
        return self.votes(scores).astype(np.int64)

    def votes(self, scores: Floats) -> NDArray[np.int8]:
        """The classes, in an eighth of the memory."""
        positive = scores >= 0 if self.settings.class_of_zero > 0 else scores > 0
        return positive.view(np.int8) * np.int8(2) - np.int8(1)

    def misjudged(self, scores: Floats) -> Bools:
        return self.is_mistake(scores * self.y)


def widened(limits: Floats, tolerance: float, scales: Floats) -> Floats:
    """Limits on either side of zero, moved out past the margins that count as zero."""
    if not tolerance:
        return limits
    tie = tolerance * scales
    return np.where(limits > 0, np.nextafter(tie, np.inf), -tie)


def drift(reach: float, updates: int, width: int) -> float:
    """How far a margin that is kept as a running total, of terms within `reach` in all, can be from the loop's."""
    return 2 * EPSILON * reach * (width + 2 * updates + 10)


def for_every_row(value: float, count: int) -> Floats:
    """One number as an array that takes no memory: `np.broadcast_to`, without its checks."""
    return np.ndarray(count, np.float64, np.float64(value), strides=(0,))


def row_lengths(rows: Floats, at_zero: float = 0.0) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    lengths[lengths == 0] = at_zero
    return lengths


def multiplied(X: Floats, factor: float) -> Floats:
    """X × factor by way of whole numbers, so that short decimals stay short and ties stay ties."""
    whole, scale = as_whole_numbers(X)
    whole_factor, factor_scale = as_whole_numbers(np.array([[factor]]))
    return whole * whole_factor / (scale * factor_scale)
