"""The Playground's scene."""

from pla_core.arrays import Progress
from pla_core.theory.proof import angles
from pla_lab.analysis.report import Reference, RunReport
from pla_lab.scenes.common import Showing, add_probe, begin_scene, narrate_primal, table_tab
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.errors import errors_tab, mistakes_chart
from pla_lab.scenes.plane import linear_plane, reference_help
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _


def playground_scene(
    report: RunReport, showing: Showing | None = None, progress: Progress | None = None
) -> Scene:
    showing = showing or Showing()
    scene, reference = begin_scene(report, showing, progress)
    scene.spec["plane"] = linear_plane(scene, report, reference)[0]
    narrate_primal(scene, report)
    add_probe(scene, report, showing.probe)
    charts = [mistakes_chart(scene, report, showing.curve, progress)]
    if reference:
        charts = [angle_chart(report, reference), *charts, _dot_chart(report, reference)]
    scene.spec["tabs"] = [
        {"name": "curves", "title": _("Curves"), "panels": charts},
        table_tab([("w", "{w}"), ("b", "{b}")]),
        errors_tab(scene, report, progress),
    ]
    return scene


def angle_chart(report: RunReport, reference: Reference) -> Spec:
    title = _("Angle to the best line found") if reference.kind == "best" else _("Angle to w_f")
    curve = Curve(angles(report.linear_run.weights, reference.unit), "{angle}°")
    return chart(title, reference_help(reference), [curve], ticksuffix="°")


def _dot_chart(report: RunReport, reference: Reference) -> Spec:
    curves = [Curve(report.linear_run.weights @ reference.unit, "{dot}", "reference")]
    if reference.kind == "best":
        return chart(_("w·w_best"), _("How far (w₀, w) reaches along the best weights found."), curves)
    return chart("w·w_f", _("How far (w₀, w) reaches along w_f. Every update adds at least η·ρ."), curves)
