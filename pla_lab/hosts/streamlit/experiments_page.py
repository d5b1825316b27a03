"""The four experiments."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from pla_core import Settings
from pla_core.arrays import Progress
from pla_core.declare import declared
from pla_lab.analysis import limits
from pla_lab.analysis.experiments.compare import RUNS_FOR_CURVE, compare, conventions
from pla_lab.analysis.experiments.repetition import Repetition, check_work
from pla_lab.analysis.experiments.settings import MEASURES, SWEEPS, SWEPT, ExperimentSettings
from pla_lab.analysis.experiments.sweep import can_sweep, sweep
from pla_lab.hosts.streamlit.outcomes import choose_measure, show_status, summary_cells, take_away
from pla_lab.hosts.streamlit.progress import progress_bar
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import choice, figure, note, setting, table
from pla_lab.scenes.charts import histogram, overlay, sweep_figure
from pla_lab.text.formatting import short, vector
from pla_lab.text.i18n import _, say
from pla_lab.text.typed_numbers import numbers_text

T = TypeVar("T")


def _repetition(visit: Visit) -> Repetition:
    repetition = visit.session.repetition().changed(seed=visit.setup.value("experiment_seed"))
    if repetition.settings.order is None and not repetition.runs_differ:
        return repetition.changed(order="shuffled")
    return repetition


def _work(visit: Visit, key: Hashable, compute: Callable[[Progress], T]) -> T:
    if visit.session.is_cancelled:
        note(_("Cancelled"), "warn")
        st.button(_("Start again"), on_click=visit.session.start_again)
        st.stop()
    with progress_bar() as progress:
        return visit.session.remember(
            "experiment", (visit.setup.value("experiment"), key), lambda: compute(progress)
        )


def _run_controls(visit: Visit) -> None:
    setting(visit, "runs", width=130)
    setting(visit, "experiment_seed", width=130)
    if visit.setup.source == "generate":
        setting(visit, "fresh")


def show_repeat(visit: Visit) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _run_controls(visit)
    repetition, runs = _repetition(visit), visit.setup.value("runs")
    check_work([repetition], runs, limits.PAGE_REPEATS)
    outcome = _work(visit, (repetition, runs), lambda progress: repetition.run(runs, progress))
    named = [("", outcome)]
    show_status(visit, repetition, named)
    measure = choose_measure(visit, named)
    left, right = st.columns([3, 2])
    with left:
        figure(histogram([("", outcome.measures[measure])], say(MEASURES[measure].label)))
    with right:
        rows = [
            [say(MEASURES[name].label), *summary_cells(values)] for name, values in outcome.measures.items()
        ]
        table([_("Measure"), _("mean"), _("standard error"), _("median")], rows)
    take_away(visit, named, measure)


def show_sweep(visit: Visit) -> None:
    repetition, experiment = _repetition(visit), visit.setup.get(ExperimentSettings)
    possible = [name for name in SWEEPS if can_sweep(repetition, name)]
    quantity = experiment.quantity if experiment.quantity in possible else possible[0]
    if quantity != experiment.quantity:
        visit.setup.change(quantity=quantity, values=None)
        experiment = visit.setup.get(ExperimentSettings)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        about = declared(ExperimentSettings)["quantity"]
        choice(
            "quantity",
            say(about.label),
            {name: say(about.choices[name].label) for name in possible},
            quantity,
            lambda name: visit.setup.change(quantity=name, values=None),
            help=say(about.help),
            width=180,
        )
        setting(visit, "values", placeholder=numbers_text(SWEEPS[quantity]), width=220)
        _run_controls(visit)
    inputs = repetition, quantity, experiment.values, experiment.runs
    swept = _work(visit, inputs, lambda progress: sweep(*inputs, limits.PAGE_REPEATS, progress))
    named = [(short(value), each) for value, each in zip(swept.values, swept.outcomes, strict=True)]
    show_status(visit, repetition, named)
    measure = choose_measure(visit, named)
    titles = say(SWEPT[quantity].label), say(MEASURES[measure].label)
    samples = [each.measures[measure] for each in swept.outcomes]
    left, right = st.columns(2)
    with left:
        figure(sweep_figure(swept.values, samples, swept.bounds if measure == "updates" else [], titles))
    with right:
        rows = [
            [name, *summary_cells(each.measures[measure]), each.unconverged, short(most, 4) if most else "–"]
            for (name, each), most in zip(named, swept.bounds, strict=True)
        ]
        table([titles[0], _("mean"), _("standard error"), _("median"), _("not converged"), "R²/ρ²"], rows)
        if repetition.fresh and any(swept.bounds):
            st.caption(_("With fresh data, R²/ρ² is the median over the first runs' data sets."))
    take_away(visit, named, measure)


def show_compare(visit: Visit) -> None:
    repetition = _repetition(visit)
    others = [each for each in visit.setup.choices("order") if each != repetition.settings.visiting_order]
    experiment = visit.setup.get(ExperimentSettings)
    if experiment.other_order not in others:
        experiment = replace(experiment, other_order=others[0])
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(visit, "contrast", width=230)
        if experiment.contrast == "order":
            setting(visit, "other_order", only=others, width=230)
        _run_controls(visit)
    asked = replace(experiment, measure="updates")
    sides = _work(
        visit, (repetition, asked), lambda progress: compare(repetition, asked, limits.PAGE_REPEATS, progress)
    )
    named = [(say(side.name), side.outcome) for side in sides]
    show_status(visit, repetition, named, with_order=experiment.contrast != "order")
    measure = choose_measure(visit, named)
    left, right = st.columns(2)
    with left:
        figure(overlay([(say(side.name), side.curve) for side in sides]))
        st.caption(
            _("The curves average the first {count} runs.", count=min(experiment.runs, RUNS_FOR_CURVE))
        )
    with right:
        figure(
            histogram([(name, each.measures[measure]) for name, each in named], say(MEASURES[measure].label))
        )
    rows = [[name, *summary_cells(each.measures[measure]), each.unconverged] for name, each in named]
    table(
        [say(MEASURES[measure].label), _("mean"), _("standard error"), _("median"), _("not converged")], rows
    )
    take_away(visit, named, measure)


def show_conventions(visit: Visit) -> None:
    inputs, about = (visit.session.prepared(), visit.setup.settings), declared(Settings)
    found = _work(visit, inputs, lambda progress: conventions(*inputs, limits.PAGE, progress))
    st.markdown(
        _(
            "Books and courses differ in two small conventions, and each changes the run. Find your answer here."
        )
    )
    rows = [
        [
            say(about["order"].choices[row.order].label),
            say(about["zero"].choices[row.zero].label),
            f"{row.updates:,}"
            if row.stop == "converged"
            else _("{count:,}, not converged", count=row.updates),
            vector(row.w, 9),
            f"{row.b:.9g}",
        ]
        for row in found
    ]
    table([say(about["order"].label), say(about["zero"].label), _("Updates"), "w", "b"], rows)
    if visit.setup.settings.algorithm == "pocket":
        st.caption(_("For Pocket, the weights and errors are the pocket's."))
        return
    st.markdown(
        _(
            "Still different? Check η, x₀ and whether the data was scaled. scikit-learn shuffles the rows and stops "
            "early unless it is given `Perceptron(tol=None, shuffle=False)`, which matches the first row "
            "if that converges within its `max_iter` epochs (1,000 by default)."
        )
    )


EXPERIMENTS = {
    "repeat": show_repeat,
    "sweep": show_sweep,
    "compare": show_compare,
    "conventions": show_conventions,
}
