"""Thousands of runs: repeats, sweeps and comparisons."""

from pla_lab.hosts.streamlit.experiments_page import EXPERIMENTS
from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.widgets import errors_shown, setting

with open_page("Experiments") as visit, errors_shown():
    setting(visit, "experiment", buttons=True, label_visibility="collapsed")
    EXPERIMENTS[visit.setup.value("experiment")](visit)
