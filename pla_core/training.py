"""`train`: one run, from data and settings."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Progress
from pla_core.checks import check_data, check_no_underflow
from pla_core.dual import DualPerceptron, KernelPerceptron
from pla_core.examples import Examples
from pla_core.kernel_run import KernelRun
from pla_core.messages import InputError
from pla_core.orders import FirstMistake, picks_in_order
from pla_core.perceptron import Perceptron
from pla_core.run import Run, Stop
from pla_core.settings import Settings


class WrongPickError(InputError):
    """One of `first_picks` was not a mistake when its turn came."""


def train(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    *,
    first_picks: Sequence[int] = (),
    progress: Progress | None = None,
    **changes: Any,
) -> Run:
    """Train a perceptron on the (N, d) points `X` with labels `y` of −1 and +1.

    Keywords are the fields of `Settings`. `first_picks` are rows to update on before the order takes over.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.stop, run.picks.tolist(), run.w.tolist(), run.b
    ('converged', [0, 2, 2, 2, 0, 2, 2], [1.0, 1.0], -3.0)
    """
    settings = replace(settings or Settings(), **changes)
    return learn(training_examples(X, y, settings), settings, first_picks, progress)


def training_examples(X: ArrayLike, y: ArrayLike, settings: Settings) -> Examples:
    points, labels = check_data(X, y)
    check_no_underflow(points)
    return Examples(points, labels, x0=settings.x0, zero=settings.zero, unit_rows=settings.unit_rows)


def learn(
    examples: Examples, settings: Settings, first_picks: Sequence[int] = (), progress: Progress | None = None
) -> Run:
    learner: Perceptron | KernelPerceptron
    if settings.kernel != "linear":
        learner = KernelPerceptron(examples, settings)
    else:
        learner = (DualPerceptron if settings.algorithm == "dual" else Perceptron)(examples, settings)
    foresee = learner.foresee if type(learner) is Perceptron and examples.width <= 64 else None
    mistakes = chain(
        _checked(first_picks, learner.first_mistake, examples.count),
        picks_in_order(
            learner.first_mistake, foresee, settings, examples.count, examples.width, *first_picks[-1:]
        ),
    )
    report_every = min(1024, 1 + 4_000_000 // examples.signed.size)

    picks = array("q")
    for row in islice(mistakes, settings.max_updates):
        learner.update(row)
        picks.append(row)
        if progress and len(picks) % report_every == 0:
            progress(len(picks) / settings.max_updates)

    stop: Stop = "budget" if len(picks) == settings.max_updates else "patience"
    every_row_passed = stop == "patience" and settings.visiting_order != "sampled"
    if every_row_passed or learner.first_mistake(slice(0, examples.count)) < 0:
        stop = "converged"
    picked = np.array(picks, dtype=np.int64)
    if isinstance(learner, KernelPerceptron):
        return KernelRun(settings, examples, picked, stop, np.empty(0), np.empty(0))
    return Run(settings, examples, picked, stop, learner.start, learner.w, min(len(first_picks), len(picks)))


def _checked(rows: Sequence[int], first_mistake: FirstMistake, count: int) -> Iterator[int]:
    for step, row in enumerate(rows):
        if not 0 <= row < count or first_mistake(slice(row, row + 1)) < 0:
            raise WrongPickError("Row {row} is not a mistake after {step} updates.", row=row + 1, step=step)
        yield row
