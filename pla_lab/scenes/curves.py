"""Curves over the steps of a run, as Plotly figures. Colours are names from the player's palette."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_lab.scenes.contract import ChartPanel
from pla_lab.scenes.scene import Spec

MOST_VERTICES = 400


@dataclass(frozen=True)
class Curve:
    values: NDArray[Any]
    label: str = ""  # may name series, as in "pocket {pocketMistakes}"
    colour: str = "accent"
    dashed: bool = False
    steps: NDArray[Any] | None = None  # where the values stand, if not at 0, 1, 2, …


def chart(
    title: str,
    about: str,
    curves: list[Curve],
    *,
    last: float = 0,
    log: bool = False,
    foretells: bool = False,
    **y_axis: Any,
) -> ChartPanel:
    """The steps run to `last` or the curves' end. On a `log` axis they start at 1."""
    end = max(last, 2 if log else 1, *(len(curve.values) - 1 for curve in curves if curve.steps is None))
    x_axis: Spec = {"range": [0, end], "nticks": 6, "dtick": 1 if end < 9 else None}
    if log:
        x_axis = {"type": "log", "range": [0, float(np.log10(end))], "dtick": 1 + int(np.log10(end)) // 6}
        x_axis["exponentformat"] = "power"
    return {
        "type": "chart",
        "title": title,
        "help": about,
        "foretells": foretells,
        "keys": [
            {"text": each.label, "colour": each.colour, "dashed": each.dashed}
            for each in curves
            if each.label
        ],
        "traces": [_trace(curve, log) for curve in curves],
        "x": x_axis,
        "y": {"rangemode": "tozero", "nticks": 4, **y_axis},
    }


def _trace(curve: Curve, log: bool) -> Spec:
    values = curve.values.astype(np.float64)
    steps = np.arange(len(values)) if curve.steps is None else curve.steps
    colour = f"var(--{curve.colour})"
    trace: Spec = {
        "mode": "lines",
        "line": {"color": colour, "width": 1.75, "dash": "dot" if curve.dashed else None},
    }
    if len(values) > MOST_VERTICES:
        steps, values = envelope(values, log)
        trace |= {"fill": "toself", "fillcolor": f"var(--{curve.colour}-soft)"}
        trace["line"]["width"] = 1
    elif len(values) <= 30 and not curve.dashed:
        trace |= {"mode": "lines+markers", "marker": {"size": 5, "color": colour}, "cliponaxis": False}
    return trace | {
        "x": steps.tolist(),
        "y": [each if np.isfinite(each) else None for each in values.tolist()],
    }


def envelope(values: NDArray[Any], log: bool = False) -> tuple[NDArray[Any], NDArray[Any]]:
    """The outline of a long curve: along its highs and back along its lows, so that no spike is lost."""
    spread = np.geomspace(1, len(values), MOST_VERTICES // 2)[:-1]
    if not log:  # finer near the start, which fills the axis while the future is hidden
        even = np.linspace(0, len(values), MOST_VERTICES // 2 - 40)[:-1]
        spread = np.concatenate([[0], np.geomspace(1, even[5], 40)[:-1], even[5:]])
    starts = np.unique(spread.astype(np.intp))  # reduceat takes no wider index, even where that is 32 bits
    highs, lows = np.fmax.reduceat(values, starts), np.fmin.reduceat(values, starts)
    steps = np.append(starts[:-1], len(values) - 1)
    known = np.isfinite(highs)
    steps, highs, lows = steps[known], highs[known], lows[known]
    return np.concatenate([steps, steps[::-1]]), np.concatenate([highs, lows[::-1]])
