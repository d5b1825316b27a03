"""Planes for features that cannot be drawn: the boundary stands still, and the points move across it."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.messages import Message
from pla_core.two_classes import Tally
from pla_lab.scenes.contract import Margins, Plane
from pla_lab.scenes.points import add_key, add_layer, as_plotly_text, bounds, plane_of
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say

WITHIN_THRESHOLD = (
    Message("within τ"),
    Message("A visit to a point in this band updates, even if the point is right."),
)


def margins_of(subject: Subject, tally: Tally) -> Margins:
    scene = subject.scene
    return {
        "rows": scene.columns(tally.rows),
        "weights": scene.series("summed", tally.weights, digits=subject.digits, times=tally.unit),
        "limits": scene.column(tally.limits),
    }


def mark_pick(subject: Subject, plane: Plane, at: Floats, via: str | None = None) -> None:
    plane["pickAt"] = subject.scene.series("pickAt", at, via=via)
    if subject.starts_blank:
        plane["quiet"] = ["ring", "reference"]
    add_key(plane, "ring", _("mistake"), _("The current weights get the ringed points wrong."))
    add_key(plane, "picked", _("picked"), _("The point that caused this update."))


def distance_plane(subject: Subject) -> Plane:
    """Across: the signed distance to the current hyperplane, so a point's side is always its class."""
    scene, drawn = subject.scene, subject.drawn
    run, prepared = subject.report.linear_run, subject.report.prepared
    X, training = prepared.scaling(drawn.X), len(drawn.train)
    tally = run.tally(drawn.train, (X[training:], drawn.labels[training:]) if training < len(X) else None)

    # The view's width comes from how far the points spread at a few steps.
    reach = reach_of(tally.furthest(np.unique(np.linspace(0, run.updates, 32).astype(int))))
    normal = run.weights[run.result_step, 1:] if subject.settings.space.straight else None
    up = directions(X, normal)[0]
    plane = moving_plane(subject, X @ up, _("signed distance to the hyperplane"), reach)
    add_opening(subject, plane, X @ (normal if normal is not None and normal.any() else directions(X)[-1]))
    plane["margins"] = margins_of(subject, tally)
    plane["margins"]["stretch"] = scene.column(tally.stretch)
    plane["margins"]["perStep"] = scene.series("perStep", tally.per_step)
    if subject.settings.threshold and not subject.settings.unit_rows:
        _add_band(subject, plane, subject.settings.threshold)
    picked = run.distances_after_updates()
    at = np.column_stack([np.clip(picked, -0.98 * reach, 0.98 * reach), (prepared.X @ up)[run.picks]])
    mark_pick(subject, plane, np.vstack([[0, 0], at]))
    return plane


def add_opening(subject: Subject, plane: Plane, across: Floats) -> None:
    """With no boundary yet, every point would stand on one stripe. So they open spread over the view."""
    if not subject.starts_blank:
        return
    (low, high), span = plane["bounds"][0], np.ptp(across)
    shares = 0.06 + 0.88 * (across - across.min()) / span if span else np.full(len(across), 0.5)
    plane["opening"] = {
        "across": subject.scene.column(low + shares * (high - low)),
        "title": as_plotly_text(_("a direction in which the points spread")),
    }


def _add_band(subject: Subject, plane: Plane, threshold: float) -> None:
    half = threshold / row_lengths(subject.weights[:, 1:], at_zero=1.0)
    edges = [
        subject.scene.series(f"thresholdEdge{i}", np.outer(side * half, [1, 0, 0]) + np.array([0, 1, 0]))
        for i, side in enumerate((1, -1))
    ]
    plane["layers"].insert(1, {"type": "band", "style": "threshold", "lines": edges})
    add_key(plane, "threshold", *map(say, WITHIN_THRESHOLD))


def reach_of(widths: Floats) -> float:
    """Half the width of a moving plane: room for the last step's points, and some more for earlier ones."""
    if not widths.any():
        return 1.0
    return 1.1 * float(np.clip(np.quantile(widths, 0.75), widths[-1], 2 * widths[-1]) or widths.max())


def directions(X: Floats, normal: Floats | None = None) -> Floats:
    """Up to two unit directions in which the points spread most, at right angles to `normal`."""
    centred = X[:: 1 + len(X) // 300] - X.mean(axis=0)
    if normal is not None and normal.any():
        unit = normal / np.linalg.norm(normal)
        centred = centred - np.outer(centred @ unit, unit)
    found = np.linalg.svd(centred, full_matrices=False)[2][:2]
    return found * np.sign(np.take_along_axis(found, np.abs(found).argmax(axis=1)[:, None], axis=1))


def moving_plane(subject: Subject, heights: Floats, title: str, reach: float) -> Plane:
    if subject.report.prepared.scaling.changes_units:
        title = _("{title}, in scaled units", title=title)
    at = np.column_stack([np.zeros(len(heights)), heights])
    titles = [title, _("a fixed second direction")]
    plane = plane_of(subject.scene, subject.drawn, subject.data, at, titles, "moving")
    plane["bounds"] = [[-reach, reach], *bounds(heights[:, None])]
    line = subject.scene.series("line", [[0.0, 1, 0]])
    add_layer(plane, {"type": "tint", "style": "boundary", "line": line})
    about = _("Points to its right are classified +1, and to its left −1.")
    add_layer(plane, {"type": "line", "style": "boundary", "line": line}, _("boundary"), about)
    return plane
