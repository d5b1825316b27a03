"""k-fold cross-validation."""

from dataclasses import replace

import numpy as np

from pla_core import InputError, Settings, draws
from pla_core.arrays import Floats, Ints, Progress
from pla_core.orders import Given, given_order
from pla_lab.analysis.limits import Limits
from pla_lab.analysis.training import labels_of, train_within
from pla_lab.data.preparation import PreparedData, prepare


def blocks(prepared: PreparedData, settings: Settings, folds: int) -> list[Ints]:
    """The training rows of each fold's test: consecutive blocks of the given order, or of a seeded shuffle."""
    count = len(prepared.X)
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
    parts, errors = blocks(prepared, settings, folds), list[float]()
    if settings.visiting.visits is Given:  # which the blocks now follow
        settings = replace(settings, order="cyclic", row_order=None)
    share = replace(limits, rows_by_updates=limits.rows_by_updates // folds)

    def report(done: float) -> None:
        if progress:
            progress((len(errors) + done) / folds)

    for place, block in enumerate(parts):
        report(0)
        test = data.take(block)
        fold = prepare(
            data.take(np.concatenate(parts[:place] + parts[place + 1 :])), prepared.preparation, test
        )
        run, _ = train_within(share, fold, settings, progress=report)
        errors.append(np.mean(run.predict(fold.scaling(test.X)) != labels_of(test, fold, settings)))
    return np.array(errors)
