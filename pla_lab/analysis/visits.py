"""Every visit of a run, as an exam asks for it: also those that find a right answer and change nothing."""

from dataclasses import dataclass

import numpy as np

from pla_core import MulticlassRun
from pla_core.arrays import Bools, Floats, Ints
from pla_lab.analysis.report import RunReport

MOST_VISITS = 10_000
SCORED_AT_ONCE = 250


@dataclass(frozen=True, eq=False)
class VisitList:
    """One entry for each visit, and one more for each further correction of the same point."""

    rows: Ints  # among the training rows
    steps: Ints  # how many updates came before
    updates: Bools
    epochs: Ints | None
    scores: Floats  # with many classes, one for each
    labels: list[str]
    predictions: list[str]
    is_complete: bool  # else it ends at `MOST_VISITS`


def list_visits(report: RunReport) -> VisitList:
    run, count = report.run, len(report.prepared.train.X)
    visits, rows, updates = _walk(report)
    is_complete = len(rows) <= MOST_VISITS
    visits, rows, updates = visits[:MOST_VISITS], rows[:MOST_VISITS], updates[:MOST_VISITS]
    steps = updates.cumsum() - updates
    scores = _scores(report, rows, steps)
    if isinstance(run, MulticlassRun):
        names = report.prepared.train.classes
        labels = [names[each] for each in report.prepared.train.class_of[rows]]
        predictions = [report.classes[each] for each in scores.argmax(axis=1)]
    else:
        on_the_line = {"positive": "+1", "negative": "−1"}.get(run.settings.zero, "0")
        signs = {1: "+1", -1: "−1", 0: on_the_line}
        labels, predictions = (
            [signs[each] for each in np.sign(some)] for some in (report.prepared.train.y[rows], scores)
        )
    epochs = visits // count + 1 if run.settings.visiting.passes else None
    return VisitList(rows, steps, updates, epochs, scores, labels, predictions, is_complete)


def _walk(report: RunReport) -> tuple[Ints, Ints, Bools]:
    """Each entry's visit, row and whether it updates. A row that was picked by hand was the only one looked at."""
    run, count, order = report.run, len(report.prepared.train.X), report.settings.visiting
    listed, own = order.visits(run.settings, count, [run.settings.seed]), len(report.first_picks)
    goes_on = own and not order.restarts and listed.position_of(0) is not None
    begin, updating = int(run.visits[own - 1]) + 1 if goes_on else 0, run.visits[own:]
    end = begin if own == run.updates and run.stop == "budget" else run.visit_count
    passed = np.setdiff1d(np.arange(begin, min(end, begin + MOST_VISITS + 1), dtype=np.int64), updating)

    restarts = np.append(0, updating + 1)
    positions = passed - restarts[np.searchsorted(updating, passed)] if order.restarts else passed
    # An order that shuffles for each pass must be asked for one pass at a time.
    passes = np.split(positions, np.flatnonzero(np.diff(positions // count)) + 1)
    rows = [listed.rows_at(each) for each in passes if len(each)]

    visits = np.concatenate([run.visits, passed])
    in_order = np.concatenate([np.arange(own), own + np.argsort(visits[own:], kind="stable")])
    return visits[in_order], np.concatenate([run.picks, *rows])[in_order], in_order < run.updates


def _scores(report: RunReport, rows: Ints, steps: Ints) -> Floats:
    parts, X = [], report.prepared.X
    for begin in range(0, len(rows), SCORED_AT_ONCE):
        some = slice(begin, begin + SCORED_AT_ONCE)
        distinct, places = np.unique(steps[some], return_inverse=True)
        scores = report.run.current.scores(X[rows[some]], distinct)
        parts.append(scores[places, np.arange(len(places))])
    return (
        np.concatenate(parts)
        if parts
        else np.zeros((0, len(report.classes)) if report.settings.multiclass else 0)
    )
