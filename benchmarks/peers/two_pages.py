"""Two pages, each with one Plotly chart."""

from functools import partial

import plotly.graph_objects as go
import streamlit as st


def chart(title: str) -> None:
    st.plotly_chart(go.Figure(go.Scatter(x=[1, 2, 3], y=[2, 1, 3], mode="markers"), {"title": title}))


st.navigation([st.Page(partial(chart, name), title=name, url_path=name) for name in ("One", "Two")]).run()
