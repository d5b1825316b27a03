"""The final answers of many runs that advance together, kept up as they go so that no history is needed."""

from collections.abc import Callable

import numpy as np

from pla_core.arrays import Floats, Ints


class Keeper:
    """Keeps the last weights. `weights` is (runs, d+1), raw, and changes in place as the runs go on."""

    def __init__(self, weights: Floats, count_mistakes: Callable[[Floats], Ints]) -> None:
        self._weights, self._count_mistakes = weights, count_mistakes

    def replaced(self, runs: Ints, before: Floats, visits: Ints) -> None:
        """These runs have just updated, at these visits."""

    def answers(self, visits: Ints) -> tuple[Floats, Floats]:
        """Raw weights and what to divide them by, after so many visits in all."""
        return self._weights, np.ones(len(visits))


class PocketKeeper(Keeper):
    def __init__(self, weights: Floats, count_mistakes: Callable[[Floats], Ints]) -> None:
        super().__init__(weights, count_mistakes)
        self._best, self._fewest = weights.copy(), count_mistakes(weights)

    def replaced(self, runs: Ints, before: Floats, visits: Ints) -> None:
        weights = self._weights[runs]
        mistakes = self._count_mistakes(weights)
        better = mistakes < self._fewest[runs]
        self._best[runs[better]], self._fewest[runs[better]] = weights[better], mistakes[better]

    def answers(self, visits: Ints) -> tuple[Floats, Floats]:
        return self._best, np.ones(len(visits))


class MeanKeeper(Keeper):
    def __init__(self, weights: Floats, count_mistakes: Callable[[Floats], Ints]) -> None:
        super().__init__(weights, count_mistakes)
        self._sums, self._since = np.zeros_like(weights), np.zeros(len(weights), np.int64)

    def replaced(self, runs: Ints, before: Floats, visits: Ints) -> None:
        self._sums[runs] += before * (visits - self._since[runs])[:, None]
        self._since[runs] = visits

    def answers(self, visits: Ints) -> tuple[Floats, Floats]:
        divisors = np.maximum(visits, 1.0)
        return self._sums + self._weights * (divisors - self._since)[:, None], divisors
