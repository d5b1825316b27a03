"""`train`: one run, from data and settings."""

from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Progress
from pla_core.checks import check_data, check_labels, check_no_underflow, check_points
from pla_core.classes import ClassExamples, Labelled
from pla_core.courses import settings_from
from pla_core.dual import DualMargins, KernelScores, PrimalJudge, dual_perceptron
from pla_core.examples import Examples
from pla_core.history import History
from pla_core.kernel_run import KernelRun
from pla_core.multiclass import MulticlassRun, multiclass_perceptron
from pla_core.perceptron import perceptron
from pla_core.run import Run
from pla_core.settings import Settings
from pla_core.two_classes import LinearRun
from pla_core.walk import Walk


@overload
def train(X: ArrayLike, y: ArrayLike, settings: Settings, **changes: Any) -> Run: ...
@overload
def train(X: ArrayLike, y: ArrayLike, *, multiclass: Literal[True], **changes: Any) -> MulticlassRun: ...
@overload
def train(X: ArrayLike, y: ArrayLike, *, kernel: Literal["poly", "rbf"], **changes: Any) -> KernelRun: ...
@overload
def train(X: ArrayLike, y: ArrayLike, **changes: Any) -> LinearRun: ...
def train(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    *,
    first_picks: Sequence[int] = (),
    progress: Progress | None = None,
    **changes: Any,
) -> Run:
    """Train a perceptron on the (N, d) points `X`, with labels `y` of −1 and +1, or any with `multiclass`.

    Keywords are the fields of `Settings`, and `course`. `first_picks` are rows to update on before the order's.
    The result is a `Run`: a `LinearRun`, unless the settings call for a `KernelRun` or a `MulticlassRun`.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.stop, run.picks.tolist(), run.w.tolist(), run.b
    ('converged', [0, 2, 2, 2, 0, 2, 2], [1.0, 1.0], -3.0)
    """
    settings = settings_from(settings, changes)
    return learn(labelled(X, y, settings), settings, first_picks, progress)


def training_examples(X: ArrayLike, y: ArrayLike, settings: Settings) -> Examples:
    points, labels = check_data(X, y)
    check_no_underflow(points, settings.lift)
    return Examples(points, labels, settings)


def labelled(X: ArrayLike, y: ArrayLike, settings: Settings) -> Labelled:
    if not settings.multiclass:
        return training_examples(X, y, settings)
    points = check_points(X)
    labels = check_labels(y, len(points))
    check_no_underflow(points, settings.lift)
    return ClassExamples(points, labels, settings)


def learn(
    examples: Labelled, settings: Settings, first_picks: Sequence[int] = (), progress: Progress | None = None
) -> Run:
    points = examples.points
    arithmetic = Arithmetic(points, settings)
    start = arithmetic.starts(np.array([settings.seed], np.int64))[0]
    walk = Walk(settings, (points.count, points.width), first_picks, progress)

    if isinstance(examples, ClassExamples):
        W = np.tile(start, (len(examples.classes), 1))
        guesses = multiclass_perceptron(W, examples, arithmetic, walk)
        return MulticlassRun(examples, arithmetic, walk.history(), guesses, W)

    w = start.copy()
    if not settings.space.has_weights:
        dual_perceptron(DualMargins(examples, examples.lifted(), KernelScores(examples, examples)), walk)
        return KernelRun(arithmetic, walk.history())
    if settings.answer.dual:
        margins = DualMargins(examples, examples.signed * examples.y[:, None], PrimalJudge(examples, w))
        dual_perceptron(margins, walk)
        margins.inform_judge()  # which brings `w` up to date
    else:
        perceptron(w, examples.signed, arithmetic, walk)

    history = walk.history()
    _check_sum(start, w, examples, history)
    return LinearRun(arithmetic, history, start, w)


def _check_sum(start: Floats, w: Floats, examples: Examples, history: History) -> None:
    """A run derives everything from its recorded updates, so an edited loop must still add up to them."""
    picks, steps, signed = history.picks, history.steps, examples.signed
    if len(picks) > len(signed):
        total = np.bincount(picks, steps, len(signed)) @ signed
    else:
        total = steps @ signed.take(picks, axis=0)
    size = np.abs(start).max() + examples.largest * np.abs(steps).sum()
    if np.abs(start + total - w).max() > 1e-8 * size:
        if (w == start).all():
            raise RuntimeError(
                "The loop recorded updates, but its weights never changed. `w = w + …` makes a new array, which "
                "the rest of the run cannot see. Update in place, with `w += …` or `w[:] = …`."
            )
        raise RuntimeError(
            "The loop's weights are not its start plus step·y·x̃ for each update, so every curve and count "
            "would be wrong. To change the size of a step, add a rule to pla_core/rules.py."
        )
