"""The dual form: scores come from inner products between points, never from a weight vector.

if  yᵢ·(Σⱼ αⱼ·yⱼ·K(xⱼ, xᵢ) + b) ≤ 0:   αᵢ ← αᵢ + η,   b ← b + η·yᵢ
"""

from functools import cached_property, lru_cache
from typing import Any, Protocol

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.examples import Examples, drift
from pla_core.fast.scan import Finder, every_row
from pla_core.walk import Walk

GRAM_CELLS_KEPT = 4_000_000
ROUNDING = 4e-15  # terms that cancel to this share of their total size are a tie, as they would be on paper


def dual_perceptron(margins: "DualMargins", walk: Walk) -> None:
    for row in walk.rows(Finder(margins.first_mistake, overhead=4_000, glances={1.3: every_row})):
        if margins.is_mistake(row):
            margins.update(row)
            walk.record(1.0)  # margins are in units of η


class Judge(Protocol):
    """Decides the margins that are so near zero that rounding in a running total could have changed their sign."""

    def update(self, row: int) -> None: ...

    def wrong(self, rows: Any) -> Any: ...


class DualMargins:
    """Each row's margin yᵢ·Σⱼ nⱼ·yⱼ·(K(xⱼ, xᵢ) + x₀²), where nⱼ counts the picks of row j.

    An update adds one row of the Gram matrix. Those are made when they are needed, and only so many are kept.
    """

    def __init__(self, examples: Examples, points: Floats, judge: Judge) -> None:
        settings, y, gram = examples.settings, examples.y, examples.settings.space.gram
        x0, features = points[:, 0].copy(), np.asfortranarray(points[:, 1:])

        @lru_cache(GRAM_CELLS_KEPT // examples.count)
        def added_by(row: int) -> Floats:
            products = gram(features[row : row + 1], features, settings)[0]
            products += x0.item(row) * x0
            return np.multiply(products, y if y.item(row) > 0 else minus_y, out=products)

        minus_y, self._added_by, self._width = -y, added_by, examples.width
        longest = features[None, np.einsum("ij,ij->i", features, features).argmax()]
        self._largest_term = float(gram(longest, longest, settings).item() + np.square(x0).max())
        self._margins, self._judge = np.zeros(examples.count), judge
        self._picks, self._judged = list[int](), 0
        self._slack, self._slack_lasts = 0.0, 0
        self._at_most = np.array(0.0)  # the slack again, since numpy would convert a float every time

    def update(self, row: int) -> None:
        self._margins += self._added_by(row)
        self._picks.append(row)
        if len(self._picks) > self._slack_lasts:
            self._slack_lasts = updates = 2 * len(self._picks) + 30
            self._slack = drift(updates * self._largest_term, updates, self._width)
            self._at_most[...] = self._slack

    def is_mistake(self, row: int) -> bool:
        margin = self._margins.item(row)
        return margin < 0 if abs(margin) > self._slack else bool(self._judged_wrong(row))

    def first_mistake(self, rows: slice | Ints) -> int:
        margins = self._margins[rows]
        place = (margins <= self._at_most).tobytes().find(True)
        if place < 0 or margins.item(place) < -self._slack:
            return place
        return int(self._judged_wrong(rows).tobytes().find(True))

    def _judged_wrong(self, rows: int | slice | Ints) -> Any:
        self.inform_judge()
        return self._judge.wrong(rows)

    def inform_judge(self) -> None:
        """It is seldom needed, so it hears of the picks only then."""
        for row in self._picks[self._judged :]:
            self._judge.update(row)
        self._judged = len(self._picks)


class PrimalJudge:
    """With no kernel, the weights `w` call ties exactly as the primal form does."""

    def __init__(self, examples: Examples, w: Floats) -> None:
        self._examples, self._w = examples, w

    def update(self, row: int) -> None:
        self._w += self._examples.signed[row]

    def wrong(self, rows: Any) -> Bools:
        return self._examples.is_mistake(self._examples.margins(self._w, rows), rows)


class KernelTerms:
    """What a pick of each training row adds to the scores of the points `at`."""

    def __init__(self, examples: Examples, at: Examples) -> None:
        self._examples, self._at = examples, at
        # w₀ is counted in steps of x₀, so that steps up and down cancel to the last bit.
        x0s, x0s_at = (each.signed[:, 0] * each.y / each.row_scales + 0.0 for each in (examples, at))
        x0 = x0s[0] or 1.0
        self.w0_steps, self._x0_at = examples.y * x0s / x0, x0s_at * x0

    @cached_property
    def _features_at(self) -> Floats:
        return np.asfortranarray(self._at.lifted()[:, 1:])

    def of(self, row: int) -> Floats:
        """(2, points): y·K, and the rounding that it may bring."""
        settings = self._examples.settings
        terms = self._examples.y[row] * settings.space.gram(
            self._examples.lifted(slice(row, row + 1))[:, 1:], self._features_at, settings
        )
        return np.concatenate([terms, ROUNDING * np.abs(terms)])

    def scores(self, sums: Floats, rounding: Floats, w0: Any, rows: Any) -> Floats:
        """From the totals of both, at these of the points."""
        scores = sums + w0 * self._x0_at[rows]
        return np.where(np.abs(scores) <= rounding, 0.0, scores)


class KernelScores:
    """The score Σ nᵢ·yᵢ·K(xᵢ, x) + b of each of the points `at`, where nᵢ counts the picks of row i."""

    def __init__(self, examples: Examples, at: Examples) -> None:
        self._at, self._terms = at, KernelTerms(examples, at)
        self._terms_of = lru_cache(GRAM_CELLS_KEPT // at.count)(self._terms.of)
        self._totals, self._w0 = np.zeros((2, at.count)), 0.0

    def update(self, row: int) -> None:
        self._totals += self._terms_of(row)
        self._w0 += self._terms.w0_steps.item(row)

    def scores(self, rows: Any = slice(None)) -> Floats:
        return self._terms.scores(self._totals[0, rows], self._totals[1, rows], self._w0, rows)

    def wrong(self, rows: Any) -> Bools:
        return self._at.is_mistake(self._at.y[rows] * self.scores(rows), rows)
