"""`repeat`: the same training under many seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.checks import check_data
from pla_core.declare import Setting
from pla_core.examples import Examples
from pla_core.fast.counting import MistakeCounter
from pla_core.fast.lockstep import Lockstep
from pla_core.messages import Message
from pla_core.run import judged_by_prediction
from pla_core.settings import MAX_SEED, Settings
from pla_core.training import learn, training_examples

MOST_RUNS = 100_000
RUNS = Setting(int, 1000, Message("Runs"), Message("How many times to train."), low=1, high=MOST_RUNS)

# Below this many runs at a time, one after another is faster than all together.
FEWEST_IN_LOCKSTEP = 24


@dataclass(frozen=True, eq=False)
class Repeats:
    """One entry for each run. Weights and errors are the pocket's for Pocket, except `last_test_error`."""

    seeds: Ints
    updates: Ints
    converged: Bools
    train_error: Floats
    weights: Floats | None  # (runs, d+1); a kernel has none
    test_error: Floats | None
    last_test_error: Floats | None

    @property
    def w0(self) -> Floats | None:
        return None if self.weights is None else self.weights[:, 0]

    @property
    def norm2(self) -> Floats | None:
        """‖w̃‖², with w₀."""
        return None if self.weights is None else np.square(self.weights).sum(axis=1)

    @staticmethod
    def joined(parts: Sequence["Repeats"]) -> "Repeats":
        columns = [[getattr(part, each.name) for part in parts] for each in fields(Repeats)]
        joined: list[Any] = [None if column[0] is None else np.concatenate(column) for column in columns]
        return Repeats(*joined)


def run_seeds(seed: int, runs: int) -> Ints:
    """Each seed has its own stretch of run seeds, so that two experiments share no run."""
    return (seed * MOST_RUNS + np.arange(RUNS.check("runs", runs))) % (MAX_SEED + 1)


def repeat(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    *,
    runs: int = RUNS.default,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    progress: Progress | None = None,
    **changes: Any,
) -> Repeats:
    """Train `runs` times. Run i is exactly `train(X, y, ..., seed=result.seeds[i])`.

    >>> repeat([[3, 3], [4, 3], [1, 1]], [1, 1, -1], runs=500, order="random").converged.all().item()
    True
    """
    settings = replace(settings or Settings(), **changes)
    return repeat_seeds(X, y, settings, run_seeds(settings.seed, runs), test, progress)


def repeat_seeds(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings,
    seeds: Ints,
    test: tuple[ArrayLike, ArrayLike] | None = None,
    progress: Progress | None = None,
) -> Repeats:
    examples = training_examples(X, y, settings)
    tests = judged_by_prediction(*check_data(*test, examples.width - 1), settings) if test else None
    at_once = min(4096, 4_000_000 // examples.count, 40_000 // examples.width)
    together = settings.algorithm != "dual" and min(at_once, len(seeds)) >= FEWEST_IN_LOCKSTEP
    size = at_once if together else 1

    parts = []
    for begin in range(0, len(seeds), size):
        some = seeds[begin : begin + size]

        def report(share: float, begin: int = begin, count: int = len(some)) -> None:
            if progress:
                progress((begin + share * count) / len(seeds))

        report(0)
        parts.append((_together if together else _alone)(examples, settings, some, tests, report))
    return Repeats.joined(parts)


def _together(
    examples: Examples, settings: Settings, seeds: Ints, tests: Examples | None, progress: Progress
) -> Repeats:
    batch = Lockstep(examples, settings, seeds)
    batch.finish(progress)
    mistakes = batch.count_mistakes(batch.best)
    test_error = last_test_error = None
    if tests:
        count = MistakeCounter(tests)
        test_error, last_test_error = count(batch.best) / tests.count, count(batch.last) / tests.count
    weights = batch.best * settings.rate / examples.scale
    return Repeats(
        seeds, batch.updates, mistakes == 0, mistakes / examples.count, weights, test_error, last_test_error
    )


def _alone(
    examples: Examples, settings: Settings, seeds: Ints, tests: Examples | None, progress: Progress
) -> Repeats:
    run = learn(examples, replace(settings, seed=int(seeds[0])), progress=progress)

    def test_error(step: int) -> Floats | None:
        return tests.is_mistake(run.margins_at(step, tests)).mean(keepdims=True) if tests else None

    return Repeats(
        seeds,
        np.array([run.updates]),
        np.array([run.stop == "converged"]),
        np.array([run.result_mistakes / examples.count]),
        run.result[None] if settings.kernel == "linear" else None,
        test_error(run.result_step),
        test_error(run.updates),
    )
