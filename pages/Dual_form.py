"""Training on the Gram matrix, and kernels."""

from pla_lab.hosts.streamlit.explanations import explain_dual
from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.stage import play

with open_page("Dual_form") as visit:
    play(visit)
    explain_dual(visit)
