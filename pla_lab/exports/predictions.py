"""A file of rows, given back as it was typed, with the run's predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.checks import LARGEST
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import class_name
from pla_lab.data.progress import counted
from pla_lab.data.tables import Selection, Table, rows_csv, unlabelled_rows
from pla_lab.data.tables.table import Record, unique_names
from pla_lab.text.i18n import _

CELLS_AT_ONCE = 1_000_000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    lines: Ints  # all below the header
    width: int  # of the longest of them
    # By line: the score, its sign and the class, or None. With many classes, the highest score and no sign.
    results: NDArray[np.object_]
    reasons: list[tuple[int, Message]]  # for each line that has no result

    @property
    def columns(self) -> dict[str, list[Any]]:
        return dict(zip(("score", "sign", "prediction"), self.results[self.lines].T.tolist(), strict=True))

    def csv(self) -> bytes:
        """The new columns stand behind the longest row, so that no cell is taken for a score."""
        names = list(self.table.names) if self.table.sparse is None else [_("row")]
        width = max(len(names), self.width)

        def rows() -> Iterator[list[Any]]:
            added = unique_names([*names, _("score"), _("prediction")])[-2:]
            yield [*names, *[""] * (width - len(names)), *added]
            for line, cells in _records(self.table):
                score, _sign, name = self.results[line].tolist()
                yield [*cells, *[""] * (width - len(cells)), score, name]

        return rows_csv(rows())


def _records(table: Table) -> Iterator[Record]:
    """They are gone through and not kept, since all of a large file's cells would take a gigabyte."""
    return counted(table.records(), len(table))


def predict_table(report: RunReport, table: Table, training: Selection | None) -> Predictions:
    """`training` is None if the training data came from no file."""
    features = unlabelled_rows(table, report.prepared.train.features, training)
    usable, step = np.flatnonzero(features.lacking < 0), max(CELLS_AT_ONCE // len(features.names), 1)
    lines, widths = np.fromiter(((line, len(cells)) for line, cells in _records(table)), (np.intp, 2)).T
    results = np.full((max(lines.max(initial=0), table.lines.max(initial=0)) + 1, 3), None)
    blocks = np.split(usable, range(step, len(usable), step))
    for rows in counted(blocks, len(blocks)):
        X = features.matrix(rows)
        if (fits := np.abs(X).max(axis=1) <= LARGEST).any():
            results[table.lines[rows[fits]]] = _results(report, X[fits])

    def why(line: int) -> Message:
        row = int(np.searchsorted(table.lines, line))
        if line not in table.lines[row : row + 1]:
            return Message("It is not a row of data.")
        return features.why_unusable(row) if features.lacking[row] >= 0 else Message("A value is too large.")

    unscored = lines[np.equal(results[lines, 0], np.array(None))].tolist()
    reasons = [(line, why(line)) for line in counted(unscored, len(unscored))]
    return Predictions(table, lines, int(widths.max(initial=0)), results, reasons)


def _results(report: RunReport, X: Floats) -> NDArray[np.object_]:
    data, scores, guesses = report.prepared.train, report.scores(X), report.predict(X)
    if report.settings.multiclass:
        names = np.array(data.classes, object)[guesses]
        return np.column_stack([scores.max(axis=1), np.full(len(X), None), names])
    names = np.array([class_name(data.negative), class_name(data.positive)], object)[(guesses + 1) // 2]
    return np.column_stack([scores, guesses, names])
