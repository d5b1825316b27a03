"""A run with a curved boundary. It has α and b but no w, so its curves come from replaying the picks."""

from collections.abc import Iterator
from typing import NoReturn

import numpy as np

from pla_core.arrays import Bools, Floats, Ints, Progress
from pla_core.dual import KernelPerceptron, gram
from pla_core.examples import Examples
from pla_core.messages import InputError
from pla_core.run import Run


class KernelRun(Run):
    def _raw_blocks(self, progress: Progress | None = None) -> NoReturn:
        raise InputError("A kernel run has no weight vector. Use its alpha and b.")

    @property
    def result(self) -> NoReturn:
        self._raw_blocks()

    @property
    def w0s(self) -> Floats:
        """(T+1,) w₀ at every step."""
        return self.in_true_units(
            np.cumulative_sum(self.examples.signed[self.picks, 0], include_initial=True)
        )

    @property
    def biases(self) -> Floats:
        return self.w0s * self.settings.x0 + 0.0

    @property
    def b(self) -> float:
        return float(self.biases[-1])

    def replay(self, at: Examples, progress: Progress | None = None) -> Iterator[Floats]:
        """The margins of the rows of `at`, in units of η, at each step from 0 to T."""
        learner = KernelPerceptron(self.examples, self.settings, at)
        yield learner.margins()
        for step, row in enumerate(self.picks.tolist()):
            if progress and step % 64 == 0:
                progress(step / self.updates)
            learner.update(row)
            yield learner.margins()

    def _count(self, examples: Examples, progress: Progress | None) -> Ints:
        steps = self.replay(examples, progress)
        return np.array([np.count_nonzero(examples.is_mistake(margins)) for margins in steps])

    def margins_at(self, step: int, examples: Examples) -> Floats:
        learner = KernelPerceptron(self.examples, self.settings, examples)
        for row in self.picks[:step].tolist():
            learner.update(row)
        return learner.margins() * self.settings.rate

    def wrong_at(self, step: int) -> Bools:
        return self.examples.is_mistake(self.margins_at(step, self.examples))

    def losses(self, progress: Progress | None = None) -> Floats:
        totals = [np.minimum(margins, 0).sum() for margins in self.replay(self.examples, progress)]
        return 0.0 - np.array(totals) * self.settings.rate

    def pick_scores(self) -> Floats:
        before = [margins[row] for row, margins in zip(self.picks, self.replay(self.examples), strict=False)]
        return np.array(before) * self.examples.y[self.picks] * self.settings.rate + 0.0

    def _scores_by_step(self, point: Examples) -> Floats:
        return np.concatenate(list(self.replay(point))) * self.settings.rate

    def effects(self, rows: Ints, X: Floats) -> tuple[Floats, Floats]:
        """What one update on each of `rows` adds to the kernel sum at each point of `X`, and each x₀.

        A point's score is the effects of the picks so far, plus w₀ times its x₀.
        """
        picked, points = self.examples.lifted(rows), self._unlabelled(X).lifted()
        products = gram(picked[:, 1:], points[:, 1:], self.settings)
        return products * self.examples.y[rows, None] * self.settings.rate, points[:, 0]
