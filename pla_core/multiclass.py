"""The perceptron for any number of classes, with one weight vector for each.

guess = argmaxₖ w̃ₖ·x̃;   if  guess ≠ y:   w̃_y ← w̃_y + η·x̃,   w̃_guess ← w̃_guess − η·x̃
"""

from array import array
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints, Progress
from pla_core.classes import ClassExamples
from pla_core.fast.leads import Leads
from pla_core.fast.rivals import Rivals
from pla_core.history import History
from pla_core.predictors import Sums
from pla_core.run import WeightedRun
from pla_core.walk import Walk


def multiclass_perceptron(W: Floats, examples: ClassExamples, arithmetic: Arithmetic, walk: Walk) -> Ints:
    """Train the (classes, d+1) weights `W` in place. Returns the wrong guess behind each update."""
    rows, class_of, rivals = examples.points.signed, examples.class_of.data, Rivals(W, examples, arithmetic)
    w, guesses = list(W), array("q")

    for row in walk.rows(rivals.finder):
        guess, y = rivals.guess(row), class_of[row]
        if guess != y:
            step = arithmetic.step_size(None, row)  # η
            change = rows[row] if step == 1 else step * rows[row]
            w[y] += change
            w[guess] -= change
            guesses.append(guess)
            walk.record(step)
    return np.array(guesses, np.intp)


def _updates(examples: ClassExamples, history: History, guesses: Ints, some: slice) -> Floats:
    rows = history.picks[some]
    changes = history.steps[some, None] * examples.points.signed[rows]
    each, added = np.arange(len(rows)), np.zeros((len(rows), len(examples.classes), examples.width))
    added[each, examples.class_of[rows]], added[each, guesses[some]] = changes, -changes
    return added


@dataclass(frozen=True, eq=False)
class ClassTally:
    """What the player needs to make the core's own guesses. The guess for row i at step t is the first class k with the
    highest `rows[i]`·`weights[t, k]`, added from left to right.
    """

    rows: Floats
    weights: Floats
    unit: float  # `weights` times this are the run's


class MulticlassRun(WeightedRun):
    """`gained` and `lost` are (T,): the places in `classes` of each update's true and guessed class."""

    def __init__(
        self, examples: ClassExamples, arithmetic: Arithmetic, history: History, guesses: Ints, last: Floats
    ) -> None:
        self._examples = examples
        self.classes: NDArray[Any] = examples.classes
        self.gained, self.lost = examples.class_of[history.picks], guesses
        updates = partial(_updates, examples, history, guesses)
        current = Sums(examples, arithmetic, history, (np.zeros_like(last), last), updates)
        super().__init__(arithmetic, history, current)

    def points(self, rows: Ints) -> Floats:
        """These rows as x̃ = (x₀, x), after any lift and any scaling to length 1."""
        return self._examples.points.lifted(rows)

    def _decisions(self) -> Ints:
        return np.column_stack([self.visits, self.lost])

    def _true_scores(self, raw: Floats) -> Floats:
        return self._arithmetic.true_weights(raw) / self._examples.points.scale + 0.0

    def pick_scores(self) -> Floats:
        """(T, classes) the scores that each picked point had just before its update."""
        before = self.current.raw_at(np.arange(self.updates))
        return self._true_scores(self._examples.exact_scores(before, self.picks))

    def guesses_after_updates(self) -> Ints:
        """(T,) the place in `classes` that each picked point is taken for just after its update."""
        after = self.current.raw_at(np.arange(1, self.updates + 1))
        return self._examples.exact_scores(after, self.picks).argmax(axis=1)

    def tally(self, rows: Ints, others: Floats | None = None) -> ClassTally:
        """For these training rows, and then for the points `others`."""
        more = [] if others is None else [self._examples.others(others).points.signed]
        points = np.vstack([self._examples.points.signed[rows], *more])
        weights = np.concatenate(list(self.current.raw_blocks()))
        return ClassTally(points, weights, self._arithmetic.true_weights(1.0))

    def losses(self, progress: Progress | None = None) -> Floats:
        """(T+1,) the sum over the rows of the highest score less the true class's."""
        leads = Leads(self._examples)
        return self._true_scores(
            np.concatenate([leads.losses(block) for block in self.current.raw_blocks(progress)])
        )
