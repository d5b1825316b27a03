"""Downloads that hold what is on the screen at the click, also a value that was typed just before it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pla_lab.hosts.streamlit.internals.routes import Download
from pla_lab.hosts.streamlit.visit import current_visit
from pla_lab.hosts.streamlit.widgets import errors_shown

_FETCH = (
    '<script>Object.assign(document.createElement("a"), { href: "./%s", download: "%s" }).click();</script>'
)


def download(label: str, make: Callable[[], bytes | str], file_name: str, **how: Any) -> None:
    """Streamlit's own button loses its file to the rerun that leaving a field starts.

    This one takes its turn after that rerun, makes the file, and has the browser fetch it.
    """
    if st.button(label, icon=":material/download:", key=f"download-{file_name}", **how):
        visit = current_visit()
        with visit.cancelled_by(lambda: None), errors_shown():
            visit.download = made = Download(make())
            visit.count_files()
            st.container(key="fetch").html(_FETCH % (made.path, file_name), unsafe_allow_javascript=True)
