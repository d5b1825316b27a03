"""`pla-lab fit`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from pla_core import InputError, KernelRun
from pla_core.numerals import plain
from pla_lab.analysis import limits
from pla_lab.analysis.digits import line_digits
from pla_lab.analysis.report import RunReport
from pla_lab.analysis.verdict import verdict
from pla_lab.commands.inputs import load, second_file
from pla_lab.commands.outputs import write_file
from pla_lab.commands.terminal import (
    describe_data,
    describe_predictions,
    print_json,
    print_table,
    progress_bar,
    reading_notes,
)
from pla_lab.data.progress import watched
from pla_lab.exports.offline_page import offline_page
from pla_lab.exports.predictions import predict_table
from pla_lab.exports.visits import VISIT_FORMATS
from pla_lab.session.session import Session
from pla_lab.text.formatting import short, vector
from pla_lab.text.i18n import language, say
from pla_lab.text.notation import in_notation


def fit(arguments: Namespace) -> None:
    """Train once, and print the result."""
    session = load(arguments, limits.PAGE if arguments.html else limits.COMMAND)
    reading, new = session.reading, second_file(arguments, "predict", session.setup)
    if arguments.output and new is None:
        raise InputError("--output goes with --predict.")
    if arguments.visits and arguments.visits.suffix[1:].lower() not in VISIT_FORMATS:
        raise InputError("The name for --visits must end in .csv, .md or .tex.")
    table = new.table if new else None
    with progress_bar() as progress, watched(progress):
        report = session.report()
        report.run.count_result_mistakes(progress)
        result = _result(session, report)
    _save_run(arguments, session, report)

    said, predicted = [], None
    if table is not None:
        predicted = predict_table(report, table, reading.selection if reading else None)
        said = describe_predictions(predicted)
        result["notes"] += [f"{title}: {text}" for title, text in said]
        result["predictions"] = predicted.columns if arguments.json else None
        if arguments.output:
            write_file(arguments.output, predicted.csv())

    if arguments.json:
        print_json(result | _with_zero_columns(result, session))
    elif predicted and not arguments.output:  # standard output is theirs alone, so that it can go to a file
        print_table(describe_data(session) + _describe(report, result) + said, sys.stderr)
        sys.stdout.buffer.write(predicted.csv())
    else:
        print_table(describe_data(session) + _describe(report, result) + said)


def _save_run(arguments: Namespace, session: Session, report: RunReport) -> None:
    if arguments.html:
        english = language.set(arguments.language)
        write_file(arguments.html, offline_page(session.scene_of(report)).encode())
        language.reset(english)
    if arguments.visits:
        _name, write = VISIT_FORMATS[arguments.visits.suffix[1:].lower()]
        write_file(arguments.visits, write(report))


def _result(session: Session, report: RunReport) -> dict[str, Any]:
    run, data, reading = report.run, session.dataset(), session.reading
    selection = reading and reading.selection_if_unchanged
    line, per_epoch = report.line, run.updates_per_epoch
    margin, alpha = report.margin if report.linear else None, None
    if report.settings.answer.dual:  # for every row, also those that were held out
        alpha = np.bincount(report.prepared.rows, report.two_class_run.alpha, len(data.y)).tolist()
    return {
        "rows": len(data.y),
        "train_rows": len(report.prepared.rows),
        "dropped_rows": selection.dropped if selection else 0,
        "notes": reading_notes(session),
        "features": report.features,
        "label": data.label,
        "positive": data.positive,
        "negative": data.negative,
        "classes": report.classes if report.settings.multiclass else None,
        "updates": run.updates,
        "updates_per_epoch": None if per_epoch is None else per_epoch.tolist(),
        "stop": run.stop,
        "last_row": int(report.prepared.rows[run.picks[-1]]) + 1 if run.updates else None,
        "w": None if line is None else line[..., 1:].tolist(),
        "b": run.b if isinstance(run, KernelRun) else None if line is None else line[..., 0].tolist(),
        "mistakes": run.result_mistakes,
        "test_error": report.test_error,
        "cv_error": report.cv_error,
        "parts_from_floats": report.parts_from_floats,
        "alpha": alpha,
        **{name: getattr(margin, name, None) for name in ("separable", "rho", "R")},
        "bound": report.bound if margin else None,
    }


def _with_zero_columns(result: dict[str, Any], session: Session) -> dict[str, Any]:
    """The features that a wide table has but does not store, each with its weight of 0."""
    reading = session.reading
    selection = reading.selection_if_unchanged if reading and reading.asked.features is None else None
    if not (selection and selection.zero_columns and result["features"] == selection.dataset.features):
        return {}
    names = replace(selection.features, columns=selection.with_zero_columns).names
    if result["w"] is None:
        return {"features": names}
    w = np.zeros((*np.shape(result["w"])[:-1], len(names)))
    w[..., ~np.isin(names, selection.zero_columns)] = result["w"]
    return {"features": names, "w": w.tolist()}


def _first(items: Sequence[object], most: int) -> str:
    return ", ".join(map(str, items[:most])) + (", ..." if len(items) > most else "")


def _describe(report: RunReport, result: dict[str, Any]) -> list[tuple[str, str]]:
    last_row = f", the last on row {result['last_row']}" if result["last_row"] else ""
    rows = [
        ("Verdict", "; ".join(map(say, verdict(report, with_offers=False).parts))),
        ("Updates", f"{result['updates']:,}{last_row}"),
    ]
    if report.settings.epochs:
        rows.append(("By epoch", _first(result["updates_per_epoch"], 30)))
    rows += _describe_weights(report, result)
    if result["alpha"]:
        picked = [f"row {row + 1}: {plain(a, 10)}" for row, a in enumerate(result["alpha"]) if a]
        rows.append(("alpha", _first(picked, 20)))
    rows.append(("Mistakes", f"{result['mistakes']:,} of {result['train_rows']:,}"))
    if report.prepared.test:
        rows.append(
            ("Test error", f"{short(result['test_error'], 4)} on {len(report.prepared.test.y):,} rows")
        )
    if report.fold_errors is not None:
        rows.append(("Fold errors", ", ".join(short(each, 4) for each in report.fold_errors)))
    if report.parts_from_floats:
        rows.append(("Floats", "Add --arithmetic float for the run that such a program makes."))
    if result["rho"]:
        rows.append(("Margin", f"rho = {short(result['rho'])}, R = {short(result['R'])}"))
    return rows


def _describe_weights(report: RunReport, result: dict[str, Any]) -> list[tuple[str, str]]:
    digits = 10 if report.line is None else line_digits(report, report.line[None], 10)

    def both(w: Iterable[float], b: float) -> str:
        return in_notation("w = {w}, b = {b}").format(w=vector(w, digits), b=plain(b, digits))

    w, b = result["w"], result["b"]
    rows = [] if report.settings.lift == 1 else [("Monomials", ", ".join(report.features))]
    if report.settings.multiclass:
        return rows + [
            (f"Class {name}", both(*line)) for name, *line in zip(report.classes, w, b, strict=True)
        ]
    rows += [] if w is None else [(in_notation("w"), vector(w, digits))]
    rows += [] if b is None else [(in_notation("b"), plain(b, digits))]
    if w is not None and report.prepared.scaling.changes_units:
        rows.append(("As trained", both(report.linear_run.w, report.linear_run.b)))
    return rows
