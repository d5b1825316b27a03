"""A run with a kernel. It has α and b but no w, so its curves come from replaying the picks."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.dual import KernelScores
from pla_core.examples import Examples
from pla_core.history import History
from pla_core.predictors import Predictor
from pla_core.two_classes import TwoClassRun

if TYPE_CHECKING:
    from pla_core.classes import Labelled


def _replay(
    examples: Examples, points: "Labelled", picks: Ints, progress: Progress | None = None
) -> Iterator[KernelScores]:
    """The scores of `points` at steps 0 to T: one object, which changes in place."""
    assert isinstance(points, Examples)
    scores, report_every = KernelScores(examples, points), min(64, 1 + 4_000_000 // points.signed.size)
    yield scores
    for step, row in enumerate(picks.tolist()):
        if progress and step % report_every == 0:
            progress(step / len(picks))
        scores.update(row)
        yield scores


class KernelSums(Predictor):
    def _replay(self, points: "Labelled", progress: Progress | None) -> Iterator[KernelScores]:
        return _replay(self._arithmetic.examples, points, self._history.picks, progress)

    def raw_stream(self, points: "Labelled", progress: Progress | None = None) -> Iterator[Floats]:
        return (each.scores()[None] for each in self._replay(points, progress))

    def raw_scores(self, points: "Labelled", steps: Ints, progress: Progress | None = None) -> Floats:
        wanted = set(steps.tolist())
        replay = zip(range(max(wanted) + 1), self._replay(points, progress), strict=False)
        found = {step: each.scores() for step, each in replay if step in wanted}
        return np.array([found[step] for step in steps.tolist()])

    def count_on(self, points: "Labelled", progress: Progress | None) -> Ints:
        return np.array(
            [np.count_nonzero(points.misjudged(each.scores())) for each in self._replay(points, progress)]
        )

    def _true_scores(self, raw: Floats, points: "Labelled", steps: Ints) -> Floats:
        return self._arithmetic.true_steps(raw)


class KernelRun(TwoClassRun):
    def __init__(self, arithmetic: Arithmetic, history: History) -> None:
        super().__init__(arithmetic, history)
        self._examples = arithmetic.examples
        self.current = self.answer = KernelSums(self._examples, arithmetic, history)

    @property
    def w0s(self) -> Floats:
        """(T+1,) w₀ at every step."""
        steps = self._examples.signed[self.picks, 0]
        return self._arithmetic.true_weights(np.cumulative_sum(steps, include_initial=True))

    @property
    def biases(self) -> Floats:
        return self.w0s * self.settings.x0 + 0.0

    @property
    def b(self) -> float:
        return float(self.biases[-1])

    def replay(self, progress: Progress | None = None) -> Iterator[tuple[Floats, Bools]]:
        """The scores of the training rows and which of them are wrong, at each step from 0 to T."""
        for (raw,) in self.current.raw_stream(self._examples, progress):
            yield self._arithmetic.true_steps(raw), self._examples.misjudged(raw)

    def losses(self, progress: Progress | None = None) -> Floats:
        return np.array([np.abs(scores[wrong]).sum() for scores, wrong in self.replay(progress)])

    def pick_scores(self, progress: Progress | None = None) -> Floats:
        replay = _replay(self._examples, self._examples, self.picks, progress)
        before = zip(self.picks.tolist(), replay, strict=False)
        return self._arithmetic.true_steps(np.array([each.scores(row) for row, each in before])) + 0.0

    def effects(self, rows: Ints, X: Floats) -> tuple[Floats, Floats]:
        """What one update on each of `rows` adds to the kernel sum at each point of `X`, and each x₀.

        A point's score is the effects of the picks so far, plus w₀ times its x₀.
        """
        picked, points = self.points(rows), self._examples.others(X).lifted()
        products = self.settings.space.gram(picked[:, 1:], points[:, 1:], self.settings)
        return products * self._examples.y[rows, None] * self.settings.rate, points[:, 0]
