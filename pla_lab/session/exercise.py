"""Be the algorithm, by hand: after each pick the student types the new w and b, and they are checked."""

from dataclasses import dataclass

import numpy as np

from pla_core import InputError, LinearRun, train
from pla_core.arrays import Floats
from pla_core.messages import Message
from pla_lab.analysis.checking.changes import SLIPS
from pla_lab.analysis.checking.claim import Reading, read_claim
from pla_lab.analysis.checking.comparison import line_text, vector_text
from pla_lab.analysis.report import RunReport
from pla_lab.text.formatting import short

CLOSE_ENOUGH = 0.02  # of the update's own size; digits that are coarser than this would hide a wrong step


@dataclass(frozen=True, eq=False)
class Question:
    """The update on `row` of the data, from 1, after `step` updates. Its lines are (b, w), as trained."""

    row: int
    step: int
    text: Message
    before: Floats
    after: Floats
    rate: float

    @staticmethod
    def of(report: RunReport, place: int, step: int) -> "Question":
        data, settings, picks = report.prepared, report.settings, [*report.run.picks[:step], place]
        run = train(data.X, data.train.y, settings, first_picks=picks, max_updates=step + 1)
        assert isinstance(run, LinearRun)
        before, after = run.weights[-2:] * np.append(settings.x0, np.ones(len(run.w))) + 0.0
        text = Message(
            "Row {row} {x} is {label}, and η = {rate}. What does {line} become?",
            row=(row := int(data.rows[place]) + 1),
            x=vector_text(run.points(np.array([place]))[0, 1:]),
            label="+1" if data.train.y[place] > 0 else "−1",
            rate=short(settings.rate),
            line=line_text(before),
        )
        return Question(row, step, text, before, after, settings.rate)

    def fault(self, w: str, b: str) -> Message | None:
        """What is wrong with the typed numbers, without giving the answer away."""
        count = len(self.after) - 1
        try:
            (typed,) = read_claim(count, weights=f"w = [{w}], b = {b}").weights
        except (InputError, ValueError):
            typed = None
        if typed is None or typed.bias != "named":
            return Message("Type one number for b, and {count:,} for w.", count=count)
        change = self.after - self.before
        close = Reading(
            typed.values, np.minimum(typed.radii, CLOSE_ENOUGH * np.abs(change).max() + 1e-12), "named"
        )
        if close.agrees(self.after).all():
            return None
        for slip in SLIPS:
            bias, rest = slip.factors(self.rate)
            if close.agrees(self.before + change * np.append(bias, np.full(count, rest))).all():
                return Message("Not yet: in yours, {slip}.", slip=slip.words)
        if typed.agrees(self.after).all():
            return Message("Nearly: give another digit or two.")
        right = np.abs(close.values[0] - self.after) <= close.radii[0]
        if right[1:].all():
            return Message("Not yet: w is right, but b is not.")
        return (
            Message("Not yet: b is right, but w is not.")
            if right[0]
            else Message("Not yet: neither w nor b is right.")
        )
