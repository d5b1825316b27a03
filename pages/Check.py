"""Check my answer: why a student's own program or hand calculation gives something else."""

import streamlit as st

from pla_lab.hosts.streamlit.check_page import show_check
from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.stage import play

with open_page("Check") as visit, st.container(key="check-page"):
    if show_check(visit):
        play(visit)
