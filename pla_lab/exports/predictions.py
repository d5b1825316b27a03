"""A file of rows, given back as it was typed, with the run's predictions."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from pla_core.arrays import Floats
from pla_core.checks import LARGEST
from pla_core.messages import Message
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import class_name
from pla_lab.data.progress import counted
from pla_lab.data.tables import Selection, Table, rows_csv, unlabelled_rows
from pla_lab.data.tables.table import Record, unique_names
from pla_lab.text.i18n import _

CELLS_AT_ONCE = 2_000_000

# The score, its sign and the class. With many classes, the highest score and no sign.
Result = tuple[float, int | None, str]
UNSCORED = None, None, None


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    lines: list[int]  # all below the header
    width: int  # of the longest of them
    scored: dict[int, Result]  # by line
    reasons: list[tuple[int, Message]]  # for each line that has none

    @property
    def columns(self) -> dict[str, list[Any]]:
        """One entry for each line, which is None where it could not be scored."""
        results = [self.scored.get(line, UNSCORED) for line in self.lines]
        return {name: [each[j] for each in results] for j, name in enumerate(("score", "sign", "prediction"))}

    def csv(self) -> bytes:
        """The new columns stand behind the longest row, so that no cell is taken for a score."""
        names = list(self.table.names) if self.table.sparse is None else [_("row")]
        width = max(len(names), self.width)

        def rows() -> Iterator[list[Any]]:
            added = unique_names([*names, _("score"), _("prediction")])[-2:]
            yield [*names, *[""] * (width - len(names)), *added]
            for line, cells in _records(self.table):
                score, _sign, name = self.scored.get(line, UNSCORED)
                yield [*cells, *[""] * (width - len(cells)), score, name]

        return rows_csv(rows())


def _records(table: Table) -> Iterator[Record]:
    """They are gone through and not kept, since all of a large file's cells would take a gigabyte."""
    return counted(table.records(), len(table))


def predict_table(report: RunReport, table: Table, training: Selection | None) -> Predictions:
    """`training` is None if the training data came from no file."""
    features = unlabelled_rows(table, report.prepared.train.features, training)
    usable, step = np.flatnonzero(features.lacking < 0), max(CELLS_AT_ONCE // len(features.names), 1)
    scored: dict[int, Result] = {}
    blocks = np.split(usable, range(step, len(usable), step))
    for rows in counted(blocks, len(blocks)):
        X = features.matrix(rows)
        if (fits := np.abs(X).max(axis=1) <= LARGEST).any():
            scored.update(zip(table.lines[rows[fits]].tolist(), _results(report, X[fits]), strict=True))

    def why(line: int) -> Message:
        row = int(np.searchsorted(table.lines, line))
        if line not in table.lines[row : row + 1]:
            return Message("It is not a row of data.")
        return features.why_unusable(row) if features.lacking[row] >= 0 else Message("A value is too large.")

    widths = {line: len(cells) for line, cells in _records(table)}
    reasons = [(line, why(line)) for line in counted(widths, len(widths)) if line not in scored]
    return Predictions(table, list(widths), max(widths.values(), default=0), scored, reasons)


def _results(report: RunReport, X: Floats) -> list[Result]:
    data, scores, guesses = report.prepared.train, report.scores(X), report.predict(X).tolist()
    if report.settings.multiclass:
        return [
            (best, None, data.classes[guess])
            for best, guess in zip(scores.max(axis=1).tolist(), guesses, strict=True)
        ]
    names = {1: class_name(data.positive), -1: class_name(data.negative)}
    return [(score, sign, names[sign]) for score, sign in zip(scores.tolist(), guesses, strict=True)]
