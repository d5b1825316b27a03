"""The parts of the Data page."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np
import streamlit as st

from pla_core import InputError
from pla_core.arrays import Floats
from pla_lab.data.dataset import class_name
from pla_lab.data.tables import Selection, Table, dataset_csv, number_columns
from pla_lab.hosts.streamlit.file_choices import column_controls, feature_control
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.reading_controls import reading_controls
from pla_lab.hosts.streamlit.uploads import try_upload
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import figure, note, table
from pla_lab.scenes.charts import scatter_matrix
from pla_lab.text.i18n import _, say

MOST_CELLS_SHOWN = 100_000
MOST_POINTS_SCATTERED = 300
MOST_COLUMNS_SCATTERED = 6
MOST_LISTED = 200


def file_controls(visit: Visit) -> Table | None:
    """Returns the table that they are for, if the file could be read."""
    unsettled, reading, read = visit.unsettled, visit.setup.reading, None
    if unsettled:
        upload, asked, settled = unsettled.upload, unsettled.choices, unsettled.choices
        note(f"{upload.name}: {say(unsettled.problem)}", "bad")
        st.button(_("Keep the current data"), on_click=setattr, args=(visit, "unsettled", None))
    elif reading:
        upload, asked, settled = reading.upload, reading.asked, reading.choices
    else:
        return None
    with suppress(InputError):  # its cause is on show above
        read = upload.table
    if not (visit.setup.source == "sample" and reading and upload is reading.upload):
        with st.container(horizontal=True):
            reading_controls("data", upload, partial(try_upload, visit))
    if read is not None:
        with st.container(horizontal=True):
            column_controls(visit, upload, asked, settled)
        feature_control(visit, upload, asked, settled)
    return read


def show_table(read: Table) -> None:
    rows = min(1000, max(1, MOST_CELLS_SHOWN // len(read.names)))
    st.dataframe(read.preview(rows).iloc[:, :500].rename_axis(_("line")), height=360)
    if len(read) > rows:
        st.caption(_("The first {shown:,} of {count:,} rows.", shown=rows, count=len(read)))


def show_summary(visit: Visit) -> None:
    data, reading = visit.session.dataset(), visit.setup.reading
    counts = [
        (sign, class_name(name), f"{int((data.y == label).sum()):,}")
        for label, sign, name in ((1, "+1", data.positive), (-1, "−1", data.negative))
    ]
    table(["y", data.label, _("Rows in use")], counts)
    if len(data.y):
        download(_("Download as CSV"), lambda: dataset_csv(data), "data.csv")
    if reading and (selection := reading.selection_if_unchanged):
        _show_reading(selection)


def _show_reading(selection: Selection) -> None:
    for each in (*selection.table.notes, *selection.notes):
        note(say(each))
    if len(selection.classes) > 2:
        table([_("Class"), _("Rows in the file")], list(selection.classes.items())[:MOST_LISTED])
    if selection.left_out:
        table(
            [_("Left out"), _("Why")],
            [(name, say(why)) for name, why in selection.left_out.items()][:MOST_LISTED],
        )
    if selection.dropped:
        lines = [
            (_("Line {line}", line=line), say(why)) for line, why in selection.dropped_lines(MOST_LISTED)
        ]
        table([_("Rows dropped: {count:,}", count=selection.dropped), _("Why")], lines)


def show_scatter(visit: Visit) -> None:
    data, reading = visit.session.dataset(), visit.setup.reading
    # Drawn points have no values in the file's other columns.
    selection = reading.selection_if_unchanged if reading and not visit.setup.history.edits else None
    rows = np.sort(np.random.default_rng(0).permutation(len(data.y))[:MOST_POINTS_SCATTERED])
    names = list(data.features)
    if selection:
        names += [name for name in number_columns(selection.table) if name not in (*names, data.label)]
    if len(names) > 4:
        names = st.multiselect(
            _("Columns to compare"), names, names[:4], max_selections=MOST_COLUMNS_SCATTERED
        )
    if len(names) < 2 or len(rows) == 0:
        st.caption(_("A scatter matrix needs two columns of numbers, and some rows."))
        return

    def values(name: str) -> Floats:
        if selection is None:
            return data.X[rows, data.features.index(name)]
        return selection.table.feature(name).numbers[
            np.searchsorted(selection.table.lines, selection.lines[rows])
        ]

    def use_pair() -> None:
        if reading and (points := st.session_state["scatter"].selection.points):
            pair = list(combinations(names, 2))[points[0]["curve_number"] // 2]
            try_upload(visit, reading.upload, replace(reading.asked, label=data.label, features=pair))

    classes = f"+1: {class_name(data.positive)}", f"−1: {class_name(data.negative)}"
    matrix = scatter_matrix({name: values(name) for name in names}, data.y[rows], classes)
    figure(matrix, key="scatter", on_select=use_pair, selection_mode="points")
    if reading and len(names) > 2:
        st.caption(_("Click a point to use its panel's two columns as the features."))
    if len(rows) < len(data.y):
        st.caption(_("{count} drawn; counts cover all", count=len(rows)))
