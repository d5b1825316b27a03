"""Streamlit's entry point. It is imported once to make the server, and then run for each view of the Playground."""

import streamlit as st

if __name__ == "__main__":
    from pla_lab.hosts.streamlit.frame import open_page
    from pla_lab.hosts.streamlit.stage import play

    with open_page("Playground") as visit:
        play(visit)
else:
    from pla_lab.hosts.streamlit.internals.server import additions

    app = st.App(__file__, **additions())
