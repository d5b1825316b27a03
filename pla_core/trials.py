"""What a repeated run trains on and is measured on, and what is kept of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.classes import Labelled
from pla_core.examples import Examples
from pla_core.fast.counting import counter, prediction_error
from pla_core.run import Run
from pla_core.settings import Settings
from pla_core.training import labelled, learn

Data = tuple[ArrayLike, ArrayLike]


@dataclass(eq=False)
class Trial:
    X: Floats
    y: ArrayLike
    settings: Settings
    test: Data | None = None

    @cached_property
    def examples(self) -> Labelled:
        return labelled(self.X, self.y, self.settings)

    @cached_property
    def test_points(self) -> Labelled | None:
        return self.examples.others(*self.test) if self.test else None

    def run(self, seed: int, progress: Progress) -> Run:
        settings = self.settings if seed == self.settings.seed else replace(self.settings, seed=seed)
        return learn(self.examples, settings, progress=progress)

    def errors_on(self, X: ArrayLike, y: ArrayLike) -> Callable[[Floats], Floats]:
        """From the true weights of some runs to the share of these other points that each predicts wrongly."""
        count = cache(lambda: counter(self.examples.others(X, y), 0))  # for one run it does not pay

        def errors(weights: Floats) -> Floats:
            if len(weights) == 1 and isinstance(self.examples, Examples):
                return np.array([prediction_error(self.examples, weights[0], 0, X, y)])
            return count()(weights) / np.size(y)

        return errors

    @cached_property
    def arithmetic(self) -> Arithmetic:
        return Arithmetic(self.examples.points, self.settings)


@dataclass(frozen=True, eq=False)
class Repeats:
    """One entry for each run. Weights and errors are the answer's, except `last_test_error`."""

    seeds: Ints
    updates: Ints
    converged: Bools
    train_error: Floats
    test_error: Floats | None
    last_test_error: Floats | None
    disagreement: Floats | None = None  # P[f ≠ g], where the target f is known
    # A kernel and a vote have no weights, and many classes have no single w₀.
    weights: Floats | None = None  # (runs, d+1); left out past ten million numbers
    w0: Floats | None = None
    norm2: Floats | None = None  # ‖w̃‖², with w₀

    def with_weights(self, weights: Floats) -> "Repeats":
        norm2 = np.square(weights).reshape(len(weights), -1).sum(axis=1)
        return replace(
            self, weights=weights, w0=weights[:, 0].copy() if weights.ndim == 2 else None, norm2=norm2
        )

    def take(self, runs: Ints) -> "Repeats":
        columns: list[Any] = [None if column is None else column[runs] for column in vars(self).values()]
        return Repeats(*columns)

    @staticmethod
    def joined(parts: Sequence["Repeats"]) -> "Repeats":
        columns = [[getattr(part, each.name) for part in parts] for each in fields(Repeats)]
        joined: list[Any] = [None if column[0] is None else np.concatenate(column) for column in columns]
        return Repeats(*joined)
