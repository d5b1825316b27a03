"""`repeat`: the same training under many seeds."""

import warnings
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from functools import partial
from math import ceil, prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Floats, Ints, Progress, between, share_of, unwatched
from pla_core.checks import check_points
from pla_core.classes import Labelled
from pla_core.courses import settings_from
from pla_core.declare import Setting
from pla_core.fast.lockstep import FEWEST_RUNS
from pla_core.fast.together import most_at_once, together, units_of
from pla_core.messages import Message
from pla_core.predictors import Predictor, Weights
from pla_core.run import Run
from pla_core.settings import MAX_SEED, Settings
from pla_core.trials import Data, Repeats, Trial

MOST_WEIGHTS_KEPT = 10_000_000
PILOT_WORTH = 6  # one run alone takes as long as so many in a large batch
TELLING_UPDATES = 10  # a shorter run may come out the same under another rule, by chance
MOST_RUNS = 100_000
RUNS = Setting(int, 1000, Message("Runs"), Message("How many times to train."), low=1, high=MOST_RUNS)

Part = tuple[Ints, Repeats]  # some runs' places among the seeds, and their results
Disagreements = Callable[[Ints, Floats], Floats]  # from some runs' places and weights to their P[f ≠ g]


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
    seeds, points = run_seeds(settings.seed, runs), check_points(X)
    most_weights = MOST_WEIGHTS_KEPT if len(seeds) * points.shape[1] <= MOST_WEIGHTS_KEPT else 0
    if not most_weights and settings.starts_at_zero and settings.space.straight:
        points, test = _without_zero_columns(points, test)
    return repeat_shared(Trial(points, y, for_many_runs(settings), test), seeds, progress, most_weights)


def _without_zero_columns(X: Floats, test: Data | None) -> tuple[Floats, Data | None]:
    """Of a large vocabulary, most words are in no row. Their weights would stay zero."""
    used = np.asarray(X.any(axis=0))
    used[0] = True  # there must be a feature
    if test:
        points = check_points(test[0], len(used))
        used |= points.any(axis=0)
        test = points.compress(used, axis=1), test[1]
    return X.compress(used, axis=1), test


def repeat_shared(
    trial: Trial,
    seeds: Ints,
    progress: Progress | None = None,
    most_weights: int = MOST_WEIGHTS_KEPT,
    disagreements: Disagreements | None = None,
) -> Repeats:
    """Every seed on the same data."""
    distinct = seeds if trial.settings.uses_seed else seeds[:1]  # else all are the same run
    parts = _parts(lambda place: trial, distinct, progress or unwatched, shared=True)
    repeats = _collected(parts, most_weights // len(seeds), disagreements)
    return repeats if distinct is seeds else replace(repeats.take(np.zeros(len(seeds), np.intp)), seeds=seeds)


def repeat_fresh(
    trial_of: Callable[[int], Trial],
    seeds: Ints,
    progress: Progress | None = None,
    disagreements: Disagreements | None = None,
) -> Repeats:
    """Run i has data of its own, `trial_of(i)`. Weights on different data cannot be compared, so none are kept."""
    return _collected(_parts(trial_of, seeds, progress or unwatched, shared=False), 0, disagreements)


def errors_on_tests(trial_of: Callable[[int], Trial], count: int, seed: int, progress: Progress) -> Floats:
    """Only the test error of each trial, all under one seed. For a few short runs, other measures would cost as much."""
    if count > FEWEST_RUNS:
        return np.asarray(repeat_fresh(trial_of, np.full(count, seed, np.int64), progress).test_error)

    def error(place: int) -> float:
        trial, own = trial_of(place), share_of(progress, place, count)
        assert trial.test
        run, measuring = _trained(trial, seed, own)
        return run.answer.last_error(*trial.test, measuring)

    return np.array([error(place) for place in range(count)])


def for_many_runs(settings: Settings) -> Settings:
    """With no kernel, the dual form makes the primal form's updates, and those are quicker to make."""
    is_linear_dual = settings.answer.dual and settings.space.has_weights
    return replace(settings, algorithm=settings.primal_algorithm) if is_linear_dual else settings


def _collected(parts: Iterator[Part], most_each: int, disagreements: Disagreements | None) -> Repeats:
    """In the order of the seeds, and without weights if a run has more than `most_each`."""
    places, kept = [], []
    for some, part in parts:
        if disagreements and part.weights is not None:
            part = replace(part, disagreement=disagreements(some, part.weights))
        too_many = part.weights is not None and prod(part.weights.shape[1:]) > most_each
        places.append(some)
        kept.append(replace(part, weights=None) if too_many else part)
    joined, order = Repeats.joined(kept), np.concatenate(places)
    return joined if (np.diff(order) > 0).all() else joined.take(order.argsort())


def _parts(
    trial_of: Callable[[int], Trial], seeds: Ints, progress: Progress, *, shared: bool
) -> Iterator[Part]:
    done, furthest = 0, 0.0

    def of_next(runs: int) -> Progress:
        def report(share: float) -> None:
            nonlocal furthest
            furthest = max(furthest, (done + share * runs) / len(seeds))  # a run may start again alone
            progress(furthest)

        return report

    # The first run goes alone. It shows how long a run takes, which the budget does not.
    first = trial_of(0)
    most = most_at_once(first, shared=shared)
    worth = PILOT_WORTH if min(most, len(seeds)) >= PILOT_WORTH * FEWEST_RUNS else 1
    pilot = _alone(first, seeds.item(0), of_next(worth))
    yield np.zeros(1, np.intp), pilot
    done = 1
    # It also joins the first batch, where it shows at no cost whether batches still agree with the loop.
    trials = {0: first} if most > 1 else {}
    del first  # data of its own may be large
    agrees: bool | None = None

    def alone(place: int, runs: int = 1) -> Repeats:
        return _alone(trials[place], seeds.item(place), of_next(runs)) if place else pilot

    for batch in np.array_split(np.arange(1, len(seeds)), ceil((len(seeds) - 1) / most) or 1):
        trials |= {place: trial_of(place) for place in batch.tolist()}
        alike: dict[Hashable, list[int]] = defaultdict(list)
        for place in trials:
            alike[None if shared or len(trials) < FEWEST_RUNS else units_of(trials[place])].append(place)
        for group in alike.values():
            places = np.array(group)
            if len(group) >= FEWEST_RUNS and agrees is not False:
                members, own = [trials[place] for place in group], of_next(int(np.count_nonzero(places)))
                finished, part = together(members, seeds[places], pilot.updates.item(), own)
                if agrees is None:
                    agrees = _agrees(part.take(finished), places[finished], partial(alone, runs=0))
                if agrees:
                    finished = finished[places[finished] > 0]
                    yield places[finished], part.take(finished)
                    done, places = done + len(finished), np.delete(places, finished)
            for place in places[places > 0].tolist():
                yield np.array([place]), alone(place)
                del trials[place]
                done += 1
        trials.clear()
    progress(1)


def _agrees(batched: Repeats, places: Ints, alone: Callable[[int], Repeats]) -> bool:
    """Batches have an update of their own, which does not follow an edit to the loop. So one run is made both ways."""
    run = np.flatnonzero(batched.updates >= min(TELLING_UPDATES, batched.updates.max()))[:1]
    ours, loops = batched.take(run), alone(places[run].item())
    if all(np.array_equal(getattr(ours, name), getattr(loops, name)) for name in ("updates", "weights")):
        return True
    warnings.warn(
        "The training loop differs from the update in pla_core/fast/batches.py, so these runs are made one by one. "
        "A rule that is added to pla_core/rules.py keeps the speed.",
        RuntimeWarning,
        stacklevel=1,
    )
    return False


def training_share(settings: Settings) -> float:
    """Of a run's progress. Most answers are at hand when training ends; the others need every step scored."""
    return 0.2 if settings.answer.predictor or not settings.space.has_weights else 1


def _trained(trial: Trial, seed: int, progress: Progress) -> tuple[Run, Progress]:
    """The run, and the progress that is left for measuring it."""
    progress(0)
    share = training_share(trial.settings)
    return trial.run(seed, between(progress, 0, share)), between(progress, share, 1)


def _alone(trial: Trial, seed: int, progress: Progress) -> Repeats:
    run, measuring = _trained(trial, seed, progress)
    train_error = run.count_result_mistakes(measuring) / run.rows

    def error(predictor: Predictor, points: Labelled | None) -> Floats | None:
        return np.array([predictor.error_on(points, between(progress, 1, 1))]) if points else None

    test_error = error(run.answer, trial.test_points)
    one = Repeats(
        np.array([seed], np.int64),
        np.array([run.updates], np.int64),
        np.array([run.stop == "converged"]),
        np.array([train_error]),
        test_error,
        test_error if run.answer is run.current else error(run.current, trial.test_points),
    )
    return one.with_weights(run.answer.weights_at(-1)[None]) if isinstance(run.answer, Weights) else one
