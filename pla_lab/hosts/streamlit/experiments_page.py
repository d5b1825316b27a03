"""The experiments."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
import streamlit as st

from pla_core.arrays import Progress
from pla_lab.analysis.experiments.compare import RUNS_FOR_CURVE, Pairing, compare
from pla_lab.analysis.experiments.repetition import curves_of, run_each
from pla_lab.analysis.experiments.settings import CURVES, MEASURES, SWEEPS, SWEPT, ExperimentSettings
from pla_lab.analysis.experiments.sweep import can_sweep, sweep
from pla_lab.analysis.limits import PAGE
from pla_lab.data.progress import watcher
from pla_lab.data.tables import columns_csv
from pla_lab.exports.experiments import curves_csv
from pla_lab.hosts.streamlit.internals.components import mount_chart
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.outcomes import (
    choose_measure,
    describe_runs,
    show_status,
    show_summaries,
    summary_cells,
    take_away,
)
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import choice, note, offer_restart, setting, table
from pla_lab.scenes.charts import curves_figure, folds_figure, histogram, sweep_figure
from pla_lab.session.settings import SETTINGS
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, say
from pla_lab.text.typed_numbers import numbers_text

T = TypeVar("T")

USUAL_FOLDS = 10


def _work(visit: Visit, inputs: object, compute: Callable[[Progress], T]) -> T:
    if offer_restart(visit):
        st.stop()
    inputs = visit.setup.value("experiment"), inputs
    return visit.session.remember("experiment", inputs, lambda: compute(watcher.get()))


def _controls() -> st.delta_generator.DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="bottom")


def _run_controls(visit: Visit) -> None:
    setting(visit, "runs", width=130)
    setting(visit, "experiment_seed", width=130)
    if visit.setup.source == "generate":
        setting(visit, "fresh")


def show_repeat(visit: Visit) -> None:
    with _controls():
        _run_controls(visit)
    repetition, runs = visit.session.repetition(), visit.setup.value("runs")
    (outcome,) = _work(
        visit, (repetition, runs), lambda progress: run_each([repetition], runs, PAGE, progress)
    )
    named = [("", outcome)]
    show_status(visit, named)
    measure = choose_measure(visit, named)
    left, right = st.columns([3, 2])
    with left:
        mount_chart("left", histogram([("", outcome.measures[measure])], say(MEASURES[measure].label)))
    with right:
        rows = [
            [say(MEASURES[name].label), *summary_cells(values)] for name, values in outcome.measures.items()
        ]
        if outcome.cv_error is not None:
            rows.append([_("Cross-validation error"), short(outcome.cv_error, 4), "–", "–"])
        table([_("Measure"), _("mean"), _("standard error"), _("median")], rows)
    take_away(visit, named, measure)


def show_sweep(visit: Visit) -> None:
    repetition, experiment = visit.session.repetition(), visit.setup.get(ExperimentSettings)
    possible = {name: say(SWEPT[name].label) for name in SWEEPS if can_sweep(repetition, name)}
    if experiment.quantity not in possible:
        visit.setup.change(quantity=next(iter(possible)), values=None)
        experiment = visit.setup.get(ExperimentSettings)
    quantity, about = experiment.quantity, SETTINGS["quantity"]
    with _controls():
        choice(
            "quantity",
            say(about.label),
            possible,
            quantity,
            lambda name: visit.setup.change(quantity=name, values=None),
            help=say(about.help),
            width=190,
        )
        setting(visit, "values", placeholder=numbers_text(SWEEPS[quantity]), width=220)
        _run_controls(visit)
    inputs = repetition, quantity, experiment.values, experiment.runs
    swept = _work(visit, inputs, lambda progress: sweep(*inputs, PAGE, progress))
    named = [(short(value), each) for value, each in zip(swept.values, swept.outcomes, strict=True)]
    show_status(visit, named)
    measure = choose_measure(visit, named)
    titles = possible[quantity], say(MEASURES[measure].label)
    samples = [each.measures[measure] for each in swept.outcomes]
    left, right = st.columns(2)
    with left:
        mount_chart(
            "left", sweep_figure(swept.values, samples, swept.bounds if measure == "updates" else [], titles)
        )
    with right:
        bounds = (
            {"R²/ρ²": [short(most, 4) if most else "–" for most in swept.bounds]} if any(swept.bounds) else {}
        )
        show_summaries(titles[0], named, measure, bounds)
        if repetition.fresh and bounds:
            st.caption(_("With fresh data, R²/ρ² is the median over the first runs' data sets."))
    take_away(visit, named, measure)


def show_compare(visit: Visit) -> None:
    experiment = visit.setup.get(ExperimentSettings)
    with _controls():
        setting(visit, "contrast", width=260)
        pairing = Pairing.of(visit.session.repetition(), experiment)
        if experiment.contrast == "algorithm":
            setting(visit, "one_algorithm", only=pairing.contenders, width=130)
            setting(visit, "other_algorithm", only=pairing.others, width=150)
        elif experiment.contrast == "order":
            setting(visit, "other_order", only=pairing.others, width=230)
        _run_controls(visit)
    inputs = (
        [each for _name, each in pairing.sides],
        experiment.contrast,
        pairing.one,
        pairing.other,
        experiment.runs,
    )
    sides = _work(visit, inputs, lambda progress: compare(pairing, experiment.runs, PAGE, progress))
    named = [(say(side.name), side.outcome) for side in sides]
    show_status(visit, named)
    measure = choose_measure(visit, named)
    curve = next((name for name, each in CURVES.items() if each.measure == measure), "train_error")
    left, right = st.columns(2)
    with left:
        curves = [(say(side.name), getattr(side.curves, curve)) for side in sides]
        mount_chart("left", curves_figure(curves, say(CURVES[curve].label), shares=CURVES[curve].is_share))
        st.caption(
            _("The curves average the first {count} runs.", count=min(experiment.runs, RUNS_FOR_CURVE))
        )
    with right:
        mount_chart(
            "right",
            histogram([(name, each.measures[measure]) for name, each in named], say(MEASURES[measure].label)),
        )
    show_summaries(say(MEASURES[measure].label), named, measure, {})
    take_away(visit, named, measure)


def show_curves(visit: Visit) -> None:
    with _controls():
        _run_controls(visit)
    repetition, runs = visit.session.repetition(), visit.setup.value("runs")
    means = _work(visit, (repetition, runs), lambda progress: curves_of(repetition, runs, PAGE, progress))
    ending = _("A run that has ended keeps its last value.")
    note(" · ".join([_("Runs: {runs:,}", runs=runs), *describe_runs(visit, [repetition]), ending]))
    errors = [
        (say(each.label), values)
        for name, each in CURVES.items()
        if each.is_share and (values := getattr(means, name)) is not None
    ]
    left, right = st.columns(2)
    with left:
        mount_chart("left", curves_figure(errors, _("Mean error"), shares=True))
        if means.test_error is None:
            st.caption(_("Switch on a test set in the sidebar to see test error as a curve."))
    if means.norm is not None:
        with right:
            mount_chart("right", curves_figure([("", means.norm)], say(CURVES["norm"].label), shares=False))
    download(_("Download the curves"), lambda: curves_csv(means), "curves.csv")


def show_folds(visit: Visit) -> None:
    """The same run as the Playground's, so that the two agree."""
    rows = len(visit.session.prepared().train.X)
    usual = max(2, min(USUAL_FOLDS, rows))
    with _controls():
        setting(visit, "folds", key="experiment-folds", placeholder=str(usual), width=190)
        if "split_seed" in visit.setup.offered("test"):
            setting(visit, "split_seed", key="experiment-split_seed", width=130)
    single = visit.session.single_run()
    single = single.changed(folds=single.preparation.folds or usual)
    errors = _work(visit, single, lambda progress: single.fold_errors(PAGE, progress))
    assert errors is not None
    result = _(
        "Cross-validation error: {error}, so accuracy is {accuracy}",
        error=short(errors.mean(), 4),
        accuracy=short(1 - errors.mean(), 4),
    )
    note(" · ".join([result, say(single.settings.visiting.label)]))
    numbers = np.arange(1, len(errors) + 1)
    left, right = st.columns([3, 2])
    with left:
        mount_chart("left", folds_figure(errors))
    with right:
        table(
            [_("Fold"), _("Test error")],
            [[n, short(each, 4)] for n, each in zip(numbers, errors, strict=True)],
        )
    download(
        _("Download the folds"), lambda: columns_csv({"fold": numbers, "test_error": errors}), "folds.csv"
    )


EXPERIMENTS = {
    "repeat": show_repeat,
    "sweep": show_sweep,
    "compare": show_compare,
    "curves": show_curves,
    "folds": show_folds,
}
