"""One run on prepared data, with what the page and the command line say about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError, LinearRun, Margin, Run, Settings, train
from pla_core.arrays import Floats, Ints, Progress
from pla_core.lift import substitution
from pla_core.predictors import Weights
from pla_core.theory.proof import Bounds, hull_witness
from pla_core.two_classes import TwoClassRun
from pla_lab.analysis.folds import fold_errors
from pla_lab.analysis.limits import Limits
from pla_lab.analysis.separation import bound_text, separation
from pla_lab.analysis.training import for_training_rows, labels_of, train_within
from pla_lab.data.dataset import Dataset
from pla_lab.data.preparation import PreparedData, Scaling
from pla_lab.data.progress import watcher


@dataclass(frozen=True, eq=False)
class Reference:
    """The unit vector that angles are measured to. `rho` is None unless it separates the data."""

    kind: str  # "widest", "target" or "best"
    unit: Floats
    rho: float | None


class RunReport:
    """`linear` says that the run has one weight vector, and so a margin, an angle and a `linear_run`.

    `progress` follows the training. What is worked out later, on demand, reports to the watcher of that time.
    """

    def __init__(
        self,
        prepared: PreparedData,
        settings: Settings,
        limits: Limits,
        first_picks: Sequence[int] = (),
        progress: Progress | None = None,
    ) -> None:
        self.prepared, self.first_picks = prepared, first_picks
        self.settings = for_training_rows(settings, prepared)
        self.run, self.most_updates = train_within(limits, prepared, self.settings, first_picks, progress)
        self.fold_errors = fold_errors(prepared, self.settings, limits, progress)
        self.linear = isinstance(self.run, LinearRun)
        self._losses: Floats | None = None
        self._test_errors: dict[int, Floats] = {}

    @property
    def linear_run(self) -> LinearRun:
        if not isinstance(self.run, LinearRun):
            raise InputError("This needs one weight vector, which a kernel or many classes do not have.")
        return self.run

    @property
    def two_class_run(self) -> TwoClassRun:
        if not isinstance(self.run, TwoClassRun):
            raise InputError("This needs a run on two classes.")
        return self.run

    def labels(self, data: Dataset) -> NDArray[Any]:
        """Each row's class as the run knows it: −1 or +1, or with many classes its place in `train.classes`."""
        return labels_of(data, self.prepared, self.settings)

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The classes that have training rows: those of a run with many classes, in the order of its weights."""
        return tuple(self.prepared.train.classes[place] for place in np.unique(self.prepared.train.class_of))

    @property
    def features(self) -> tuple[str, ...]:
        """A name for each weight but w₀: the data's features, or a lift's monomials."""
        return self.settings.space.names(self.prepared.train.features, self.settings)

    @cached_property
    def support(self) -> Ints:
        """The training rows that were ever picked."""
        return np.unique(self.run.picks)

    def lines(self, weights: Floats) -> Floats:
        """Weights as (b, w) in the data's own units, with one w for each of `features`."""
        scaling, x0 = self.prepared.scaling, self.settings.x0
        if self.settings.space.straight:
            return scaling.lines(weights, x0)
        lines = np.concatenate([weights[..., :1] * x0, weights[..., 1:]], axis=-1) + 0.0
        if scaling.changes_units:
            scaled_features = scaling.lines(np.eye(self.prepared.train.X.shape[1] + 1)[1:], 1)
            lines = weights[..., 1:] @ substitution(scaled_features, self.settings.lift)
            lines[..., 0] += weights[..., 0] * x0
        return lines

    @property
    def line(self) -> Floats | None:
        """The answer as (b, w) in the data's own units, or that for each class. A kernel and a vote have none."""
        answer = self.run.answer
        return self.lines(answer.weights_at(-1)) if isinstance(answer, Weights) else None

    @cached_property
    def margin(self) -> Margin:
        return separation(self.prepared, self.linear_run, watcher.get())

    @property
    def witness(self) -> Floats | None:
        """A point in both classes' convex hulls, in the data's own units."""
        return hull_witness(self.prepared.train.X, self.prepared.train.y, self.margin, self.settings.x0)

    @property
    def bound(self) -> float | None:
        """The most updates that the proof allows from this run's start, if it covers the rule."""
        return self._bound(None)

    def bound_text(self, reference: Reference | None = None) -> str | None:
        """The bound as a whole number, as every page writes it: for w_f, or for another `reference`."""
        most = self._bound(reference)
        return None if most is None else bound_text(most)

    def _bound(self, reference: Reference | None) -> float | None:
        if not (self.linear and self.settings.is_proved):
            return None
        margin = replace(self.margin, w_f=reference.unit, rho=reference.rho) if reference else self.margin
        if self.settings.starts_at_zero or margin.bound is None or margin.w_f is None or margin.rho is None:
            return margin.bound
        start = self.linear_run.current.weights_at(0)[None]
        most = Bounds(start, self.settings.rate, margin.w_f, margin.rho, margin.R).most_updates
        return most if np.isfinite(most) else None

    def reference(self, target: Floats | None = None) -> Reference | None:
        """The true `target` if it separates the data, else w_f, else the best weights of the run."""
        run, scaling = self.linear_run, self.prepared.scaling
        usable = target is not None and self.settings.space.straight
        weights = scaling.weights(np.asarray(target), self.settings.x0) if usable else None
        if weights is not None:
            unit = _unit(weights)
            rho = float(run.margins_along(unit).min())
            if rho > 0:
                return Reference("target", unit, rho)
        if self.margin.w_f is not None:
            return Reference("widest", self.margin.w_f, self.margin.rho)
        best = run.weights[run.pocket_steps[-1]]
        return Reference("best", _unit(best), None) if best.any() else None

    @cached_property
    def standardized(self) -> tuple[PreparedData, Run]:
        """The same training on standardized features, to see whether that is worth offering."""
        data = self.prepared.train
        scaling = Scaling(data.X, preparation := replace(self.prepared.preparation, standardize=True))
        prepared = replace(self.prepared, preparation=preparation, scaling=scaling)
        return prepared, train(prepared.X, self.labels(data), self.run.settings, progress=watcher.get())

    @cached_property
    def primal(self) -> LinearRun:
        """The primal form, trained apart, to stand beside a linear dual run."""
        return self._again(algorithm=self.settings.primal_algorithm, max_updates=self.run.updates)

    @cached_property
    def parts_from_floats(self) -> int | None:
        """The first update, from 1, that a program in floats would make differently, or not at all."""
        if not (self.run.met_tie and self.settings.exact) or self.first_picks:
            return None
        return self.run.parts_from(self._again(arithmetic="float", max_updates=self.run.settings.budget))

    def _again(self, **changes: Any) -> Any:
        labels = self.labels(self.prepared.train)
        return train(
            self.prepared.X,
            labels,
            self.settings,
            first_picks=self.first_picks,
            progress=watcher.get(),
            **changes,
        )

    def scores(self, X: Floats) -> Floats:
        """The answer's score for rows in the data's own units."""
        return self.run.scores(self.prepared.scaling(X))

    def predict(self, X: Floats) -> Ints:
        """The answer's class for rows in the data's own units, as in `labels`."""
        return self.run.predict(self.prepared.scaling(X))

    def losses(self, progress: Progress | None = None) -> Floats:
        if self._losses is None:
            self._losses = self.run.losses(progress)
        return self._losses

    def test_errors(self, progress: Progress | None = None, *, of_answer: bool = False) -> Floats | None:
        """The test error at every step: of the current weights, or of the answer."""
        test, predictor = self.prepared.test, self.run.answer if of_answer else self.run.current
        if test and id(predictor) not in self._test_errors:
            errors = predictor.errors(self.prepared.scaling(test.X), self.labels(test), progress)
            self._test_errors[id(predictor)] = errors
        return self._test_errors.get(id(predictor))

    @cached_property
    def test_error(self) -> float | None:
        test = self.prepared.test
        return float(np.mean(self.predict(test.X) != self.labels(test))) if test else None

    @property
    def cv_error(self) -> float | None:
        return None if self.fold_errors is None else float(self.fold_errors.mean())


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)
