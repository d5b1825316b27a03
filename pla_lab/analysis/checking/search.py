"""The search for programs that give a student's numbers, the likeliest first, until its work is used up.

Each program gets a first look, of a few updates. One that may yet match goes back into the queue for a long
look, and waits there as if it were some bits less likely.
"""

import heapq
from dataclasses import replace
from functools import cached_property
from math import inf, log2

import numpy as np

from pla_core.arrays import Floats, Progress
from pla_core.settings import USUAL_BUDGET
from pla_lab.analysis.checking.candidates import MOST_CHANGES, Candidates
from pla_lab.analysis.checking.chance import CHANGE_BITS, SPARE_BITS
from pla_lab.analysis.checking.changes import HEADER, Change
from pla_lab.analysis.checking.claim import Claim, Reading
from pla_lab.analysis.checking.endings import ANY_SCALE, Endings, Explanation
from pla_lab.analysis.checking.paths import Paths, plain_work
from pla_lab.analysis.checking.program import Program, Task
from pla_lab.analysis.checking.steps import Judge, Judged
from pla_lab.analysis.checking.traces import along_path, bits_in_picks, in_own_order, own_order

# Work is measured in the visits of a plain Python loop, about a microsecond each.
PLAIN_RUNS = 10
SMALL_DATA_WORK = 1_000_000  # allowed up to `SMALL_DATA` rows, and less in proportion above
SMALL_DATA = 100
MATCHING_WORK, JUDGING_WORK = 200, 800  # for one program

FIRST_LOOK, FIRST_LOOK_AT_TRACE = 200, 8  # updates
LONG_LOOK_BITS = 2.5  # a long look waits for the short looks at programs that are this much less likely


class Search:
    """`our_work` is that of a plain loop for the given settings, and `longest` the most updates of one run."""

    def __init__(
        self,
        task: Task,
        claim: Claim,
        our_work: float,
        longest: int,
        progress: Progress | None,
        effort: float,
    ) -> None:
        self.task, self.claim, self.base, self._progress = task, claim, Program(task), progress
        self.found: list[Explanation] = []
        self.judged: list[Judged] = []
        self.tried, self.is_complete = 1, True
        self._candidates = Candidates(task, claim)
        self._paths = Paths(progress and (lambda _: self._report()))
        self._limit = effort * max(PLAIN_RUNS * our_work, SMALL_DATA_WORK * min(1, SMALL_DATA / len(task.X)))
        self._fewest_changes, self._share = inf, 0.0
        self._waits: dict[frozenset[Change], float] = {}  # of the programs that get a long look
        if claim.weights and claim.updates is None:
            self._horizon = min(longest, max(task.given.most_updates(len(task.X)), USUAL_BUDGET))
        else:  # one update more shows whether an epoch ends there
            self._horizon = min(longest, 1 + max([claim.updates or 0, *map(len, claim.trace)]))

    def run(self) -> list[Explanation]:
        """The best first."""
        self._try(self.base, self._horizon)
        self._waits[frozenset()] = LONG_LOOK_BITS
        # A count that is larger than ours makes every run longer.
        if self.claim.updates:
            self._limit = max(self._limit, PLAIN_RUNS * plain_work(self._horizon, self._horizon))
        if self.claim.trace:
            self._judge_orders()
        if self._fewest_changes > 0:
            self._follow_paths()
        return sorted(self.found, key=lambda each: each.rank)

    def _follow_paths(self) -> None:
        first = min(self._horizon, FIRST_LOOK_AT_TRACE if self.claim.trace else FIRST_LOOK)
        programs = self._candidates.programs
        queue = [(each.bits, place, first) for place, each in enumerate(programs)]  # sorted, and so a heap
        while queue:
            bits, place, horizon = heapq.heappop(queue)
            program = programs[place]
            # A program that is only as simple as the best so far could add no more than an alternative.
            if program.size > self._fewest_changes or (
                program.size == self._fewest_changes and horizon > first
            ):
                continue
            if self._paths.work > self._limit:
                self.is_complete = False
                return
            self._report(self.tried / len(programs))
            self.tried += horizon == first
            wait = self._try(program, horizon) if self._candidates.is_possible(program) else inf
            if wait < inf and horizon < self._horizon:
                heapq.heappush(queue, (bits + wait, place, self._horizon))
                self._waits[frozenset(program.changes)] = wait

    def _report(self, share: float = 0) -> None:
        self._share = min(1, max(self._share, share, self._paths.work / self._limit))
        if self._progress:
            self._progress(self._share)

    def _keep(self, *explanations: Explanation) -> None:
        explanations = tuple(map(self._weighed, explanations))
        self.found += explanations
        self._fewest_changes = min(
            [self._fewest_changes, *(each.program.size for each in explanations if each.is_believed)]
        )

    def _weighed(self, found: Explanation) -> Explanation:
        """A trace that is valid on all the rows shows that one was left out by its picks alone, not by its digits."""
        if HEADER not in found.program.changes:
            return found
        valid = [each for each in self.judged if each.is_valid and not each.program.changes]
        return replace(found, evidence=min([found.evidence, *map(bits_in_picks, valid)]))

    def _try(self, program: Program, horizon: int) -> float:
        """Returns how many bits a longer look should wait, which is ∞ if it could find nothing more."""
        if plain := self._paths.same_as(program, horizon):
            may_meet_tie = self.task.decimals is not None
            return self._waits.get(frozenset(plain.changes), inf) if may_meet_tie else inf
        path, signs = self._paths.of(program, horizon)
        if path is None:
            return inf
        self._paths.work += MATCHING_WORK + (path.run.updates + 500) * len(signs) / 25
        endings, waits = Endings(program, path, signs, self.claim.updates), [inf]
        if not self.claim.readings:
            self._count_alone(endings)
            waits.append(LONG_LOOK_BITS)
        for printing in program.printings:
            if self.claim.trace:
                found, agrees = along_path(self.claim, endings, printing)
                self._keep(*found)
                waits.append(0 if agrees else inf)
                continue
            for reading in self.claim.weights:
                spare_changes = min(self._fewest_changes, MOST_CHANGES) - program.size
                self._keep(*endings.explanations(reading, printing, ANY_SCALE, spare_changes))
                if path.is_cut_short and horizon < self._horizon:
                    waits.append(self._wait(program, path.run.weights * signs @ printing, reading))
        return min(waits) if path.is_cut_short else inf

    def _wait(self, program: Program, lines: Floats, reading: Reading) -> float:
        """By how many bits to put off the full run of a program, given the `lines` of its first updates.

        It is more the further those are from the student's weights in direction or size, and ∞ if they cannot get there.
        """
        wanted = reading.values[0]
        if any(each.endless for each in program.slips):
            went, way = (lines[-1] - lines[0])[reading.columns], (wanted - lines[0])[reading.columns]
            astray = 1 - went @ way / (np.linalg.norm(went) * np.linalg.norm(way) or 1) if went.any() else 0.1
            return LONG_LOOK_BITS + 300 * astray if astray <= 0.1 else inf
        # ‖w‖ grows at most like √t, by the proof, and seldom falls far once it has grown.
        lengths, length = _late_lengths(lines), np.linalg.norm(wanted[1:])
        growth = 2 * (self._horizon / len(lines)) ** 0.5
        if not (program.rate_only_scales or lengths.min() / 4 <= length <= lengths.max() * growth):
            return inf
        # Weights of another size than its own would take another η, which is one more change.
        doublings = (
            abs(log2(length / lengths.mean() / self._usual_growth)) if length and lengths.any() else inf
        )
        return 1 + min(2 * doublings, CHANGE_BITS + 1)

    @cached_property
    def _usual_growth(self) -> float:
        """How much longer the weights of the given program become after a first look."""
        path, _ = self._paths.of(self.base, self._horizon)
        weights = path.run.weights if path else np.ones((1, 2))
        early, late = _late_lengths(weights[:FIRST_LOOK]).mean(), _late_lengths(weights).mean()
        return float(late / early) if early and late else 1.0

    def _count_alone(self, endings: Endings) -> None:
        """Explains a count of updates that came with no weights.

        Some budget would explain any count, so a budget is never offered. A count matches too easily by chance to
        prove a change, so only the given settings are believed, and other programs are listed as possible.
        """
        count, program = self.claim.updates or 0, endings.program
        stop = endings.stop(count) if count <= endings.path.run.updates else None
        chosen = [each.options.get("epochs") or 0 for each in stop or ()]
        if program.changes and any(epochs > 5 and epochs % 10 for epochs in chosen):
            return  # some epoch of some program ends at nearly any count
        if stop is not None and all(each.kind != "max_updates" for each in stop):
            ended = program.plus(*stop)
            self._keep(Explanation(ended, None, program.printings[0], 0 if ended.changes else SPARE_BITS))

    def _judge_orders(self) -> None:
        """Under the given settings, and then under other ones, until the trace keeps to some for a few steps."""
        self._judge(self.base)
        if self._fewest_changes < inf or self._is_legal_for_a_while():
            return
        # A slip that decides which rows update would excuse a single step on a row that was right.
        others = [each for each in self._candidates.programs if each.size <= 2 and each.keeps_the_picks]
        scalable = [each for each in (self.base, *others) if each.rate_only_scales]
        others += [each.plus(rate) for each in scalable for rate in self._candidates.rates]
        for program in sorted(others, key=lambda each: each.bits):
            if (
                program.size + own_order(self.task).size > self._fewest_changes
                or self._paths.work > self._limit / 2
            ):
                continue
            if self._candidates.is_possible(program):
                self._judge(program)

    def _is_legal_for_a_while(self) -> bool:
        return self.claim.has_bias and any(len(each.legal) >= 4 for each in self.judged)

    def _judge(self, program: Program) -> None:
        self._report()
        judge = Judge(program)
        self._paths.work += JUDGING_WORK
        for judged in (
            judge.judge(trace, printing) for trace in self.claim.trace for printing in program.printings
        ):
            self.judged.append(judged)
            self._keep(*filter(None, [in_own_order(self.claim, judged)]))


def _late_lengths(weights: Floats) -> Floats:
    """‖w‖, without the bias, over the second half of some steps."""
    return np.linalg.norm(weights[len(weights) // 2 :, 1:], axis=1)
