"""Whole Plotly figures, for the pages that have no player."""

import html
from itertools import combinations
from typing import Any

import numpy as np

from pla_core.arrays import Bools, Floats
from pla_lab.scenes.curves import MOST_VERTICES
from pla_lab.scenes.scene import Spec
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _

COLOURS = ("#2b8cc9", "#e8791a")  # legible on both themes, and apart for colour-blind readers
CLASS_COLOURS = (
    *COLOURS,
    "#2fa36b",
    "#c4579b",
    "#8a6fd1",
    "#b59a12",
    "#d1495b",
    "#1fa6a6",
    "#9c6b43",
    "#7f8794",
)
CLASS_SYMBOLS = "circle triangle-up square diamond triangle-down cross x star hexagon bowtie".split()  # noqa: SIM905
CLASS_MARKS = tuple(zip(CLASS_COLOURS, CLASS_SYMBOLS, strict=True))
MOST_BINS = 60
FEWEST_PLACES = 15  # the horizontal axis of a histogram has room for this many bars


def _figure(traces: list[Spec], x_title: str, y_title: str, **layout: Any) -> Spec:
    for name, title in (("xaxis", x_title), ("yaxis", y_title)):
        layout[name] = {"title": {"text": title}, **layout.get(name, {})}
    legend = {"orientation": "h", "y": 1.0, "yanchor": "bottom"}
    margin = {
        "l": 60,
        "r": 10,
        "t": 52,
        "b": 50,
    }  # the legend stands below the buttons
    return {"data": traces, "layout": {"height": 370, "margin": margin, "legend": legend, **layout}}


def bin_edges(values: Floats) -> Floats:
    """Counts, and shares of a count, fall on a grid. Bins that ignored it would show false gaps and spikes."""
    distinct = np.unique(values)
    low, high = float(distinct[0]), float(distinct[-1])
    gaps = np.diff(distinct)
    gaps = gaps[gaps > 1e-9 * max(abs(low), abs(high))]
    grid = float(gaps.min()) if len(gaps) else abs(low) / 10 or 1.0
    width = grid * np.ceil(((high - low) / grid + 1) / MOST_BINS - 1e-9)
    return low - grid / 2 + width * np.arange(int((high - low + grid / 2) / width) + 2)


def histogram(groups: list[tuple[str, Floats]], title: str) -> Spec:
    edges = bin_edges(np.concatenate([values for _name, values in groups]))
    traces: list[Spec] = []
    means = []
    for place, ((name, values), colour) in enumerate(zip(groups, COLOURS, strict=False)):
        bars = {"x": (edges[:-1] + edges[1:]) / 2, "y": np.histogram(values, edges)[0]}
        if len(edges) == 2:  # Plotly sizes bars by their spacing, which a lone bar lacks
            width = (edges[1] - edges[0]) / len(groups)
            bars |= {"width": width, "offset": width * (place - len(groups) / 2)}
        traces.append({"type": "bar", "name": name, "marker": {"color": colour}, **bars})
        mean = float(values.mean())
        line = {"color": colour if len(groups) > 1 else COLOURS[1], "dash": "dash"}
        means.append(
            {"type": "line", "x0": mean, "x1": mean, "yref": "paper", "y0": 0, "y1": 1, "line": line}
        )
    few_runs = max(np.max(each["y"]) for each in traces) <= 6  # then Plotly would tick halves of a run
    axes = {"xaxis": _room_for_few_bars(edges), "yaxis": {"dtick": 1} if few_runs else {}}
    return _figure(traces, title, _("Runs"), bargap=0.08, shapes=means, showlegend=len(groups) > 1, **axes)


def _room_for_few_bars(edges: Floats) -> Spec:
    """Left alone, a few bars would each grow as wide as the chart."""
    bins, centres = len(edges) - 1, (edges[:-1] + edges[1:]) / 2
    if bins >= FEWEST_PLACES:
        return {}
    room = (FEWEST_PLACES - bins) / 2 * (edges[1] - edges[0])
    ticks = {"tickvals": centres, "ticktext": [short(each, 4) for each in centres]} if bins <= 3 else {}
    return {"range": [edges[0] - room, edges[-1] + room], **ticks}


def sweep_figure(
    values: list[float], samples: list[Floats], bounds: list[float | None], titles: tuple[str, str]
) -> Spec:
    low, high = np.array([np.quantile(each, [0.1, 0.9]) for each in samples]).T
    band = {"x": [*values, *values[::-1]], "y": [*high, *low[::-1]], "fill": "toself", "hoverinfo": "skip"}
    traces: list[Spec] = [
        {"name": _("middle 80% of runs"), "mode": "none", "fillcolor": "rgba(43,140,201,0.2)", **band},
        {
            "name": _("mean"),
            "x": values,
            "y": [each.mean() for each in samples],
            "line": {"color": COLOURS[0]},
        },
    ]
    if any(bounds):
        traces.append(
            {"name": "R²/ρ²", "x": values, "y": bounds, "line": {"color": COLOURS[1], "dash": "dash"}}
        )
    wide = values[0] > 0 and values[-1] >= 20 * values[0]
    return _figure(
        traces,
        *titles,
        xaxis={"type": "log" if wide else "linear", "tickvals": values},
        yaxis={"type": "log", "dtick": 1} if any(bounds) and low.min() > 0 else {"rangemode": "tozero"},
    )


def curves_figure(curves: list[tuple[str, Floats]], title: str, *, shares: bool) -> Spec:
    last = max(len(values) for _name, values in curves) - 1
    steps = np.unique(np.linspace(0, last, 5 * MOST_VERTICES).astype(int))
    traces = [
        {
            "name": name,
            "mode": "lines",
            "x": steps,
            "y": values[np.minimum(steps, len(values) - 1)],
            "line": {"color": colour, "width": 1.6},
        }
        for (name, values), colour in zip(curves, COLOURS, strict=False)
    ]
    y_axis = {"rangemode": "tozero", "tickformat": ".1~%" if shares else ""}
    return _figure(traces, _("Update"), title, yaxis=y_axis, showlegend=any(name for name, _values in curves))


def folds_figure(errors: Floats) -> Spec:
    bars = {"type": "bar", "x": np.arange(1, len(errors) + 1), "y": errors, "marker": {"color": COLOURS[0]}}
    mean, line = float(errors.mean()), {"color": COLOURS[1], "dash": "dash"}
    return _figure(
        [bars],
        _("Fold"),
        _("Test error"),
        xaxis={"dtick": 1} if len(errors) <= 20 else {},
        yaxis={"rangemode": "tozero", "tickformat": ".1~%"},
        shapes=[{"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": mean, "y1": mean, "line": line}],
    )


def scatter_matrix(columns: dict[str, Floats], classes: dict[str, Bools]) -> Spec:
    """Every pair of columns once. Each pair of `combinations` has a trace for each of `classes`, in turn."""
    names, traces = [html.escape(name[:30], quote=False) for name in columns], []
    values, side = list(columns.values()), len(columns) - 1
    layout: Spec = {"height": max(380, 150 * side), "dragmode": False, "hovermode": "closest"}
    for panel, (across, up) in enumerate(combinations(range(len(names)), 2), 1):
        suffix = str(panel) if panel > 1 else ""
        for (name, rows), (colour, symbol) in zip(classes.items(), CLASS_MARKS, strict=False):
            traces.append(
                {
                    "x": values[across][rows],
                    "y": values[up][rows],
                    "xaxis": f"x{suffix}",
                    "yaxis": f"y{suffix}",
                    "mode": "markers",
                    "marker": {"color": colour, "symbol": symbol, "size": 6, "opacity": 0.8},
                    "name": html.escape(name, quote=False),
                    "showlegend": panel == 1,
                    "hoverinfo": "x+y",
                }
            )
        for axis, other, place, column, outer in (
            ("x", "y", across, across, up == side),
            ("y", "x", side - up, up, across == 0),
        ):
            layout[f"{axis}axis{suffix}"] = {
                "domain": [(place + 0.04) / side, (place + 0.96) / side],
                "anchor": f"{other}{suffix}",
                "title": {"text": names[column] if outer else ""},
                "showticklabels": outer,
                "showgrid": False,
                "zeroline": False,
                "showline": True,
                "linecolor": "rgba(128,128,128,0.35)",
                "mirror": True,
            }
    return _figure(traces, "", "", **layout)
