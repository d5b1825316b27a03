"""Why the perceptron stops, or why it cannot."""

from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.stage import play

with open_page("Proof") as visit:
    play(visit)
