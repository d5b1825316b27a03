"""Curves over the steps, averaged over many runs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Floats, Progress, between
from pla_core.predictors import Weights
from pla_core.run import Run


@dataclass(frozen=True, eq=False)
class MeanCurves:
    """Of the answer, at each step up to the end of the longest run. A run that has ended keeps its last value."""

    train_error: Floats
    test_error: Floats | None
    norm: Floats | None  # ‖w̃‖, with w₀; a kernel and a vote have none


def mean_curves(
    runs: Iterable[tuple[Run, tuple[ArrayLike, ArrayLike] | None]], progress: Progress | None = None
) -> MeanCurves:
    """Each run comes with its test set, or None. From a generator, only one is in memory at a time.
    `progress` is that of the counting for each run in turn.

    >>> from pla_core import train
    >>> runs = ((train([[1], [-1]], [1, -1], order="random", seed=seed), None) for seed in range(20))
    >>> mean_curves(runs).train_error.tolist()
    [1.0, 0.5, 0.0]
    """
    totals: dict[str, Floats] = {}
    count = 0
    for run, test in runs:
        curves = {"train": run.answer.count_mistakes(between(progress, 0, 0.5 if test else 1)) / run.rows}
        if test:
            curves["test"] = run.answer.errors(*test, between(progress, 0.5, 1))
        if isinstance(run.answer, Weights):
            curves["norm"] = run.answer.norms
        for name, curve in curves.items():
            total = totals.get(name, np.zeros(1))
            length = max(len(total), len(curve))
            totals[name] = _held(total, length) + _held(curve, length)
        count += 1
    means = {name: total / count for name, total in totals.items()}
    return MeanCurves(means["train"], means.get("test"), means.get("norm"))


def _held(curve: Floats, length: int) -> Floats:
    return np.append(curve, np.full(length - len(curve), curve[-1]))
