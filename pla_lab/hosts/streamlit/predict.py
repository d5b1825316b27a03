"""Prediction, for a typed point or for a file of rows."""

from functools import partial

import streamlit as st

from pla_lab.data.files import Upload
from pla_lab.exports.predictions import predict_table
from pla_lab.hosts.streamlit.file_controls import by_line
from pla_lab.hosts.streamlit.internals.downloads import download
from pla_lab.hosts.streamlit.reading_controls import reading_popover
from pla_lab.hosts.streamlit.uploads import bring_in, uploader
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import bound, note
from pla_lab.session.panel import enter_probe
from pla_lab.session.settings import SETTINGS
from pla_lab.text.i18n import _, say
from pla_lab.text.typed_numbers import numbers_text

REASONS_LISTED = 10


def predict_controls(visit: Visit) -> None:
    def keep(upload: Upload) -> None:
        bring_in(visit, upload, partial(setattr, visit, "to_predict", upload))

    _typed_point(visit)
    uploader(
        visit,
        "predict",
        _("Or predict a file of rows"),
        lambda upload: keep(upload.read_like(visit.setup.reading, "predict")),
        several=False,
    )
    if visit.to_predict:
        reading_popover("predict", visit.to_predict, keep)
        _predicted_file(visit, visit.to_predict)


def _typed_point(visit: Visit) -> None:
    features, about = visit.session.dataset().features, SETTINGS["probe"]
    text, hint = numbers_text(visit.setup.value("probe")), ", ".join(features)[:60]
    how = bound("probe", text, partial(enter_probe, visit.session))
    st.text_input(say(about.label), text, help=say(about.help), placeholder=hint, **how)


def _predicted_file(visit: Visit, upload: Upload) -> None:
    if not (report := visit.session.report_or_none()):
        note(_("There is no run to predict with."))
        return
    reading = visit.session.reading
    with visit.cancelled_by(partial(setattr, visit, "to_predict", None)):
        predicted = visit.session.remember(
            "predictions",
            (report, upload),
            lambda: predict_table(report, upload.table, reading.selection if reading else None),
        )
    counts = _(
        "Rows that can be predicted: {count:,} of {total:,}",
        count=len(predicted.lines) - len(predicted.reasons),
        total=len(predicted.lines),
    )
    reasons = by_line(predicted.reasons[:REASONS_LISTED])
    note("\n".join([upload.name, counts, *reasons, *map(say, upload.table.notes)]))
    download(_("Download predictions"), predicted.csv, "predictions.csv")
