"""The player on a page."""

from collections.abc import Callable

import streamlit as st

from pla_lab.analysis.report import RunReport
from pla_lab.hosts.streamlit.bridge import receive, show_bridge
from pla_lab.hosts.streamlit.frame import forget_link
from pla_lab.hosts.streamlit.internals.components import mount_player
from pla_lab.hosts.streamlit.progress import progress_bar
from pla_lab.hosts.streamlit.visit import Visit


@st.fragment
def play(visit: Visit, explain: Callable[[Visit, RunReport], None] | None = None) -> None:
    """The player, and what `explain` writes beneath it. An edit reruns this alone, which halves its wait."""
    visit.use_words()
    receive(visit)
    if visit.link and visit.session.answered:
        forget_link()
    if visit.frame != visit.drawn_frame or visit.notices:
        st.rerun()
    show_bridge(visit)
    with progress_bar() as progress:
        scene = visit.session.scene(progress)
    mount_player(scene)
    if explain and isinstance(report := visit.session.outcome(), RunReport):
        explain(visit, report)
