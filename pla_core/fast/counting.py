"""Mistake counts and losses of many weight vectors at once."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples
from pla_core.fast.cosines import MistakeCounter
from pla_core.fast.leads import Leads
from pla_core.fast.tiles import TILE_CELLS, TILE_ROWS

if TYPE_CHECKING:
    from pla_core.classes import Labelled


def counter(points: "Labelled", tolerance: float, steps: int = 0) -> Callable[[Floats], Ints]:
    """From several steps' weights to their mistakes. `steps` is how many there will be in all, if that is known."""
    if isinstance(points, Examples):
        return MistakeCounter(points, tolerance, steps)
    return Leads(points).mistakes


def prediction_error(examples: Examples, w: Floats, tolerance: float, X: ArrayLike, y: ArrayLike) -> float:
    """The share of other points that one raw `w` predicts wrongly. Only those near its line are made `Examples`."""
    settings, X, y = examples.settings, np.asarray(X), np.asarray(y)
    features = settings.space.features(X, settings)
    margins = features.dot(w[1:])
    margins += w[0] * settings.x0
    margins *= y
    longest = max(1, abs(settings.x0), features.max(), -features.min()) * len(w) ** 0.5
    slack = (1e-10 * np.abs(w).sum() + tolerance) * longest
    wrong = np.count_nonzero(margins < -slack)
    if wrong < np.count_nonzero(margins <= slack):
        near = np.abs(margins) <= slack
        points = examples.others(X[near], y[near])
        wrong += np.count_nonzero(points.misjudged(points.scores(w[None], tolerance)))
    return int(wrong) / len(y)


def total_losses(examples: Examples, weights: Floats) -> Floats:
    """−Σ y·(w̃·x̃) over the mistakes of each weight vector. Ties add nothing, so they need no care."""
    losses, height = np.zeros(len(weights)), TILE_CELLS // min(examples.count, TILE_ROWS)
    for row in range(0, examples.count, TILE_ROWS):
        columns = examples.signed[row : row + TILE_ROWS].T.copy()
        for step in range(0, len(weights), height):
            margins = weights[step : step + height] @ columns
            losses[step : step + height] -= np.minimum(margins, 0, out=margins).sum(axis=1)
    return losses
