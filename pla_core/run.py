"""A run is a start and a list of updates. Everything else is derived from those, on demand."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.derived import Chosen, best_so_far
from pla_core.history import History
from pla_core.predictors import Predictor, Steps, Weights
from pla_core.summary import summary


class Run(ABC):
    """What every run has. Step t means "after t updates", and a curve has a value for each step from 0 to T.

    `current` is what the loop held at each step, and `answer` is what the algorithm would answer with there.
    The curves here are those of `current`, and the predictions are those of the last `answer`.
    """

    current: Predictor
    answer: Predictor

    def __init__(self, arithmetic: Arithmetic, history: History) -> None:
        self._arithmetic, self._history = arithmetic, history
        self.settings, self.stop, self.updates = history.settings, history.stop, len(history.picks)
        self.rows = history.rows  # N
        self.picks = history.picks  # (T,) the row of each update
        self.visits = history.visits  # (T,) how many visits came before it
        self._result_mistakes: int | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {summary(self)}>"

    @property
    def step_sizes(self) -> Floats:
        """(T,) each update added this times y·x̃."""
        return self._arithmetic.true_steps(self._history.steps)

    @property
    def visit_count(self) -> int:
        """How many visits a plain loop would make, with those that find nothing left to update."""
        return self._history.visit_count

    @property
    def lifetimes(self) -> Floats:
        """(T+1,) after how many visits the weights of each step were the current ones."""
        return self._history.lifetimes

    @property
    def epochs(self) -> Ints | None:
        """(T,) the epoch of each update, from 1, if the order makes passes."""
        return self.visits // self.rows + 1 if self.settings.visiting.passes else None

    @property
    def updates_per_epoch(self) -> Ints | None:
        """One count for each pass that was begun."""
        passes = -(-self.visit_count // self.rows)
        return None if self.epochs is None else np.bincount(self.epochs.astype(np.intp) - 1, minlength=passes)

    @property
    def met_tie(self) -> bool:
        """Whether some visit was decided by a tie, which rounding could have decided otherwise."""
        return self._arithmetic.met_tie

    def parts_from(self, other: "Run") -> int | None:
        """The first update, from 1, that only one of two runs in the same order makes."""
        mine, theirs = self._decisions(), other._decisions()
        both = min(len(mine), len(theirs))
        same = int(np.append((mine[:both] != theirs[:both]).any(axis=1), True).argmax())
        return None if same == len(mine) == len(theirs) else same + 1

    def _decisions(self) -> Ints:
        return self.visits[:, None]

    def count_mistakes(self, progress: Progress | None = None) -> Ints:
        return self.current.count_mistakes(progress)

    @property
    def mistakes(self) -> Ints:
        """(T+1,) how many training points each step gets wrong."""
        return self.current.mistakes

    def wrong_at(self, step: Steps) -> Bools:
        return self.current.wrong_at(step)

    def errors(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> Floats:
        """(T+1,) the share of other labelled points that each step predicts wrongly."""
        return self.current.errors(X, y, progress)

    @abstractmethod
    def losses(self, progress: Progress | None = None) -> Floats:
        """(T+1,) by how much the mistakes are wrong, in all: L = −Σ y·(w·x + b) for two classes."""

    @cached_property
    def pocket_steps(self) -> Ints:
        """(T+1,) the earliest step with the fewest mistakes so far."""
        return best_so_far(self.mistakes)

    @property
    def result_step(self) -> int:
        """The step that the answer comes from: the last, unless the algorithm chooses another."""
        return self.answer.last_choice if isinstance(self.answer, Chosen) else self.updates

    def count_result_mistakes(self, progress: Progress | None = None) -> int:
        if self._result_mistakes is None:
            is_clean = self.stop == "converged" and self.answer is self.current
            self._result_mistakes = 0 if is_clean else self.answer.last_mistakes(progress)
        return self._result_mistakes

    @property
    def result_mistakes(self) -> int:
        """How many training points the answer gets wrong."""
        return self.count_result_mistakes()

    def scores(self, X: ArrayLike) -> Floats:
        """The answer's score for each row of `X`."""
        return self.answer.scores(X)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The answer's class for each row of `X`."""
        return self.answer.predict(X)


class WeightedRun(Run):
    """A run that keeps weights. With many classes, each array here has one more axis, for the class."""

    current: Weights

    def __init__(self, arithmetic: Arithmetic, history: History, current: Weights) -> None:
        super().__init__(arithmetic, history)
        derive = self.settings.answer.predictor
        self.current, self.answer = current, derive(current) if derive else current

    @property
    def weights(self) -> Floats:
        """(T+1, d+1), with w₀ first."""
        return self.current.weights

    @cached_property
    def result(self) -> Floats:
        """(d+1,) the answer's weights, with w₀ first."""
        if not isinstance(self.answer, Weights):
            raise AttributeError("This algorithm's answer is not one weight vector. Use predict or scores.")
        return self.answer.weights_at(-1)

    @property
    def w(self) -> Floats:
        return self.result[..., 1:]

    @property
    def b(self) -> Any:
        b = self.result[..., 0] * self.settings.x0 + 0.0
        return b if b.ndim else float(b)
