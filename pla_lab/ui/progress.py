"""A progress bar with a Cancel button, for work that turns out to take a while."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from pla_core.arrays import Progress
from pla_lab.i18n import _
from pla_lab.ui.visit import Visit

FIRST_SHOWN_SECONDS = 0.4
REDRAWN_SECONDS = 0.1


@contextmanager
def progress_bar(visit: Visit) -> Iterator[Progress]:
    place, due = st.empty(), time.monotonic() + FIRST_SHOWN_SECONDS
    bar: Any = None

    def cancel() -> None:
        visit.cancelled = True

    def report(share: float) -> None:
        nonlocal bar, due
        if time.monotonic() < due:
            return
        if bar is None:
            with place.container(key="progress", horizontal=True, vertical_alignment="center"):
                bar = st.empty()
                st.button(_("Cancel"), on_click=cancel)
        # Drawing is also where Streamlit stops this run, if the visitor has asked for another.
        bar.progress(min(share, 1.0), _("Working…"))
        due = time.monotonic() + REDRAWN_SECONDS

    try:
        yield report
    finally:
        place.empty()


def was_cancelled(visit: Visit) -> bool:
    """True for the one rerun that Cancel caused. Any later change starts the work again."""
    cancelled, visit.cancelled = visit.cancelled, False
    return cancelled
