"""Prediction, for a typed point or for a file of rows."""

import streamlit as st

from pla_core import InputError
from pla_core.checks import check_points
from pla_lab.data.files import File
from pla_lab.data.tables import unlabelled_rows
from pla_lab.exports.predictions import predictions, predictions_csv
from pla_lab.hosts.streamlit.stage import current_report
from pla_lab.hosts.streamlit.uploads import uploader
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import bound, download, note, numbers_text
from pla_lab.text.formatting import parse_numbers
from pla_lab.text.i18n import _


def predict_controls(visit: Visit) -> None:
    features, training = visit.session.dataset().features, visit.session.original().selection

    def probe(text: str) -> None:
        point = parse_numbers(text)
        if point and len(point) != len(features):
            raise InputError("A point needs {count} numbers, one for each feature.", count=len(features))
        check_points([point or [0]])
        visit.setup.probe = point or None

    def keep(file: File) -> None:
        st.session_state["to predict"] = file.read_like(visit.setup.file)

    text = numbers_text(visit.setup.probe)
    about = _("Its score, distance and class appear beside the plot, at every step.")
    st.text_input(
        _("A point"), text, help=about, placeholder=", ".join(features)[:60], **bound("probe", text, probe)
    )
    uploader(visit, "predict", _("Or a file of rows"), keep)
    if st.session_state["upload-predict"] and (file := st.session_state.get("to predict")):
        key = file, features, training
        usable = visit.session.remember(
            "usable", key, lambda: unlabelled_rows(file.table, features, training)[1]
        )
        note(
            _(
                "Rows that can be predicted: {count:,} of {total:,}",
                count=int(usable.sum()),
                total=len(usable),
            )
        )

        def predicted() -> bytes:
            return predictions_csv(file.table, predictions(current_report(visit), file.table, training))

        download(_("Download predictions"), predicted, "predictions.csv")
