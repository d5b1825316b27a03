"""A data set of its own for each run, and each answer's disagreement P[f ≠ g] with that set's target."""

from functools import cache, lru_cache

import numpy as np

from pla_core import GeneratorSettings, Settings
from pla_core.arrays import Floats, Ints
from pla_core.examples import Examples
from pla_core.fast.counting import counter, prediction_error
from pla_core.generators import Generated, Sampler
from pla_core.repeats import Disagreements, for_many_runs
from pla_core.shapes import SHAPES
from pla_core.theory.disagreement import by_area, by_points
from pla_core.trials import Trial
from pla_lab.analysis.training import as_trained, for_training_rows, trial_of
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparationSettings, PreparedData, prepare

UNSEEN_POINTS = 10_000
# Runs with different random targets err in different places, so sharing points hardly ties their estimates.
RUNS_SHARING_POINTS = 100


def disagreements_on(unseen: Generated, trial: Trial, prepared: PreparedData) -> Disagreements:
    """For runs of this trial: the share of `unseen` that each predicts wrongly."""
    X, y = as_trained(Dataset.generated(unseen), prepared, trial.settings)
    count = cache(lambda: counter(trial.examples.others(X, y), 0))  # for one run it does not pay

    def shares(places: Ints, weights: Floats) -> Floats:
        if len(weights) == 1 and isinstance(trial.examples, Examples):
            return np.array([prediction_error(trial.examples, weights[0], 0, X, y)])
        return count()(weights) / len(unseen.y)

    return shares


class FreshSets:
    """The run at each place of `seeds` trains on the generator's data for that seed."""

    def __init__(
        self, generator: GeneratorSettings, preparation: PreparationSettings, settings: Settings, seeds: Ints
    ) -> None:
        self._generator, self._preparation, self._seeds = generator, preparation, seeds
        self._sampler, self._low = Sampler(generator), SHAPES[generator.shape].cube_from
        if settings.row_order:  # every set has as many rows, and holds the same of them out
            settings = for_training_rows(settings, self._prepared(self._sampler.data(seeds.item(0))))
        self._settings = for_many_runs(settings)
        self._compares_lines = (
            self._low is not None
            and settings.space.straight
            and not settings.multiclass
            and (generator.features <= 2 or generator.target is None)
        )
        self._as_drawn = self._compares_lines and not preparation.changes()
        self._unmeasured: dict[int, tuple[Floats | None, Trial, PreparedData | None]] = {}
        self._shared_points = lru_cache(1)(self._points_of)

    def _prepared(self, data: Generated) -> PreparedData:
        return prepare(Dataset.generated(data), self._preparation)

    def trial(self, place: int) -> Trial:
        data = self._sampler.data(self._seeds.item(place))
        prepared = None if self._as_drawn else self._prepared(data)
        trial = trial_of(prepared, self._settings) if prepared else Trial(data.X, data.y, self._settings)
        if self._settings.answers_with_weights:
            self._unmeasured[place] = data.target, trial, prepared
        return trial

    def disagreements(self, places: Ints, weights: Floats) -> Floats:
        """Of the runs at these places, which answered with these weights."""
        if self._compares_lines:
            return self._between_lines(places, weights)
        return np.concatenate(
            [self._on_own_points(*each) for each in zip(places.tolist(), weights, strict=True)]
        )

    def _on_own_points(self, place: int, w: Floats) -> Floats:
        target, trial, prepared = self._unmeasured.pop(place)
        assert prepared
        unseen = self._sampler.unseen(self._seeds.item(place), UNSEEN_POINTS, target)
        return disagreements_on(unseen, trial, prepared)(np.array([place]), w[None])

    def _between_lines(self, places: Ints, weights: Floats) -> Floats:
        x0, margin = self._settings.x0, self._generator.margin
        sets = [self._unmeasured.pop(place) for place in places.tolist()]
        targets, lines = np.array([target for target, _, _ in sets]), weights.copy()
        lines[:, 0] *= x0
        for run, (_, _, prepared) in enumerate(sets):
            if prepared:
                lines[run] = prepared.scaling.lines(weights[run], x0)
        lines[~lines.any(axis=1), 0] = self._settings.class_of_zero
        if self._generator.features <= 2:
            assert self._low is not None
            return by_area(targets, lines, margin, self._low)
        shares, groups = np.empty(len(places)), places // RUNS_SHARING_POINTS
        for group in np.unique(groups).tolist():
            runs = groups == group
            shares[runs] = by_points(targets[runs], lines[runs], margin, self._shared_points(group))
        return shares

    def _points_of(self, group: int) -> Floats:
        return self._sampler.whole_cube(self._seeds.item(group * RUNS_SHARING_POINTS), UNSEEN_POINTS)
