"""A run in one line, as a prompt or a notebook prints it."""

from typing import Any

import numpy as np

from pla_core.arrays import Floats
from pla_core.numerals import plain

MOST_NUMBERS = 6
ENDINGS = {
    "converged": "converged",
    "epochs": "ran out of epochs",
    "budget": "reached its budget",
    "patience": "ran out of patience",
}


def summary(run: Any) -> str:
    """Of any kind of `Run`.

    >>> from pla_core import train
    >>> train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    <LinearRun: converged after 7 updates; w = (1, 1), b = -3; wrong on 0 of 3 rows>
    >>> train([[0, 0], [1, 1], [0, 1], [1, 0]], [-1, -1, 1, 1], algorithm="dual", kernel="rbf")
    <KernelRun: converged after 6 updates; α > 0 for 4 rows, b = 0; wrong on 0 of 4 rows>
    """
    parts = [f"{ENDINGS[run.stop]} after {run.updates:,} update{'s' * (run.updates != 1)}", _answer(run)]
    # A kernel's or a vote's mistakes can take as long to count as the run took.
    if run.settings.answers_with_weights or (run.stop == "converged" and run.answer is run.current):
        parts.append(f"wrong on {run.result_mistakes:,} of {run.rows:,} rows")
    return "; ".join(parts)


def _answer(run: Any) -> str:
    settings = run.settings
    if not settings.space.has_weights:
        return f"α > 0 for {np.count_nonzero(run.alpha):,} rows, b = {plain(run.b)}"
    if not settings.answer.is_weights:
        return "its weights vote"
    whose = "" if run.answer is run.current else f"{settings.algorithm} "
    if settings.multiclass:
        return f"{whose}weights for {len(run.classes)} classes"
    return f"{whose}w = {_vector(run.w)}, b = {plain(run.b)}"


def _vector(values: Floats) -> str:
    shown = [plain(each) for each in values[:MOST_NUMBERS]]
    return f"({', '.join(shown + ['…'] * (len(values) > MOST_NUMBERS))})"
