"""The Playground, and Streamlit's entry point."""

from pla_lab.ui.frame import open_page
from pla_lab.ui.stage import play

play(open_page("Playground"))
