"""How much work one request may be."""

from dataclasses import dataclass

import numpy as np

from pla_core import InputError, Settings
from pla_core.arrays import Floats

MOST_NUMBERS_WRITTEN = 10_000_000  # about 200 MB as text


@dataclass(frozen=True)
class Limits:
    """Training is timed as it goes. What is worked out for each update of one run is limited by its size."""

    seconds: float  # for an experiment
    training_seconds: float  # for one run, and again for its folds
    updates: int
    rows_by_updates: int
    features_by_updates: int
    weights_by_updates: int  # over all classes
    kernel_rows: int
    curve_updates: int  # of each run that mean curves are taken over
    fold_cells: int  # rows × features, since each fold copies the data

    def most_updates(self, rows: int, features: int, classes: int, settings: Settings) -> int:
        """`classes` is how many weight vectors the run keeps."""
        return min(
            self.updates,
            self.rows_by_updates // (rows * classes * _cost_of_a_row(features, settings)),
            self.features_by_updates // features,
            self.weights_by_updates // (features * classes),
        )


def _cost_of_a_row(features: int, settings: Settings) -> int:
    """For scoring it at every step, beside a row of a few features."""
    if settings.answer.dual:  # an update touches every row and feature, with no matrix product
        return 4 * features
    return max(1, features // 20) * (1 if settings.answer.is_weights else 10)  # a vote keeps every score


def check_writable(X: Floats) -> None:
    """A download is made in memory. Zeros take little room in it."""
    if np.count_nonzero(X) > MOST_NUMBERS_WRITTEN:
        raise InputError(
            "The limit for downloading data is {limit:,} numbers other than zero. Use less data.",
            limit=MOST_NUMBERS_WRITTEN,
        )


# The page keeps every step's weights; the command line keeps only the picks.
PAGE = Limits(
    seconds=60,
    training_seconds=20,
    updates=100_000,
    rows_by_updates=10**10,
    features_by_updates=2_500_000,
    weights_by_updates=6_500_000,
    kernel_rows=2_000,
    curve_updates=1_000_000,
    fold_cells=10_000_000,
)
COMMAND = Limits(
    seconds=1200,
    training_seconds=1200,
    updates=10_000_000,
    rows_by_updates=10**11,
    features_by_updates=10**10,
    weights_by_updates=10**10,
    kernel_rows=1_000_000,
    curve_updates=10_000_000,
    fold_cells=10**8,
)
