"""A run's iteration table, as CSV."""

from typing import Any

import numpy as np

from pla_core import KernelRun, MulticlassRun
from pla_core.arrays import Floats
from pla_core.predictors import Weights
from pla_core.theory.proof import angles
from pla_core.two_classes import TwoClassRun
from pla_lab.analysis.report import RunReport
from pla_lab.data.tables import columns_csv
from pla_lab.scenes.display import DisplaySettings
from pla_lab.text.i18n import _, say

Columns = dict[str, Any]


def iteration_csv(report: RunReport, display: DisplaySettings | None = None) -> bytes:
    run, settings = report.run, report.settings
    columns: Columns = {_("update"): np.arange(run.updates + 1)}
    columns |= {name: [None, *values] for name, values in _of_updates(report).items()}
    if isinstance(run.current, Weights):
        columns |= _weights(report, run.current.weights)
        if report.linear and report.prepared.scaling.changes_units:
            columns |= {_("scaled w{index}", index=i): each for i, each in enumerate(run.current.weights.T)}
    elif isinstance(run, KernelRun):
        columns["b"] = run.biases
    if settings.answer.dual and isinstance(run, TwoClassRun):
        columns[_("α of the row")] = [None, *run.pick_alphas().tolist()]
    columns[_("mistakes")] = run.mistakes
    if captions := settings.answer.captions:
        if settings.answer.counts_visits and isinstance(run.answer, Weights):  # weights that no step has
            answers = _weights(report, run.answer.weights)
            columns |= {f"{say(captions.legend)} {name}": values for name, values in answers.items()}
        columns[say(captions.heading)] = run.answer.mistakes
    if report.linear and (reference := report.reference(display.target(report) if display else None)):
        name = _("angle to the best line") if reference.kind == "best" else _("angle to w_f")
        degrees = angles(report.linear_run.weights, reference.unit).tolist()
        columns[name] = [None if np.isnan(each) else each for each in degrees]
    return columns_csv(columns)


def _of_updates(report: RunReport) -> dict[str, list[Any]]:
    run, prepared = report.run, report.prepared
    columns: Columns = {}
    if report.settings.epochs and run.epochs is not None:
        columns[_("epoch")] = run.epochs.tolist()
    columns[_("row")] = (prepared.rows[run.picks] + 1).tolist()
    if isinstance(run, MulticlassRun):
        columns[_("label")] = [report.classes[place] for place in run.gained]
        columns[_("guess")] = [report.classes[place] for place in run.lost]
    else:
        columns[_("label")] = prepared.train.y[run.picks].astype(int).tolist()
    if heading := report.settings.update_rule.heading:
        columns[say(heading)] = run.step_sizes.tolist()
    return columns


def _weights(report: RunReport, weights: Floats) -> Columns:
    lines = report.lines(weights).reshape(len(weights), -1, weights.shape[-1])
    owners = [f"{name}: " for name in report.classes] if report.settings.multiclass else [""]
    columns: Columns = {}
    for owner, (b, *w) in zip(owners, lines.transpose(1, 2, 0), strict=True):
        columns |= {f"{owner}w[{name}]": each for name, each in zip(report.features, w, strict=True)}
        columns[f"{owner}b"] = b
    return columns
