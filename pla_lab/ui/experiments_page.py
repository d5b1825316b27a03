"""The four experiments."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np
import streamlit as st

from pla_core import Settings
from pla_core.arrays import Progress
from pla_core.declare import declared
from pla_lab import limits
from pla_lab.experiments.compare import RUNS_FOR_CURVE, compare, conventions
from pla_lab.experiments.plan import MEASURES, SWEEPS, SWEPT, Plan
from pla_lab.experiments.sweep import can_sweep, sweep
from pla_lab.experiments.trial import Outcome, Trial, check_work, summarize
from pla_lab.figures.charts import histogram, overlay, sweep_figure
from pla_lab.formatting import short, vector
from pla_lab.i18n import _, say
from pla_lab.tables import columns_csv
from pla_lab.ui.progress import progress_bar
from pla_lab.ui.visit import Visit
from pla_lab.ui.widgets import choice, download, figure, note, numbers_text, setting, table

T = TypeVar("T")
Named = Sequence[tuple[str, Outcome]]


def _trial(visit: Visit) -> Trial:
    trial = visit.bench.trial().changed("settings", seed=visit.setup.plan.seed)
    if trial.fresh:
        return trial.changed("recipe", data_seed=0)  # unused, and opening a run must not redo the work
    if trial.settings.order is None and not trial.runs_differ:
        return trial.changed("settings", order="shuffled")
    return trial


def _work(visit: Visit, key: Hashable, compute: Callable[[Progress], T]) -> T:
    if visit.is_cancelled:
        note(_("Cancelled"), "warn")
        st.button(_("Start again"), on_click=setattr, args=(visit, "cancelled", None))
        st.stop()
    with progress_bar() as progress:
        return visit.bench.remember("experiment", (visit.setup.plan.kind, key), lambda: compute(progress))


def _run_controls(visit: Visit) -> None:
    setting(visit, "plan", "runs", step=100, width=130)
    setting(visit, "plan", "seed", width=130)
    if visit.setup.source.kind == "generate":
        setting(visit, "plan", "fresh")


def _measure(visit: Visit, outcomes: Named) -> str:
    measures = outcomes[0][1].measures
    setting(visit, "plan", "measure", only=measures, buttons=True, label_visibility="collapsed")
    if visit.setup.plan.measure == "disagreement" and "disagreement" in measures:
        st.caption(_("Measured on 10,000 new points from the generator, so none lies inside its margin."))
    return visit.setup.plan.measure if visit.setup.plan.measure in measures else "updates"


def _status(trial: Trial, outcomes: Named, *, with_order: bool = True) -> None:
    runs, unconverged = (
        sum(len(each.repeats.seeds) for _n, each in outcomes),
        sum(each.unconverged for _n, each in outcomes),
    )
    parts = [_("Runs: {runs:,}", runs=runs), _("did not converge: {count:,}", count=unconverged)]
    if with_order:
        parts.append(say(declared(Settings)["order"].choices[trial.settings.visiting_order]))
    if not all(each.trial.runs_differ for _n, each in outcomes):
        parts.append(_("With a fixed order every run is the same. Change it under Conventions."))
    note(" · ".join(parts), "warn" if unconverged else "plain")


def _figures(values: np.ndarray) -> list[str]:
    return ["–" if each is None else short(each, 4) for each in summarize(values).values()]


def _take_away(visit: Visit, outcomes: Named, measure: str) -> None:
    """Open any one run in the Playground, or download them all."""

    def all_runs() -> bytes:
        parts = [each.columns() for _n, each in outcomes]
        names = {"setting": [name for name, each in outcomes for _seed in each.repeats.seeds]}
        joined = {column: np.concatenate([part[column] for part in parts]) for column in parts[0]}
        return columns_csv((names if len(outcomes) > 1 else {}) | joined)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        which = 0
        if len(outcomes) > 1:
            which = st.selectbox(
                _("Setting"), range(len(outcomes)), format_func=lambda i: outcomes[i][0], width=200
            )
        outcome = outcomes[which][1]
        values = outcome.measures[measure]
        about = _(
            "Run {least} has the least, and run {most} the most.",
            least=values.argmin() + 1,
            most=values.argmax() + 1,
        )
        number = st.number_input(_("Run"), 1, len(values), help=about, width=130) - 1
        single = outcome.trial.of_seed(int(outcome.repeats.seeds[number]))
        st.button(_("Open in the Playground"), on_click=_open_run, args=(visit, single), type="primary")
        download(_("Download the runs"), all_runs, "runs.csv")
    st.caption(
        _(
            "Run {run} has seed {seed} and makes {updates:,} updates.",
            run=number + 1,
            seed=single.settings.seed,
            updates=outcome.repeats.updates[number],
        )
    )


def _open_run(visit: Visit, single: Trial) -> None:
    setup = visit.setup
    setup.settings, setup.preparation, setup.own_picks = single.settings, single.preparation, None
    if single.dataset is None and single.recipe:
        setup.recipe = single.recipe
        setup.history.set_aside()
    visit.go_to = "Playground"
    visit.move_playhead(0)


def show_repeat(visit: Visit) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        _run_controls(visit)
    trial, runs = _trial(visit), visit.setup.plan.runs
    check_work([trial], runs, limits.PAGE_REPEATS)
    outcome = _work(visit, (trial, runs), lambda progress: trial.run(runs, progress))
    named = [("", outcome)]
    _status(trial, named)
    measure = _measure(visit, named)
    left, right = st.columns([3, 2])
    with left:
        figure(histogram([("", outcome.measures[measure])], say(MEASURES[measure])))
    with right:
        rows = [[say(MEASURES[name]), *_figures(values)] for name, values in outcome.measures.items()]
        table([_("Measure"), _("mean"), _("standard error"), _("median")], rows)
    _take_away(visit, named, measure)


def show_sweep(visit: Visit) -> None:
    trial, plan = _trial(visit), visit.setup.plan
    possible = [name for name in SWEEPS if can_sweep(trial, name)]
    quantity = plan.quantity if plan.quantity in possible else possible[0]
    if quantity != plan.quantity:
        plan = visit.setup.plan = replace(plan, quantity=quantity, values=None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        about = declared(Plan)["quantity"]
        choice(
            "quantity",
            say(about.label),
            {name: say(about.choices[name]) for name in possible},
            quantity,
            lambda name: visit.setup.change("plan", quantity=name, values=None),
            help=say(about.help),
            width=180,
        )
        setting(visit, "plan", "values", placeholder=numbers_text(SWEEPS[quantity]), width=220)
        _run_controls(visit)
    inputs = trial, quantity, plan.values, plan.runs
    swept = _work(visit, inputs, lambda progress: sweep(*inputs, limits.PAGE_REPEATS, progress))
    named = [(short(value), each) for value, each in zip(swept.values, swept.outcomes, strict=True)]
    _status(trial, named)
    measure = _measure(visit, named)
    titles = say(SWEPT[quantity].label), say(MEASURES[measure])
    samples = [each.measures[measure] for each in swept.outcomes]
    left, right = st.columns(2)
    with left:
        figure(sweep_figure(swept.values, samples, swept.bounds if measure == "updates" else [], titles))
    with right:
        rows = [
            [name, *_figures(each.measures[measure]), each.unconverged, short(most, 4) if most else "–"]
            for (name, each), most in zip(named, swept.bounds, strict=True)
        ]
        table([titles[0], _("mean"), _("standard error"), _("median"), _("not converged"), "R²/ρ²"], rows)
        if trial.fresh and any(swept.bounds):
            st.caption(_("With fresh data, R²/ρ² is the median over the first runs' data sets."))
    _take_away(visit, named, measure)


def show_compare(visit: Visit) -> None:
    plan = visit.setup.plan
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(visit, "plan", "contrast", width=230)
        if plan.contrast == "order":
            setting(visit, "plan", "other_order", width=230)
        _run_controls(visit)
    trial, asked = _trial(visit), replace(plan, measure="updates")
    sides = _work(
        visit, (trial, asked), lambda progress: compare(trial, asked, limits.PAGE_REPEATS, progress)
    )
    named = [(say(side.name), side.outcome) for side in sides]
    _status(trial, named, with_order=plan.contrast != "order")
    measure = _measure(visit, named)
    left, right = st.columns(2)
    with left:
        figure(overlay([(say(side.name), side.curve) for side in sides]))
        st.caption(_("The curves average the first {count} runs.", count=min(plan.runs, RUNS_FOR_CURVE)))
    with right:
        figure(histogram([(name, each.measures[measure]) for name, each in named], say(MEASURES[measure])))
    rows = [[name, *_figures(each.measures[measure]), each.unconverged] for name, each in named]
    table([say(MEASURES[measure]), _("mean"), _("standard error"), _("median"), _("not converged")], rows)
    _take_away(visit, named, measure)


def show_conventions(visit: Visit) -> None:
    inputs, about = (visit.bench.problem(), visit.setup.settings), declared(Settings)
    found = _work(visit, inputs, lambda progress: conventions(*inputs, limits.PAGE, progress))
    st.markdown(
        _(
            "Books and courses differ in two small conventions, and each changes the run. Find your answer here."
        )
    )
    rows = [
        [
            say(about["order"].choices[row.order]),
            say(about["zero"].choices[row.zero]),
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
