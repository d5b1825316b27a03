"""A trace judged one step at a time: is each a legal update on a mistake, whatever the order?"""

from dataclasses import dataclass
from math import inf
from types import SimpleNamespace

import numpy as np

from pla_core import LinearRun
from pla_core.arrays import Bools, Floats, Ints
from pla_lab.analysis.checking.chance import roundest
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


def update_of(program: Program, run: LinearRun, number: int, view: Floats) -> Update | None:
    """A run's update with this `number`, from 1, if it makes that many."""
    if number > run.updates:
        return None
    row, lines = int(run.picks[number - 1]), run.weights[number - 1 : number + 1] @ view
    return Update(row + program.first_row, program.labels[row], run.pick_scores()[number - 1], *lines)


def as_trained(program: Program, printed: Floats, view: Floats) -> Floats:
    """Lines as `view` prints them, turned into (b, w) on the features that are trained on."""
    return printed @ np.linalg.pinv(view) @ program.views[0]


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

    If a step follows that is not legal, `nearest` is the update that is most like it: on a row that was right
    if it `gives_it`, and else the nearest legal one, or None if no mistake was left.
    """

    program: Program
    trace: Reading
    view: Floats
    start: Floats
    legal: list[Update]
    nearest: Update | None = None
    gives_it: bool = False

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
        return count_wrong(self.program, as_trained(self.program, self.lines, self.view))


class Judge:
    def __init__(self, program: Program) -> None:
        unmoved = program.run(max_updates=0)
        self.program, self.settings, self.start = program, unmoved.settings, unmoved.weights[0]
        self.labels, self.points = program.labels, unmoved.points(np.arange(len(program.X)))
        self.yx = self.points * self.labels[:, None]
        self.moves = self.yx * program.factors
        self.lengths2 = np.maximum(np.einsum("ij,ij->i", self.yx, self.yx), 1e-300)

    def updates_only(self, trace: Reading, view: Floats) -> Reading:
        """Without a first row that only prints the start."""
        return trace.take(slice(int(trace.take(slice(1)).agrees(self.start @ view)[0]), None))

    def judge(self, trace: Reading, view: Floats) -> Judged:
        """It carries exact weights along, so that the student's rounding does not pile up."""
        trace, w, legal = self.updates_only(trace, view), self.start, list[Update]()
        moves, every = self.moves @ view, np.arange(len(self.moves))
        # One column rules out nearly every row.
        column = int(np.ptp(moves[:, 1:], axis=0).argmax()) + 1
        probe = np.ascontiguousarray(moves[:, column])
        for step, (values, radii) in enumerate(zip(trace.values, trace.radii, strict=True)):
            tries = [(w, np.zeros_like(w))]
            if step and not np.allclose((w @ view)[1:], trace.values[step - 1, 1:], ROUNDING, 0):
                tries.append(_as_rounded(w, trace.take(slice(step - 1, step)), view))
            for before, slack in tries:
                line, within = before @ view, radii + slack @ np.abs(view)
                sizes = self._sizes(before)
                rows = np.flatnonzero(np.abs(sizes * probe + (line - values)[column]) <= within[column])
                off = np.abs(line + sizes[rows, None] * moves[rows] - values) / within
                fits = (off <= 1).all(axis=1) & self._are_due(before, rows, slack)
                if fits.any():
                    row = int(rows[fits][off[fits].sum(axis=1).argmin()])
                    legal.append(self._update(before, row, sizes[row], view))
                    w = before + sizes[row] * self.moves[row]
                    break
            else:
                sizes, due = self._sizes(w), self._are_due(w, every, np.zeros_like(w))
                off = np.abs(w @ view + sizes[:, None] * moves - values)
                wrong = (off > radii).sum(axis=1)
                rows = every[wrong == 0] if (wrong == 0).any() else every[due]
                order = np.lexsort((off[rows, trace.columns].sum(axis=1), wrong[rows]))
                nearest = self._update(w, rows[order[0]], sizes[rows[order[0]]], view) if len(rows) else None
                return Judged(self.program, trace, view, self.start @ view, legal, nearest, not wrong.all())
        return Judged(self.program, trace, view, self.start @ view, legal)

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
        if self.settings.update_rule.every_visit and self.settings.threshold is None:
            return np.ones(len(rows), bool)
        signed = self.yx[rows]
        return signed @ w <= (self.settings.threshold or 0) + np.abs(signed) @ (slack + ROUNDING * np.abs(w))

    def _update(self, w: Floats, row: int, size: float, view: Floats) -> Update:
        score = self.points[row] @ w
        tied = abs(score) <= ROUNDING * (np.abs(self.points[row]) @ np.abs(w))
        after = w + size * self.moves[row]
        return Update(int(row), self.labels[row], 0.0 if tied else score, w @ view, after @ view)

    def rates(self, trace: Reading) -> list[float]:
        """The η that would make the first step of w a multiple of some row, the roundest first."""
        found: set[float] = set()
        pairs = [(self.start, 0.0, 0), *([(trace.values[0], trace.radii[0], 1)] if len(trace) > 1 else [])]
        for before, slack, row in pairs:
            step = Reading(
                (trace.values[row] - before)[None, 1:], (trace.radii[row] + slack)[None, 1:], "named"
            )
            for points in (self.points[:, 1:], -self.points[:, 1:]):
                low, high = step.scales(points)
                fits = np.flatnonzero((low <= high) & (low > 1e-9) & (high < 1e9))[:100]
                found |= {roundest(low[each], high[each]) for each in fits}
        return sorted(found, key=lambda rate: (len(f"{rate:e}".partition("e")[0].rstrip("0")), rate))[
            :MOST_RATES_READ
        ]


def _as_rounded(w: Floats, printed: Reading, view: Floats) -> tuple[Floats, Floats]:
    """A hand calculation goes on from its own rounded numbers: those as weights, and how far off they may be."""
    back, known = np.linalg.pinv(view), np.isfinite(printed.radii[0])
    return np.where(known, printed.values[0], w @ view) @ back, np.where(known, printed.radii[0], 0) @ np.abs(
        back
    )
