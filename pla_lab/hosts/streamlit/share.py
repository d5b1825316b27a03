"""The Save and share dialog."""

import os

import streamlit as st

from pla_core import InputError
from pla_lab.exports.files import VISITS, downloads, visit_downloads
from pla_lab.exports.python_code import as_python
from pla_lab.hosts.links import (
    LACKS_TABLE,
    RESTORES_ALL,
    THIS_MACHINE_ONLY,
    WITH_TABLE,
    WITH_TABLE_HELP,
    is_loopback,
    site_link,
)
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.internals.reruns import stop_if_outdated, take
from pla_lab.hosts.streamlit.turns import turn_at
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act, errors_shown, note
from pla_lab.session.notices import FILE_NOT_OPENED
from pla_lab.session.pages import PLAYER_PAGES
from pla_lab.session.saving import link_query, open_file_or_link
from pla_lab.text.i18n import _, say

SITE_SETTING = "PLA_LAB_SITE"  # the environment variable with a public site's address


def share_dialog(visit: Visit, step: int) -> None:
    """It is drawn on every rerun until it is dismissed, since Cancel or a gesture may start another."""

    @st.dialog(_("Save and share"), width="medium", on_dismiss=act(setattr, visit, "shares_step", None))
    def contents() -> None:
        with turn_at(visit):  # a dialog also reruns alone, without the page's frame
            visit.use_words()
            with st.container(), errors_shown():
                _link(visit, step)
            _files(visit, step)
            _opener(visit)

    contents()


def _link(visit: Visit, step: int) -> None:
    st.markdown(f"**{_('Link')}**")
    uploaded = visit.setup.source == "upload"
    with_table = uploaded and st.checkbox(say(WITH_TABLE), help=say(WITH_TABLE_HELP))
    lacks_table = uploaded and not with_table
    query = link_query(visit.setup, step, with_table=with_table)
    address, site = st.context.url or "", os.environ.get(SITE_SETTING, "").strip()
    # The site has neither the other pages, nor a way to upload the table.
    on_site = site and visit.setup.page in PLAYER_PAGES and not lacks_table
    if on_site:
        with st.container(key="site-link"):
            st.code(site_link(site, visit.setup.page, query), language=None)
        st.caption(_("For students: it opens the public site, in any browser. The next link opens this app."))
    with st.container(key="link"):
        st.code(f"{address}?{query}", language=None)
    if lacks_table:
        note(say(LACKS_TABLE), "warn")
    else:
        st.caption(say(RESTORES_ALL))
    if is_loopback(address) and not on_site:
        st.caption(say(THIS_MACHINE_ONLY))


def _files(visit: Visit, step: int) -> None:
    report = visit.session.report_or_none()
    st.markdown(f"**{_('Files')}**")
    with st.container(horizontal=True):
        for each in downloads(visit.session, report, step).values():
            download(each.label, each.make, each.file, help=each.help or None)
    if not report:  # the page itself says why there is no run
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(say(VISITS), width="content")
        for each in visit_downloads(report).values():
            download(each.label, each.make, each.file, type="tertiary")
    st.caption(_("For a picture or a video, use the buttons above the plot."))
    section = st.expander(_("Copy as Python"), key="python", on_change="rerun")
    if section.open:
        code, points = as_python(report, visit.setup)
        with section:
            st.code(code)
            if points:
                download(_("The points that it reads"), points, "points.csv")


def _opener(visit: Visit) -> None:
    if saved := st.file_uploader(_("Open a saved set-up"), key="upload-set-up"):
        try:
            with visit.cancelled_by(lambda: setattr(visit, "shares_step", None)):
                content = take(saved)
                with visit.quota.reading(len(content)):
                    opened = open_file_or_link(content)
                    stop_if_outdated()
                    visit.open(opened)
        except InputError as error:
            note(say(FILE_NOT_OPENED.filled(cause=error.message)), "bad")
        else:
            visit.go_to, visit.shares_step = visit.setup.page, None
            st.rerun()
