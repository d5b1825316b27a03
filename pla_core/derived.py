"""Predictors that are made from a run's own weights: the best so far, their mean, and their vote."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Floats, Ints, Progress
from pla_core.examples import Examples
from pla_core.predictors import Predictor, Weights, accumulate, along_first_axis

if TYPE_CHECKING:
    from pla_core.classes import Labelled


class Derived(Predictor):
    def __init__(self, current: Weights) -> None:
        super().__init__(current._examples, current._arithmetic, current._history)
        self.current = current

    @cached_property
    def _visits(self) -> Floats:
        """(T+1,) how many visits each step covers, and at least one."""
        return np.maximum(self._history.lifetimes.cumsum(), 1)


class Chosen(Derived, Weights):
    """At each step, the weights of that step or of an earlier one."""

    @abstractmethod
    def choose(self) -> Ints:
        """(T+1,) which step's weights answer at each step."""

    @cached_property
    def steps(self) -> Ints:
        return self.choose()

    @property
    def last_choice(self) -> int:
        return int(self.steps[-1])

    def raw_blocks(self, progress: Progress | None = None) -> Iterator[Floats]:
        yield self.current.raw_at(self.steps)

    @cached_property
    def norms(self) -> Floats:
        return self.current.norms[self.steps]

    def raw_at(self, steps: Ints) -> Floats:
        only_last = len(steps) == 1 and steps[0] == len(self._history.picks)
        return self.current.raw_at(np.array([self.last_choice]) if only_last else self.steps[steps])

    def count_on(self, points: "Labelled", progress: Progress | None) -> Ints:
        if points is self._examples:
            return self.current.count_mistakes(progress)[self.steps]
        return self.current.count_on(points, progress)[self.steps]


def best_so_far(mistakes: Ints) -> Ints:
    """For each step, the earliest one with the fewest mistakes up to there."""
    improves = np.diff(np.minimum.accumulate(mistakes), prepend=0) < 0
    return np.maximum.accumulate(np.where(improves, np.arange(len(improves)), 0))


class Pocket(Chosen):
    def choose(self) -> Ints:
        return best_so_far(self.current.mistakes)

    @property
    def _is_last(self) -> bool:
        """Every step before the last had a mistake to update on, so there is no need to count."""
        return self._history.stop == "converged" and self._history.settings.updates_on_mistakes

    @property
    def last_choice(self) -> int:
        return len(self._history.picks) if self._is_last else super().last_choice

    def last_error(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> float:
        self.last_mistakes(progress)  # choosing the pocket is the long part
        return super().last_error(X, y, progress)

    def last_mistakes(self, progress: Progress | None = None) -> int:
        return 0 if self._is_last else int(self.count_mistakes(progress)[-1])


class Mean(Derived, Weights):
    """Σ lifetimeₛ·w̃ₛ ÷ Σ lifetimeₛ over the steps s so far: the mean of the weights after every visit.

    Its raw weights are the sums, which are still whole numbers. Before any visit, it is the current weights.
    """

    def raw_blocks(self, progress: Progress | None = None) -> Iterator[Floats]:
        return _running_totals(self.current.raw_blocks(progress), self._history.lifetimes)

    def _true(self, raw: Floats, steps: Ints) -> Floats:
        return super()._true(raw, steps) / along_first_axis(self._visits[steps], raw)


class Vote(Derived):
    """The weights after each visit cast one vote. The score is the lead of +1, as a share of the votes."""

    def raw_stream(self, points: "Labelled", progress: Progress | None = None) -> Iterator[Floats]:
        assert isinstance(points, Examples)
        votes = (points.votes(raw) for raw in self.current.raw_stream(points, progress))
        return _running_totals(votes, self._history.lifetimes)

    def _true_scores(self, raw: Floats, points: "Labelled", steps: Ints) -> Floats:
        return raw / self._visits[steps, None]


def _running_totals(blocks: Iterator[NDArray[Any]], lifetimes: Floats) -> Iterator[Floats]:
    """Σ lifetime × value up to each step; the value itself while every lifetime so far is zero."""
    unseen = int(np.searchsorted(lifetimes.cumsum(), 0, side="right"))
    begin, carried = 0, np.zeros(())
    for block in blocks:
        totals = block * along_first_axis(lifetimes[begin : begin + len(block)], block)
        totals[0] += carried
        accumulate(totals)
        carried = totals[-1].copy()
        totals[: max(0, unseen - begin)] = block[: max(0, unseen - begin)]
        begin += len(block)
        yield totals
