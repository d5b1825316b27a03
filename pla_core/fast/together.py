"""Training and measuring many trials at once. Each gets the result that it would get alone."""

from collections.abc import Hashable, Sequence

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints, Progress
from pla_core.examples import Examples
from pla_core.fast.batches import GramBatch, KernelBatch, OwnRowsBatch, WeightBatch
from pla_core.fast.counting import counter, prediction_error
from pla_core.fast.gram import gram_pays
from pla_core.fast.lockstep import FEWEST_RUNS, Lockstep
from pla_core.fast.whole import has_long_decimals
from pla_core.starts import STARTS
from pla_core.training import training_examples
from pla_core.trials import Repeats, Trial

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
        # Measuring comes after a batch's last report of progress, so it must not take long either.
        measured = 300 + (trial.test_points.count if trial.test_points else 0)
        most = MOST_CELLS // (examples.width * (examples.count + measured))
    elif gram_pays(trial.arithmetic):
        most = MOST_CELLS // 2 // max(examples.count, examples.width)
    else:
        most = min(MOST_CELLS // examples.count, 40_000 // examples.width)
    return min(most, 4096) if most >= FEWEST_RUNS else 1


def units_of(trial: Trial) -> Hashable:
    """Trials on different data can share a batch if they count in the same units."""
    if has_long_decimals(trial.X) and not trial.settings.has_fractions:
        # Long decimals are never scaled, so the units are known without building the examples.
        return trial.X.shape
    arithmetic = trial.arithmetic
    return trial.X.shape, arithmetic.examples.whole, arithmetic.examples.scale, arithmetic.tolerance


def together(
    trials: Sequence[Trial], seeds: Ints, usual_updates: int, progress: Progress
) -> tuple[Ints, Repeats]:
    """Which of the runs were finished, and their results. Runs on the same data have the same `Trial`."""
    first, runs = trials[0], np.arange(len(seeds))
    examples, test, settings = first.arithmetic.examples, first.test_points, first.settings
    assert test is None or isinstance(test, Examples)
    has_weights = settings.space.has_weights
    batch = _weight_batch(trials, seeds) if has_weights else KernelBatch(examples, test, len(seeds))
    lockstep = Lockstep(batch, settings, examples.count, seeds)
    finished = lockstep.advance(usual_updates, progress)
    converged = batch.is_done(runs)

    if isinstance(batch, KernelBatch):
        errors = batch.test_mistakes(runs) / test.count if test else None
        train_error = batch.mistakes(runs) / examples.count
        return finished, Repeats(seeds, lockstep.updates, converged, train_error, errors, errors)

    answers, divisors = batch.keeper.answers(lockstep.visit_counts(converged))
    are_last = answers is batch.weights
    mistakes = batch.mistakes(runs) if are_last else batch.mistakes_of(answers, runs)
    test_error = _test_errors(trials, answers)
    last_error = test_error if are_last else _test_errors(trials, batch.weights)
    weights = batch.arithmetic.true_weights(answers) / divisors
    repeats = Repeats(seeds, lockstep.updates, converged, mistakes / examples.count, test_error, last_error)
    return finished, repeats.with_weights(batch.arithmetic.tidied(weights))


def _weight_batch(trials: Sequence[Trial], seeds: Ints) -> WeightBatch:
    arithmetic = trials[0].arithmetic
    keeper = arithmetic.settings.answer.keeper
    assert keeper
    if trials[0] is trials[-1]:
        kind = GramBatch if gram_pays(arithmetic) else WeightBatch
        return kind(arithmetic, arithmetic.starts(seeds), keeper)
    X, y = np.concatenate([each.X for each in trials]), np.concatenate([each.y for each in trials])
    joint = Arithmetic(training_examples(X, y, arithmetic.settings), arithmetic.settings)
    if not STARTS[arithmetic.settings.init].fitted:
        return OwnRowsBatch(joint, joint.starts(seeds), keeper)
    starts = np.concatenate([each.arithmetic.starts(seeds[run : run + 1]) for run, each in enumerate(trials)])
    joint.allow_for(starts)
    return OwnRowsBatch(joint, starts, keeper)


def _test_errors(trials: Sequence[Trial], weights: Floats) -> Floats | None:
    examples, tolerance = trials[0].arithmetic.examples, trials[0].arithmetic.tolerance
    if not (points := trials[0].test_points):
        return None
    if trials[0] is trials[-1]:
        return counter(points, tolerance)(weights) / points.count
    pairs = zip(weights, trials, strict=True)
    return np.array([prediction_error(examples, w, tolerance, *each.test) for w, each in pairs if each.test])
