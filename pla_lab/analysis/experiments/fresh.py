"""A data set of its own for each run, and each answer's disagreement P[f ≠ g] with that set's target."""

from functools import lru_cache, partial

import numpy as np

from pla_core import GeneratorSettings, Settings
from pla_core.arrays import Floats, Ints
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
    errors = trial.errors_on(*as_trained(Dataset.generated(unseen), prepared, trial.settings))
    return lambda places, weights: errors(weights)


class FreshSets:
    """The run at each place of `seeds` trains on the generator's data for that seed."""

    def __init__(
        self, generator: GeneratorSettings, preparation: PreparationSettings, settings: Settings, seeds: Ints
    ) -> None:
        self._generator, self._preparation, self._seeds = generator, preparation, seeds.tolist()
        self._sampler, self._low = Sampler(generator), SHAPES[generator.shape].cube_from
        if settings.row_order:  # every set has as many rows, and holds the same of them out
            settings = for_training_rows(settings, self._prepared(self._sampler.data(self._seeds[0])))
        self._settings = for_many_runs(settings)
        are_lines = self._low is not None and settings.space.straight and not settings.multiclass
        self._compares_lines = are_lines and (generator.features <= 2 or generator.target is None)
        self._as_drawn = self._compares_lines and not preparation.changes()  # preparing would double the time
        self._unmeasured: dict[int, tuple[Floats | None, Trial, PreparedData | None]] = {}
        self._points_of = lru_cache(1)(partial(self._sampler.whole_cube, count=UNSEEN_POINTS))

    def _prepared(self, data: Generated) -> PreparedData:
        return prepare(Dataset.generated(data), self._preparation)

    def trial(self, place: int) -> Trial:
        data = self._sampler.data(self._seeds[place])
        prepared = None if self._as_drawn else self._prepared(data)
        trial = trial_of(prepared, self._settings) if prepared else Trial(data.X, data.y, self._settings)
        if self._settings.answers_with_weights:
            self._unmeasured[place] = data.target, trial, prepared
        return trial

    def disagreements(self, places: Ints, weights: Floats) -> Floats:
        """Of the runs at these places, which answered with these weights."""
        if self._compares_lines:
            return self._between_lines(places, weights)
        return np.concatenate(list(map(self._on_own_points, places[:, None], weights[:, None])))

    def _on_own_points(self, place: Ints, weights: Floats) -> Floats:
        target, trial, prepared = self._unmeasured.pop(place.item())
        assert prepared
        unseen = self._sampler.unseen(self._seeds[place.item()], UNSEEN_POINTS, target)
        return disagreements_on(unseen, trial, prepared)(place, weights)

    def _between_lines(self, places: Ints, weights: Floats) -> Floats:
        x0, margin = self._settings.x0, self._generator.margin
        drawn, _, sets = zip(*map(self._unmeasured.pop, places.tolist()), strict=True)
        targets, lines = np.array(drawn), np.column_stack([weights[:, 0] * x0, weights[:, 1:]])
        if not self._as_drawn:
            lines = np.array([each.scaling.lines(w, x0) for each, w in zip(sets, weights, strict=True)])
        # Zero weights predict one class everywhere, as a bias alone does.
        lines[~lines.any(axis=1), 0] = self._settings.class_of_zero
        if self._generator.features <= 2:
            return by_area(targets, lines, margin, self._low or 0)
        shares, first_of_group = np.empty(len(places)), places - places % RUNS_SHARING_POINTS
        for first in np.unique(first_of_group).tolist():
            runs = first_of_group == first
            shares[runs] = by_points(targets[runs], lines[runs], margin, self._points_of(self._seeds[first]))
        return shares
