"""What each gesture from the browser does to the set-up."""

from typing import Any

import numpy as np

from pla_core import InputError
from pla_core.checks import check_points
from pla_core.messages import Message
from pla_lab.data.edits import Edits, as_points
from pla_lab.session.session import Session
from pla_lab.text.formatting import short

Gesture = dict[str, Any]


def apply_gesture(session: Session, gesture: Gesture) -> Message | None:
    """Returns an answer for the visitor, if the gesture needs one."""
    setup = session.setup
    match gesture["type"]:
        case "add" | "replace" | "clear" | "undo" | "redo":
            _edit(session, gesture)
        case "set":
            setup.change(gesture["group"], **gesture["changes"])
        case "probe":
            setup.probe = tuple(check_points([gesture["at"]])[0].tolist()) if gesture["at"] else None
        case "take-over":
            setup.own_picks, setup.algorithm_finishes = (), False
        case "hand-back":
            setup.own_picks = None
        case "finish":
            setup.algorithm_finishes = True
        case "unpick" if setup.own_picks is not None:
            if not setup.algorithm_finishes:
                setup.own_picks = setup.own_picks[:-1]
            setup.algorithm_finishes = False
        case "pick" if setup.own_picks is not None:
            return _pick(session, int(gesture["row"]), gesture["step"])
    return None


def _edit(session: Session, gesture: Gesture) -> None:
    kind, source = gesture["type"], session.recent_original(gesture["data"])
    if source is None:
        raise InputError("That edit was made on data that is no longer open.")
    history, original = session.setup.history_of(gesture["data"]), source.dataset
    features = original.X.shape[1]
    if kind == "add":
        history.record(history.present.adding(as_points(gesture["points"], features)))
    elif kind == "replace":
        pairs = [
            (as_points([old], features)[0], as_points([new], features)[0] if new else None)
            for old, new in gesture["pairs"]
        ]
        history.record(history.present.replacing(original, pairs))
    elif kind == "clear":
        history.record(Edits(cleared=len(original.y) > 0))
    elif kind == "undo":
        history.undo()
    else:
        history.redo()


def _pick(session: Session, row: int, step: int | None) -> Message | None:
    """`row` counts from 1 in the data set. A `step` before the end branches off there."""
    report = session.report()
    run, places = report.run, np.flatnonzero(report.prepared.rows == row - 1)
    if len(places) == 0:
        raise InputError("That is a test point. The perceptron does not learn from it.")
    place = int(places[0])
    step = run.updates if step is None else min(max(step, 0), run.updates)
    if run.wrong_at(step)[place]:
        session.setup.own_picks = (*run.picks[:step].tolist(), place)
        session.setup.algorithm_finishes = False
        return None
    label = report.prepared.train.y[place]
    return Message(
        "Row {row} is {label} and scores {score}, which counts as {label}. A right answer causes no update.",
        row=row,
        label="+1" if label > 0 else "−1",
        score=short(run.margins_at(step, run.examples)[place] * label),
    )
