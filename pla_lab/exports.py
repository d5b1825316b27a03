"""A run in forms to take away: its table, its predictions, and Python that makes it again."""

from typing import Any

import numpy as np

from pla_core.arrays import Floats
from pla_core.kernel_run import KernelRun
from pla_core.proof import angles
from pla_lab.i18n import _
from pla_lab.setups import Setup, changes_in
from pla_lab.study import Study
from pla_lab.tables import REST, Selection, Table, columns_csv, rows_csv, unlabelled_rows

MOST_INLINE_NUMBERS = 1_000


def class_name(name: str) -> str:
    return _("the rest") if name == REST else name


def iteration_csv(study: Study, target: Floats | None = None) -> bytes:
    run, problem = study.run, study.problem
    columns: dict[str, Any] = {
        _("update"): np.arange(run.updates + 1),
        _("row"): [None, *(problem.rows[run.picks] + 1).tolist()],
        _("label"): [None, *problem.train.y[run.picks].astype(int).tolist()],
    }
    if isinstance(run, KernelRun):
        columns["b"] = run.biases
    else:
        lines = study.lines(run.weights)
        columns |= {f"w[{name}]": lines[:, i + 1] for i, name in enumerate(problem.train.features)}
        columns["b"] = lines[:, 0]
        if problem.scaling.changes_units:
            columns |= {_("scaled w{index}", index=i): column for i, column in enumerate(run.weights.T)}
    if study.settings.algorithm == "dual":
        columns[_("α of the row")] = [None, *run.pick_alphas().tolist()]
    columns[_("mistakes")] = run.mistakes
    if study.settings.algorithm == "pocket":
        columns[_("pocket mistakes")] = run.pocket_mistakes
    if study.linear and (reference := study.reference(target)):
        name = _("angle to the best line") if reference.kind == "best" else _("angle to w_f")
        columns[name] = [
            None if np.isnan(each) else each for each in angles(run.weights, reference.unit).tolist()
        ]
    return columns_csv(columns)


def predictions(study: Study, table: Table, training: Selection | None) -> dict[str, list[Any]]:
    """A score, a sign and a class for each row of `table`; None for rows that cannot be used."""
    data = study.problem.train
    X, usable = unlabelled_rows(table, data.features, training)
    scores, signs = np.full(len(X), None), np.full(len(X), None)
    if usable.any():
        scores[usable], signs[usable] = study.scores(X[usable]), study.predict(X[usable])
    names = {1: class_name(data.positive), -1: class_name(data.negative), None: None}
    return {"score": scores.tolist(), "sign": signs.tolist(), "prediction": [names[sign] for sign in signs]}


def predictions_csv(table: Table, predicted: dict[str, list[Any]]) -> bytes:
    return rows_csv(table, {_("score"): predicted["score"], _("prediction"): predicted["prediction"]})


def as_python(study: Study, setup: Setup) -> tuple[str, bytes | None]:
    """Code that repeats the run, and the file that it reads if the points are too many to list."""
    problem, file = study.problem, None
    lines = ["import numpy as np", "import pla_core", ""]
    if setup.source.kind == "generate" and not setup.history.present and problem.test is None:
        lines += [f"data = pla_core.generate({_keywords(changes_in(setup.recipe))})", "X, y = data.X, data.y"]
    elif problem.X.size <= MOST_INLINE_NUMBERS:
        lines += [
            f"X = np.array({problem.train.X.tolist()})",
            f"y = np.array({problem.train.y.astype(int).tolist()})",
        ]
    else:
        numbers = np.column_stack([problem.train.X, problem.train.y]).tolist()
        file = "".join(",".join(map(repr, row)) + "\n" for row in numbers).encode()
        lines += [
            'table = np.loadtxt("points.csv", delimiter=",", ndmin=2)',
            "X, y = table[:, :-1], table[:, -1]",
        ]
    lines += problem.scaling.as_python()
    options = changes_in(study.settings) | (
        {"first_picks": list(study.first_picks)} if study.first_picks else {}
    )
    lines += [
        f"run = pla_core.train({', '.join(filter(None, ['X, y', _keywords(options)]))})",
        f"print(run.updates, run.stop, run.{'w' if study.linear else 'alpha'}, run.b)",
    ]
    return "\n".join(lines) + "\n", file


def _keywords(options: dict[str, Any]) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in options.items())
