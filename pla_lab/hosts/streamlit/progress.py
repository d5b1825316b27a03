"""How far long work has come. The browser shows that, with Cancel, whenever a rerun takes a while."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pla_core.arrays import Progress
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import note
from pla_lab.text.i18n import _

REDRAWN_SECONDS = 0.15


@contextmanager
def progress_bar() -> Iterator[Progress]:
    place, due = st.empty(), time.monotonic() + REDRAWN_SECONDS
    shown = False

    def report(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            # Drawing is also where Streamlit stops this run, if the visitor has asked for another.
            place.progress(min(share, 1.0))
            due, shown = time.monotonic() + REDRAWN_SECONDS, True

    try:
        yield report
    finally:
        if shown:
            place.empty()


def offer_restart(visit: Visit) -> bool:
    """Returns whether the work was cancelled, and so there is nothing else to show."""
    if visit.session.is_cancelled:
        note(_("Cancelled"), "warn")
        st.button(_("Start again"), on_click=visit.session.start_again)
    return visit.session.is_cancelled
