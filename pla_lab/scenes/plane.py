"""The plane of a run with a straight boundary, in any dimension."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.predictors import Weights
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.scenes.points import Drawn, bounds, choose, on_number_line, plane_of, still_plane
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _, say


def add_layer(plane: Spec, layer: Spec, text: str = "", about: str = "") -> None:
    plane["layers"].append(layer)
    if text:
        plane["legend"].append({"mark": layer["style"], "text": text, "help": about})


def line_layer(scene: Scene, name: str, lines: Floats, style: str, via: str | None = None) -> Spec:
    """`lines` holds (b, w) for each step. On a number line, nothing depends on the height."""
    lines = np.atleast_2d(lines)
    padded = np.pad(lines, ((0, 0), (0, 1))) if lines.shape[1] == 2 else lines
    return {"type": "line", "style": style, "line": scene.series(name, padded, via=via)}


def mark_pick(scene: Scene, plane: Spec, at: Floats, via: str | None = None) -> None:
    plane["pickAt"] = scene.series("pickAt", at, via=via)
    plane["legend"] += [
        {"mark": "ring", "text": _("mistake"), "help": _("The current weights get the ringed points wrong.")},
        {"mark": "picked", "text": _("picked"), "help": _("The mistake that caused this update.")},
    ]


def support_table(report: RunReport, values: Floats) -> Floats:
    """The rows of `values` that were ever picked, for a series that is indexed by "slot"."""
    return values[report.support] if len(report.support) else np.zeros((1, *values.shape[1:]))


def linear_plane(scene: Scene, report: RunReport, reference: Reference | None) -> tuple[Spec, Drawn]:
    run, data, drawn = report.linear_run, report.prepared.train, choose(report.prepared)
    tally = run.tally(drawn.train)
    if len(data.features) > 3 or not report.settings.space.straight:
        plane = _distance_plane(scene, report, drawn)
    else:
        plane = still_plane(scene, drawn, data)
        _add_lines(scene, plane, report, reference)
        mark_pick(scene, plane, support_table(report, on_number_line(data.X, data.y)), via="slot")
    # The player adds these up from left to right, as the core does, so that its rings are the counts.
    plane["margins"] = plane.get("margins") or {"rows": scene.columns(tally.rows)}
    plane["margins"] |= {
        "weights": scene.series("rawWeights", tally.weights),
        "limits": scene.column(tally.limits),
    }
    return plane, drawn


def _add_lines(scene: Scene, plane: Spec, report: RunReport, reference: Reference | None) -> None:
    lines = report.lines(report.linear_run.weights)
    current = line_layer(scene, "line", lines, "current")
    add_layer(plane, current | {"type": "tint"})
    if reference and reference.kind != "best":
        layer = line_layer(scene, "referenceLine", report.lines(reference.unit), "reference")
        add_layer(plane, layer, "w_f", reference_help(reference))
    previous = current | {"style": "previous", "lag": 1}
    add_layer(plane, previous, _("previous"), _("The line before this update."))
    answer, captions = report.run.answer, report.settings.answer.captions
    if captions and isinstance(answer, Weights):
        layer = line_layer(scene, "answerLine", report.lines(answer.weights), "pocket")
        add_layer(plane, layer, say(captions.legend), say(captions.about))
    add_layer(plane, current, "w", _("The line w·x + b = 0. Its arrow points to the +1 side."))


def reference_help(reference: Reference) -> str:
    if reference.kind == "target":
        return _("w_f is the true target that labelled the points, scaled to length 1.")
    if reference.kind == "widest":
        return _("w_f is the unit vector (w₀, w) that separates the data with the largest margin.")
    return _("With no w_f, the angle is measured to the weights with the fewest mistakes in this run.")


def _distance_plane(scene: Scene, report: RunReport, drawn: Drawn) -> Spec:
    """Across: the signed distance to the current hyperplane, so a point's side is always its class."""
    run, prepared = report.linear_run, report.prepared
    X, training = prepared.scaling(drawn.X), len(drawn.train)
    tally = run.tally(drawn.train, (X[training:], drawn.y[training:]) if training < len(X) else None)
    rows, stretches, norms = tally.rows, tally.stretch, row_lengths(tally.weights[:, 1:])
    per_step = np.divide(1, norms, out=np.full(len(norms), 1e150), where=norms > 0)

    some = np.unique(np.linspace(0, run.updates, 32).astype(int))
    some = some[norms[some] > 0]
    widths = np.abs(tally.weights[some] @ rows.T * stretches).max(axis=1) * per_step[some]
    reach = reach_of(widths)
    heights = second_direction(
        X, run.weights[run.result_step, 1:] if report.settings.space.straight else None
    )
    title = _("signed distance to the hyperplane")
    plane = moving_plane(scene, report, drawn, X @ heights, title, reach)
    plane["margins"] = {
        "rows": scene.columns(rows),
        "stretch": scene.column(stretches),
        "perStep": scene.series("perStep", per_step),
    }
    picks = run.tally(run.picks)
    picked = np.vecdot(picks.rows, picks.weights[1:]) * picks.stretch * per_step[1:]
    at = np.column_stack([np.clip(picked, -reach, reach), prepared.X[run.picks] @ heights])
    mark_pick(scene, plane, np.vstack([[0, 0], at]))
    return plane


def reach_of(widths: Floats) -> float:
    """Half the width of a moving plane: room for the last step's points, and some more for earlier ones."""
    if not widths.any():
        return 1.0
    return 1.1 * float(np.clip(np.quantile(widths, 0.75), widths[-1], 2 * widths[-1]) or widths.max())


def second_direction(X: Floats, normal: Floats | None = None) -> Floats:
    """The unit direction in which the points spread most, at right angles to `normal`."""
    centred = X[:: 1 + len(X) // 300] - X.mean(axis=0)
    if normal is not None and normal.any():
        unit = normal / np.linalg.norm(normal)
        centred = centred - np.outer(centred @ unit, unit)
    direction = np.linalg.svd(centred, full_matrices=False)[2][0]
    return direction * np.sign(direction[np.abs(direction).argmax()])


def moving_plane(
    scene: Scene, report: RunReport, drawn: Drawn, heights: Floats, title: str, reach: float
) -> Spec:
    """A plane on which the boundary stands still at zero and the points move across it."""
    if report.prepared.scaling.changes_units:
        title = _("{title}, in scaled units", title=title)
    at = np.column_stack([np.zeros(len(heights)), heights])
    plane = plane_of(
        scene, drawn, report.prepared.train, at, [title, _("a fixed second direction")], "moving"
    )
    plane["bounds"] = [[-reach, reach], *bounds(heights[:, None])]
    boundary = line_layer(scene, "line", np.array([0.0, 1, 0]), "boundary")
    add_layer(plane, boundary | {"type": "tint"})
    add_layer(plane, boundary, _("boundary"), _("Points to its right are classified +1, and to its left −1."))
    return plane
