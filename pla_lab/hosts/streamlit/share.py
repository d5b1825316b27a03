"""The Save and share dialog."""

from contextlib import suppress

import streamlit as st

from pla_core import InputError
from pla_lab.exports.iterations import iteration_csv
from pla_lab.exports.offline_page import offline_page
from pla_lab.exports.python_code import as_python
from pla_lab.hosts.streamlit.stage import current_report, current_scene
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import download, note
from pla_lab.session.saving import link_query, open_saved, save
from pla_lab.text.i18n import _, language, say


def share_dialog(visit: Visit, step: int) -> None:
    @st.dialog(_("Save and share"), width="medium")
    def contents() -> None:
        language.set(visit.language)  # a dialog reruns alone, without the page's frame
        _link(visit, step)
        _files(visit, step)
        _opener(visit)

    contents()


def _link(visit: Visit, step: int) -> None:
    st.markdown(f"**{_('Link')}**")
    try:
        query = link_query(visit.setup, step)
    except InputError as error:
        note(say(error.message), "bad")
        return
    with st.container(key="link"):
        st.code(f"{st.context.url}?{query}", language=None)
    if visit.setup.source.kind == "upload":
        note(
            _(
                "Uploaded data never enters a link, so this one has the settings only. A saved set-up has both."
            ),
            "warn",
        )
    else:
        st.caption(
            _("It restores this page, the data, the settings and the playhead. Uploads never enter a link.")
        )


def _files(visit: Visit, step: int) -> None:
    report = None
    with suppress(InputError):  # the page itself says why there is no run
        report = None if visit.is_cancelled else current_report(visit)
    st.markdown(f"**{_('Files')}**")
    with st.container(horizontal=True):
        about = _("Everything, uploaded data included, to open here later.")
        download(_("Set-up"), lambda: save(visit.setup, step, visit.page), "perceptron-lab.json", help=about)
        if report is None:
            return
        about = _("One HTML file that plays this run with no network. It holds the points that are drawn.")
        download(
            _("Offline page"),
            lambda: offline_page(current_scene(visit, report), step),
            "perceptron.html",
            help=about,
        )
        download(_("Iteration table"), lambda: iteration_csv(report, visit.session.target()), "updates.csv")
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
            opened = open_saved(saved.getvalue())
            visit.open(opened)
        except InputError as error:
            note(_("This file could not be opened. {cause}", cause=error.message), "bad")
        else:
            visit.go_to = opened.page
            st.rerun()
