"""How a program must have stopped and answered, and at what η, for its path to give the student's numbers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf, log2

import numpy as np

from pla_core.arrays import Floats, Ints
from pla_core.settings import USUAL_BUDGET
from pla_lab.analysis.checking import changes
from pla_lab.analysis.checking.chance import SPARE_BITS, evidence, number_bits, roundest
from pla_lab.analysis.checking.changes import ANSWERS, UNSTOPPED, USUAL_RATES, Change
from pla_lab.analysis.checking.claim import Reading
from pla_lab.analysis.checking.paths import Path
from pla_lab.analysis.checking.program import Program

Span = tuple[float, float]
ANY_SCALE: Span = (0, inf)
MOST_MATCHES = 6  # a cycle, or a few digits, can match at thousands of steps


@dataclass(frozen=True, eq=False)
class Explanation:
    """A program that gives the student's numbers, as `reading` reads them, if it prints as `printing` does."""

    program: Program
    reading: Reading | None  # None for a count alone
    printing: Floats
    evidence: float  # in bits

    @property
    def is_believed(self) -> bool:
        return self.evidence - self.program.bits >= SPARE_BITS and not self.program.contradictions

    @property
    def rank(self) -> tuple[bool, float, int, float, float]:
        program = self.program
        return not self.is_believed, program.size, len(program.slips), program.bits, -self.evidence


def at_scale(program: Program, low: float, high: float) -> tuple[Program, float] | None:
    """The program with the plainest η that multiplies its weights by `low` to `high`, and that factor."""
    if low <= 1 <= high:
        return program, 1.0
    given = program.value("rate")
    low, high = max(low * given, 1e-9), min(high * given, 1e9)
    if not (program.rate_only_scales and low <= high):
        return None
    usual = (each for each in (2 * given, *USUAL_RATES) if low <= each <= high)
    rate = next(usual, None) or roundest(low, high)
    return program.plus(changes.rate(rate, given)), rate / given


class Endings:
    """`signs` turn the path's weights into the program's, and `count` is the student's number of updates."""

    def __init__(self, program: Program, path: Path, signs: Floats, count: int | None) -> None:
        self.program, self.path, self.signs, self.count = program, path, signs, count
        self.given, run = program.task.given, path.run
        # Where the given settings would stop it, if the path goes that far.
        ends = [self.given.budget, *([] if path.is_cut_short else [run.updates])]
        if self.given.epochs and run.settings.visiting.passes:
            last_epoch_end = int(np.searchsorted(run.visits, self.given.epochs * path.rows))
            ends += [last_epoch_end] if last_epoch_end < run.updates else []
        self.given_end = int(min(ends)) if min(ends) <= run.updates else None

    def stop(self, end: int) -> tuple[Change, ...]:
        """The change, if any, that stops it after `end` updates."""
        run, epoch = self.path.run, int(np.searchsorted(self.path.epoch_ends, end))
        if end == self.given_end:
            return ()
        if end == run.updates <= USUAL_BUDGET and not self.path.is_cut_short:
            return (UNSTOPPED,)
        if epoch < len(self.path.epoch_ends) and self.path.epoch_ends[epoch] == end:
            return self._overriding(changes.epochs(epoch + 1), end)
        return self._overriding(changes.budget(end, stated=self.count is not None), end)

    def _overriding(self, stop: Change, end: int) -> tuple[Change]:
        """A later stop than the given one also does away with that."""
        earlier = (
            self.given_end is not None
            and self.given_end < end
            and (self.given.epochs or self.given.max_updates)
        )
        return (replace(stop, options={**UNSTOPPED.options, **stop.options}) if earlier else stop,)

    def _answer(self, name: str) -> tuple[Change, ...]:
        return () if name == self.given.primal_algorithm else (ANSWERS[name],)

    def explanations(
        self, reading: Reading, printing: Floats, span: Span, spare_changes: float, earliest: int = 0
    ) -> Iterator[Explanation]:
        """With a scale in `span`, and `earliest` updates or more. The average takes one of `spare_changes`."""
        run, matrix = self.path.run, self.signs[:, None] * printing
        if self.count is not None and self.count > run.updates:
            return

        def explained(weights: Floats, *ending: Change) -> Iterator[Explanation]:
            lines = weights[None] @ matrix
            (low,), (high,) = reading.scale_range(lines)
            if scaled := at_scale(self.program, max(low, span[0]), min(high, span[1])):
                program, factor = scaled
                # Dividing a sum by one visit too many would otherwise pass for an η such as 0.0998.
                if factor == 1 or ANSWERS["averaged"] not in ending or number_bits(program.value("rate")) < 7:
                    bits = evidence(reading, lines * factor) + log2(1 + (self.count or 0))
                    yield Explanation(program.plus(*ending), reading, printing, bits)

        steps = self._matches(reading, run.weights[: None if self.count is None else self.count + 1] @ matrix)
        if len(steps):
            for step in self._likeliest(steps, earliest):
                yield from explained(run.weights[step], *self._answer("pla"), *self.stop(step))
            for step in np.intersect1d(steps, run.pocket_steps)[-MOST_MATCHES:].tolist():
                for end in self._likeliest(np.flatnonzero(run.pocket_steps == step), earliest):
                    yield from explained(run.weights[step], *self._answer("pocket"), *self.stop(end))
        if spare_changes >= len(self._answer("averaged")):
            for weights, stop in self._means(reading, matrix, earliest):
                yield from explained(weights, *self._answer("averaged"), *stop)

    def _matches(self, reading: Reading, lines: Floats) -> Ints:
        """The rows that may agree at some scale: those that point the same way, to within the radii."""
        values, radii = reading.values[0, reading.columns], reading.radii[0, reading.columns]
        given = lines[:, reading.columns]
        along, least = given @ values, (values @ values - radii @ radii) * (1 - 1e-12)
        near = np.flatnonzero(along * np.abs(along) >= least * np.einsum("ij,ij->i", given, given))
        if len(near) == 0:
            return near
        low, high = reading.scale_range(lines[near])
        return near[
            (low <= high) & (high > 0) & (low < inf)
            if self.program.rate_only_scales
            else (low <= 1) & (high >= 1)
        ]

    def _likeliest(self, ends: Ints, earliest: int) -> list[int]:
        """Of these places to stop, the student's count, or else those that a program would choose."""
        ends = ends[ends >= earliest]
        if self.count is not None:
            return [self.count] if self.count in ends else []
        at_epochs = ends[np.isin(ends, self.path.epoch_ends)]
        some = (ends[ends == self.given_end], at_epochs, ends[ends % 50 == 0], ends[-1:], ends)
        return [*dict.fromkeys(end for each in some for end in each[:MOST_MATCHES].tolist())]

    def _means(
        self, reading: Reading, matrix: Floats, earliest: int
    ) -> Iterator[tuple[Floats, tuple[Change, ...]]]:
        path, run, epochs = self.path, self.path.run, self.given.epochs
        places = self._matches(reading, path.epoch_means @ matrix)
        places = places[path.epoch_ends[places] >= earliest]
        if self.count is not None:
            places = places[path.epoch_ends[places] == self.count]
        for place in dict.fromkeys([*places[places + 1 == epochs], *places[:MOST_MATCHES]]):
            stop = self._overriding(changes.epochs(int(place) + 1), path.epoch_ends[place])
            yield path.epoch_means[place], () if place + 1 == epochs else stop

        # With no epochs, it ends after a clean pass, or at the update that uses up its budget.
        end = self.given_end if self.count is None else self.count
        converged = end == run.updates and not path.is_cut_short
        if end and end >= earliest and not (epochs and end == self.given_end):
            visits = run.visit_count if converged else run.visits[end - 1] + 1
            mean = path.means(np.array([end]), np.array([visits]))
            if len(self._matches(reading, mean @ matrix)):
                cut = () if end == self.given_end else self._overriding(changes.budget(end, stated=True), end)
                yield mean[0], self.stop(end) if converged else cut
