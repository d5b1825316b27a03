"""Python that makes a run again."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

from pla_core import GeneratorSettings
from pla_core.arrays import Floats, Ints
from pla_lab.analysis.limits import check_writable
from pla_lab.analysis.report import RunReport
from pla_lab.data.progress import counted
from pla_lab.session.setup import Setup
from pla_lab.text.i18n import _

MOST_INLINE_NUMBERS = 1_000


def as_python(report: RunReport, setup: Setup) -> tuple[str, Callable[[], bytes] | None]:
    """Code that repeats the run, and what makes the file that it reads if the points are too many to list."""
    prepared, file, labels = report.prepared, None, report.labels(report.prepared.train).astype(int)
    install = _("To install: `pip install .` in Perceptron Lab's folder (not on PyPI).")
    lines = [f"# {install}", "import numpy as np", "import pla_core", ""]
    if report.settings.multiclass:
        lines.append(f"# y is each row's place in {list(prepared.train.classes)!r}")
    if (
        setup.source == "generate"
        and not setup.history.edits
        and prepared.test is None
        and not report.settings.multiclass
    ):
        lines += [
            f"data = pla_core.generate({_keywords(setup.get(GeneratorSettings).changes())})",
            "X, y = data.X, data.y",
        ]
    elif prepared.train.X.size <= MOST_INLINE_NUMBERS:
        lines += [f"X = np.array({prepared.train.X.tolist()})", f"y = np.array({labels.tolist()})"]
    else:
        file = partial(_points_csv, prepared.train.X, labels)
        lines += [
            'table = np.loadtxt("points.csv", delimiter=",", ndmin=2)',
            "X, y = table[:, :-1], table[:, -1]",
        ]
    lines += prepared.scaling.as_python()
    options = report.settings.changes() | (
        {"first_picks": list(report.first_picks)} if report.first_picks else {}
    )
    answer = "run.w, run.b" if report.line is not None else "run.predict(X)"
    lines += [
        f"run = pla_core.train({', '.join(filter(None, ['X, y', _keywords(options)]))})",
        f"print(run.updates, run.stop, {answer})",
    ]
    return "\n".join(lines) + "\n", file


def _points_csv(X: Floats, labels: Ints) -> bytes:
    check_writable(X)
    out = io.BytesIO()
    for row, label in counted(zip(X, labels.tolist(), strict=True), len(X)):
        out.write(f"{','.join(map(repr, row.tolist()))},{label}\n".encode())
    return out.getvalue()


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())
