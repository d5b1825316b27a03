"""The data as it was read, and the choices that make it a training set."""

import streamlit as st

from pla_lab.hosts.streamlit.cell_editor import show_editor
from pla_lab.hosts.streamlit.data_page import show_scatter, show_summary, show_table, table_controls
from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.widgets import errors_shown
from pla_lab.text.i18n import _

with open_page("Data") as visit, errors_shown():
    table = table_controls(visit)
    if visit.unsettled is None:
        views, summary = st.columns([5, 2], gap="medium")
        with summary:
            show_summary(visit)
        titles = [_("Scatter matrix"), _("Edit cells")]
        *as_read, scatter, editor = views.tabs(
            titles if table is None else [_("As read"), *titles], on_change="rerun"
        )
        if table is not None and as_read[0].open:
            with as_read[0]:
                show_table(table)
        if scatter.open:
            with scatter:
                show_scatter(visit)
        if editor.open:
            with editor, errors_shown():
                show_editor(visit)
    elif table is not None:
        show_table(table)
