"""For checking homework: the runs of a program that has a slip, or adds in another order. No setting gives these."""

from dataclasses import dataclass

import numpy as np

from pla_core import LinearRun
from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Progress
from pla_core.examples import Examples
from pla_core.fast.finders import finder
from pla_core.predictors import Sums
from pla_core.run import WeightedRun
from pla_core.settings import Settings
from pla_core.training import learn
from pla_core.walk import Walk


@dataclass(frozen=True, eq=False)
class Alteration:
    factors: Floats  # (d+1,) what each weight's step is multiplied by
    strict: bool  # a margin that equals the threshold does not update
    bias_last: bool  # a score is w·x + b in that order, where the core adds b + w·x


def train_as_written(
    X: Floats, y: Floats, settings: Settings, alteration: Alteration | None, progress: Progress | None
) -> LinearRun:
    """The data is not checked, since a slip may give labels other than −1 and +1."""
    examples = Examples(X, y, settings)
    run = (
        _AlteredRun(examples, alteration, progress) if alteration else learn(examples, settings, (), progress)
    )
    assert isinstance(run, LinearRun)
    return run


class _AlteredRun(LinearRun):
    def __init__(self, examples: Examples, alteration: Alteration, progress: Progress | None) -> None:
        settings, rows, width = examples.settings, examples.signed, examples.width
        arithmetic, walk = Arithmetic(examples, settings), Walk(settings, rows.shape, (), progress)
        start = arithmetic.starts(np.array([settings.seed], np.int64))[0]
        if alteration.strict:
            arithmetic.limits = np.full(len(rows), arithmetic.threshold)

        factors, columns = alteration.factors, np.roll(np.arange(width), -int(alteration.bias_last))
        scored = rows.take(columns, axis=1)
        arithmetic.examples = examples.with_signed(scored)  # for the loop only
        w, added = start[columns], scored * factors[columns]
        # The core's loop adds the very row that it scores, and a slip adds something else.
        for row in walk.rows(finder(arithmetic, w)):
            margin = arithmetic.dot(w, scored[row])
            if margin < arithmetic.limits[row]:
                step = arithmetic.step_size(margin, row)
                w += step * added[row]
                walk.record(step)
        arithmetic.examples, history = examples, walk.history()

        def updates(some: slice) -> Floats:
            return history.steps[some, None] * (factors * rows[history.picks[some]])

        self._examples, ends = examples, (start, w[np.argsort(columns)])
        WeightedRun.__init__(self, arithmetic, history, Sums(examples, arithmetic, history, ends, updates))
