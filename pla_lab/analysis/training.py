"""Training on prepared data, within the limits on work."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError, Run, Settings, train
from pla_core.arrays import Progress
from pla_core.lift import monomial_count
from pla_core.orders import given_order
from pla_core.trials import Data, Trial
from pla_lab.analysis.clock import LOWER_THE_BUDGET, Clock
from pla_lab.analysis.limits import Limits
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparedData


class PastLimitError(InputError):
    """The budget is more than this data allows. `message.fields["most"]` is what it does allow."""


def labels_of(data: Dataset, prepared: PreparedData, settings: Settings) -> NDArray[Any]:
    """−1 and +1. With many classes, places in `prepared.train.classes`, and −1 for a class that is not there."""
    if not settings.multiclass:
        return data.y
    places = {name: place for place, name in enumerate(prepared.train.classes)}
    return np.array([places.get(name, -1) for name in data.classes])[data.class_of]


def as_trained(data: Dataset, prepared: PreparedData, settings: Settings) -> Data:
    """Other rows, scaled and labelled as the training rows are."""
    return prepared.scaling(data.X), labels_of(data, prepared, settings)


def trial_of(prepared: PreparedData, settings: Settings) -> Trial:
    test = as_trained(prepared.test, prepared, settings) if prepared.test else None
    return Trial(prepared.X, labels_of(prepared.train, prepared, settings), settings, test)


def for_training_rows(settings: Settings, prepared: PreparedData) -> Settings:
    """A given order may list all the rows of the data. Those that are held out are then passed over."""
    count, listed = len(prepared.dataset.X), len(settings.row_order or ())
    if settings.row_order is None or listed == len(prepared.rows):
        return settings
    order = given_order(settings.row_order, count)
    kept = order[np.isin(order, prepared.rows)]
    return replace(settings, row_order=tuple(np.searchsorted(prepared.rows, kept).tolist()))


def train_within(
    limits: Limits,
    prepared: PreparedData,
    settings: Settings,
    first_picks: Sequence[int] = (),
    progress: Progress | None = None,
) -> tuple[Run, int]:
    """The run, and the most updates that the limits allow on this data."""
    rows = len(prepared.train.X)
    if not settings.space.has_weights and rows > limits.kernel_rows:
        raise InputError(
            "The limit for playing a kernel is {limit:,} rows, and this data has {rows:,}.",
            limit=limits.kernel_rows,
            rows=rows,
        )
    scored = rows + (len(prepared.test.X) if prepared.test else 0)
    features = monomial_count(prepared.train.X.shape[1], settings.lift)
    classes = len(prepared.train.class_counts()) if settings.multiclass else 1
    most = limits.most_updates(scored, features, classes, settings)
    # Runs often end far below their budget, so a run is refused only if it gets to the limit.
    cut = {"max_updates": most} if settings.most_updates(rows) > most else {}
    clock = Clock(limits.training_seconds, 1, lambda _: LOWER_THE_BUDGET, progress)
    labels = labels_of(prepared.train, prepared, settings)
    run = train(prepared.X, labels, settings, first_picks=first_picks, progress=clock.part(1), **cut)
    if not cut or run.stop != "budget":
        return run, most
    raise PastLimitError(
        "The limit for {rows:,} rows of {features:,} features is {most:,} updates. Lower the budget.",
        rows=scored,
        features=features,
        most=most,
    )
