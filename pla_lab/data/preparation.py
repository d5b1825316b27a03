"""From a data set to what is trained on: the split into training and test rows, and the scaling."""

from dataclasses import dataclass

import numpy as np

from pla_core import draws
from pla_core.arrays import Floats, Ints
from pla_core.checks import check_points
from pla_core.declare import Declared, When, declare
from pla_core.examples import multiplied
from pla_core.messages import InputError, Message
from pla_core.settings import MAX_SEED
from pla_lab.data.dataset import Dataset

USUAL_HOLDOUT = 0.25


@dataclass(frozen=True, kw_only=True)
class PreparationSettings(Declared):
    standardize: bool = declare(
        bool,
        False,
        Message("Standardize"),
        Message("Give each feature mean 0 and standard deviation 1, measured on the training rows."),
        section="scaling",
    )
    multiply: float = declare(
        float,
        1.0,
        Message("Multiply by"),
        Message("Multiply every feature by this constant. x₀ stays as it is."),
        low=1e-9,
        high=1e9,
        section="scaling",
    )
    holdout: float = declare(
        float,
        0.0,
        Message("Share held out"),
        Message("This share of the rows is kept from training, to test on."),
        low=0.0,
        high=0.9,
        section="test",
        step=0.05,
    )
    folds: int | None = declare(
        int,
        None,
        Message("Cross-validation folds"),
        Message("Cross-validation: cut the training rows into this many blocks, and test on each in turn."),
        low=2,
        high=100,
        section="test",
        unset=Message("none"),
    )
    split_seed: int = declare(
        int,
        0,
        Message("Split seed"),
        Message("Fixes which rows are held out, and which share a fold."),
        low=0,
        high=MAX_SEED,
        section="test",
        when=When(
            lambda chosen: chosen.holdout > 0 or chosen.folds is not None, lambda: "--holdout or --folds"
        ),
    )


class Scaling:
    """x ↦ (x − centre) / spread × multiplier, fitted on the training rows."""

    def __init__(self, X: Floats, preparation: PreparationSettings) -> None:
        self._standardize, self._multiplier = preparation.standardize, preparation.multiply
        self.changes_units = self._standardize or self._multiplier != 1
        self._centre, self._spread = np.zeros(X.shape[1]), np.ones(X.shape[1])
        if self._standardize:
            varies = (check_points(X) != X[0]).any(axis=0)
            self._centre = np.where(varies, X.mean(axis=0), X[0])
            spread = X.std(axis=0)
            self._spread = np.where(varies & (spread > 0), spread, 1.0)

    def __call__(self, X: Floats) -> Floats:
        if self._standardize:
            scaled = X - self._centre
            scaled /= self._spread  # in place, since large data has room for only one more copy
            scaled *= self._multiplier
            return scaled
        return X if self._multiplier == 1 else multiplied(X, self._multiplier)

    def as_python(self) -> list[str]:
        if self._standardize:
            times = "" if self._multiplier == 1 else f" * {self._multiplier!r}"
            return [f"X = (X - {self._centre.tolist()}) / {self._spread.tolist()}{times}"]
        return [f"X = pla_core.examples.multiplied(X, {self._multiplier!r})"] if self.changes_units else []

    def lines(self, weights: Floats, x0: float) -> Floats:
        """Trained weights (w₀, w), in rows, as (b, w) in the data's own units."""
        w = weights[..., 1:] * self._multiplier / self._spread
        return np.concatenate([weights[..., :1] * x0 - (w @ self._centre)[..., None], w], axis=-1) + 0.0

    def weights(self, line: Floats, x0: float) -> Floats | None:
        """The inverse of `lines`, for one line. None if it needs a bias and x₀ is zero."""
        bias = line[0] + line[1:] @ self._centre
        return (
            np.append(bias / (x0 or 1), line[1:] * self._spread / self._multiplier)
            if x0 or not bias
            else None
        )


@dataclass(frozen=True, eq=False)
class PreparedData:
    """`train` and `test` are in the data's own units."""

    dataset: Dataset
    preparation: PreparationSettings
    train: Dataset
    test: Dataset | None
    rows: Ints  # where each training row stands in `dataset`
    scaling: Scaling

    @property
    def X(self) -> Floats:
        """`train.X` as the perceptron sees it. It is scaled on each use, since a run keeps its own copy."""
        return self.scaling(self.train.X)


def prepare(dataset: Dataset, preparation: PreparationSettings, test: Dataset | None = None) -> PreparedData:
    """`test` is a test set from a file of its own, which takes the place of a hold-out."""
    count = len(dataset.y)
    if count == 0:
        raise InputError("There are no rows to learn from.")
    train, rows = dataset, np.arange(count)
    if test is None and preparation.holdout and count > 1:
        held = min(max(1, round(preparation.holdout * count)), count - 1)
        shuffled = draws.permutations(draws.streams([preparation.split_seed], draws.SPLIT), count)[0]
        rows = np.sort(shuffled[held:])
        train, test = dataset.take(rows), dataset.take(np.sort(shuffled[:held]))
    return PreparedData(dataset, preparation, train, test, rows, Scaling(train.X, preparation))
