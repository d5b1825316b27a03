"""What a check finds, as facts. `words.py` puts them into sentences."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from pla_core import InputError, LinearRun
from pla_core.arrays import Floats, Ints, Progress
from pla_core.predictors import Weights
from pla_lab.analysis.checking.chance import SPARE_BITS, evidence
from pla_lab.analysis.checking.changes import PICKING_KINDS
from pla_lab.analysis.checking.claim import Claim, Reading
from pla_lab.analysis.checking.comparison import Comparison
from pla_lab.analysis.checking.endings import Explanation
from pla_lab.analysis.checking.paths import plain_work
from pla_lab.analysis.checking.program import Program, Task
from pla_lab.analysis.checking.search import Search
from pla_lab.analysis.checking.spread import spread_of
from pla_lab.analysis.checking.steps import Judge, Judged, as_trained, count_wrong
from pla_lab.analysis.report import RunReport

MOST_POSSIBILITIES = 6
THOROUGH = 20  # times the usual limit
TRACE_SHARE = 0.7  # of the limit. The rest is for a search on the trace's last row alone


class Finding:
    """`report` is our run, under the given settings. `best` is None unless the student's numbers are explained."""

    def __init__(
        self,
        report: RunReport,
        claim: Claim,
        sure: frozenset[str],
        progress: Progress | None,
        effort: float,  # the share of the search's limit that it may use
    ) -> None:
        self.report, self.claim, self.ours = report, claim, checkable(report)
        if (claim.updates or 0) > report.most_updates:
            raise InputError("The limit for this data is {most:,} updates.", most=report.most_updates)
        self.task = Task(report.prepared, report.settings, sure)
        self.base = Program(self.task)
        work = plain_work(self.ours.visit_count, self.ours.updates)
        search = Search(self.task, claim, work, report.most_updates + 1, progress, effort)
        found = search.run()
        self.tried, self.is_complete, self._judged = search.tried, search.is_complete, search.judged

        self.prints_some_steps = False
        self.best: Explanation | None = None
        self.theirs: LinearRun | None = None  # the run of `best`, unless it has an order of its own
        for each in filter(lambda each: each.is_believed, found):
            run = None if each.program.has_own_order else each.program.run(progress)
            if run is None or claim.trace or self._confirms(each, run):
                self.best, self.theirs = each, run
                break
        self.possibilities = list(_others(found, self.best))[:MOST_POSSIBILITIES]
        self.comparison = (
            Comparison(self.base, self.ours, self.judged, self.best, self.theirs) if self.judged else None
        )
        suspected = not (self.best or claim.trace or "order" in sure)  # of a random order
        count = self.count
        self.spread = None if count is None else spread_of(self.base, self.ours, count, suspected, progress)

    def _confirms(self, explanation: Explanation, run: LinearRun) -> bool:
        """The search takes short cuts. This is the whole run, as anyone would get it."""
        reading = explanation.reading
        has_weights = reading is None or reading.agrees(run.result @ explanation.printing).all()
        return bool(has_weights) and self.claim.updates in (None, run.updates)

    @property
    def count(self) -> int | None:
        """The student's number of updates: as given, or the length of a trace that is finished."""
        if self.claim.updates is None and self.judged and self.mistakes == 0:
            return len(self.judged.trace)
        return self.claim.updates

    @property
    def explained(self) -> bool:
        return self.best is not None

    @property
    def options(self) -> dict[str, Any]:
        return self.best.program.options if self.best else {}

    @property
    def slips(self) -> list[str]:
        return [each.kind for each in self.best.program.slips] if self.best else []

    @cached_property
    def judged(self) -> Judged | None:
        """The trace, step by step, under the conventions that it keeps to for longest."""
        if not self.claim.trace:
            return None
        if self.best and self.best.reading:
            kept = [each for each in self.best.program.conventions if each.kind not in PICKING_KINDS]
            return Judge(Program(self.task, tuple(kept))).judge(self.best.reading, self.best.printing)
        # Each change has to earn its place with a further legal step.
        lawful = [each for each in self._judged if not each.program.slips]
        return max(lawful, key=lambda each: len(each.legal) - 1.5 * each.program.size + each.is_valid / 4)

    @property
    def first_difference(self) -> int | None:
        return self.comparison.first_difference if self.comparison else None

    @property
    def first_wrong_step(self) -> int | None:
        return self.comparison.first_wrong_step if self.comparison else None

    @cached_property
    def reading(self) -> tuple[Reading, Floats] | None:
        """How their numbers were read, and which of `Program.printings` they are in."""
        if self.judged:
            return self.judged.trace, self.judged.printing
        if self.best and self.best.reading:
            return self.best.reading, self.best.printing
        ways = [(reading, printing) for reading in self.claim.weights for printing in self.base.printings]
        ours = [way for way in ways if way[0].agrees(self.ours.result @ way[1]).all()]

        def mistakes(way: tuple[Reading, Floats]) -> int:
            return count_wrong(self.base, as_trained(self.base, way[0].values, way[1]))[0]

        return min(ours or ways, key=mistakes, default=None)

    @property
    def has_our_weights(self) -> bool:
        if not (self.reading and self.claim.weights):
            return False
        reading, printing = self.reading
        return bool(reading.agrees(self.ours.result @ printing).all())

    @cached_property
    def mistakes(self) -> int | None:
        """How many training points their last weights get wrong. Unknown for a count alone, or without the bias."""
        lines = self.their_weights()
        lacks_bias = self.reading and self.reading[0].bias == "absent" and self.task.given.x0
        bias_follows = self.theirs or (self.judged and self.judged.is_valid)
        if lines is None or (lacks_bias and not bias_follows):
            return None
        return int(self.mistakes_of(lines[-1:])[0])

    @property
    def could_be_luck(self) -> bool:
        """On a small table of short numbers, few lines are possible, however many digits are printed."""
        best, unit = self.best, self.task.decimals
        if not (best and best.reading and best.program.changes and unit) or self.claim.trace:
            return False
        bits = evidence(best.reading, best.reading.values, finest=unit * best.program.value("rate"))
        return bits - best.program.bits < SPARE_BITS

    def mistakes_of(self, lines: Floats) -> Ints:
        """For each (b, w) of `their_weights`, under their own classes and zero rule."""
        program = self.best.program if self.best else self.judged.program if self.judged else self.base
        return count_wrong(program, lines)

    def their_weights(self) -> Floats | None:
        """(steps, d+1) their line at each step, as (b, w) on the features as they are trained on."""
        if self.reading is None:
            return None
        reading, printing = self.reading
        if self.best and self.theirs and isinstance(self.theirs.answer, Weights) and not self.judged:
            return self.theirs.answer.weights @ self.best.program.printings[0]
        if self.judged is None:
            return as_trained(self.base, reading.values, printing)
        # The legal steps are known to every digit, and with their bias.
        lines = self.judged.lines
        rest = reading.values[len(self.judged.legal) :].copy()
        if reading.bias == "absent":
            rest[:, 0] = lines[-1, 0]
        return as_trained(self.judged.program, np.vstack([lines, rest]), printing)


def find(
    report: RunReport,
    claim: Claim,
    sure: frozenset[str] = frozenset(),
    progress: Progress | None = None,
    *,
    thorough: bool = False,
) -> Finding:
    """A trace that fits nothing may print only some steps, such as one for each epoch. Its end is then an answer."""
    effort = THOROUGH if thorough else 1
    finding = Finding(report, claim, sure, progress, effort * (TRACE_SHARE if claim.trace else 1))
    if finding.explained or claim.weights or not finding.judged or len(finding.judged.legal) > 1:
        return finding
    last_rows = tuple(each.take(slice(-1, None)) for each in claim.trace)
    ending = Finding(report, Claim(last_rows, (), claim.updates), sure, progress, effort * (1 - TRACE_SHARE))
    if not (ending.best and ending.best.reading and ending.theirs):
        return finding
    trace, lines = (
        claim.trace[last_rows.index(ending.best.reading)],
        ending.theirs.weights @ ending.best.printing,
    )
    for row in range(len(trace) - 1):  # the earlier rows must be steps of that run too, in their order
        agreeing = np.flatnonzero(trace.take(slice(row, row + 1)).agrees(lines))
        if len(agreeing) == 0:
            return finding
        lines = lines[agreeing[0] :]
    ending.prints_some_steps = True
    return ending


def checkable(report: RunReport) -> LinearRun:
    if not (isinstance(report.run, LinearRun) and isinstance(report.run.answer, Weights)):
        raise InputError(
            "A check needs an answer that is one weight vector: not a vote, a kernel or many classes."
        )
    return report.run


def _others(found: list[Explanation], best: Explanation | None) -> Iterator[Explanation]:
    """Beside `best`, those that are as simple. None that only adds to an earlier one, or only stops elsewhere."""

    def names(each: Explanation) -> set[str]:
        return {
            change.line for change in each.program.changes if change.kind not in ("epochs", "max_updates")
        }

    seen = [names(best)] if best else []
    for each in found:
        if best and not (each.is_believed and each.program.size <= best.program.size):
            continue
        # What takes more bits to name than the numbers hold is not even a hint.
        if each.reading is not None and each.evidence < each.program.bits and each.program.changes:
            continue
        if not any(earlier == names(each) or (earlier and earlier <= names(each)) for earlier in seen):
            seen.append(names(each))
            yield each
