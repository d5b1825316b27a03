"""k-fold cross-validation."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core import InputError, Settings, draws
from pla_core.arrays import Floats, Ints, Progress
from pla_core.checks import check_data, check_labels, check_points
from pla_core.courses import settings_from
from pla_core.declare import declared
from pla_core.lift import monomial_count
from pla_core.messages import Message
from pla_core.orders import Given, given_order
from pla_core.repeats import errors_on_tests, for_many_runs
from pla_core.trials import Trial
from pla_lab.analysis.clock import LOWER_THE_BUDGET, Clock
from pla_lab.analysis.limits import COMMAND, Limits
from pla_lab.analysis.training import for_training_rows, labels_of, trial_of
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, PreparedData, prepare


def blocks(prepared: PreparedData, settings: Settings, folds: int) -> list[Ints]:
    """The training rows of each fold's test: consecutive blocks of the given order, or of a seeded shuffle."""
    count = len(prepared.train.X)
    if folds > count:
        raise InputError(
            "{folds} folds need as many training rows, and there are {rows}.", folds=folds, rows=count
        )
    if settings.visiting.visits is Given:
        return np.array_split(given_order(settings.row_order, count), folds)
    stream = draws.streams([prepared.preparation.split_seed], draws.FOLDS)
    return np.array_split(draws.permutations(stream, count)[0], folds)


def fold_errors(
    prepared: PreparedData, settings: Settings, limits: Limits, progress: Progress | None = None
) -> Floats | None:
    """Each block's error under a run on the other blocks, in their order and scaled by them alone."""
    folds, data = prepared.preparation.folds, prepared.train
    if folds is None:
        return None
    if len(data.X) * monomial_count(data.X.shape[1], settings.lift) > limits.fold_cells:
        raise InputError(
            "With folds, the limit for rows × features is {limit:,}. Use less data.", limit=limits.fold_cells
        )
    parts = blocks(prepared, settings, folds)
    if settings.visiting.visits is Given:  # which the blocks now follow
        settings = replace(settings, order="cyclic", row_order=None)
    settings, labels = for_many_runs(settings), labels_of(data, prepared, settings)

    def fold(place: int) -> Trial:
        block, others = parts[place], np.concatenate(parts[:place] + parts[place + 1 :])
        if prepared.scaling.changes_units:
            return trial_of(prepare(data.take(others), prepared.preparation, data.take(block)), settings)
        X = data.X
        return Trial(X.take(others, axis=0), labels[others], settings, (X[block], labels[block]))

    def advice(share: float) -> Message:
        fewer = int(share * folds)
        return (
            Message("Lower the folds to {folds}, or lower the budget.", folds=fewer)
            if fewer > 1
            else LOWER_THE_BUDGET
        )

    clock = Clock(limits.training_seconds, folds, advice, progress)
    return errors_on_tests(fold, folds, settings.seed, clock.part(folds))


def cross_validate(X: ArrayLike, y: ArrayLike, folds: int = 10, **settings: Any) -> Floats:
    """The error on each fold. Keywords are those of `pla_core.train`, and `standardize`, `multiply` and `split_seed`.

    >>> cross_validate([[-2], [2], [-1], [1]], [-1, 1, -1, 1], folds=2, order="given").tolist()
    [0.0, 0.0]
    """
    own = {name: settings.pop(name) for name in declared(PreparationSettings) if name in settings}
    chosen = settings_from(None, settings)
    if chosen.multiclass:
        points = check_points(X)
        classes, class_of = np.unique(check_labels(y, len(points)), return_inverse=True)
        dataset = replace(
            Dataset.of_signs(points, np.ones(len(points))),
            class_of=class_of,
            classes=tuple(map(str, classes)),
        )
    else:
        dataset = Dataset.of_signs(*check_data(X, y))
    prepared = prepare(dataset, PreparationSettings(folds=folds, **own))
    return np.asarray(fold_errors(prepared, for_training_rows(chosen, prepared), COMMAND))
