"""Which class scores highest: by matrix products where the lead is clear, and exactly where it is not."""

import numpy as np

from pla_core.arithmetic import Arithmetic
from pla_core.arrays import Floats, Ints
from pla_core.classes import ClassExamples
from pla_core.fast.scan import Finder, every_row
from pla_core.fast.tiles import parts


class Rivals:
    """It follows the (classes, d+1) weights `W` as they change in place."""

    def __init__(self, W: Floats, examples: ClassExamples, arithmetic: Arithmetic) -> None:
        self._W, self._examples, self._arithmetic = W, examples, arithmetic
        self._rows, self._class_of, self._columns = examples.points.signed, examples.class_of, W.T
        # Two scores are compared, and an update moves two weight vectors.
        self._slack = 4 * arithmetic.slack
        # A row's own class gives up the slack, so that a narrow win counts as a suspect.
        self._handicaps = np.eye(len(W)) * self._slack
        self.finder = Finder(self.first_wrong, 40_000 / (len(W) * (examples.width + 20)), {3.5: every_row})

    def first_wrong(self, rows: slice | Ints) -> int:
        """The place of the first of `rows` that is guessed wrongly, or −1."""
        own = self._class_of[rows]
        if not self._arithmetic.has_updated:  # every score is zero, and the first class wins
            return (own != 0).tobytes().find(True)
        block = self._rows[rows] if isinstance(rows, slice) else self._rows.take(rows, 0)
        scores = block.dot(self._columns)
        scores -= self._handicaps.take(own, axis=0)
        place = (scores.argmax(axis=1) != own).tobytes().find(True)
        if place < 0:
            return place
        first = scores[place].tolist()
        if max(first) - first[own[place]] > 2 * self._slack:
            return place
        listed = np.arange(*rows.indices(len(self._rows))) if isinstance(rows, slice) else rows
        return self._first_wrong_exactly(listed)

    def _first_wrong_exactly(self, rows: Ints) -> int:
        for part in parts(len(rows), self._W.size):
            some = rows[part]
            scores = self._examples.exact_scores(self._W, some)
            wrong = scores.argmax(axis=1) != self._class_of[some]
            place = wrong.tobytes().find(True)
            self._note_ties(scores if place < 0 else scores[:place])
            if place >= 0:
                return int(part.start) + place
        return -1

    def guess(self, row: int) -> int:
        if not self._arithmetic.has_updated:
            return 0
        scores = self._W.dot(self._rows[row]).tolist()
        ranked = sorted(scores)
        if len(scores) == 1 or ranked[-1] - ranked[-2] > self._slack:
            return scores.index(ranked[-1])
        exact = self._examples.exact_scores(self._W, row)
        self._note_ties(exact)
        return int(exact.argmax())

    def _note_ties(self, scores: Floats) -> None:
        if not self._arithmetic.met_tie and ((scores.max(axis=-1) == scores.T).sum(axis=0) > 1).any():
            self._arithmetic.note_tie()
