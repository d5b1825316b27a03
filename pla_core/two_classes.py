"""Runs on the classes −1 and +1."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints, Progress
from pla_core.classes import Labelled
from pla_core.examples import Examples, row_lengths, widened
from pla_core.fast.counting import total_losses
from pla_core.fast.gram import gram_pays, mistakes_by_gram
from pla_core.history import History
from pla_core.orders import InFileOrder
from pla_core.predictors import Sums
from pla_core.run import Run, WeightedRun


class TwoClassRun(Run):
    @property
    @abstractmethod
    def b(self) -> Any:
        """The answer's bias."""

    @abstractmethod
    def pick_scores(self, progress: Progress | None = None) -> Floats:
        """(T,) the score that each picked point had just before its update."""

    def points(self, rows: Ints) -> Floats:
        """These rows as x̃ = (x₀, x), after any lift and any scaling to length 1."""
        return self._arithmetic.examples.lifted(rows)

    def gram(self, rows: Ints) -> Floats:
        """The inner products of these rows with each other, without x₀."""
        points = self.points(rows)[:, 1:]
        return self.settings.space.gram(points, points, self.settings)

    @property
    def alpha(self) -> Floats:
        """(N,) the sum of the steps on each row: η times its picks, for the perceptron's rule."""
        return self._arithmetic.true_steps(np.bincount(self.picks, self._history.steps, self.rows))

    def pick_alphas(self) -> Floats:
        """(T,) the α of each picked row, just after its update."""
        by_row = np.argsort(self.picks, kind="stable")
        totals = np.cumulative_sum(self._history.steps[by_row], include_initial=True)
        alphas = np.empty(self.updates)
        alphas[by_row] = totals[1:] - totals[np.searchsorted(self.picks[by_row], self.picks[by_row])]
        return self._arithmetic.true_steps(alphas)


@dataclass(frozen=True, eq=False)
class Tally:
    """What the player needs to find the same mistakes as the core. Row i is wrong at step t when `rows[i]`·`weights[t]`,
    added from left to right, is below `limits[i]`.

    That sum × `stretch[i]` × `per_step[t]` is the point's signed distance from the hyperplane.
    """

    rows: Floats
    weights: Floats
    limits: Floats
    stretch: Floats
    unit: float  # `weights` times this are the run's

    @cached_property
    def per_step(self) -> Floats:
        """1 ÷ ‖w‖. With no hyperplane, it sends every point out of view on the side of its score."""
        norms = row_lengths(self.weights[:, 1:])
        return np.divide(1, norms, out=np.full(len(norms), 1e150), where=norms > 0)

    def furthest(self, steps: Ints) -> Floats:
        """The largest distance of a row from the hyperplane, at each of these steps that has one."""
        steps = steps[row_lengths(self.weights[steps, 1:]) > 0]
        return np.abs(self.weights[steps] @ self.rows.T * self.stretch).max(axis=1) * self.per_step[steps]


def _updates(signed: Floats, history: History, some: slice) -> Floats:
    return history.steps[some, None] * signed.take(history.picks[some], axis=0)


class _WideSums(Sums):
    """The same weights, with their training mistakes counted through the Gram matrix."""

    def count_on(self, points: Labelled, progress: Progress | None) -> Ints:
        if points is not self._examples:
            return super().count_on(points, progress)
        return mistakes_by_gram(self._arithmetic, self._history.picks, self.raw_blocks(progress))


class LinearRun(WeightedRun, TwoClassRun):
    """w̃ₜ = w̃₀ + Σ step·y·x̃ over the first t updates."""

    def __init__(self, arithmetic: Arithmetic, history: History, start: Floats, last: Floats) -> None:
        self._examples = examples = arithmetic.examples
        updates = partial(_updates, examples.signed, history)
        is_wide = gram_pays(arithmetic) and history.settings.updates_on_mistakes
        sums = _WideSums if is_wide and 4 * len(history.picks) > examples.count else Sums
        super().__init__(arithmetic, history, sums(examples, arithmetic, history, (start, last), updates))

    @cached_property
    def _raw_weights(self) -> Floats:
        return np.concatenate(list(self.current.raw_blocks()))

    def _true_scores(self, raw: Floats) -> Floats:
        raw = np.where(np.abs(raw) <= self._arithmetic.tolerance * self._examples.scale, 0, raw)
        return self._arithmetic.true_weights(raw) / self._examples.scale

    def losses(self, progress: Progress | None = None) -> Floats:
        blocks = self.current.raw_blocks(progress)
        return self._true_scores(np.concatenate([total_losses(self._examples, block) for block in blocks]))

    def pick_scores(self, progress: Progress | None = None) -> Floats:
        return self.pick_margins() * self._examples.y[self.picks] + 0.0

    def pick_margins(self) -> Floats:
        """(T,) y·score of each picked point just before its update."""
        return self._true_scores(self._examples.margins(self._raw_weights[:-1], self.picks))

    def distances_after_updates(self) -> Floats:
        """(T,) each picked point's signed distance from the hyperplane that its update made."""
        picked = self.tally(self.picks)
        return np.vecdot(picked.rows, picked.weights[1:]) * picked.stretch * picked.per_step[1:]

    @property
    def separates(self) -> bool:
        """Whether the last weights show that the data is separable."""
        if self.stop != "converged":
            return False
        # Points left on the line are all of one class, so a little more or less bias would clear them.
        return bool(
            self.settings.x0 or self.current.raw_scores(self._examples, np.array([self.updates])).all()
        )

    @property
    def examples(self) -> Examples:
        """The rows as they were trained on, for `theory`."""
        return self._examples

    def margins_along(self, unit: Floats) -> Floats:
        """(N,) y·(unit·x̃). The least of these is the margin ρ of that direction."""
        return self._examples.signed @ unit / self._examples.scale

    def tally(self, rows: Ints, others: tuple[ArrayLike, ArrayLike] | None = None) -> Tally:
        """For these training rows, and then for `others`, which are X and y."""
        parts = [(self._examples, rows)]
        if others:
            points = self._examples.others(*others)
            parts.append((points, np.arange(points.count)))
        columns = []
        for each, some in parts:
            scales, shrunk_by = each.row_scales[some], 1 if each.shrunk_by is None else each.shrunk_by[some]
            limits = widened(each.limits[some], self._arithmetic.tolerance, scales)
            columns.append((each.signed[some], limits, each.y[some] / scales * shrunk_by))
        signed, limits, stretch = (np.concatenate(column) for column in zip(*columns, strict=True))
        return Tally(signed, self._raw_weights, limits, stretch, self._arithmetic.true_weights(1.0))

    def find_cycle(self) -> tuple[int, int] | None:
        """The first two steps at which the run is in the same state, so that it would repeat for ever."""
        order, begin = self.settings.visiting, self._history.given_picks
        if not order.periodic or self.stop == "converged":
            return None
        # The next pick depends on the weights and, unless the search restarts, on where it stands.
        place = np.append(self.rows - 1, self.picks)
        if self.settings.keep_correcting or order.visits is not InFileOrder:
            place[begin] = -1  # like no later place
        elif order.restarts:
            place[:] = 0
        seen: dict[bytes, int] = {}
        for step, state in enumerate(np.column_stack([self._raw_weights + 0.0, place])[begin:], begin):
            first = seen.setdefault(state.tobytes(), step)
            if first != step:
                return first, step
        return None
