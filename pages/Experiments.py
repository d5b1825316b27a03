"""Thousands of runs: repeats, sweeps and comparisons."""

from pla_lab.hosts.streamlit.experiments_page import EXPERIMENTS
from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.widgets import errors_shown, setting

visit = open_page("Experiments")
setting(visit, "experiment", buttons=True, label_visibility="collapsed")
with errors_shown():
    EXPERIMENTS[visit.setup.value("experiment")](visit)
