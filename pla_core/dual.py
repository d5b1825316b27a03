"""The dual form: scores come from inner products between points, never from a weight vector."""

from functools import lru_cache

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples
from pla_core.messages import InputError
from pla_core.perceptron import Perceptron
from pla_core.settings import Settings

GRAM_CELLS_KEPT = 4_000_000
ROUNDING = 4e-15


def gram(A: Floats, B: Floats, settings: Settings) -> Floats:
    """K(a, b) for every row a of `A` and b of `B`."""
    if settings.kernel == "linear":
        return A @ B.T
    # Feature by feature, so that a value does not depend on what else is computed with it.
    total = np.zeros((len(A), len(B)))
    for a, b in zip(A.T, B.T, strict=True):
        total += np.subtract.outer(a, b) ** 2 if settings.kernel == "rbf" else np.multiply.outer(a, b)
    if settings.kernel == "rbf":
        return np.exp(-settings.gamma * total)
    if (settings.gamma * np.abs(total).max(initial=0) + 1) ** (settings.degree / 250) > 10:
        raise InputError("The polynomial kernel would overflow. Lower its degree or γ, or standardize.")
    return (settings.gamma * total + 1) ** settings.degree


class DualScores:
    """The score Σ nᵢ·yᵢ·K(xᵢ, x) + b of each of the points `at`, where nᵢ counts the picks of row i.

    Rows of the Gram matrix are made when they are needed, and only so many are kept.
    """

    def __init__(self, points: Floats, y: Floats, at: Floats, settings: Settings) -> None:
        # w₀ is counted in steps of x₀, so that steps up and down cancel to the last bit.
        x0 = points[0, 0] or 1.0
        self._w0, self._w0_steps, self._x0_at = 0.0, y * points[:, 0] / x0, at[:, 0] * x0
        features_at = np.asfortranarray(at[:, 1:])
        self.signed_gram_row = lru_cache(GRAM_CELLS_KEPT // len(at))(
            lambda row: y[row] * gram(points[row : row + 1, 1:], features_at, settings)[0]
        )
        self._sums = np.zeros(len(at))

    def update(self, row: int) -> None:
        """αᵢ ← αᵢ + η and b ← b + η·yᵢ, in units of η."""
        self._sums += self.signed_gram_row(row)
        self._w0 += self._w0_steps[row]

    def scores(self, rows: slice | Ints = slice(None)) -> Floats:
        return self._sums[rows] + self._w0 * self._x0_at[rows]


class DualPerceptron(Perceptron):
    """The linear dual form. It keeps w̃ as well, only to call ties exactly as the primal form does."""

    def __init__(self, examples: Examples, settings: Settings) -> None:
        super().__init__(examples, settings)
        points = examples.signed * examples.y[:, None]
        self.dual = DualScores(points, examples.y, points, settings)

    def _slack(self, updates: int) -> float:
        return super()._slack(updates) * (1 + updates)  # running sums gather rounding at every update

    def update(self, row: int) -> None:
        self.dual.update(row)
        super().update(row)

    def margins(self, rows: slice | Ints) -> Floats:
        return self.examples.y[rows] * self.dual.scores(rows)


class KernelPerceptron:
    """The dual form with a curved boundary, judged on the rows of `at`. There is no w to keep."""

    def __init__(self, examples: Examples, settings: Settings, at: Examples | None = None) -> None:
        self.at = at or examples
        self.dual = DualScores(examples.lifted(), examples.y, self.at.lifted(), settings)
        self._rounding = np.zeros(self.at.count)

    def update(self, row: int) -> None:
        self.dual.update(row)
        self._rounding += ROUNDING * np.abs(self.dual.signed_gram_row(row))

    def margins(self, rows: slice | Ints = slice(None)) -> Floats:
        """Terms that cancel down to their own rounding are a tie, as they would be on paper."""
        scores = self.dual.scores(rows)
        scores[np.abs(scores) <= self._rounding[rows]] = 0
        return self.at.y[rows] * scores

    def first_mistake(self, rows: slice | Ints) -> int:
        return self.at.is_mistake(self.margins(rows), rows).tobytes().find(True)
