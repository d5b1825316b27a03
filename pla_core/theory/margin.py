"""Is the data separable, and how widely? No verdict is given without a certificate that was checked."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Floats, Ints, Progress, unwatched
from pla_core.examples import EPSILON, Examples, row_lengths
from pla_core.settings import Settings
from pla_core.theory.certificates import TypedRows, cancelling_weights
from pla_core.theory.exact import solve_exactly
from pla_core.theory.widest import Solution, solve, solve_balanced, solve_wide
from pla_core.training import training_examples
from pla_core.two_classes import LinearRun

# Exact arithmetic is tried with up to this many rows or columns, whichever are fewer.
MOST_EXACT_FOR_VERDICT, MOST_EXACT_FOR_RHO = 200, 21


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


@np.errstate(all="ignore")  # an answer that overflowed fails its check
def margin_of(
    rows: Examples | LinearRun,
    unscaled: Examples | None = None,
    *,
    centred: bool = False,
    progress: Progress = unwatched,
) -> Margin:
    """If the `rows` were scaled, the verdict comes from the rows before that: rounding can open a false gap.

    `centred` says that the scaling took the mean away and that there is no bias, which changes the question.
    """
    examples = rows if isinstance(rows, Examples) else rows.examples
    lengths = row_lengths(examples.signed)
    margin = Margin(None, float(lengths.max() / examples.scale), int(lengths.argmax()))
    found = _certified(TypedRows(unscaled or examples, centred, progress), progress)
    if found is None:
        return margin
    if found.v is None:
        return replace(margin, separable=False, rows=found.rows, weights=found.weights / found.weights.sum())
    trained = TypedRows(examples)
    widest = _widest(trained, _certified(trained, progress) if unscaled else found)
    if widest is None or widest.v is None or not widest.rho:
        return replace(margin, separable=True)
    return replace(
        margin,
        separable=True,
        w_f=widest.v / np.linalg.norm(widest.v) + 0.0,
        rho=float(widest.rho / examples.scale),
        rows=widest.rows,
        weights=widest.weights / widest.weights.sum(),
    )


def _certified(typed: TypedRows, progress: Progress) -> Solution | None:
    """A separator, or rows that cancel, from the first solver whose answer holds for the typed numbers."""
    suspects = np.zeros(1, np.intp)
    for solver in (solve_wide, solve, solve_balanced):
        if (found := solver(typed.floats, progress)) is None:
            continue
        if found.v is not None and typed.separated_by(found.v):
            return found
        if found.v is None and (weights := cancelling_weights(typed.exact(found.rows))) is not None:
            return replace(found, weights=weights)
        suspects = np.union1d(suspects, found.rows)
    return solve_exactly(typed, suspects) if min(typed.floats.shape) <= MOST_EXACT_FOR_VERDICT else None


def _widest(typed: TypedRows, found: Solution | None) -> Solution | None:
    """The widest separator with its ρ, starting from any separator."""
    if found is None or found.v is None or found.rho is not None:
        return found
    # ρ is at least v's own margin, and at most the length of any mean of the rows.
    support, length = typed.floats[found.rows], np.linalg.norm(found.v)
    at_least = (typed.floats @ found.v).min()
    at_most = np.linalg.norm(found.weights @ support / found.weights.sum()) * length
    rounding = EPSILON * (np.abs(support) @ np.abs(found.v)).max()
    if all(error < 5e-8 for error in (abs(at_least - 1), abs(at_most - 1), rounding)):
        return replace(found, rho=float(1 / length))
    return solve_exactly(typed, found.rows) if min(typed.floats.shape) <= MOST_EXACT_FOR_RHO else None
