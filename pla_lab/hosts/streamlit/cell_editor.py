"""The Data page's table of cells that can be typed over."""

import numpy as np
import pandas as pd
import streamlit as st

from pla_core import InputError
from pla_core.checks import check_points
from pla_lab.data.edits import Cells, Edits
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import act
from pla_lab.session.gestures import Canvas
from pla_lab.text.i18n import _

MOST_CELLS_EDITED = 5_000


def _classes(canvas: Canvas) -> dict[str, float]:
    """What the class column offers, and the number that stands for each in a point."""
    if canvas.many_classes:
        return {name: place for place, name in enumerate(canvas.original.classes)}
    return {"+1": 1.0, "−1": -1.0}


def _frame(canvas: Canvas, rows: int | None = None) -> pd.DataFrame:
    """Columns go by position, since a feature may have any name. "row" is hidden, and empty in a new row."""
    data, names = canvas.original, {number: name for name, number in _classes(canvas).items()}
    frame = pd.DataFrame(data.X[:rows]).rename(columns=str)
    return frame.assign(
        y=np.array([names[each] for each in canvas.labels(data)[:rows].tolist()], str),
        row=np.arange(len(frame), dtype=np.float64),
    )


def show_editor(visit: Visit) -> None:
    data, history = visit.session.dataset(), visit.setup.history
    canvas = Canvas(data, history, visit.setup.settings.multiclass)
    classes = list(_classes(canvas))
    titles = {str(i): st.column_config.NumberColumn(name) for i, name in enumerate(data.features[:500])}
    titles["y"] = st.column_config.SelectboxColumn("y", options=classes, default=classes[0])
    if data.X.size > MOST_CELLS_EDITED:
        st.dataframe(_frame(canvas, 100)[list(titles)], column_config=titles, hide_index=True)
        st.caption(_("Sets of up to {limit:,} numbers can be edited here.", limit=MOST_CELLS_EDITED))
        return
    with st.form(f"cells-{id(data)}", border=False):
        edited = st.data_editor(
            _frame(canvas),
            column_config={**titles, "row": None},
            num_rows="dynamic",
            hide_index=True,
            height=320,
            placeholder="",
        )
        applied = st.form_submit_button(_("Apply the changes"), type="primary")
    st.button(_("Undo"), on_click=act(history.undo), disabled=not history.past)
    if applied:
        history.record(_edits(canvas, edited))
        st.rerun()


def _edits(shown: Canvas, edited: pd.DataFrame) -> Edits:
    """Only the cells that differ, so that a correction outlives another choice of features or classes."""
    data = shown.original
    edited = edited[edited.drop(columns=["y", "row"]).notna().any(axis=1)]
    cells = edited.drop(columns="row").assign(y=edited["y"].map(_classes(shown)))
    if len(blank := np.flatnonzero(cells.isna().any(axis=1))):
        raise InputError("Row {row} has an empty cell. Fill it, or delete the row.", row=blank[0] + 1)
    changed: dict[int, Cells | None] = dict.fromkeys(data.ids.tolist())
    added = []
    for place, point in zip(edited["row"], check_points(cells.to_numpy(np.float64)).tolist(), strict=True):
        if pd.isna(place):
            added.append(shown.cells(point))
        else:
            row = int(place)
            changed[int(data.ids[row])] = shown.differences([*data.X[row], shown.labels(data)[row]], point)
    return shown.history.edits.changing({row: each for row, each in changed.items() if each != {}}).adding(
        added
    )
