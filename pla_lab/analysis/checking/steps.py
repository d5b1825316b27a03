"""A trace judged one step at a time: is each a legal update on a mistake, whatever the order?"""

from dataclasses import dataclass
from math import inf
from types import SimpleNamespace

import numpy as np

from pla_core import LinearRun
from pla_core.arrays import Bools, Floats, Ints
from pla_lab.analysis.checking.chance import number_bits, roundest
from pla_lab.analysis.checking.changes import SWAPPED
from pla_lab.analysis.checking.claim import ROUNDING, Reading
from pla_lab.analysis.checking.program import Program

MOST_RATES_READ = 3


@dataclass(frozen=True, eq=False)
class Update:
    """`before` and `after` are (b, w) as they are printed. `row` counts the training rows from 0."""

    row: int
    label: float
    score: float
    before: Floats
    after: Floats


def update_of(program: Program, run: LinearRun, number: int, printing: Floats) -> Update | None:
    """A run's update with this `number`, from 1, if it makes that many."""
    if number > run.updates:
        return None
    row, lines = int(run.picks[number - 1]), run.weights[number - 1 : number + 1] @ printing
    return Update(row + program.first_row, program.labels[row], run.pick_scores()[number - 1], *lines)


def as_trained(program: Program, printed: Floats, printing: Floats) -> Floats:
    """Lines as `printing` prints them, turned into (b, w) on the features that are trained on."""
    return printed @ np.linalg.pinv(printing) @ program.printings[0]


def count_wrong(program: Program, lines: Floats) -> Ints:
    """For each (b, w), under the program's classes and zero rule. A score that is 0 but for rounding is 0."""
    task, y = program.task, program.task.y * (-1 if SWAPPED in program.changes else 1)
    yx = np.column_stack([y, task.given.space.features(task.X, task.given) * y[:, None]])
    forgiven = {"positive": y > 0, "negative": y < 0}.get(program.value("zero"), False)
    counts = []
    for some in np.array_split(lines, 1 + lines.shape[0] * len(y) // 500_000):
        margins, tie = some @ yx.T, ROUNDING * np.abs(some) @ np.abs(yx.T)
        counts.append(np.where(forgiven, margins < -tie, margins <= tie).sum(axis=1))
    return np.concatenate(counts)


@dataclass(frozen=True, eq=False)
class Judged:
    """The legal steps that a trace begins with. `trace` has no row for the start.

    If a step follows that is not legal, either it `is_on_a_right_row`, and `nearest` is that update, or
    `nearest` is the legal update that is most like it. That is None if no mistake was left.
    """

    program: Program
    trace: Reading
    printing: Floats
    start: Floats
    legal: list[Update]
    nearest: Update | None = None
    is_on_a_right_row: bool = False

    @property
    def is_valid(self) -> bool:
        return len(self.legal) == len(self.trace)

    @property
    def lines(self) -> Floats:
        """The start, and (b, w) after each legal step, as they are printed."""
        return np.vstack([self.start, *(each.after for each in self.legal)])

    @property
    def mistakes(self) -> Ints:
        """Of each of `lines`."""
        return count_wrong(self.program, as_trained(self.program, self.lines, self.printing))


class Judge:
    def __init__(self, program: Program) -> None:
        unmoved = program.run(max_updates=0)
        self.program, self.settings, self.start = program, unmoved.settings, unmoved.weights[0]
        self.labels, self.points = program.labels, unmoved.points(np.arange(len(program.X)))
        self.yx = self.points * self.labels[:, None]
        self.moves = self.yx * program.factors
        self.lengths2 = np.maximum(np.einsum("ij,ij->i", self.yx, self.yx), 1e-300)

    def updates_only(self, trace: Reading, printing: Floats) -> Reading:
        """Without a first row that only prints the start."""
        return trace.take(slice(int(trace.take(slice(1)).agrees(self.start @ printing)[0]), None))

    def judge(self, trace: Reading, printing: Floats) -> Judged:
        """It carries exact weights along, so that the student's rounding does not pile up."""
        trace, w, legal = self.updates_only(trace, printing), self.start, list[Update]()
        moves, start = self.moves @ printing, self.start @ printing
        # The column in which the moves differ most rules out nearly every row.
        column = int(np.ptp(moves[:, 1:], axis=0).argmax()) + 1
        probe = np.ascontiguousarray(moves[:, column])
        for step, (values, radii) in enumerate(zip(trace.values, trace.radii, strict=True)):
            origins = [(w, np.zeros_like(w))]  # weights to go on from, and how far off they may be
            if step and not np.allclose((w @ printing)[1:], trace.values[step - 1, 1:], ROUNDING, 0):
                origins.append(_as_rounded(w, trace.take(slice(step - 1, step)), printing))
            for before, slack in origins:
                line, within, sizes = before @ printing, radii + slack @ np.abs(printing), self._sizes(before)
                rows = np.flatnonzero(np.abs(sizes * probe + (line - values)[column]) <= within[column])
                off = np.abs(line + sizes[rows, None] * moves[rows] - values) / within
                fits = (off <= 1).all(axis=1) & self._are_due(before, rows, slack)
                if fits.any():
                    row = int(rows[fits][off[fits].sum(axis=1).argmin()])
                    legal.append(self._update(before, row, sizes[row], printing))
                    w = before + sizes[row] * self.moves[row]
                    break
            else:
                nearest = self._nearest(w, trace.take(slice(step, step + 1)), printing)
                return Judged(self.program, trace, printing, start, legal, *nearest)
        return Judged(self.program, trace, printing, start, legal)

    def _nearest(self, w: Floats, step: Reading, printing: Floats) -> tuple[Update | None, bool]:
        """The update from `w` that is most like a step that is not legal, and whether it has its very numbers."""
        sizes, every = self._sizes(w), np.arange(len(self.moves))
        off = np.abs((w + sizes[:, None] * self.moves) @ printing - step.values)
        wrong = (off > step.radii).sum(axis=1)
        matches = not wrong.all()
        rows = every[wrong == 0 if matches else self._are_due(w, every, np.zeros_like(w))]
        if len(rows) == 0:
            return None, False
        row = rows[np.lexsort((off[rows, step.columns].sum(axis=1), wrong[rows]))[0]]
        return self._update(w, row, sizes[row], printing), matches

    def _sizes(self, w: Floats) -> Floats:
        """(N,) the step that the rule would take on each row."""
        settings, rule = self.settings, self.settings.update_rule
        margins = None if rule.constant else self.yx @ w
        visit = SimpleNamespace(
            rate=settings.rate, cap=settings.cap or inf, margin=margins, length2=self.lengths2
        )
        return np.broadcast_to(rule.step(visit), len(self.yx))

    def _are_due(self, w: Floats, rows: Ints, slack: Floats) -> Bools:
        """A tie counts, whichever way the zero rule or rounding would take it."""
        if self.settings.always_updates:
            return np.ones(len(rows), bool)
        signed = self.yx[rows]
        return signed @ w <= (self.settings.threshold or 0) + np.abs(signed) @ (slack + ROUNDING * np.abs(w))

    def _update(self, w: Floats, row: int, size: float, printing: Floats) -> Update:
        score = self.points[row] @ w
        tied = abs(score) <= ROUNDING * (np.abs(self.points[row]) @ np.abs(w))
        after = w + size * self.moves[row]
        return Update(int(row), self.labels[row], 0.0 if tied else score, w @ printing, after @ printing)

    def rates(self, trace: Reading) -> list[float]:
        """The η that would make the first step of w a multiple of some row, the roundest first."""
        found: set[float] = set()
        pairs = [(self.start, 0.0, 0), *([(trace.values[0], trace.radii[0], 1)] if len(trace) > 1 else [])]
        for before, slack, row in pairs:  # the first row may be the first update, or the start
            step = Reading(
                (trace.values[row] - before)[None, 1:], (trace.radii[row] + slack)[None, 1:], "named"
            )
            for points in (self.points[:, 1:], -self.points[:, 1:]):
                low, high = step.scale_range(points)
                fits = np.flatnonzero((low <= high) & (low > 1e-9) & (high < 1e9))[:100]
                found |= {roundest(low[each], high[each]) for each in fits}
        return sorted(found, key=lambda rate: (number_bits(rate), rate))[:MOST_RATES_READ]


def _as_rounded(w: Floats, printed: Reading, printing: Floats) -> tuple[Floats, Floats]:
    """A hand calculation goes on from its own rounded numbers: those as weights, and how far off they may be."""
    back, known = np.linalg.pinv(printing), np.isfinite(printed.radii[0])
    values, radii = np.where(known, printed.values[0], w @ printing), np.where(known, printed.radii[0], 0)
    return values @ back, radii @ np.abs(back)
