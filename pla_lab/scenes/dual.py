"""The Dual form page's scene."""

import numpy as np

from pla_core.arrays import Ints, Progress
from pla_core.kernel_run import KernelRun
from pla_lab.analysis.report import RunReport
from pla_lab.scenes.common import WEIGHTS, Showing, add_probe, begin_scene, readout, table_tab
from pla_lab.scenes.errors import errors_tab, mistakes_chart
from pla_lab.scenes.kernel_plane import kernel_plane
from pla_lab.scenes.plane import linear_plane
from pla_lab.scenes.playground import angle_chart
from pla_lab.scenes.scene import MOST_COMPONENTS_SHOWN, Scene, Spec
from pla_lab.text.formatting import short
from pla_lab.text.i18n import _, template

MOST_GRAM_NUMBERS = 6
MOST_GRAM_ROWS = 150


def dual_scene(report: RunReport, showing: Showing | None = None, progress: Progress | None = None) -> Scene:
    showing, run = showing or Showing(), report.two_class_run
    scene, reference = begin_scene(report, showing, progress)
    scene.series("alpha", np.append(0, run.pick_alphas()))
    if isinstance(run, KernelRun):
        plane, drawn = kernel_plane(scene, report, run)
        _count_support(scene, report)
        scene.spec["facts"].append({"text": "b = {b}", "help": _("The bias: b = Σ αᵢyᵢ·x₀².")})
    else:
        plane, drawn = linear_plane(scene, report, reference)
        _compare_with_primal(scene, report)
    slots = np.full(len(report.prepared.X), -1)
    slots[report.support] = np.arange(len(report.support))
    plane["points"]["slot"] = scene.column(slots[drawn.train])
    plane["legend"].append(
        {"mark": "sized", "text": _("size: α"), "help": _("αᵢ is η times the updates on row i.")}
    )
    scene.spec |= {"plane": plane, "alpha": {"slots": len(report.support), "largest": float(run.alpha.max())}}

    rate = short(report.settings.rate)
    update = template("Row {row} is {label} but scored {score}, so its α ← α + {rate} = {alpha}, b ← {b}.")
    scene.spec["sentences"] = [
        template("At the start, every α is 0 and b = 0. Mistakes: {mistakes}."),
        *(update.replace("{label}", label).replace("{rate}", rate) for label in ("+1", "−1")),
    ]
    add_probe(scene, report, showing.probe)
    charts = [angle_chart(report, reference)] if reference else []
    scene.spec["tabs"] = [
        {"name": "gram", "title": _("Gram matrix"), "panels": _gram_panels(scene, report, slots)},
        {
            "name": "dual curves",
            "title": _("Curves"),
            "panels": [*charts, mistakes_chart(scene, report, showing.curve, progress)],
        },
        table_tab([_alpha_column(scene, report), ("b", "{b}")]),
        errors_tab(scene, report, progress),
    ]
    return scene


def _count_support(scene: Scene, report: RunReport) -> None:
    first_picks = report.two_class_run.pick_alphas() == report.settings.rate
    scene.series("support", np.cumulative_sum(first_picks, include_initial=True), "whole")
    about = _("A curved boundary has no w, so there is no angle and no bound.")
    scene.spec["readouts"].append(readout("support", _("Rows with α > 0"), "{support}", "", about))


def _compare_with_primal(scene: Scene, report: RunReport) -> None:
    """The scene's own w is Σ αᵢyᵢxᵢ over the dual's picks. The primal form is trained apart, as a check."""
    scene.series("wPrimal", report.primal.weights[:, 1:], "vector")
    facts = scene.spec["facts"]
    place = [fact["text"] for fact in facts].index(WEIGHTS)
    facts[place]["text"] = "w = Σ αᵢyᵢxᵢ = {w}   b = {b}"
    about = _("The primal form, trained on its own in the same order.")
    facts.insert(place + 1, {"text": template("Primal form: w = {wPrimal}"), "help": about})


def _alpha_column(scene: Scene, report: RunReport) -> tuple[str, str]:
    count = len(report.prepared.X)
    if count > MOST_COMPONENTS_SHOWN:
        return _("α of the row"), "{alpha}"
    picks = np.cumulative_sum(np.eye(count)[report.run.picks], axis=0, include_initial=True)
    scene.series("alphas", picks * report.settings.rate, "vector")
    return "α", "{alphas}"


def _gram_panels(scene: Scene, report: RunReport, slots: Ints) -> list[Spec]:
    count = len(slots)
    rows = np.sort(np.argsort(-report.two_class_run.alpha, kind="stable")[:MOST_GRAM_ROWS])
    matrix = report.two_class_run.gram(rows)
    panel: Spec = {
        "type": "gram",
        "title": _("Gram matrix"),
        "rows": (report.prepared.rows[rows] + 1).tolist(),
        "slots": slots[rows].tolist(),
    }
    if count <= MOST_GRAM_NUMBERS:
        panel["numbers"] = [[short(value, 4) for value in row] for row in matrix]
        text = _("The marked row is the one in use: times η·y, it is added to every point's score.")
    else:
        low, high = matrix.min(), matrix.max()
        panel["shades"] = scene.column(np.rint((matrix - low) / ((high - low) or 1) * 255).astype(np.uint8))
        text = _(
            "Shades run from {low} to {high}. The marked row is the one in use, and the bars are α.",
            low=short(low, 3),
            high=short(high, 3),
        )
    if count > len(rows):
        text += " " + _("Shown: the {shown} most picked of {count:,} rows.", shown=len(rows), count=count)
    return [panel, {"type": "text", "text": text}]
