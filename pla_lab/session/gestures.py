"""What each gesture from the player does to the set-up."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError
from pla_core.checks import check_data, check_points
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset, class_name
from pla_lab.data.edits import Cells, Edits, cells_of
from pla_lab.scenes.contract import Add, Pick, Replace, Turn
from pla_lab.session.exercise import Question
from pla_lab.session.handwork import EditHistory, Picks, Stage
from pla_lab.session.results import Results
from pla_lab.text.formatting import short

Point = Sequence[float]  # as the player has it: the coordinates, and then the class


@dataclass(frozen=True)
class Canvas:
    """The data that a gesture was made on, which may no longer be on show when the gesture arrives."""

    original: Dataset
    history: EditHistory
    many_classes: bool = False  # a point's class is then its place in `shown.classes`, and else −1 or +1

    @property
    def shown(self) -> Dataset:
        return self.history.edits.apply(self.original)

    def labels(self, shown: Dataset) -> NDArray[Any]:
        return shown.class_of if self.many_classes else shown.y

    def cells(self, point: Point) -> Cells:
        x = check_points([point[:-1]], len(self.original.features))[0].tolist()
        if not self.many_classes:
            sign = check_data([x], [point[-1]])[1][0]
            return cells_of(self.original, x, self.original.positive if sign > 0 else self.original.negative)
        # Edits can add a class after the original's: "the rest", from when there were two sides.
        classes = self.original.classes if point[-1] < len(self.original.classes) else self.shown.classes
        if point[-1] not in range(len(classes)):
            raise InputError("There is no such class to draw.")
        return cells_of(self.original, x, classes[int(point[-1])])

    def differences(self, old: Point, new: Point) -> Cells:
        """A moved point keeps its own class, and a flipped one its other columns."""
        before = self.cells(old)
        return {name: value for name, value in self.cells(new).items() if value != before[name]}


def _add(canvas: Canvas, gesture: Add) -> None:
    canvas.history.record(canvas.history.edits.adding(map(canvas.cells, gesture["points"])))


def _replace(canvas: Canvas, gesture: Replace) -> None:
    """Points are named by where they are, since row numbers shift while gestures are on their way."""
    shown, rows = canvas.shown, dict[int, Cells | None]()
    for old, new in gesture["pairs"]:
        canvas.cells(old)
        near = np.flatnonzero(shown.X[:, 0] == old[0])
        same = near[(shown.X[near] == old[:-1]).all(axis=1) & (canvas.labels(shown)[near] == old[-1])]
        if untouched := [row for row in shown.ids[same].tolist() if row not in rows]:
            rows[untouched[-1]] = canvas.differences(old, new) if new else None
    canvas.history.record(canvas.history.edits.changing(rows))


def _staging(stage: Stage) -> Callable[[Canvas, Turn], None]:
    def move_to_stage(canvas: Canvas, _: Turn) -> None:
        picks = replace(canvas.history.picks or Picks(), stage=stage)
        canvas.history.picks = picks if picks.rows or stage != "done" else None

    return move_to_stage


def _unpick(canvas: Canvas, _: Turn) -> None:
    if picks := canvas.history.picks:
        canvas.history.picks = Picks(picks.rows[:-1] if picks.stage == "choosing" else picks.rows)


# Each takes the gestures of its own type.
HANDWORK: dict[str, Callable[[Canvas, Any], None]] = {
    "add": _add,
    "replace": _replace,
    "clear": lambda canvas, _: canvas.history.record(Edits(cleared=len(canvas.original.X) > 0)),
    "undo": lambda canvas, _: canvas.history.undo(),
    "redo": lambda canvas, _: canvas.history.redo(),
    "take-over": _staging("choosing"),
    "finish": _staging("finishing"),
    "hand-back": _staging("done"),
    "unpick": _unpick,
    "forget-picks": lambda canvas, _: setattr(canvas.history, "picks", None),
}


def pick(results: Results, gesture: Pick) -> tuple[Message | None, Question | None]:
    """The reply, and the question that is still to be answered before the pick counts.

    Its row counts from 1 in the data set. A step before the end branches off there.
    """
    report, row, step = results.report(), int(gesture["row"]), gesture["step"]
    run, train, places = report.run, report.prepared.train, np.flatnonzero(report.prepared.rows == row - 1)
    if len(places) == 0:
        raise InputError("That is a test point. The perceptron does not learn from it.")
    place = int(places[0])
    step = run.updates if step is None else min(max(step, 0), run.updates)
    if not run.wrong_at(step)[place]:
        return _already_right(report, row, place, step), None
    typed = gesture.get("typed", [])
    if report.linear and results.setup.value("by_hand") and typed is not None:
        question = Question.of(report, place, step)
        if "typed" not in gesture:
            return None, question
        if fault := question.fault(*map(str, typed)):
            return fault, question
    results.setup.history.picks = Picks(tuple(train.ids[[*run.picks[:step], place]].tolist()))
    return Message("Right. Those are the new w and b.") if typed else None, None


def _already_right(report: RunReport, row: int, place: int, step: int) -> Message:
    run, train = report.run, report.prepared.train
    if report.settings.multiclass:
        name = class_name(train.classes[train.class_of[place]])
        return Message(
            "Row {row} is {name}, which scores highest. A right answer causes no update.", row=row, name=name
        )
    return Message(
        "Row {row} is {label} and scores {score}, which counts as {label}. A right answer causes no update.",
        row=row,
        label="+1" if train.y[place] > 0 else "−1",
        score=short(run.current.follow(report.prepared.X[place])[0][step]),
    )
