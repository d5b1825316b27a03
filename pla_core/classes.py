"""Rows that belong to any number of classes. Each class has weights, and the highest score wins."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Bools, Floats, Ints
from pla_core.checks import check_labels, check_points
from pla_core.examples import Examples, Rows, row_lengths
from pla_core.fast.tiles import parts
from pla_core.messages import InputError

if TYPE_CHECKING:
    from pla_core.settings import Settings

MOST_CLASSES = 100


class ClassExamples:
    """`points.signed` holds the rows x̃, and `class_of` each one's place in `classes`, or −1 if it has none."""

    def __init__(
        self, X: Floats, labels: NDArray[Any], settings: "Settings", classes: NDArray[Any] | None = None
    ) -> None:
        self.points = Examples(X, np.ones(len(X)), settings, unseen=classes is not None)
        self.count, self.width, self.row_scales = self.points.count, self.points.width, self.points.row_scales
        if classes is None:
            self.classes, self.class_of = np.unique(labels, return_inverse=True)
        else:
            places = {name: place for place, name in enumerate(classes.tolist())}
            self.classes = classes
            self.class_of = np.array([places.get(each, -1) for each in labels.tolist()])
        if len(self.classes) > MOST_CLASSES:
            raise InputError(
                "There are {count:,} classes, and the limit is {limit}.",
                count=len(self.classes),
                limit=MOST_CLASSES,
            )

    def others(self, X: ArrayLike, y: ArrayLike | None = None) -> "ClassExamples":
        """Rows that are not trained on, in the same space."""
        points = check_points(X, self.points.features)
        labels = check_labels(np.zeros(len(points)) if y is None else y, len(points))
        return ClassExamples(points, labels, self.points.settings, self.classes)

    def exact_scores(self, weights: Floats, rows: Rows) -> Floats:
        """Each class's score, added from left to right. `weights` is (classes, d+1), or that for each row."""
        return np.add.accumulate(self.points.signed[rows, None] * weights, axis=-1)[..., -1]

    def exact_scores_of(self, weights: Floats, steps: Ints, rows: Ints) -> Floats:
        """The same for each of `rows` under its own `weights[step]`, a few at a time to spare memory."""
        scores = np.empty((len(rows), weights.shape[1]))
        for some in parts(len(rows), weights[0].size):
            scores[some] = self.exact_scores(weights[steps[some]], rows[some])
        return scores

    def scores(self, weights: Floats, tolerance: float = 0) -> Floats:
        """(S, classes, d+1) weights to (S, N, classes) scores, whose winner is that of `exact_scores`."""
        flat = weights.reshape(-1, self.width)
        # Stored class by class, since numpy is slow along a short axis.
        scores = (flat @ self.points.signed.T).reshape(len(weights), -1, self.count)
        slack = 2 * self.points.slack(1) * row_lengths(flat).reshape(len(weights), -1).max(axis=1)
        contenders = scores > (scores.max(axis=1) - slack[:, None])[:, None]
        steps, rows = np.divmod(np.flatnonzero(contenders.sum(axis=1, dtype=np.uint8) > 1), self.count)
        scores[steps, :, rows] = self.exact_scores_of(weights, steps, rows)
        return scores.transpose(0, 2, 1)

    def guesses(self, scores: Floats) -> Ints:
        """The place of the highest score, the first on a tie."""
        best, guesses = scores.max(axis=-1), np.zeros(scores.shape[:-1], np.uint8)
        behind = np.ones(best.shape, bool)
        for place in range(scores.shape[-1] - 1):
            behind &= scores[..., place] < best
            guesses += behind
        return guesses.astype(np.intp)

    def classify(self, scores: Floats) -> NDArray[Any]:
        return self.classes[self.guesses(scores)]

    def misjudged(self, scores: Floats) -> Bools:
        return self.guesses(scores) != self.class_of


Labelled = Examples | ClassExamples
