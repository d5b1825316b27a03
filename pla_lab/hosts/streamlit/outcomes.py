"""What every experiment shows of its runs, and how they are taken away."""

from collections.abc import Sequence

import streamlit as st

from pla_core import InputError
from pla_core.arrays import Floats
from pla_lab.analysis.experiments.repetition import Repetition, summarize
from pla_lab.exports.experiments import Named, runs_csv
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import note, setting, table
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, say


def choose_measure(visit: Visit, outcomes: Named) -> str:
    measures = [
        name for name in outcomes[0][1].measures if all(name in each.measures for _n, each in outcomes)
    ]
    setting(visit, "measure", only=measures, buttons=True, label_visibility="collapsed")
    if visit.setup.value("measure") == "disagreement" and "disagreement" in measures:
        st.caption(
            _(
                "Measured outside the generator's margin, on 10,000 new points. "
                "With fresh data in the plane, where f and g are lines, it is the exact share of the area."
            )
        )
    return visit.setup.value("measure") if visit.setup.value("measure") in measures else "updates"


def describe_runs(visit: Visit, repetitions: Sequence[Repetition]) -> list[str]:
    """What the sidebar does not show of how these runs were made."""
    orders = {say(each.settings.visiting.label) for each in repetitions}
    parts = list(orders) if len(orders) == 1 else []
    if not all(each.runs_differ for each in repetitions):
        parts.append(_("With a fixed order every run is the same. Choose another in the sidebar."))
    if visit.setup.history.edits and any(each.dataset is None for each in repetitions):
        parts.append(_("The data is generated anew, so your edits by hand are not in it."))
    return parts


def show_status(visit: Visit, outcomes: Named) -> None:
    runs = sum(len(each.repeats.seeds) for _n, each in outcomes)
    unconverged = sum(each.unconverged for _n, each in outcomes)
    parts = [_("Runs: {runs:,}", runs=runs), _("did not converge: {count:,}", count=unconverged)]
    parts += describe_runs(visit, [each.repetition for _n, each in outcomes])
    note(" · ".join(parts), "warn" if unconverged else "plain")


def show_summaries(title: str, outcomes: Named, measure: str, more: dict[str, list[str]]) -> None:
    """One row for each setting. `more` are further columns, by their titles."""
    errors = [short(each.cv_error, 4) for _n, each in outcomes if each.cv_error is not None]
    more = more | ({_("Cross-validation error"): errors} if errors else {})
    rows = [
        [
            name,
            *summary_cells(each.measures[measure]),
            each.unconverged,
            *(cells[place] for cells in more.values()),
        ]
        for place, (name, each) in enumerate(outcomes)
    ]
    table([title, _("mean"), _("standard error"), _("median"), _("not converged"), *more], rows)


def summary_cells(values: Floats) -> list[str]:
    return ["–" if each is None else short(each, 4) for each in summarize(values).values()]


def take_away(visit: Visit, outcomes: Named, measure: str) -> None:
    """Open any one run in the Playground, or download them all."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        which = 0
        if len(outcomes) > 1:
            which = st.selectbox(
                _("Setting"),
                range(len(outcomes)),
                format_func=lambda i: outcomes[i][0],
                placeholder=_("Choose…"),
                width=200,
            )
        outcome = outcomes[which][1]
        values = outcome.measures[measure]
        about = _(
            "Run {least} has the least, and run {most} the most.",
            least=values.argmin() + 1,
            most=values.argmax() + 1,
        )
        # Its range is checked here, since a field whose range changes would forget what was typed in it.
        number = st.number_input(_("Run"), value=1, help=about, width=130, key="run") - 1
        opens = st.button(_("Open in the Playground"), type="primary", key="open-run")
        download(_("Download the runs"), lambda: runs_csv(outcomes), "runs.csv")
    if not 0 <= number < len(values):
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
