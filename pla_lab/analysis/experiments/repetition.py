"""One thing to repeat, and what came of repeating it."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from pla_core import GeneratorSettings, InputError, Repeats, Run, Settings, generate, train
from pla_core.arrays import Floats, Progress
from pla_core.curves import MeanCurves, mean_curves
from pla_core.declare import declared
from pla_core.generators import Sampler
from pla_core.lift import monomial_count
from pla_core.repeats import for_many_runs, repeat_fresh, repeat_shared, run_seeds
from pla_core.settings import USUAL_BUDGET
from pla_core.training import labelled
from pla_core.trials import Data, Trial
from pla_lab.analysis.experiments.settings import MEASURES
from pla_lab.analysis.folds import fold_errors
from pla_lab.analysis.limits import Limits, RepeatLimits, weighted_rows
from pla_lab.analysis.training import for_training_rows, labels_of
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, PreparedData, prepare

UNSEEN_POINTS = 10_000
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
        generator = (
            replace(self.generator, data_seed=seed) if self.generator and self.fresh else self.generator
        )
        return replace(self, settings=replace(self.settings, seed=seed), generator=generator, fresh=False)

    @property
    def shape(self) -> tuple[int, int]:
        if self.dataset:
            return len(self.dataset.y), len(self.dataset.features)
        generator = self.generator or GeneratorSettings()
        return generator.points, generator.features

    @property
    def class_count(self) -> int:
        if self.dataset:
            return len(self.dataset.class_counts())
        return (self.generator or GeneratorSettings()).classes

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
        sampler = Sampler(self.generator) if self.generator else None
        if not (sampler and self.fresh):
            prepared, data_seed = self.prepared(), (self.generator or GeneratorSettings()).data_seed
            settings = for_many_runs(for_training_rows(self.settings, prepared))
            return Outcome(
                self,
                repeat_shared(
                    self._trial(prepared, settings, sampler, data_seed), seeds, progress, MOST_WEIGHTS_KEPT
                ),
            )

        def prepared_of(seed: int) -> PreparedData:
            return prepare(Dataset.generated(sampler.data(seed)), self.preparation)

        # Every set has as many rows, and holds the same of them out.
        settings = for_many_runs(for_training_rows(self.settings, prepared_of(seeds.item(0))))
        return Outcome(
            self,
            repeat_fresh(
                lambda seed: self._trial(prepared_of(seed), settings, sampler, seed), seeds, progress
            ),
        )

    def _trial(
        self, prepared: PreparedData, settings: Settings, sampler: Sampler | None, data_seed: int
    ) -> Trial:
        examples = labelled(prepared.X, labels_of(prepared.train, prepared, settings), settings)
        test = self._scaled(prepared.test, prepared)
        if not (sampler and settings.answers_with_weights):  # other answers are slow to score
            return Trial(examples, test)

        def unseen() -> Data:
            data = sampler.unseen(data_seed, UNSEEN_POINTS, prepared.dataset.target if self.fresh else None)
            is_signs = data.classes == 2 and not settings.multiclass
            labels = data.y if is_signs else labels_of(Dataset.generated(data), prepared, settings)
            return prepared.scaling(data.X), labels

        return Trial(examples, test, unseen)

    def _scaled(self, data: Dataset | None, prepared: PreparedData) -> Data | None:
        return (prepared.scaling(data.X), labels_of(data, prepared, self.settings)) if data else None

    def mean_curves(self, runs: int, progress: Progress | None = None) -> MeanCurves:
        seeds = run_seeds(self.settings.seed, runs if self.runs_differ else 1).tolist()
        shared = None if self.fresh else self.prepared()

        def one(place: int) -> tuple[Run, Data | None]:
            single, advance = self.of_seed(seeds[place]), share_of(progress, place, len(seeds))
            if advance:
                advance(0)
            prepared = shared or single.prepared()
            labels = labels_of(prepared.train, prepared, self.settings)
            run = train(prepared.X, labels, for_training_rows(single.settings, prepared), progress=advance)
            return run, self._scaled(prepared.test, prepared)

        return mean_curves(map(one, range(len(seeds))))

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
        values = {
            name: getattr(self.repeats, "unseen_error" if name == "disagreement" else name)
            for name in MEASURES
        }
        return {name: each for name, each in values.items() if each is not None}

    def columns(self) -> dict[str, Any]:
        seeds = self.repeats.seeds
        run = np.arange(1, len(seeds) + 1)
        return {"run": run, "seed": seeds, "converged": self.repeats.converged.astype(int), **self.measures}


def run_each(
    repetitions: Sequence[Repetition], runs: int, limits: Limits, progress: Progress | None = None
) -> list[Outcome]:
    """The same number of runs of each, and with folds, one cross-validation of each."""
    check_work(repetitions, runs, limits.repeats)
    outcomes, parts = [], 2 if repetitions[0].preparation.folds else 1
    for place, each in enumerate(repetitions):
        own = share_of(progress, place, len(repetitions))
        outcome, errors = (
            each.run(runs, share_of(own, 0, parts)),
            each.fold_errors(limits, share_of(own, 1, parts)),
        )
        outcomes.append(outcome if errors is None else replace(outcome, cv_error=float(errors.mean())))
    return outcomes


def summarize(values: Floats) -> dict[str, float | None]:
    size = float(np.abs(values).max()) or 1.0  # squares of ‖w‖² could overflow
    se = float((values / size).std(ddof=1) * size / np.sqrt(len(values))) if len(values) > 1 else None
    return {"mean": float(values.mean()), "se": se, "median": float(np.median(values))}


def share_of(progress: Progress | None, done: int, parts: int) -> Callable[[float], None] | None:
    """The progress of the whole, as one of its equal parts sees it."""
    return (lambda share: progress((done + share) / parts)) if progress else None


def check_work(repetitions: Sequence[Repetition], runs: int, limits: RepeatLimits) -> None:
    works = [_work(each, runs) for each in repetitions]
    updates, row_updates, cells = map(sum, zip(*works, strict=True))
    over = max(updates / limits.runs_by_budget, row_updates / limits.runs_by_budget_by_rows)
    if cells > limits.runs_by_cells:
        most = int(runs / max(over, cells / limits.runs_by_cells))
        raise InputError(
            "This is past the limit of work. Lower the runs to {runs:,}, or use less data.", runs=most
        )
    if over > 1 and not all(_ends_early(each, 1 / over) for each in repetitions):
        raise InputError(
            "This is past the limit of work. Lower the runs to {runs:,}, or the budget to {budget:,}.",
            runs=int(runs / over),
            budget=int(min(each.settings.most_updates(each.shape[0]) for each in repetitions) / over),
        )


def _work(repetition: Repetition, runs: int) -> tuple[int, int, int]:
    """The most updates, rows × updates and cells. Each fold is one more run."""
    settings, runs = repetition.settings, runs + (repetition.preparation.folds or 0)
    rows, features = repetition.shape
    features = monomial_count(features, settings.lift)
    scored = rows + (len(repetition.test.y) if repetition.test else 0)
    cells = runs * features * (scored + UNSEEN_POINTS * repetition.fresh)
    if settings.visiting.gives_up:
        scored = max(scored, (settings.patience or 0) // 5)
    updates = runs * settings.most_updates(rows)
    weights = features * (repetition.class_count if settings.multiclass else 1)
    return updates, updates * weighted_rows(scored, weights, settings), cells


def _ends_early(repetition: Repetition, allowed_share: float) -> bool:
    """Data that is wider than long is nearly always separable, so one run may show that the budget is idle."""
    rows, features = repetition.shape
    most = int(repetition.settings.most_updates(rows) * allowed_share / 4)
    if features < rows or most < 1:
        return False
    trial = repetition.of_seed(repetition.settings.seed).changed(max_updates=min(most, USUAL_BUDGET))
    return bool(trial.run(1).repeats.updates[0] < trial.settings.budget)
