"""The Playground, and Streamlit's entry point."""

from pla_lab.hosts.streamlit.frame import open_page
from pla_lab.hosts.streamlit.stage import play

play(open_page("Playground"))
