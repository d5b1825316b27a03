"""The programs that are worth a run: every few entries of the table together, less those that a glance rules out."""

from functools import cached_property
from itertools import combinations, product

from pla_lab.analysis.checking import changes
from pla_lab.analysis.checking.changes import (
    CONVENTIONS,
    HEADER,
    NO_BIAS,
    SLIPS,
    SWAPPED,
    USUAL_RATES,
    Change,
)
from pla_lab.analysis.checking.claim import Claim
from pla_lab.analysis.checking.program import Program, Task
from pla_lab.analysis.checking.steps import Judge

MOST_CHANGES = 3  # to the run itself; how it stops and answers comes on top


class Candidates:
    def __init__(self, task: Task, claim: Claim) -> None:
        self.task, self.claim, self.base = task, claim, Program(task)

    @cached_property
    def programs(self) -> list[Program]:
        """The likeliest first. Those whose weights η only scales stand for every η."""
        entries, found = list(filter(self._is_of_use, (*CONVENTIONS, *SLIPS))), []
        most = MOST_CHANGES if self.claim.readings else MOST_CHANGES - 1
        for count in range(most + 1):
            for chosen in combinations(entries, count):
                if len({each.kind for each in chosen}) == count:
                    program = Program(self.task, chosen)
                    rates = [] if count == most or program.rate_only_scales else self.rates
                    found += [program] if chosen else []
                    found += [program.plus(each) for each in rates]
        return sorted(found, key=lambda each: each.bits)

    @cached_property
    def rates(self) -> list[Change]:
        """To try where η changes the path: those that a trace's first step shows, or else the usual ones."""
        given = self.task.given
        if not self.claim.readings or "rate" not in given.update_rule.reads:
            return []
        judge = Judge(self.base) if self.claim.trace else None
        read = [rate for each in self.claim.trace[:4] if judge for rate in judge.rates(each)]
        rates = dict.fromkeys([*(read or USUAL_RATES), 2 * given.rate])
        return [changes.rate(each, given.rate) for each in rates if each != given.rate]

    def _is_of_use(self, entry: Change) -> bool:
        given, preparation = self.task.given, self.task.prepared.preparation
        if entry is HEADER:  # without row 1, a split or a standardization would be another one
            depends_on_rows = preparation.standardize or preparation.holdout
            return entry.applies(given) and len(self.task.X) > 2 and not depends_on_rows
        if entry is NO_BIAS and self.claim.has_bias:
            return False
        if not self.claim.readings and (entry is SWAPPED or entry.options.get("x0") == -given.x0):
            return False  # signs make no difference to a count
        changed = self.base.plus(entry)
        # One that only repeats a given setting changes nothing.
        return entry.applies(given) and not (entry.options and changed.is_in_settings and not changed.options)

    def is_possible(self, program: Program) -> bool:
        """A bias moves in whole steps, which rules out most values of η, and a bias that should not have moved."""
        given, rate, x0 = self.task.given, program.value("rate"), program.value("x0")
        if any(each.is_harmless(rate) for each in program.slips):
            return False
        bias_can_be_followed = (
            program.value("init") == "zero" and not self.task.prepared.scaling.changes_units
        )
        if not (self.claim.has_bias and x0 and bias_can_be_followed):
            return True
        step = rate * program.factors[0] * x0
        in_whole_steps = given.update_rule.constant and not (given.unit_rows or given.answer.blends)
        if step and not (rate != given.rate and in_whole_steps):
            return True
        start = (program.value("start") or [0])[0] / x0
        for reading, unit in product(self.claim.readings, {x0, 1}):  # it prints b, or w₀
            moved = reading.values[-1, 0] / unit - start
            nearest = round(moved / step) * step if step else 0
            if abs(moved - nearest) <= reading.radii[-1, 0] / abs(unit):
                return True
        return False
