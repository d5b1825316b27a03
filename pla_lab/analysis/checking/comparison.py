"""A trace beside our run: where they part, and the arithmetic of both at that update."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pla_core import LinearRun
from pla_core.arrays import Floats
from pla_core.messages import Message
from pla_lab.analysis.checking.endings import Explanation
from pla_lab.analysis.checking.program import Program
from pla_lab.analysis.checking.steps import Judged, Update, update_of
from pla_lab.text.formatting import short, short_vector

DIGITS = 8
MOST_COMPONENTS = 8


def vector_text(values: Floats) -> str:
    shown = short_vector(values[:MOST_COMPONENTS], DIGITS)
    return shown if len(values) <= MOST_COMPONENTS else f"{shown[:-1]}, …)"


def line_text(line: Floats) -> Message:
    return Message("w = {w}, b = {b}", w=vector_text(line[1:]), b=short(line[0], DIGITS))


@dataclass(frozen=True)
class Section:
    title: Message
    rows: list[tuple[Message, Message]]  # whose, and what


class Comparison:
    """`theirs` is the run of `best`, where a program explains the trace."""

    def __init__(
        self,
        base: Program,
        ours: LinearRun,
        judged: Judged,
        best: Explanation | None,
        theirs: LinearRun | None,
    ) -> None:
        self._base, self._ours, self._judged, self._best, self._theirs = base, ours, judged, best, theirs
        weights = ours.weights[1 : len(judged.trace) + 1]
        shared = judged.trace.take(slice(len(weights)))
        # For each way of printing, how many updates agree before the first that does not.
        lengths = [
            int(np.append(shared.agrees(weights @ printing), False).argmin()) for printing in base.printings
        ]
        self._printing = base.printings[lengths.index(max(lengths))]
        self.first_difference = None if max(lengths) == len(judged.trace) else max(lengths) + 1
        is_lawful = judged.is_valid or (best is not None and not best.program.slips)
        self.first_wrong_step = None if is_lawful else len(judged.legal) + 1

    def sections(self) -> Iterator[Section]:
        differs, wrong, nearest = self.first_difference, self.first_wrong_step, self._judged.nearest
        for number in sorted({differs or 0, wrong or 0} - {0}):
            ours = update_of(self._base, self._ours, number, self._printing) if number == differs else None
            theirs, rows = self._their_update(number), []
            if number == differs:
                title = Message("Update {number:,} is the first that differs from ours", number=number)
                ended = Message("Our run has ended, after update {count:,}.", count=self._ours.updates)
                rows.append((Message("Ours"), self._arithmetic(ours) if ours else ended))
            else:
                title = Message("Update {number:,} is the first that is not legal", number=number)
            printed = Message("You printed {line}.", line=line_text(self._judged.trace.values[number - 1]))
            rows.append((Message("Yours"), self._arithmetic(theirs) if theirs else printed))
            is_shown = self._judged.is_on_a_right_row or (ours and nearest and ours.row == nearest.row)
            if number == wrong and nearest and not is_shown:
                rows.append((Message("Nearest legal"), self._arithmetic(nearest)))
            if number != wrong and self._met_tie(ours, theirs):
                tie = Message(
                    "A score of 0 is a tie. Books and programs decide it either way, and both are accepted."
                )
                rows.append((Message("Why"), tie))
            yield Section(title, rows)

    def _met_tie(self, ours: Update | None, theirs: Update | None) -> bool:
        """Whether one of the two passed over a tie that the other updated on, and not for some other reason."""
        kinds = self._best.program.kinds if self._best else set()
        by_tie = (
            not kinds or kinds & {"zero", "arithmetic"} or (self._best and self._best.program.has_own_order)
        )
        return bool(by_tie) and any(each and abs(each.score) < 1e-12 for each in (ours, theirs))

    def _their_update(self, number: int) -> Update | None:
        """None if their step is no update on any row."""
        judged = self._judged
        if self._best and self._theirs:
            update = update_of(self._best.program, self._theirs, number, self._best.printing)
            if update and judged.trace.take(slice(number - 1, number)).agrees(update.after).all():
                return update
        steps = [*judged.legal, judged.nearest if judged.is_on_a_right_row else None]
        return steps[number - 1] if number <= len(steps) else None

    def _arithmetic(self, update: Update) -> Message:
        task = self._base.task
        return Message(
            "Row {row} {x} is {label} and scores {score}, so {before} becomes {after}.",
            row=task.row_number(update.row),
            x=vector_text(task.X[update.row]),
            label={1: "+1", 0: "0", -1: "−1"}[int(update.label)],
            score=short(update.score),
            before=line_text(update.before),
            after=line_text(update.after),
        )
