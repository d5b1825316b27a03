"""The Proof page's scene: the three bounds, or the reason that there are none."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.examples import row_lengths
from pla_core.theory.hulls import convex_hull
from pla_core.theory.proof import Bounds
from pla_lab.analysis.report import Reference
from pla_lab.scenes.argument import why_it_never_stops, why_it_stops
from pla_lab.scenes.captions import add_fact, text_panel
from pla_lab.scenes.contract import ChartPanel, Panel, Tab
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.epochs import add_epochs
from pla_lab.scenes.errors import mistakes_chart
from pla_lab.scenes.plane import add_band
from pla_lab.scenes.playground import show_weights
from pla_lab.scenes.points import add_layer, placed
from pla_lab.scenes.subject import Subject
from pla_lab.scenes.table import primal_table_tab
from pla_lab.scenes.weight_space import weight_space_tabs
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation


def proof(subject: Subject) -> None:
    show_weights(subject)
    add_epochs(subject)
    reference, settings = subject.reference, subject.settings
    tab: Tab = {"name": "curves", "title": _("The argument"), "panels": [], "foretells": True}
    if settings.is_proved and reference and reference.rho:
        _mark_margin(subject, reference.unit, reference.rho)
        tab["panels"] += _bound_charts(subject, reference, reference.rho)
    elif settings.is_proved and subject.report.margin.separable is False:
        _mark_hulls(subject)
        length, mistakes = _unbounded(subject)
        mistakes["reason"], length["reason"] = why_it_never_stops(subject.report)
        tab["panels"] += [mistakes, length]
    else:
        about = _("It needs two classes, a step of η, and updates on mistakes only.")
        if settings.is_proved:
            about = _(
                "The margin of this data is too narrow to compute, so no bound is shown. Try Standardize."
            )
        add_fact(subject.scene, _("The proof's bound does not cover this run."), about)
        panels: list[Panel] = [text_panel(about), *_unbounded(subject)]
        tab = {"name": "curves", "title": _("Curves"), "panels": panels}
    vectors = weight_space_tabs(subject, with_gain=settings.is_proved)
    subject.scene.spec["tabs"] = [tab, *vectors, primal_table_tab(subject)]
    if "quiet" in (plane := subject.scene.spec["plane"]):
        plane["quiet"].remove("reference")  # the argument starts from it


def _marks(subject: Subject, style: str, at: Floats, text: str, about: str) -> None:
    plane = subject.scene.spec["plane"]
    if plane["projection"] != "moving":
        add_layer(plane, {"type": "marks", "style": style, "at": at.tolist()}, text, about)


def _mark_margin(subject: Subject, unit: Floats, rho: float) -> None:
    data, margin = subject.data, subject.report.margin
    about = _("No point scores between −ρ and ρ under w_f.")
    add_band(subject, subject.scene.spec["plane"], "margin", unit, rho, _("margin"), about)
    margins = subject.report.linear_run.margins_along(unit)
    nearest = data.take(np.flatnonzero(margins <= max(rho, margins.min()) * (1 + 1e-6))[:50])
    about = _("ρ is the least y·(w_f·x) of any point.")
    _marks(subject, "support", placed(nearest.X, nearest.y), _("sets ρ = {rho}", rho=short(rho, 4)), about)
    if not subject.settings.unit_rows:
        far, about = data.take(np.array([margin.farthest_row])), _("R is the greatest length of any (x₀, x).")
        _marks(subject, "farthest", placed(far.X, far.y), _("sets R = {R}", R=short(margin.R, 4)), about)


def _bound_charts(subject: Subject, reference: Reference, rho: float) -> list[ChartPanel]:
    scene, report, zero_start = subject.scene, subject.report, subject.settings.starts_at_zero
    bounds = Bounds(subject.weights, subject.settings.rate, reference.unit, rho, report.margin.R)
    for name in ("dot", "dot_at_least", "norm2", "norm2_at_most", "cos", "cos_at_least"):
        scene.series(name, getattr(bounds, name), "brief")
    last = min(max(bounds.most_updates, 1), 1e30)
    ahead = np.geomspace(1, last, 100)
    most = report.bound_text(reference) or "∞"
    text = _(
        "The bound on cos θ reaches 1 at T = {bound}. This run: {count:,}.",
        bound=most,
        count=report.run.updates,
    )
    if most != (report.bound_text() or most):
        text += " " + _("That is for the true target. The verdict's bound is for the widest separator.")
    add_fact(scene, text, _("A cosine cannot pass 1, so the run must stop by then."), foretells=True)
    charts = [
        chart(
            in_notation("w·w_f"),
            _("How far (w₀, w) reaches along w_f. Every update adds at least η·ρ."),
            [
                Curve(bounds.dot, "{dot}", "reference"),
                Curve(bounds.dot_at_least, "≥ {dot_at_least}", "muted", True),
            ],
        ),
        chart(
            in_notation("‖w‖²"),
            _("An update on a mistake adds at most η²·R² to the squared length."),
            [
                Curve(bounds.norm2, "{norm2}", "wrong"),
                Curve(bounds.norm2_at_most, "≤ {norm2_at_most}", "muted", True),
            ],
        ),
        chart(
            in_notation("cos θ ≥ √t·ρ/R" if zero_start else "cos θ"),
            _("The first bound divided by the root of the second. The steps are on a log scale."),
            [
                Curve(bounds.cos, "{cos}"),
                Curve(bounds.cos_bound(ahead), "≥ {cos_at_least}", "muted", True, steps=ahead),
            ],
            last=last,
            log=True,
            range=[min(0.0, float(np.nanmin([*bounds.cos, *bounds.cos_at_least]))), 1.05],
        ),
    ]
    for each, reason in zip(charts, why_it_stops(report, bounds, rho, most), strict=True):
        each["reason"] = reason
    return charts


def _mark_hulls(subject: Subject) -> None:
    plane, data = subject.scene.spec["plane"], subject.data
    # Hulls that meet rule out a line, but not a curve.
    if not subject.settings.space.straight or (witness := subject.report.witness) is None:
        return
    if plane["projection"] in ("flat", "line"):
        at = placed(data.X, data.y)
        for label, style in ((-1, "negative"), (1, "positive")):
            plane["layers"].insert(
                1, {"type": "hull", "style": style, "at": convex_hull(at[data.y == label]).tolist()}
            )
    about = _("A line would have to put this one point on both of its sides.")
    _marks(subject, "witness", placed(witness[None]), _("in both hulls"), about)


def _unbounded(subject: Subject) -> list[ChartPanel]:
    weights = subject.weights
    norm2 = row_lengths(weights.reshape(len(weights), -1)) ** 2
    subject.scene.series("norm2", norm2, "brief")
    if subject.report.linear and (cycle := subject.report.linear_run.find_cycle()):
        text = _(
            "A cycle: update {end:,} is back at the weights of update {begin:,}.",
            begin=cycle[0],
            end=cycle[1],
        )
        add_fact(subject.scene, text, _("From there the same picks repeat for ever."), foretells=True)
    length = chart(in_notation("‖w‖²"), _("The squared length of (w₀, w)."), [Curve(norm2, "{norm2}")])
    return [length, mistakes_chart(subject)]
