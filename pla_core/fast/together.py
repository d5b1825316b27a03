"""Training and measuring many trials at once. Each gets the result that it would get alone."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.examples import Examples
from pla_core.fast.batches import GramBatch, KernelBatch, OwnRowsBatch, WeightBatch
from pla_core.fast.counting import counter, prediction_error
from pla_core.fast.lockstep import FEWEST_RUNS, Lockstep
from pla_core.trials import Data, Repeats, Trial

MOST_CELLS = 4_000_000  # in any one array of a batch


def most_at_once(trial: Trial, *, shared: bool) -> int:
    """How many runs on data like this can advance together: 1 if that is not possible, or would not pay."""
    examples = trial.examples
    if not (isinstance(examples, Examples) and examples.settings.answer.keeper):
        return 1
    if not examples.settings.space.has_weights:
        scored = 2 * (examples.count + (trial.test_points.count if trial.test_points else 0))
        most = MOST_CELLS // scored if shared and examples.count * scored <= 4 * MOST_CELLS else 1
    elif not shared:
        measured = sum(each.count for each in (trial.test_points, trial.unseen_points) if each)
        most = MOST_CELLS // (examples.width * (examples.count + measured // 25))
    elif GramBatch.suits(trial.arithmetic):
        most = MOST_CELLS // 2 // max(examples.count, examples.width)
    else:
        most = min(MOST_CELLS // examples.count, 40_000 // examples.width)
    return min(most, 4096) if most >= FEWEST_RUNS else 1


def units_of(trial: Trial) -> Hashable:
    """Trials on different data can share a batch if they count in the same units."""
    arithmetic = trial.arithmetic
    return (
        arithmetic.examples.signed.shape,
        arithmetic.examples.whole,
        arithmetic.examples.scale,
        arithmetic.tolerance,
    )


def together(
    trials: Sequence[Trial], seeds: Ints, usual_updates: int, progress: Progress
) -> tuple[Ints, Repeats]:
    """Which of the runs were finished, and their results."""
    first, runs = trials[0], np.arange(len(seeds))
    examples, test = first.arithmetic.examples, first.test_points
    settings, shared = examples.settings, first is trials[-1]
    assert test is None or isinstance(test, Examples)
    batch = (
        _weight_batch(trials, seeds)
        if settings.space.has_weights
        else KernelBatch(examples, test, len(seeds))
    )
    lockstep = Lockstep(batch, settings, examples.count, seeds)
    finished = lockstep.advance(usual_updates, progress)
    converged: Bools = batch.is_done(runs)

    if isinstance(batch, KernelBatch):
        errors = batch.test_mistakes(runs) / test.count if test else None
        train_error = batch.mistakes(runs) / examples.count
        return finished, Repeats(seeds, lockstep.updates, converged, train_error, errors, errors, None)

    answers, divisors = batch.keeper.answers(lockstep.visit_counts(converged))
    are_last = answers is batch.weights
    mistakes = batch.mistakes(runs) if are_last else batch.mistakes_of(answers, runs)
    measure = _errors_on_shared if shared else _errors_on_own
    test_error = measure(trials, "test", answers)
    weights = batch.arithmetic.true_weights(answers)
    return finished, Repeats(
        seeds,
        lockstep.updates,
        converged,
        mistakes / examples.count,
        test_error,
        test_error if are_last else measure(trials, "test", batch.weights),
        measure(trials, "unseen", answers),
    ).with_weights(_tidied(trials, weights if divisors is None else weights / divisors[:, None]))


def _weight_batch(trials: Sequence[Trial], seeds: Ints) -> WeightBatch:
    arithmetic = trials[0].arithmetic
    keeper = arithmetic.settings.answer.keeper
    assert keeper
    if trials[0] is trials[-1]:
        kind = GramBatch if GramBatch.suits(arithmetic) else WeightBatch
        return kind(arithmetic, arithmetic.starts(seeds), keeper)
    joint = Arithmetic(Examples.joined([each.arithmetic.examples for each in trials]), arithmetic.settings)
    if arithmetic.settings.starts_at_zero:
        return OwnRowsBatch(joint, joint.starts(seeds), keeper)
    starts = np.concatenate([each.arithmetic.starts(seeds[run : run + 1]) for run, each in enumerate(trials)])
    joint.allow_for(starts)
    return OwnRowsBatch(joint, starts, keeper)


def _tidied(trials: Sequence[Trial], weights: Floats) -> Floats:
    if trials[0] is trials[-1] or not trials[0].arithmetic.tolerance:
        return trials[0].arithmetic.tidied(weights)
    return np.array([each.arithmetic.tidied(w) for each, w in zip(trials, weights, strict=True)])


def _errors_on_shared(trials: Sequence[Trial], which: str, weights: Floats) -> Floats | None:
    points = getattr(trials[0], f"{which}_points")
    return counter(points, trials[0].arithmetic.tolerance)(weights) / points.count if points else None


def _errors_on_own(trials: Sequence[Trial], which: str, weights: Floats) -> Floats | None:
    if getattr(trials[0], which) is None:
        return None
    errors = []
    for trial, w in zip(trials, weights, strict=True):
        data: Data | Callable[[], Data] = getattr(trial, which)
        X, y = data() if callable(data) else data
        errors.append(prediction_error(trial.arithmetic.examples, w, trial.arithmetic.tolerance, X, y))
    return np.array(errors)
