"""What every experiment shows of its runs, and how they are taken away."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from pla_core import InputError, Settings
from pla_core.arrays import Floats
from pla_core.declare import declared
from pla_lab.analysis.experiments.repetition import Outcome, Repetition, summarize
from pla_lab.data.tables import columns_csv
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import note, setting
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, say

Named = Sequence[tuple[str, Outcome]]


def choose_measure(visit: Visit, outcomes: Named) -> str:
    measures = outcomes[0][1].measures
    setting(visit, "measure", only=measures, buttons=True, label_visibility="collapsed")
    if visit.setup.value("measure") == "disagreement" and "disagreement" in measures:
        st.caption(_("Measured on 10,000 new points from the generator, so none lies inside its margin."))
    return visit.setup.value("measure") if visit.setup.value("measure") in measures else "updates"


def show_status(visit: Visit, repetition: Repetition, outcomes: Named, *, with_order: bool = True) -> None:
    runs, unconverged = (
        sum(len(each.repeats.seeds) for _n, each in outcomes),
        sum(each.unconverged for _n, each in outcomes),
    )
    parts = [_("Runs: {runs:,}", runs=runs), _("did not converge: {count:,}", count=unconverged)]
    if with_order:
        parts.append(say(declared(Settings)["order"].choices[repetition.settings.visiting_order].label))
    if not all(each.repetition.runs_differ for _n, each in outcomes):
        parts.append(_("With a fixed order every run is the same. Change it under Conventions."))
    without_edits = visit.setup.history.edits and any(
        each.repetition.dataset is None for _n, each in outcomes
    )
    if without_edits:
        parts.append(_("The data is generated anew, so your edits by hand are not in it."))
    note(" · ".join(parts), "warn" if unconverged or without_edits else "plain")


def summary_cells(values: Floats) -> list[str]:
    return ["–" if each is None else short(each, 4) for each in summarize(values).values()]


def take_away(visit: Visit, outcomes: Named, measure: str) -> None:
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
        # Its range is checked here, since a field whose range changes would forget what was typed in it.
        number = st.number_input(_("Run"), 1, help=about, width=130, key="run") - 1
        opens = st.button(_("Open in the Playground"), type="primary", key="open-run")
        download(_("Download the runs"), all_runs, "runs.csv")
    if number >= len(values):
        raise InputError("There is no run {run:,}: the last is {last:,}.", run=number + 1, last=len(values))
    seed, updates = int(outcome.repeats.seeds[number]), outcome.repeats.updates[number]
    st.caption(
        _(
            "Run {run} has seed {seed} and makes {updates:,} updates.",
            run=number + 1,
            seed=seed,
            updates=updates,
        )
    )
    if opens:  # not a callback, which would open the run of the rerun before
        visit.session.replay(number + 1, outcome.repetition.of_seed(seed))
        visit.go_to = "Playground"
        st.rerun()
