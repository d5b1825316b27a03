"""The usual way to animate in Streamlit: rerun, and redraw `st.plotly_chart`. It trains with our own core."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from pla_core import generate, train

state, query = st.session_state, st.query_params
if "run" not in state:
    data = generate(points=int(query["points"]), noise=float(query["noise"]), data_seed=int(query["seed"]))
    state.X, state.y, state.run, state.step = data.X, data.y, train(data.X, data.y), 1
if st.button("Step forward"):
    state.step += 1
if st.button("Add a point"):
    state.X, state.y = np.vstack([state.X, state.X[-2] + 0.001]), np.append(state.y, state.y[-2])
    state.run = train(state.X, state.y)
playing = st.toggle("Play")

b, w1, w2 = state.run.weights[min(state.step, state.run.updates)]
X, y, ends = state.X, state.y, np.array([-1, 1])
wrong = y * (X @ [w1, w2] + b) <= 0
figure = go.Figure([go.Scatter(x=X[rows, 0], y=X[rows, 1], mode="markers") for rows in (y > 0, y < 0)])
figure.add_scatter(x=X[wrong, 0], y=X[wrong, 1], mode="markers", marker={"symbol": "circle-open", "size": 12})
figure.add_scatter(x=ends, y=-(b + w1 * ends) / w2, mode="lines")
figure.update_layout(title=f"{state.step} {len(y)}", xaxis_range=[-1, 1], yaxis_range=[-1, 1])
st.plotly_chart(figure, key="plot")
if playing:
    state.step += 1
    st.rerun()
