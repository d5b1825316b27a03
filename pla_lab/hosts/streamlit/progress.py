"""A progress bar with a Cancel button, for work that turns out to take a while."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pla_core.arrays import Progress
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.text.i18n import _

FIRST_SHOWN_SECONDS = 0.4
REDRAWN_SECONDS = 0.1


def cancel_button(visit: Visit) -> None:
    """Hidden until a bar shows. It stands outside the player's fragment, as only a whole rerun interrupts."""
    st.button(_("Cancel"), key="cancel", on_click=visit.session.cancel)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    place, due = st.empty(), time.monotonic() + FIRST_SHOWN_SECONDS
    shown = False

    def report(share: float) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            # Drawing is also where Streamlit stops this run, if the visitor has asked for another.
            place.progress(min(share, 1.0), _("Working…"))
            due, shown = time.monotonic() + REDRAWN_SECONDS, True

    try:
        yield report
    finally:
        if shown:
            place.empty()
