"""Training on prepared data, within the limits on work."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError, Run, Settings, train
from pla_core.arrays import Progress
from pla_core.orders import given_order
from pla_core.settings import USUAL_BUDGET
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


def for_training_rows(settings: Settings, prepared: PreparedData) -> Settings:
    """A given order may list all the rows of the data. Those that are held out are then passed over."""
    count, listed = len(prepared.dataset.X), len(settings.row_order or ())
    if settings.row_order is None or listed == len(prepared.rows):
        return settings
    order = given_order(settings.row_order, count)
    kept = order[np.isin(order, prepared.rows)]
    return replace(settings, row_order=tuple(np.searchsorted(prepared.rows, kept).tolist()))


def weight_count(prepared: PreparedData, settings: Settings) -> int:
    """How many weights an update can touch, without the biases."""
    features = settings.space.features(np.zeros_like(prepared.X[:1]), settings).shape[1]
    return features * (len(np.unique(prepared.train.class_of)) if settings.multiclass else 1)


def train_within(
    limits: Limits,
    prepared: PreparedData,
    settings: Settings,
    first_picks: Sequence[int] = (),
    progress: Progress | None = None,
) -> tuple[Run, int]:
    """The run, and the most updates that the limits allow on this data."""
    rows = len(prepared.X)
    if not settings.space.has_weights and rows > limits.kernel_rows:
        raise InputError(
            "The limit for playing a kernel is {limit:,} rows, and this data has {rows:,}.",
            limit=limits.kernel_rows,
            rows=rows,
        )
    scored, features = rows + (len(prepared.test.X) if prepared.test else 0), weight_count(prepared, settings)
    most, wanted = limits.most_updates(scored, features, settings), settings.most_updates(rows)
    # Runs often end early, so the usual budget and any number of epochs get a try before they are refused.
    if wanted <= max(most, USUAL_BUDGET) or settings.max_updates is None:
        cut = {"max_updates": most} if wanted > most else {}
        labels = labels_of(prepared.train, prepared, settings)
        run = train(prepared.X, labels, settings, first_picks=first_picks, progress=progress, **cut)
        if not cut or run.stop != "budget":
            return run, most
    raise PastLimitError(
        "The limit for {rows:,} rows of {features:,} features is {most:,} updates. Lower the budget.",
        rows=scored,
        features=features,
        most=most,
    )
