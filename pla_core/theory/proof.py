"""The quantities of the convergence proof, step by step."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.theory.margin import Margin


def angles(weights: Floats, unit: Floats) -> Floats:
    """Degrees between each row of `weights` and the unit vector; NaN where the weights are zero."""
    along = weights @ unit
    across = row_lengths(weights - np.outer(along, unit))
    # arccos would lose half the digits of a small angle.
    return np.where(weights.any(axis=1), np.degrees(np.arctan2(across, along)), np.nan)


class Bounds:
    """Each curve, (T+1,), beside its bound: for any start, and any unit `w_f` with margin `rho`."""

    def __init__(self, weights: Floats, rate: float, w_f: Floats, rho: float, R: float) -> None:
        self._gain, self._growth = rate * rho, (rate * R) ** 2
        steps = np.arange(len(weights), dtype=np.float64)
        self.dot, self.norm2 = weights @ w_f, row_lengths(weights) ** 2
        self.cos = self.dot / row_lengths(weights, at_zero=np.nan)
        self.dot_at_least, self.norm2_at_most = self._dot_bound(steps), self._norm2_bound(steps)
        self.cos_at_least = self.cos_bound(steps)

    def _dot_bound(self, steps: Floats) -> Floats:
        return self.dot[0] + steps * self._gain

    def _norm2_bound(self, steps: Floats) -> Floats:
        return self.norm2[0] + steps * self._growth

    def cos_bound(self, steps: Floats) -> Floats:
        dot, length = self._dot_bound(steps), np.sqrt(self._norm2_bound(steps))
        # The longest possible ‖w‖ bounds the cosine only once the product cannot be negative.
        return np.where(dot < 0, -1.0, dot / np.where(length > 0, length, 1))

    @property
    def most_updates(self) -> float:
        """Where the cosine's bound reaches 1: the larger root of (a + t)² = c² + k·t."""
        a, c = self.dot[0] / self._gain, np.sqrt(self.norm2[0]) / self._gain
        half = (np.sqrt(self._growth) / self._gain) ** 2 / 2 - a
        return float(half + np.hypot(half, np.sqrt(max(c * c - a * a, 0.0))))


def hull_witness(X: Floats, y: Floats, margin: Margin, x0: float = 1.0) -> Floats | None:
    """A point inside the convex hulls of both classes. None without a bias, where they need not meet."""
    if margin.separable is not False or margin.rows is None or margin.weights is None or x0 == 0:
        return None
    shares = margin.weights * (y[margin.rows] > 0)
    return shares @ X[margin.rows] / shares.sum()
