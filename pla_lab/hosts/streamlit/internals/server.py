"""Starts the app."""

from streamlit.web.cli import main

from pla_lab.data.paths import HOME
from pla_lab.hosts.streamlit.internals.privacy import never_look_up_public_address


def serve(flags: list[str]) -> int:
    never_look_up_public_address()
    return main(["run", str(HOME / "app.py"), *flags], prog_name="pla-lab")
