"""`pla-lab fit`."""

import sys
from argparse import Namespace
from typing import Any

import numpy as np

from pla_lab import limits
from pla_lab.commands.inputs import load, read_file, write_file
from pla_lab.commands.terminal import describe_data, print_json, print_table, progress_bar
from pla_lab.exports import predictions, predictions_csv
from pla_lab.figures.dual import dual_scene
from pla_lab.figures.playground import playground_scene
from pla_lab.formatting import short, vector
from pla_lab.i18n import language
from pla_lab.player.offline import offline_page
from pla_lab.study import Study
from pla_lab.verdict import verdict
from pla_lab.workbench import Workbench


def fit(arguments: Namespace) -> None:
    """Train once, and print the result."""
    bench, settings = load(arguments)
    table = read_file(arguments.predict).read_like(bench.setup.upload).table if arguments.predict else None
    with progress_bar() as progress:
        study = Study(
            bench.problem(), settings, limits.PAGE if arguments.html else limits.COMMAND, (), progress
        )
        if settings.algorithm == "pocket" and study.run.stop != "converged":
            study.run.count_mistakes(progress)
    if arguments.html:
        english = language.set(arguments.language)
        scene = (dual_scene if settings.algorithm == "dual" else playground_scene)(study)
        write_file(arguments.html, offline_page(scene).encode(), arguments)
        language.reset(english)
    predicted = predictions(study, table, bench.original().selection) if table is not None else None

    result = _result(bench, study)
    if arguments.json:
        print_json(result | ({"predictions": predicted} if predicted else {}))
        return
    # With predictions, standard output is the CSV alone, so that it can be redirected to a file.
    print_table(describe_data(bench) + _describe(study, result), sys.stderr if predicted else None)
    if predicted and table is not None:
        sys.stdout.buffer.write(predictions_csv(table, predicted))


def _result(bench: Workbench, study: Study) -> dict[str, Any]:
    run, data, selection = study.run, bench.dataset(), bench.original().selection
    line = study.lines(run.result).tolist() if study.linear else None
    margin = study.margin if study.linear else None
    return {
        "rows": len(data.y),
        "train_rows": len(study.problem.rows),
        "dropped_rows": selection.dropped if selection else 0,
        "features": data.features,
        "label": data.label,
        "positive": data.positive,
        "negative": data.negative,
        "updates": run.updates,
        "stop": run.stop,
        "last_row": int(study.problem.rows[run.picks[-1]]) + 1 if run.updates else None,
        "w": line[1:] if line else None,
        "b": line[0] if line else run.b,
        "mistakes": run.result_mistakes,
        "test_error": study.test_error,
        "alpha": np.bincount(study.problem.rows, run.alpha, len(data.y)).tolist()
        if study.settings.algorithm == "dual"
        else None,
        **{name: getattr(margin, name, None) for name in ("separable", "rho", "R")},
        "bound": study.bound if margin else None,
    }


def _describe(study: Study, result: dict[str, Any]) -> list[tuple[str, str]]:
    last_row = f", the last on row {result['last_row']}" if result["last_row"] else ""
    rows = [
        ("Verdict", "; ".join(map(str, verdict(study, with_offers=False).parts))),
        ("Updates", f"{result['updates']:,}{last_row}"),
        *([("w", vector(result["w"], 10))] if result["w"] else []),
        ("b", f"{result['b']:.10g}"),
    ]
    if study.linear and study.problem.scaling.changes_units:
        rows.append(("As trained", f"w = {vector(study.run.w, 10)}, b = {study.run.b:.10g}"))
    if result["alpha"]:
        picked = [f"row {row + 1}: {a:g}" for row, a in enumerate(result["alpha"]) if a]
        rows.append(("alpha", ", ".join(picked[:20]) + (", ..." if len(picked) > 20 else "")))
    rows.append(("Mistakes", f"{result['mistakes']:,} of {result['train_rows']:,}"))
    if study.problem.test:
        rows.append(("Test error", f"{short(result['test_error'], 4)} on {len(study.problem.test.y):,} rows"))
    if result["rho"]:
        rows.append(("Margin", f"rho = {short(result['rho'])}, R = {short(result['R'])}"))
    return rows
