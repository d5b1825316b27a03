"""The weights as arrows, drawn so that the angle between w and w_f is the true one."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.theory.proof import angles
from pla_lab.analysis.report import Reference
from pla_lab.scenes.captions import text_panel
from pla_lab.scenes.contract import HalfPlanes, Panel, Tab, VectorsPanel
from pla_lab.scenes.subject import Subject
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, template
from pla_lab.text.notation import in_notation

MOST_HALF_PLANES = 40


def weight_space_tabs(subject: Subject, *, with_gain: bool = False) -> list[Tab]:
    """`with_gain` adds what the proof says of each update."""
    if (reference := subject.reference) is None:
        return []
    scene, weights, settings = subject.scene, subject.weights, subject.settings
    free = [*range(1, weights.shape[1]), *([0] if settings.x0 or weights[:, 0].any() else [])]
    if is_flat := len(free) == 2:
        tips, toward = weights[:, free], reference.unit[free].tolist()
        about = _(
            "Each line is a point, which the weights on one side of it get right. That side is tinted for the picked point."
        )
    else:
        along = weights @ reference.unit
        tips = np.column_stack([along, row_lengths(weights - np.outer(along, reference.unit))])
        toward = [1.0, 0.0]
        about = _(
            "Here w includes the bias, so two lines that look parallel can be far apart. "
            "Its length and angle are true: up is the distance from the dashed axis."
        )
    panel: VectorsPanel = {
        "type": "vectors",
        "title": _("Weight space"),
        "tip": scene.series("tip", (tips / (np.abs(tips).max() or 1)).astype(np.float32)),
        "toward": toward,
        "angle": "{angle}°",
        "names": {
            "before": _("w before"),
            "update": "η·y·x̃" if settings.update_rule.constant else _("the update"),
            "after": in_notation("w"),
            "reference": in_notation("w_best" if reference.kind == "best" else "w_f"),
        },
    }
    if is_flat:
        panel["halfPlanes"] = _half_planes(subject, reference, free)
    panels: list[Panel] = [panel, text_panel(about)]
    if with_gain and reference.rho:
        panels.append(_gain(subject, reference.unit, reference.rho))
    return [{"name": "vectors", "title": _("Weight space"), "panels": panels, "foretells": not is_flat}]


def _half_planes(subject: Subject, reference: Reference, free: list[int]) -> HalfPlanes:
    data, (across, up) = subject.data, reference.unit[free]
    signed = subject.report.linear_run.points(np.arange(len(data.y)))[:, free] * data.y[:, None]
    bearings = np.where(signed.any(axis=1), np.arctan2(signed[:, 1], signed[:, 0]), np.nan)
    turns = np.arctan2(signed @ [-up, across], signed @ [across, up])  # from w_f, anticlockwise
    # In order of their turns, so that the two points that bound the cone are always drawn.
    ordered = np.argsort(turns)
    ordered = ordered[signed[ordered].any(axis=1)]
    drawn = ordered[np.linspace(0, len(ordered) - 1, min(len(ordered), MOST_HALF_PLANES)).astype(np.intp)]
    cone = np.arctan2(up, across) + np.array([turns.max() - np.pi / 2, turns.min() + np.pi / 2])
    return {
        "axes": [in_notation(f"w{'₀₁₂'[place]}") for place in free],
        "bearings": bearings[drawn].tolist(),
        "labels": data.y[drawn].astype(int).tolist(),
        "picked": subject.scene.series("bearing", bearings[subject.picked], via="slot"),
        "cone": cone.tolist() if reference.rho else None,
        "coneName": _("solutions"),
    }


def _gain(subject: Subject, unit: Floats, rho: float) -> Panel:
    scene, weights = subject.scene, subject.weights
    scene.series("gain", np.diff(weights @ unit, prepend=np.nan), "brief")
    scene.series("turn", np.diff(angles(weights, unit), prepend=np.nan), "signed angle")
    text = template("This update gains {gain} along w_f (at least {least}) and changes the angle by {turn}°.")
    text = text.replace("{least}", short(subject.settings.rate * rho, 4))
    return {"type": "text", "text": text, "when": "step", "foretells": True}
