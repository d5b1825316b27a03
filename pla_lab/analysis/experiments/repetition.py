"""One thing to repeat, and what came of repeating it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from pla_core import GeneratorSettings, InputError, Repeats, Run, Settings, generate
from pla_core.arrays import Floats, Progress, between, share_of, unwatched
from pla_core.curves import MeanCurves, mean_curves
from pla_core.declare import declared
from pla_core.generators import Sampler
from pla_core.messages import Message
from pla_core.repeats import for_many_runs, repeat_fresh, repeat_shared, run_seeds, training_share
from pla_core.trials import Data, Trial
from pla_lab.analysis.clock import LOWER_THE_BUDGET, Clock, rounded_down, with_steady_span
from pla_lab.analysis.experiments.fresh import UNSEEN_POINTS, FreshSets, disagreements_on
from pla_lab.analysis.experiments.settings import MEASURES
from pla_lab.analysis.folds import fold_errors
from pla_lab.analysis.limits import Limits
from pla_lab.analysis.training import for_training_rows, trial_of
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, PreparedData, prepare

MOST_WEIGHTS_KEPT = 100_000


@dataclass(frozen=True)
class Repetition:
    """With `dataset` None the data comes from `generator`: anew for each run if `fresh`."""

    settings: Settings
    preparation: PreparationSettings
    dataset: Dataset | None = None
    test: Dataset | None = None
    generator: GeneratorSettings | None = None
    fresh: bool = False

    @property
    def values(self) -> dict[str, Any]:
        """Every setting, by name."""
        groups = self.settings, self.preparation, self.generator
        return {name: value for group in groups if group for name, value in asdict(group).items()}

    def changed(self, **changes: Any) -> "Repetition":
        """Settings that no longer apply go back to their defaults. Other data is generated, without edits."""
        values = self.values | changes
        return replace(
            self,
            settings=Settings.applicable(values),
            preparation=PreparationSettings.applicable(values),
            generator=self.generator and GeneratorSettings.applicable(values),
            dataset=None if changes.keys() & declared(GeneratorSettings) else self.dataset,
        )

    def of_seed(self, seed: int) -> "Repetition":
        """The single run with this seed."""
        generator = replace(self.generator, data_seed=seed) if self.generator and self.fresh else None
        settings = replace(self.settings, seed=seed)
        return replace(self, settings=settings, generator=generator or self.generator, fresh=False)

    def takes(self, **changes: Any) -> bool:
        """Whether these values all apply."""
        values = self.changed(**changes).values
        return all(values.get(name) == value for name, value in changes.items())

    @property
    def runs_differ(self) -> bool:
        return self.fresh or self.settings.uses_seed

    def prepared(self) -> PreparedData:
        if self.dataset:
            return prepare(self.dataset, self.preparation, self.test)
        return prepare(Dataset.generated(generate(self.generator)), self.preparation)

    def run(self, runs: int, progress: Progress | None = None) -> "Outcome":
        seeds = run_seeds(self.settings.seed, runs)
        if self.generator and self.fresh:
            sets = FreshSets(self.generator, self.preparation, self.settings, seeds)
            return Outcome(self, repeat_fresh(sets.trial, seeds, progress, sets.disagreements))
        prepared = self.prepared()
        trial = trial_of(prepared, for_many_runs(for_training_rows(self.settings, prepared)))
        disagreements = None
        if self.generator and self.settings.answers_with_weights:
            unseen = Sampler(self.generator).unseen(self.generator.data_seed, UNSEEN_POINTS)
            disagreements = disagreements_on(unseen, trial, prepared)
        return Outcome(self, repeat_shared(trial, seeds, progress, MOST_WEIGHTS_KEPT, disagreements))

    def mean_curves(self, runs: int, limits: Limits, progress: Progress | None = None) -> MeanCurves:
        seeds = run_seeds(self.settings.seed, runs if self.runs_differ else 1).tolist()
        counting: Progress = unwatched
        settings = replace(self.settings, max_updates=min(self.settings.budget, limits.curve_updates + 1))

        def trial(data_seed: int) -> Trial:
            prepared = self.of_seed(data_seed).prepared()
            return trial_of(prepared, for_many_runs(for_training_rows(settings, prepared)))

        def one(place: int) -> tuple[Run, Data | None]:
            nonlocal counting
            own = share_of(progress, place, len(seeds))
            own(0)
            each, counting = shared or trial(seeds[place]), between(own, 0.5, 1)
            run = each.run(seeds[place], between(own, 0, 0.5))
            if run.updates > limits.curve_updates:
                raise InputError(
                    "The limit for curves is {most:,} updates. Lower the budget.", most=limits.curve_updates
                )
            return run, each.test

        shared = None if self.fresh else trial(0)
        return mean_curves(map(one, range(len(seeds))), lambda share: counting(share))

    def fold_errors(self, limits: Limits, progress: Progress | None = None) -> Floats | None:
        """Those of one cross-validation, if there are folds."""
        if self.preparation.folds is None:
            return None
        prepared = self.prepared()
        return fold_errors(prepared, for_training_rows(self.settings, prepared), limits, progress)


@dataclass(frozen=True, eq=False)
class Outcome:
    repetition: Repetition
    repeats: Repeats
    cv_error: float | None = None

    @property
    def unconverged(self) -> int:
        return int((~self.repeats.converged).sum())

    @property
    def measures(self) -> dict[str, Floats]:
        """One value for each run, of each measure that applies."""
        return {name: each for name in MEASURES if (each := getattr(self.repeats, name)) is not None}

    def columns(self) -> dict[str, Any]:
        seeds = self.repeats.seeds
        run = np.arange(1, len(seeds) + 1)
        return {"run": run, "seed": seeds, "converged": self.repeats.converged.astype(int), **self.measures}


def run_each(
    repetitions: Sequence[Repetition], runs: int, limits: Limits, progress: Progress | None = None
) -> list[Outcome]:
    """The same number of runs of each, and with folds, one cross-validation of each."""
    return Experiment(repetitions, runs, limits, progress).outcomes()


def curves_of(
    repetition: Repetition, runs: int, limits: Limits, progress: Progress | None = None
) -> MeanCurves:
    single = repetition.changed(folds=None)
    return single.mean_curves(runs, limits, Experiment([single], runs, limits, progress).clock.part(runs))


class Experiment:
    """One request, on one clock. `further` is how many more runs of each repetition its caller will time."""

    def __init__(
        self,
        repetitions: Sequence[Repetition],
        runs: int,
        limits: Limits,
        progress: Progress | None,
        further: int = 0,
    ) -> None:
        self._repetitions, self._runs, self._limits = repetitions, runs, limits
        total = sum(runs + (each.preparation.folds or 0) + further for each in repetitions)
        self.clock = Clock(limits.seconds, total, self._advice, progress)

    def outcomes(self, between_ends: Sequence[float] = ()) -> list[Outcome]:
        """`between_ends` places the third and later repetitions between the first, at 0, and the second, at 1."""
        places = [(), between_ends, *[()] * len(self._repetitions)]
        outcomes = list(map(self._outcome, self._repetitions, places))
        return [self._with_folds(each) for each in outcomes]

    def _outcome(self, repetition: Repetition, between_ends: Sequence[float]) -> Outcome:
        progress = self.clock.part(self._runs, between_ends)
        first_run = 1 / self._runs if repetition.runs_differ else 1  # of the progress
        counting = training_share(repetition.settings) * first_run, first_run
        return repetition.run(self._runs, with_steady_span(progress, *counting, self._limits.seconds))

    def _with_folds(self, outcome: Outcome) -> Outcome:
        repetition = outcome.repetition
        errors = repetition.fold_errors(self._limits, self.clock.part(repetition.preparation.folds or 0))
        return outcome if errors is None else replace(outcome, cv_error=float(errors.mean()))

    def _advice(self, share: float) -> Message:
        fewer = rounded_down(share * self._runs)
        if fewer and any(each.runs_differ for each in self._repetitions):
            return Message("Lower the runs to {runs:,}, or lower the budget.", runs=fewer)
        return LOWER_THE_BUDGET


def summarize(values: Floats) -> dict[str, float | None]:
    size = float(np.abs(values).max()) or 1.0  # squares of ‖w‖² could overflow
    se = float((values / size).std(ddof=1) * size / np.sqrt(len(values))) if len(values) > 1 else None
    return {"mean": float(values.mean()), "se": se, "median": float(np.median(values))}
