"""One run on one problem, with what the page and the command line say about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pla_core import InputError, Margin, Run, Settings, train
from pla_core.arrays import Floats, Ints, Progress
from pla_core.theory.margin import margin_of
from pla_core.theory.proof import Bounds, hull_witness, margin_along
from pla_core.training import learn, training_examples
from pla_lab.analysis.limits import Limits
from pla_lab.data.preparation import PreparedData, Scaling


class PastLimitError(InputError):
    """The budget is more than this data allows. `message.fields["most"]` is what it does allow."""


@dataclass(frozen=True, eq=False)
class Reference:
    """The unit vector that angles are measured to. `rho` is None unless it separates the data."""

    kind: str  # "widest", "target" or "best"
    unit: Floats
    rho: float | None


class RunReport:
    def __init__(
        self,
        prepared: PreparedData,
        settings: Settings,
        limits: Limits,
        first_picks: Sequence[int] = (),
        progress: Progress | None = None,
    ) -> None:
        rows, features = prepared.X.shape
        self.prepared, self.settings, self.first_picks = prepared, settings, first_picks
        self.linear = settings.kernel == "linear"
        self._losses: Floats | None = None
        self._test_errors: Floats | None = None
        if not self.linear and rows > limits.kernel_rows:
            raise InputError(
                "The limit for playing a kernel is {limit:,} rows, and this data has {rows:,}.",
                limit=limits.kernel_rows,
                rows=rows,
            )
        scored = rows + (len(prepared.test.y) if prepared.test else 0)
        self.most_updates = limits.most_updates(scored, features, settings)
        # Large separable sets often converge early, so the usual budget gets a try before it is refused.
        allowed = min(settings.max_updates, self.most_updates)
        if settings.max_updates <= max(self.most_updates, Settings.max_updates):
            self.run: Run = train(
                prepared.X,
                prepared.train.y,
                settings,
                first_picks=first_picks,
                progress=progress,
                max_updates=allowed,
            )
            if self.run.stop != "budget" or allowed == settings.max_updates:
                return
        raise PastLimitError(
            "The limit for {rows:,} rows of {features:,} features is {most:,} updates. Lower the budget.",
            rows=scored,
            features=features,
            most=self.most_updates,
        )

    @cached_property
    def margin(self) -> Margin:
        prepared, settings = self.prepared, self.settings
        if not (settings.unit_rows or prepared.scaling.changes_units):
            return margin_of(self.run.examples)
        unscaled = training_examples(prepared.train.X, prepared.train.y, replace(settings, unit_rows=False))
        centred = prepared.preparation.standardize and not settings.x0
        return margin_of(self.run.examples, unscaled, centred=centred)

    @property
    def bound(self) -> float | None:
        """The most updates that the proof allows from this run's start."""
        margin = self.margin
        if self.settings.init == "zero" or margin.bound is None or margin.w_f is None or margin.rho is None:
            return margin.bound
        start_only = replace(self.run, picks=self.run.picks[:0])
        most = Bounds(start_only, margin.w_f, margin.rho, margin.R).most_updates
        return most if np.isfinite(most) else None

    @property
    def witness(self) -> Floats | None:
        """A point in both classes' convex hulls, in the data's own units."""
        return hull_witness(self.prepared.train.X, self.prepared.train.y, self.margin, self.settings.x0)

    @cached_property
    def support(self) -> Ints:
        """The training rows that were ever picked."""
        return np.unique(self.run.picks)

    def lines(self, weights: Floats) -> Floats:
        """Weights as (b, w) in the data's own units."""
        return self.prepared.scaling.lines(weights, self.settings.x0)

    def reference(self, target: Floats | None = None) -> Reference | None:
        """The true `target` if it separates the data, else w_f, else the best weights of the run."""
        weights = None if target is None else self.prepared.scaling.weights(target, self.settings.x0)
        if weights is not None:
            unit = _unit(weights)
            rho = float(margin_along(self.run.examples, unit).min())
            if rho > 0:
                return Reference("target", unit, rho)
        if self.margin.w_f is not None:
            return Reference("widest", self.margin.w_f, self.margin.rho)
        best = self.run.weights[self.run.pocket_steps[-1]]
        return Reference("best", _unit(best), None) if best.any() else None

    @cached_property
    def standardized(self) -> Run:
        """The same training on standardized features, to see whether that is worth offering."""
        data = self.prepared.train
        scaling = Scaling(data.X, replace(self.prepared.preparation, standardize=True))
        return train(scaling(data.X), data.y, self.settings)

    @cached_property
    def primal(self) -> Run:
        """The primal form, trained apart, to stand beside a linear dual run."""
        settings = replace(self.settings, algorithm="pla", max_updates=self.run.updates)
        return learn(self.run.examples, settings, self.first_picks)

    def scores(self, X: Floats) -> Floats:
        """The result's score for rows in the data's own units."""
        return self.run.scores(self.prepared.scaling(X))

    def predict(self, X: Floats) -> Ints:
        """The result's class for rows in the data's own units."""
        return self.run.predict(self.prepared.scaling(X))

    def losses(self, progress: Progress | None = None) -> Floats:
        if self._losses is None:
            self._losses = self.run.losses(progress)
        return self._losses

    def test_errors(self, progress: Progress | None = None) -> Floats | None:
        """The test error at every step."""
        if self._test_errors is None and (test := self.prepared.scaled_test):
            self._test_errors = self.run.errors(*test, progress)
        return self._test_errors

    @cached_property
    def test_error(self) -> float | None:
        test = self.prepared.test
        return float(np.mean(self.predict(test.X) != test.y)) if test else None


def _unit(vector: Floats) -> Floats:
    return vector / np.linalg.norm(vector)


def as_dual(settings: Settings, kernel: str) -> Settings:
    """The dual form that makes the same picks as `settings`, where the kernel is linear."""
    return replace(settings, algorithm="dual", order=settings.visiting_order, init="zero", kernel=kernel)
