"""A run's iteration table, as CSV."""

from typing import Any

import numpy as np

from pla_core.arrays import Floats
from pla_core.kernel_run import KernelRun
from pla_core.theory.proof import angles
from pla_lab.analysis.report import RunReport
from pla_lab.data.tables import columns_csv
from pla_lab.text.i18n import _


def iteration_csv(report: RunReport, target: Floats | None = None) -> bytes:
    run, prepared = report.run, report.prepared
    columns: dict[str, Any] = {
        _("update"): np.arange(run.updates + 1),
        _("row"): [None, *(prepared.rows[run.picks] + 1).tolist()],
        _("label"): [None, *prepared.train.y[run.picks].astype(int).tolist()],
    }
    if isinstance(run, KernelRun):
        columns["b"] = run.biases
    else:
        lines = report.lines(run.weights)
        columns |= {f"w[{name}]": lines[:, i + 1] for i, name in enumerate(prepared.train.features)}
        columns["b"] = lines[:, 0]
        if prepared.scaling.changes_units:
            columns |= {_("scaled w{index}", index=i): column for i, column in enumerate(run.weights.T)}
    if report.settings.algorithm == "dual":
        columns[_("α of the row")] = [None, *run.pick_alphas().tolist()]
    columns[_("mistakes")] = run.mistakes
    if report.settings.algorithm == "pocket":
        columns[_("pocket mistakes")] = run.pocket_mistakes
    if report.linear and (reference := report.reference(target)):
        name = _("angle to the best line") if reference.kind == "best" else _("angle to w_f")
        columns[name] = [
            None if np.isnan(each) else each for each in angles(run.weights, reference.unit).tolist()
        ]
    return columns_csv(columns)
