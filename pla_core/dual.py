"""The dual form: scores come from inner products between points, never from a weight vector.

if  yᵢ·(Σⱼ αⱼ·yⱼ·K(xⱼ, xᵢ) + b) ≤ 0:   αᵢ ← αᵢ + η,   b ← b + η·yᵢ
"""

from functools import lru_cache

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples
from pla_core.walk import Walk

GRAM_CELLS_KEPT = 4_000_000
ROUNDING = 4e-15


def dual_perceptron(scores: "KernelScores | LinearScores", walk: Walk) -> None:
    y, limits = scores.at.y.data, scores.at.limits.data

    for row in walk.rows(scores.first_mistake):
        if y[row] * scores.score(row) < limits[row]:
            scores.update(row)
            walk.record(1.0)  # scores are in units of η


class DualScores:
    """The score Σ nᵢ·yᵢ·K(xᵢ, x) + b of each of the points `at`, where nᵢ counts the picks of row i.

    Rows of the Gram matrix are made when they are needed, and only so many are kept.
    """

    def __init__(self, points: Floats, y: Floats, at: Examples, at_points: Floats) -> None:
        self.at, settings = at, at.settings
        # w₀ is counted in steps of x₀, so that steps up and down cancel to the last bit.
        x0 = points[0, 0] or 1.0
        self._w0, self._w0_steps, self._x0_at = 0.0, y * points[:, 0] / x0, at_points[:, 0] * x0
        features_at, gram = np.asfortranarray(at_points[:, 1:]), settings.space.gram
        self._signed_gram_row = lru_cache(GRAM_CELLS_KEPT // at.count)(
            lambda row: y[row] * gram(points[row : row + 1, 1:], features_at, settings)[0]
        )
        self._sums = np.zeros(at.count)

    def update(self, row: int) -> None:
        self._sums += self._signed_gram_row(row)
        self._w0 += self._w0_steps.item(row)

    def scores(self, rows: slice | Ints = slice(None)) -> Floats:
        return self._sums[rows] + self._w0 * self._x0_at[rows]

    def score(self, row: int) -> float:
        return self._sums.item(row) + self._w0 * self._x0_at.item(row)


class KernelScores(DualScores):
    """Terms that cancel down to their own rounding are a tie, as they would be on paper."""

    def __init__(self, examples: Examples, at: Examples) -> None:
        super().__init__(examples.lifted(), examples.y, at, at.lifted())
        self._rounding = np.zeros(at.count)

    def update(self, row: int) -> None:
        super().update(row)
        self._rounding += ROUNDING * np.abs(self._signed_gram_row(row))

    def scores(self, rows: slice | Ints = slice(None)) -> Floats:
        scores = super().scores(rows)
        scores[np.abs(scores) <= self._rounding[rows]] = 0
        return scores

    def score(self, row: int) -> float:
        score = super().score(row)
        return score if abs(score) > self._rounding.item(row) else 0.0

    def first_mistake(self, rows: slice | Ints) -> int:
        return self.at.is_mistake(self.at.y[rows] * self.scores(rows), rows).tobytes().find(True)


class LinearScores(DualScores):
    """It keeps the weights `w` as well, only to call ties exactly as the primal form does."""

    def __init__(self, arithmetic: Arithmetic, w: Floats) -> None:
        examples = arithmetic.examples
        points = examples.signed * examples.y[:, None]
        super().__init__(points, examples.y, examples, points)
        self._w, self._slack, self._drift = w, arithmetic.slack, arithmetic.slack

    def update(self, row: int) -> None:
        super().update(row)
        self._w += self.at.signed[row]
        self._drift += self._slack  # running sums gather rounding at every update

    def score(self, row: int) -> float:
        score = super().score(row)
        return score if abs(score) > self._drift else float(self.at.y[row] * self.at.margins(self._w, row))

    def first_mistake(self, rows: slice | Ints) -> int:
        margins = self.at.y[rows] * self.scores(rows)
        place = (margins <= self._drift).tobytes().find(True)
        if place < 0 or margins.item(place) < -self._drift:
            return place
        return self.at.wrong(self._w, rows).tobytes().find(True)
