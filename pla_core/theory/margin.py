"""Is the data separable, and how widely? No verdict is given without a certificate that was checked."""

from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Floats, Ints
from pla_core.examples import EPSILON, Examples, row_lengths
from pla_core.settings import Settings
from pla_core.theory.widest import Numbers, Solution, solve
from pla_core.training import training_examples

TOLERANCE = 1e-13
MOST_DECIMAL_FEATURES = 20  # about a second


@dataclass(frozen=True, eq=False)
class Margin:
    """`separable` is None when undecided. w_f, ρ and R all include the bias coordinate.

    `rows` and `weights` are the certificate: the weighted mean of those rows y·x̃ is ρ·w_f, or is zero,
    before any scaling, when the data is not separable.
    """

    separable: bool | None
    R: float
    farthest_row: int
    w_f: Floats | None = None
    rho: float | None = None
    rows: Ints | None = None
    weights: Floats | None = None

    @property
    def bound(self) -> float | None:
        """R²/ρ²: from zero weights, PLA makes at most this many updates."""
        if self.rho is None or 1e150 * self.rho < self.R:
            return None
        return (self.R / self.rho) ** 2


def max_margin(X: ArrayLike, y: ArrayLike, *, x0: float = 1.0, unit_rows: bool = False) -> Margin:
    """The widest separator of the data, or the proof that there is none.

    >>> margin = max_margin([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> margin.separable, round(margin.bound)
    (True, 117)
    """
    examples = training_examples(X, y, Settings(x0=x0, unit_rows=unit_rows))
    return margin_of(examples, training_examples(X, y, Settings(x0=x0)) if unit_rows else None)


def margin_of(examples: Examples, unscaled: Examples | None = None) -> Margin:
    """If `examples` were scaled, the verdict comes from the rows before that: rounding can open a false gap."""
    margin = _margin_of(examples)
    if unscaled is None:
        return margin
    verdict = _margin_of(unscaled)
    if verdict.separable and margin.separable:
        return margin
    if verdict.separable:
        return Margin(True, margin.R, margin.farthest_row)
    return replace(verdict, R=margin.R, farthest_row=margin.farthest_row)


def _margin_of(examples: Examples) -> Margin:
    signed = examples.signed
    lengths = row_lengths(signed)
    undecided = Margin(None, float(lengths.max() / examples.scale), int(lengths.argmax()))
    found = solve(signed, TOLERANCE)
    if found and _is_widest(signed, found):
        return _with_widest(undecided, found, examples.scale)
    if found and found.v is None and (verdict := _decide(undecided, signed, found.rows)).separable is False:
        return verdict

    # Units, offsets or outliers have defeated float64. The verdict needs none of them, but ρ does.
    verdict = _decide(undecided, signed, np.arange(len(signed)))
    if verdict.separable and verdict.rows is not None and examples.width <= MOST_DECIMAL_FEATURES + 1:
        found = _widest_in_decimals(signed, verdict.rows)
        if found:
            return _with_widest(undecided, found, examples.scale)
    return replace(verdict, rows=None) if verdict.separable else verdict


def _with_widest(margin: Margin, widest: Solution, scale: float) -> Margin:
    assert widest.v is not None
    length = np.sqrt(widest.v @ widest.v)
    return replace(
        margin,
        separable=True,
        w_f=(widest.v / length).astype(np.float64) + 0.0,
        rho=float(1 / length) / scale,
        rows=widest.rows,
        weights=(widest.weights / widest.weights.sum()).astype(np.float64),
    )


def _decide(undecided: Margin, signed: Floats, rows: Ints) -> Margin:
    """Whether these rows are separable, with the rows that it came down to."""
    balanced, shrunk_by = _balance(signed[rows])
    found = solve(balanced, TOLERANCE)
    if found is None:
        return undecided
    if found.v is not None:
        separates = (balanced @ found.v).min() > 4 * len(found.v) * EPSILON * np.linalg.norm(found.v)
        return replace(undecided, separable=True, rows=rows[found.rows]) if separates else undecided
    if np.abs(found.weights @ balanced[found.rows]).max() > 10 * TOLERANCE * found.weights.sum():
        return undecided
    used = found.weights > TOLERANCE * found.weights.max()
    weights = found.weights[used] / shrunk_by[found.rows[used]]
    return replace(undecided, separable=False, rows=rows[found.rows[used]], weights=weights / weights.sum())


def _balance(signed: Floats) -> tuple[Floats, Floats]:
    """Rows that are separable exactly when `signed` is, with units, offsets and outliers taken out."""
    balanced = np.array(signed, order="F")
    stride = max(1, len(signed) // 128)
    bias = signed[:, 0]
    if bias.all():
        points = signed[::stride, 1:] / bias[::stride, None]
        middle = np.sort(points, axis=0)[len(points) // 2]
        centred = balanced[:, 1:].T
        centred -= middle[:, None] * bias
        # What is left of a constant column is rounding, which must not be blown up into a feature.
        centred[np.abs(centred) <= 2 * EPSILON * np.abs(signed[:, 1:].T)] = 0
    sizes = np.sort(np.abs(balanced[::stride]), axis=0)
    middle_of_nonzero = np.minimum((len(sizes) + (sizes == 0).sum(axis=0)) // 2, len(sizes) - 1)
    typical = sizes[middle_of_nonzero, np.arange(sizes.shape[1])]
    rare = typical == 0
    typical[rare] = np.abs(balanced[:, rare]).max(axis=0)
    balanced /= np.where(typical > 0, typical, 1.0)
    lengths = row_lengths(balanced, at_zero=1.0)
    balanced /= lengths[:, None]
    return balanced, lengths


def _is_widest(rows: Numbers, found: Solution) -> bool:
    """Whether its margin is within 1e-7 of the best. No margin is wider than a mean of the rows is long."""
    if found.v is None:
        return False
    mean = found.weights @ rows[found.rows] / found.weights.sum()
    at_most = np.sqrt(mean @ mean) * np.sqrt(found.v @ found.v)
    return bool(abs((rows @ found.v).min() - 1) < 5e-8 and abs(at_most - 1) < 5e-8)


def _widest_in_decimals(signed: Floats, rows: Ints) -> Solution | None:
    """For margins too narrow for float64, such as those of timestamps. Starts from `rows`, adding more."""
    exactly: Any = np.frompyfunc(Decimal, 1, 1)
    with localcontext(prec=120):
        for _ in range(50):
            exact = exactly(signed[rows])
            found = solve(exact, Decimal("1e-80"))
            if found is None or found.v is None or not _is_widest(exact, found):
                return None
            # Differences from one row on the margin are small, so float64 can score them.
            anchor = signed[rows[found.rows[0]]]
            side = np.where(signed[:, 0] * anchor[0] < 0, -1.0, 1.0)
            margins = (signed - side[:, None] * anchor) @ found.v.astype(np.float64) + side
            margins[rows] = 1
            worst = np.argsort(margins)[: 4 * signed.shape[1]]
            worst = worst[margins[worst] < 1 - 1e-8]
            if len(worst) == 0:
                return Solution(found.v, rows[found.rows], found.weights)
            rows = np.union1d(rows, worst)
    return None
