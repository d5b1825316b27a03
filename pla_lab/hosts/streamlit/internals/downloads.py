"""Downloads that hold what is on the screen at the click, also a value that was typed just before it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pla_lab.hosts.streamlit.widgets import errors_shown
from pla_lab.session.session import new_id

_PRESS = """<script>
(function press(tries) {
  const button = document.querySelector(".st-key-%s button");
  if (button) button.click();
  else if (tries) setTimeout(press, 30, tries - 1);
})(2000);
</script>"""


def download(label: str, make: Callable[[], bytes | str], file_name: str, **how: Any) -> None:
    """Streamlit's own button loses its file to the rerun that leaving a field starts.

    This one takes its turn after that rerun, makes the file, and presses a hidden button of Streamlit's.
    """
    if st.button(label, icon=":material/download:", key=f"download-{file_name}", **how):
        with errors_shown():
            content, name = make(), f"fetch-{new_id()}"
            with st.container(key=name):
                st.download_button(file_name, content, file_name, on_click="ignore", key=f"button-{name}")
                st.html(_PRESS % name, unsafe_allow_javascript=True)
