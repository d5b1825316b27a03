"""`repeat`: the same training under many seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.classes import Labelled
from pla_core.courses import settings_from
from pla_core.declare import Setting
from pla_core.examples import Examples
from pla_core.fast.counting import counter
from pla_core.fast.keepers import Keeper
from pla_core.fast.lockstep import Lockstep
from pla_core.messages import Message
from pla_core.predictors import Weights
from pla_core.settings import MAX_SEED, Settings
from pla_core.training import labelled, learn

Data = tuple[ArrayLike, ArrayLike]

MOST_WEIGHTS_KEPT = 10_000_000
MOST_RUNS = 100_000
RUNS = Setting(int, 1000, Message("Runs"), Message("How many times to train."), low=1, high=MOST_RUNS)

# Below this many runs at a time, one after another is faster than all together.
FEWEST_IN_LOCKSTEP = 24


@dataclass(frozen=True, eq=False)
class Repeats:
    """One entry for each run. Weights and errors are the answer's, except `last_test_error`."""

    seeds: Ints
    updates: Ints
    converged: Bools
    train_error: Floats
    test_error: Floats | None
    last_test_error: Floats | None
    unseen_error: Floats | None
    # A kernel and a vote have no weights, and many classes have no single w₀.
    weights: Floats | None = None  # (runs, d+1); left out past MOST_WEIGHTS_KEPT numbers
    w0: Floats | None = None
    norm2: Floats | None = None  # ‖w̃‖², with w₀

    def with_weights(self, weights: Floats) -> "Repeats":
        norm2 = np.square(weights).reshape(len(weights), -1).sum(axis=1)
        return replace(
            self, weights=weights, w0=weights[:, 0].copy() if weights.ndim == 2 else None, norm2=norm2
        )

    @staticmethod
    def joined(parts: Sequence["Repeats"]) -> "Repeats":
        columns = [[getattr(part, each.name) for part in parts] for each in fields(Repeats)]
        joined: list[Any] = [None if column[0] is None else np.concatenate(column) for column in columns]
        return Repeats(*joined)


def run_seeds(seed: int, runs: int) -> Ints:
    """Each seed has its own stretch of run seeds, so that two experiments share no run."""
    return (seed * MOST_RUNS + np.arange(RUNS.check("runs", runs), dtype=np.int64)) % (MAX_SEED + 1)


def repeat(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings | None = None,
    *,
    runs: int = RUNS.default,
    test: Data | None = None,
    progress: Progress | None = None,
    **changes: Any,
) -> Repeats:
    """Train `runs` times. Run i is exactly `train(X, y, ..., seed=result.seeds[i])`.

    >>> repeat([[3, 3], [4, 3], [1, 1]], [1, 1, -1], runs=500, order="random").converged.all().item()
    True
    """
    settings = settings_from(settings, changes)
    return repeat_seeds(X, y, settings, run_seeds(settings.seed, runs), test, progress)


def repeat_seeds(
    X: ArrayLike,
    y: ArrayLike,
    settings: Settings,
    seeds: Ints,
    test: Data | None = None,
    progress: Progress | None = None,
    unseen: Data | None = None,
) -> Repeats:
    """`unseen` is a second set of labelled points, such as new ones from a generator."""
    examples = labelled(X, y, settings)
    tests, unseens = (examples.others(*each) if each else None for each in (test, unseen))
    # Runs that draw nothing are all the same run.
    distinct = seeds if settings.uses_seed else seeds[:1]
    at_once = min(4096, 4_000_000 // examples.count, 40_000 // examples.width)
    keeper = settings.answer.keeper if min(at_once, len(distinct)) >= FEWEST_IN_LOCKSTEP else None
    size = at_once if keeper and isinstance(examples, Examples) else 1

    parts = []
    for begin in range(0, len(distinct), size):
        some = distinct[begin : begin + size]

        def report(share: float, begin: int = begin, count: int = len(some)) -> None:
            if progress:
                progress((begin + share * count) / len(distinct))

        report(0)
        if keeper and isinstance(examples, Examples):
            part = _together(Arithmetic(examples, settings), keeper, some, tests, unseens, report)
        else:
            part = _alone(examples, replace(settings, seed=int(some[0])), tests, unseens, report)
        too_many = part.weights is not None and part.weights[0].size * len(seeds) > MOST_WEIGHTS_KEPT
        parts.append(replace(part, weights=None) if too_many else part)
    return replace(Repeats.joined(parts * (len(seeds) // len(distinct))), seeds=seeds)


def _together(
    arithmetic: Arithmetic,
    keeper: type[Keeper],
    seeds: Ints,
    tests: Labelled | None,
    unseen: Labelled | None,
    progress: Progress,
) -> Repeats:
    batch = Lockstep(arithmetic, seeds, keeper)
    answers, divisors, converged = batch.finish(progress)

    def error(points: Labelled | None, weights: Floats) -> Floats | None:
        return counter(points, arithmetic.tolerance)(weights) / points.count if points else None

    return Repeats(
        seeds,
        batch.updates,
        converged,
        batch.count_mistakes(answers) / arithmetic.examples.count,
        error(tests, answers),
        error(tests, batch.weights),
        error(unseen, answers),
    ).with_weights(arithmetic.tidied(arithmetic.true_weights(answers) / divisors[:, None]))


def _alone(
    examples: Labelled,
    settings: Settings,
    tests: Labelled | None,
    unseen: Labelled | None,
    progress: Progress,
) -> Repeats:
    run = learn(examples, settings, progress=progress)
    asked = (run.answer, tests), (run.current, tests), (run.answer, unseen)
    one = Repeats(
        np.array([settings.seed]),
        np.array([run.updates]),
        np.array([run.stop == "converged"]),
        np.array([run.result_mistakes / examples.count]),
        *(np.array([predictor.error_on(points)]) if points else None for predictor, points in asked),
    )
    return one.with_weights(run.answer.weights_at(-1)[None]) if isinstance(run.answer, Weights) else one
