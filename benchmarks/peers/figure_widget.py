"""The usual live plot in a notebook: Plotly's FigureWidget, changed in place. It trains with our own core."""

import ipywidgets
import numpy as np
import plotly.graph_objects as go

from pla_core import train
from pla_core.arrays import Floats


def show(X: Floats, y: Floats) -> ipywidgets.VBox:
    dots, rings = {"mode": "markers"}, {"mode": "markers", "marker": {"symbol": "circle-open", "size": 12}}
    traces = [go.Scatter(**looks) for looks in (dots, dots, rings, {"mode": "lines"})]
    figure = go.FigureWidget(traces, {"xaxis_range": [-1, 1], "yaxis_range": [-1, 1]})

    def draw() -> None:
        b, w1, w2 = train(X, y).result
        ends, wrong = np.array([-1, 1]), y * (X @ [w1, w2] + b) <= 0
        with figure.batch_update():
            for trace, rows in zip(figure.data, (y > 0, y < 0, wrong), strict=False):
                trace.x, trace.y = X[rows].T
            figure.data[3].x, figure.data[3].y = ends, -(b + w1 * ends) / w2
            figure.layout.title.text = str(len(y))

    def add(_button: object) -> None:
        nonlocal X, y
        X, y = np.vstack([X, X[-2] + 0.001]), np.append(y, y[-2])
        draw()

    button = ipywidgets.Button(description="Add a point")
    button.on_click(add)
    draw()
    return ipywidgets.VBox([button, figure])
