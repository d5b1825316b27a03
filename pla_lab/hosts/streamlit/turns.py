"""Reruns and gestures each come on a thread of their own, and take turns at a visit."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from pla_lab.data.progress import watched
from pla_lab.hosts.streamlit.internals.reruns import on_every_page, stop_if_outdated
from pla_lab.hosts.streamlit.visit import Visit

REDRAWN_SECONDS = 0.15


@contextmanager
def turn_at(visit: Visit) -> Iterator[None]:
    """A rerun's turn. Any long work in it shows progress, lets gestures in, and ends if another rerun is asked for."""
    with visit.turn:
        with on_every_page():
            bar = st.empty()
        due, is_shown = time.monotonic() + REDRAWN_SECONDS, False

        def report(share: float) -> None:
            nonlocal due, is_shown
            if time.monotonic() >= due:
                bar.progress(min(share, 1.0))
                visit.turn.wait(0.001)
                stop_if_outdated()
                due, is_shown = time.monotonic() + REDRAWN_SECONDS, True

        try:
            with watched(report):
                yield
        finally:
            if is_shown:
                bar.empty()
