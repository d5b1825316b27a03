"""A run is a start vector and the rows that it picked. Everything else is derived here, on demand."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.checks import check_data, check_points
from pla_core.examples import Examples
from pla_core.fast.counting import MistakeCounter, total_losses
from pla_core.settings import Settings

Stop = Literal["converged", "budget", "patience"]


def judged_by_prediction(X: Floats, y: Floats, settings: Settings) -> Examples:
    """Examples for which a mistake is a wrong prediction. sign(0) is +1 unless the zero rule says −1."""
    zero = "negative" if settings.zero == "negative" else "positive"
    examples = Examples(X, y, x0=settings.x0, zero=zero, unit_rows=settings.unit_rows)
    examples.scale_rows_apart()
    return examples


@dataclass(eq=False)
class Run:
    """Step t means "after t updates". Curves have one value for each step from 0 to T."""

    settings: Settings
    examples: Examples = field(repr=False)
    picks: Ints
    stop: Stop
    # The first and last weights, in the units of `examples.signed`; see `in_true_units`.
    raw_start: Floats = field(repr=False)
    raw_last: Floats = field(repr=False)
    given_picks: int = 0  # how many of the first picks were the caller's, not the order's
    _mistakes: Ints | None = field(default=None, init=False, repr=False)

    @property
    def updates(self) -> int:
        return len(self.picks)

    @property
    def alpha(self) -> Floats:
        """(N,) η times the number of picks of each row."""
        return np.bincount(self.picks, minlength=self.examples.count).astype(np.float64) * self.settings.rate

    def pick_alphas(self) -> Floats:
        """(T,) the α of each picked row, just after its update."""
        by_row = np.argsort(self.picks, kind="stable")
        counts = np.empty(self.updates)
        counts[by_row] = np.arange(1, self.updates + 1) - np.searchsorted(
            self.picks[by_row], self.picks[by_row]
        )
        return counts * self.settings.rate

    def in_true_units(self, raw: Floats) -> Floats:
        return raw * self.settings.rate / self.examples.scale

    def _raw_blocks(self, progress: Progress | None = None) -> Iterator[Floats]:
        """The weights of steps 0 to T, some at a time, so that long runs need little memory."""
        size = max(256, min(500_000 // self.examples.width, 2_000_000_000 // self.examples.signed.size))
        last = self.raw_start
        for begin in range(0, max(self.updates, 1), size):
            if progress:
                progress(begin / max(self.updates, 1))
            block = np.vstack([last, self.examples.signed[self.picks[begin : begin + size]]]).cumsum(axis=0)
            last = block[-1]
            yield block[1:] if begin else block

    @cached_property
    def raw_weights(self) -> Floats:
        return np.concatenate(list(self._raw_blocks()))

    def raw_at(self, step: int) -> Floats:
        if step == self.updates:
            return self.raw_last
        for block in self._raw_blocks():
            if step < len(block):
                return block[step]
            step -= len(block)
        raise IndexError("step is past the end of the run")

    @cached_property
    def weights(self) -> Floats:
        """(T+1, d+1), with w₀ first."""
        return self.in_true_units(self.raw_weights)

    def _count(self, examples: Examples, progress: Progress | None) -> Ints:
        count = MistakeCounter(examples, self.updates)
        return np.concatenate([count(block) for block in self._raw_blocks(progress)])

    def count_mistakes(self, progress: Progress | None = None) -> Ints:
        if self._mistakes is None:
            self._mistakes = self._count(self.examples, progress)
        return self._mistakes

    @property
    def mistakes(self) -> Ints:
        """(T+1,) how many training points each step gets wrong."""
        return self.count_mistakes()

    @cached_property
    def pocket_steps(self) -> Ints:
        """(T+1,) the earliest step with the fewest mistakes so far."""
        improves = np.diff(np.minimum.accumulate(self.mistakes), prepend=0) < 0
        return np.maximum.accumulate(np.where(improves, np.arange(len(improves)), 0))

    @property
    def pocket_mistakes(self) -> Ints:
        return self.mistakes[self.pocket_steps]

    @property
    def result_step(self) -> int:
        """The step whose weights are the answer: the pocket's for Pocket, else the last."""
        if self.settings.algorithm == "pocket" and self.stop != "converged":
            return int(self.pocket_steps[-1])
        return self.updates

    @property
    def result(self) -> Floats:
        """(d+1,) the answer's weights, with w₀ first."""
        return self.in_true_units(self.raw_at(self.result_step))

    @property
    def w(self) -> Floats:
        return self.result[1:]

    @property
    def b(self) -> float:
        return float(self.result[0] * self.settings.x0) + 0.0

    @property
    def result_mistakes(self) -> int:
        return 0 if self.stop == "converged" else int(self.wrong_at(self.result_step).sum())

    def margins_at(self, step: int, examples: Examples) -> Floats:
        """y·score of each of `examples` at one step."""
        return self.in_true_units(examples.margins(self.raw_at(step))) / examples.row_scales

    def wrong_at(self, step: int) -> Bools:
        return self.examples.wrong(self.raw_at(step))

    def losses(self, progress: Progress | None = None) -> Floats:
        """(T+1,) L = −Σ y·(w·x + b) over the mistakes."""
        raw = np.concatenate([total_losses(self.examples, block) for block in self._raw_blocks(progress)])
        return self.in_true_units(raw) / self.examples.scale

    def pick_scores(self) -> Floats:
        """(T,) the score that each picked point had just before its update."""
        margins = self.examples.margins(self.raw_weights[:-1], self.picks)
        return self.in_true_units(margins) / self.examples.scale * self.examples.y[self.picks] + 0.0

    def errors(self, X: ArrayLike, y: ArrayLike, progress: Progress | None = None) -> Floats:
        """(T+1,) the share of other labelled points that each step predicts wrongly."""
        others = judged_by_prediction(*check_data(X, y, self.examples.width - 1), self.settings)
        return self._count(others, progress) / others.count

    def _unlabelled(self, X: ArrayLike) -> Examples:
        points = check_points(X, self.examples.width - 1)
        return judged_by_prediction(*check_data(points, np.ones(len(points))), self.settings)

    def scores(self, X: ArrayLike) -> Floats:
        """The answer's score for each row of `X`."""
        return self.margins_at(self.result_step, self._unlabelled(X))

    def predict(self, X: ArrayLike) -> Ints:
        """The answer's class, −1 or +1, for each row of `X`."""
        points = self._unlabelled(X)
        return np.where(points.is_mistake(self.margins_at(self.result_step, points)), -1, 1)

    def follow(self, x: ArrayLike) -> tuple[Floats, Ints]:
        """The score and the class of one point at every step."""
        point = self._unlabelled(np.atleast_2d(x))
        scores = self._scores_by_step(point)
        return scores, np.where(point.is_mistake(scores, 0), -1, 1)

    def _scores_by_step(self, point: Examples) -> Floats:
        return self.in_true_units(point.margins(self.raw_weights, 0)) / point.scale
