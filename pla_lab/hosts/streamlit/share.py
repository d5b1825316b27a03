"""The Save and share dialog."""

from functools import partial

import streamlit as st

from pla_core import InputError
from pla_lab.analysis.report import RunReport
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.offline_page import offline_page
from pla_lab.exports.python_code import as_python
from pla_lab.exports.visits import VISIT_FORMATS
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import errors_shown, note
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.saving import link_query, open_file_or_link, save
from pla_lab.text.i18n import _


def share_dialog(visit: Visit, step: int) -> None:
    """It is drawn on every rerun until it is dismissed, since a slow answer makes the player ask for another."""

    @st.dialog(_("Save and share"), width="medium", on_dismiss=lambda: setattr(visit, "shares_step", None))
    def contents() -> None:
        visit.use_words()  # a dialog reruns alone, without the page's frame
        with st.container(), errors_shown():
            _link(visit, step)
        _files(visit, step)
        _opener(visit)

    contents()


def _link(visit: Visit, step: int) -> None:
    st.markdown(f"**{_('Link')}**")
    uploaded = visit.setup.source == "upload"
    about = _("The rows and columns in use, if they are few enough. Anyone who has the link can read them.")
    with_table = uploaded and st.checkbox(_("Include my table in the link"), help=about)
    query = link_query(visit.setup, step, with_table=with_table)
    with st.container(key="link"):
        st.code(f"{st.context.url}?{query}", language=None)
    if uploaded and not with_table:
        note(
            _("This link has the settings only, and nothing of your upload. A saved set-up has both."), "warn"
        )
    else:
        st.caption(_("It restores this page, the data, the settings and the playhead."))


def _files(visit: Visit, step: int) -> None:
    session, report = visit.session, visit.session.outcome()
    st.markdown(f"**{_('Files')}**")
    with st.container(horizontal=True):
        about = _("Everything, uploaded data included, to open here later.")
        download(_("Set-up"), lambda: save(visit.setup, step), "perceptron-lab.json", help=about)
        if not isinstance(report, RunReport):  # the page itself says why there is no run
            return
        about = _("One HTML file that plays this run with no network. It holds the points that are drawn.")
        download(
            _("Offline page"),
            lambda: offline_page(session.scene_of(report), step),
            "perceptron.html",
            help=about,
        )
        download(
            _("Iteration table"),
            lambda: iteration_csv(report, session.setup.get(DisplaySettings)),
            "updates.csv",
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(_("Table of every visit"), width="content")
        for ending, (name, make) in VISIT_FORMATS.items():
            download(name, partial(make, report), f"visits.{ending}", type="tertiary")
    st.caption(_("For a picture or a video, use the buttons above the plot."))
    section = st.expander(_("Copy as Python"), key="python", on_change="rerun")
    if section.open:
        code, points = as_python(report, visit.setup)
        with section:
            st.code(code)
            if points:
                download(_("The points that it reads"), lambda: points, "points.csv")


def _opener(visit: Visit) -> None:
    if saved := st.file_uploader(_("Open a saved set-up"), key="upload-set-up"):
        try:
            visit.open(open_file_or_link(saved.getvalue()))
        except InputError as error:
            note(_("This file could not be opened. {cause}", cause=error.message), "bad")
        else:
            visit.go_to, visit.shares_step = visit.setup.page, None
            st.rerun()
