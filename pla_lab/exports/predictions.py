"""A file of rows, given back with the run's predictions."""

from typing import Any

import numpy as np

from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import class_name
from pla_lab.data.tables import Selection, Table, rows_csv, unlabelled_rows
from pla_lab.text.i18n import _


def predictions(report: RunReport, table: Table, training: Selection | None) -> dict[str, list[Any]]:
    """A score, a sign and a class for each row of `table`; None for rows that cannot be used."""
    data = report.prepared.train
    X, usable = unlabelled_rows(table, data.features, training)
    scores, signs = np.full(len(X), None), np.full(len(X), None)
    if usable.any():
        scores[usable], signs[usable] = report.scores(X[usable]), report.predict(X[usable])
    names = {1: class_name(data.positive), -1: class_name(data.negative), None: None}
    return {"score": scores.tolist(), "sign": signs.tolist(), "prediction": [names[sign] for sign in signs]}


def predictions_csv(table: Table, predicted: dict[str, list[Any]]) -> bytes:
    return rows_csv(table, {_("score"): predicted["score"], _("prediction"): predicted["prediction"]})
