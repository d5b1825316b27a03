"""The Proof page's scene: the three bounds, or the reason that there are none."""

import numpy as np

from pla_core.arrays import Floats, Progress
from pla_core.examples import row_lengths
from pla_core.theory.hulls import convex_hull
from pla_core.theory.proof import Bounds, angles
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.scenes.common import Showing, begin_scene, narrate_primal, table_tab
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.errors import mistakes_chart
from pla_lab.scenes.plane import add_layer, line_layer, linear_plane
from pla_lab.scenes.points import on_number_line
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, template


def proof_scene(report: RunReport, showing: Showing, progress: Progress | None = None) -> Scene:
    scene, reference = begin_scene(report, showing, progress)
    plane = scene.spec["plane"] = linear_plane(scene, report, reference)[0]
    narrate_primal(scene, report)
    if reference and reference.rho and report.settings.is_proved:
        proof = Bounds(
            report.linear_run.weights, report.settings.rate, reference.unit, reference.rho, report.margin.R
        )
        _mark_margin(scene, plane, report, reference.unit, reference.rho)
        tabs = [
            {
                "name": "curves",
                "title": _("Bounds"),
                "panels": _bound_charts(scene, report, reference, proof),
            },
            {
                "name": "vectors",
                "title": _("Update as vectors"),
                "panels": _vectors(scene, report, reference),
            },
        ]
    else:
        _mark_hulls(plane, report)
        tabs = [
            {"name": "curves", "title": _("Curves"), "panels": _endless(scene, report, showing, progress)}
        ]
    scene.spec["tabs"] = [*tabs, table_tab([("w", "{w}"), ("b", "{b}")])]
    return scene


def _marks(plane: Spec, style: str, X: Floats, y: Floats, text: str, about: str) -> None:
    if plane["projection"] != "moving":
        add_layer(plane, {"type": "marks", "style": style, "at": on_number_line(X, y).tolist()}, text, about)


def _mark_margin(scene: Scene, plane: Spec, report: RunReport, unit: Floats, rho: float) -> None:
    data = report.prepared.train
    # With unit-length rows the margin is an angle, so its edges are not straight lines.
    if plane["projection"] in ("flat", "line") and not report.settings.unit_rows:
        line, shift = report.lines(unit), np.eye(len(unit))[0] * rho
        edges = [
            line_layer(scene, f"edge{i}", line + side * shift, "margin") for i, side in enumerate((1, -1))
        ]
        band = {"type": "band", "style": "margin", "lines": [edge["line"] for edge in edges]}
        add_layer(plane, band, _("margin"), _("No point scores between −ρ and ρ under w_f."))
        plane["layers"].insert(1, plane["layers"].pop())
    margins = report.linear_run.margins_along(unit)
    nearest = np.flatnonzero(margins <= max(rho, margins.min()) * (1 + 1e-6))[:50]
    about = _("ρ is the least y·(w_f·x) of any point.")
    _marks(plane, "support", data.X[nearest], data.y[nearest], _("sets ρ = {rho}", rho=short(rho, 4)), about)
    if not report.settings.unit_rows:
        far, text = [report.margin.farthest_row], _("sets R = {R}", R=short(report.margin.R, 4))
        _marks(
            plane, "farthest", data.X[far], data.y[far], text, _("R is the greatest length of any (x₀, x).")
        )


def _bound_charts(scene: Scene, report: RunReport, reference: Reference, proof: Bounds) -> list[Spec]:
    for name in ("dot_at_least", "norm2", "norm2_at_most", "cos", "cos_at_least"):
        scene.series(name, getattr(proof, name), "brief")
    scene.series("dotBrief", proof.dot, "brief")
    zero_start, last = report.settings.starts_at_zero, min(max(proof.most_updates, 1), 1e30)
    ahead = np.geomspace(1, last, 100)
    scene.spec["facts"].append(
        {
            "text": _(
                "The bound on cos θ reaches 1 at T = {bound}. This run: {count:,}.",
                bound=report.bound_text(reference) or "∞",
                count=report.run.updates,
            ),
            "help": _("A cosine cannot pass 1, so the run must stop by then."),
        }
    )
    return [
        chart(
            "w·w_f ≥ t·η·ρ" if zero_start else "w·w_f ≥ w(0)·w_f + t·η·ρ",
            _("How far (w₀, w) reaches along w_f. Every update adds at least η·ρ."),
            [
                Curve(proof.dot, "{dotBrief}", "reference"),
                Curve(proof.dot_at_least, "≥ {dot_at_least}", "muted", True),
            ],
        ),
        chart(
            "‖w‖² ≤ t·η²·R²" if zero_start else "‖w‖² ≤ ‖w(0)‖² + t·η²·R²",
            _("An update on a mistake adds at most η²·R² to the squared length."),
            [
                Curve(proof.norm2, "{norm2}", "wrong"),
                Curve(proof.norm2_at_most, "≤ {norm2_at_most}", "muted", True),
            ],
        ),
        chart(
            "cos θ ≥ √t·ρ/R" if zero_start else "cos θ",
            _("The first bound divided by the root of the second. The steps are on a log scale."),
            [
                Curve(proof.cos, "{cos}"),
                Curve(proof.cos_bound(ahead), "≥ {cos_at_least}", "muted", True, steps=ahead),
            ],
            last=last,
            log=True,
            range=[min(0.0, float(np.nanmin([*proof.cos, *proof.cos_at_least]))), 1.05],
        ),
    ]


def _vectors(scene: Scene, report: RunReport, reference: Reference) -> list[Spec]:
    weights = report.linear_run.weights
    along = weights @ reference.unit
    tips = np.column_stack([along, row_lengths(weights - np.outer(along, reference.unit))])
    scene.series("gain", np.diff(along, prepend=np.nan), "brief")
    scene.series("turn", np.diff(angles(weights, reference.unit), prepend=np.nan), "signed angle")
    least = short(report.settings.rate * (reference.rho or 0), 4)
    text = template("This update gains {gain} along w_f (at least {least}) and changes the angle by {turn}°.")
    return [
        {
            "type": "vectors",
            "tip": scene.series("tip", tips),
            "extent": scene.series(
                "extent",
                np.column_stack([np.minimum.accumulate(np.minimum(along, 0)), np.maximum.accumulate(tips)]),
            ),
            "names": {"before": _("w before"), "update": "η·y·x", "after": "w", "axis": "w_f"},
            "title": _("Update as vectors"),
        },
        {"type": "text", "text": text.replace("{least}", least), "fromStep": 1},
        {
            "type": "text",
            "text": _(
                "The angle may rise on a single step: only the gain along w_f is certain. Height here is the "
                "distance from the w_f axis, so both w arrows have their true length and angle."
            ),
        },
    ]


def _mark_hulls(plane: Spec, report: RunReport) -> None:
    data = report.prepared.train
    witness = report.witness
    if witness is None:
        return
    if plane["projection"] in ("flat", "line"):
        at = on_number_line(data.X, data.y)
        hulls = [
            {"type": "hull", "style": style, "at": convex_hull(at[data.y == label]).tolist()}
            for label, style in ((1, "positive"), (-1, "negative"))
        ]
        plane["layers"][1:1] = hulls
    about = _("A line would have to put this one point on both of its sides.")
    _marks(plane, "witness", witness[None], np.zeros(1), _("in both hulls"), about)


def _endless(scene: Scene, report: RunReport, showing: Showing, progress: Progress | None) -> list[Spec]:
    norm2 = row_lengths(report.linear_run.weights) ** 2
    scene.series("norm2", norm2, "brief")
    if cycle := report.linear_run.find_cycle():
        text = _(
            "A cycle: update {end:,} is back at the weights of update {begin:,}.",
            begin=cycle[0],
            end=cycle[1],
        )
        scene.spec["facts"].append({"text": text, "help": _("From there the same picks repeat for ever.")})
    return [
        chart("‖w‖²", _("The squared length of (w₀, w)."), [Curve(norm2, "{norm2}")]),
        mistakes_chart(scene, report, showing.curve, progress),
    ]
