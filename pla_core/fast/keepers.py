"""The final answers of many runs that advance together, kept up as they go so that no history is needed."""

from collections.abc import Callable

import numpy as np

from pla_core.arrays import Floats, Ints


class Keeper:
    """Keeps the last weights. `weights` is (runs, d+1), raw, and changes in place as the runs go on.

    `mistakes` counts those of some runs' weights as they are now.
    """

    def __init__(self, weights: Floats, mistakes: Callable[[Ints], Ints]) -> None:
        self._weights = weights

    def before_update(self, runs: Ints, visits: Ints) -> None:
        """These runs are about to update, at these visits."""

    def after_update(self, runs: Ints) -> None:
        """These runs have new weights."""

    def answers(self, visits: Ints) -> tuple[Floats, Floats | float]:
        """Raw weights and what to divide them by, after so many visits in all."""
        return self._weights, 1.0


class PocketKeeper(Keeper):
    def __init__(self, weights: Floats, mistakes: Callable[[Ints], Ints]) -> None:
        super().__init__(weights, mistakes)
        self._mistakes = mistakes
        self._best, self._fewest = weights.copy(), mistakes(np.arange(len(weights)))

    def after_update(self, runs: Ints) -> None:
        mistakes = self._mistakes(runs)
        better = mistakes < self._fewest[runs]
        self._best[runs[better]], self._fewest[runs[better]] = self._weights[runs[better]], mistakes[better]

    def answers(self, visits: Ints) -> tuple[Floats, Floats | float]:
        return self._best, 1.0


class MeanKeeper(Keeper):
    def __init__(self, weights: Floats, mistakes: Callable[[Ints], Ints]) -> None:
        super().__init__(weights, mistakes)
        self._sums, self._since = np.zeros_like(weights), np.zeros(len(weights), np.int64)

    def before_update(self, runs: Ints, visits: Ints) -> None:
        self._sums[runs] += self._weights.take(runs, axis=0) * (visits - self._since[runs])[:, None]
        self._since[runs] = visits

    def answers(self, visits: Ints) -> tuple[Floats, Floats | float]:
        divisors = np.maximum(visits, 1.0)
        return self._sums + self._weights * (divisors - self._since)[:, None], divisors[:, None]
