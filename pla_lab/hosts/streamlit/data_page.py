"""The parts of the Data page."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from pla_core import InputError
from pla_core.arrays import Floats
from pla_lab.analysis.limits import check_writable
from pla_lab.data.dataset import MOST_DRAWN_CLASSES, class_name
from pla_lab.data.tables import Selection, Table, dataset_csv
from pla_lab.data.tables.table import LINES_PER_FILE
from pla_lab.hosts.streamlit.file_choices import column_controls, feature_controls
from pla_lab.hosts.streamlit.file_controls import show_unsettled
from pla_lab.hosts.streamlit.internals.components import mount_chart
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.reading_controls import reading_controls
from pla_lab.hosts.streamlit.uploads import try_upload
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act, act_on, note, table
from pla_lab.scenes.charts import scatter_matrix
from pla_lab.text.i18n import _, say

MOST_CELLS_SHOWN = 100_000
MOST_POINTS_SCATTERED = 300
MOST_COLUMNS_SCATTERED = 6
MOST_LISTED = 200


def table_controls(visit: Visit) -> Table | None:
    """Returns the table that they are for, if the file could be read."""
    unsettled, reading, read = visit.unsettled, visit.setup.reading, None
    if unsettled:
        upload, asked, settled = unsettled.upload, unsettled.choices, unsettled.choices
        show_unsettled(visit, unsettled)
        st.button(_("Keep the current data"), on_click=act(setattr, visit, "unsettled", None))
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
        with st.container(horizontal=True, vertical_alignment="bottom"):
            column_controls(visit, upload, asked, settled)
        with st.container(horizontal=True):
            feature_controls(visit, upload, asked, settled)
    return read


def show_table(read: Table) -> None:
    names = read.names[:MOST_LISTED]
    rows = min(1000, MOST_CELLS_SHOWN // len(names))
    shown = {name: read.column(name).take(slice(rows)) for name in names}
    cells = {
        name: list(map(each.cell, range(len(each.numbers)))) if each.has_word.any() else each.numbers
        for name, each in shown.items()
    }
    st.dataframe(
        pd.DataFrame(cells, pd.Index(read.lines[:rows] % LINES_PER_FILE, name=_("line"))),
        height=360,
        placeholder="",
    )
    if len(read) > rows:
        st.caption(_("The first {shown:,} of {count:,} rows.", shown=rows, count=len(read)))


def show_summary(visit: Visit) -> None:
    data, reading = visit.session.dataset(), visit.session.reading
    counts = [
        (sign, class_name(name), f"{int((data.y == label).sum()):,}")
        for label, sign, name in ((1, "+1", data.positive), (-1, "−1", data.negative))
    ]
    every_class = visit.setup.settings.multiclass
    if every_class:
        table([data.label, _("Rows in use")], list(data.class_counts().items())[:MOST_LISTED])
    else:
        table(["y", data.label, _("Rows in use")], counts)

    def write() -> bytes:
        check_writable(data.X)
        return dataset_csv(data, every_class=every_class)

    if len(data.y):
        download(_("Download as CSV"), write, "data.csv")
    if reading and (selection := reading.selection_if_unchanged):
        _show_reading(selection, every_class)


def _show_reading(selection: Selection, every_class: bool) -> None:
    for each in selection.all_notes:
        note(say(each))
    if len(selection.classes) > 2 and not every_class:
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
        others = (name for name in selection.left_out if name in selection.table.columns)
        names += [name for name in others if selection.table.feature(name).is_numeric]
    if len(names) > 4:
        names = st.multiselect(
            _("Columns to compare"),
            names[:5_000],
            names[:4],
            max_selections=MOST_COLUMNS_SCATTERED,
            placeholder=_("Choose…"),
            select_all=False,
        )
    if len(names) < 2 or len(rows) == 0:
        st.caption(_("A scatter matrix needs two columns of numbers, and some rows."))
        return

    def values(name: str) -> Floats:
        if selection is None or name in data.features:
            return data.X[rows, data.features.index(name)]
        return selection.table.feature(name).numbers[np.searchsorted(selection.table.lines, data.ids[rows])]

    def use_pair(chart: Any) -> None:
        if reading and len(names) > 2:
            pair = list(combinations(names, 2))[chart["clicked"] // len(groups)]
            one_hot = reading.choices.one_hot
            columns = tuple(
                next((each for each in one_hot if name.startswith(f"{each}=")), name) for name in pair
            )
            chosen = replace(
                reading.asked, label=data.label, features=columns, one_hot=tuple(set(one_hot) & set(columns))
            )
            try_upload(visit, reading.upload, chosen)

    groups = {
        f"+1: {class_name(data.positive)}": data.y[rows] > 0,
        f"−1: {class_name(data.negative)}": data.y[rows] < 0,
    }
    if visit.setup.settings.multiclass:
        groups = {
            data.classes[place]: data.class_of[rows] == place
            for place in np.unique(data.class_of[rows])[:MOST_DRAWN_CLASSES]
        }
    matrix = scatter_matrix({name: values(name) for name in names}, groups)
    mount_chart("scatter", matrix, act_on("scatter", use_pair))
    if reading and len(names) > 2:
        st.caption(_("Click a point to use its panel's two columns as the features."))
    if len(rows) < len(data.y):
        st.caption(_("{count} drawn; counts cover all", count=len(rows)))
