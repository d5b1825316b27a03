"""The Playground's scene."""

from pla_core.arrays import Progress
from pla_core.proof import angles
from pla_lab.figures.common import Showing, add_probe, begin_scene, narrate_primal, table_tab
from pla_lab.figures.curves import Curve, chart
from pla_lab.figures.errors import errors_tab, mistakes_chart
from pla_lab.figures.plane import linear_plane, reference_help
from pla_lab.figures.scene import Scene, Spec
from pla_lab.i18n import _
from pla_lab.study import Reference, Study


def playground_scene(study: Study, showing: Showing | None = None, progress: Progress | None = None) -> Scene:
    showing = showing or Showing()
    scene, reference = begin_scene(study, showing, progress)
    scene.spec["plane"] = linear_plane(scene, study, reference)[0]
    narrate_primal(scene, study)
    add_probe(scene, study, showing.probe)
    charts = [mistakes_chart(scene, study, showing.curve, progress)]
    if reference:
        charts = [angle_chart(study, reference), *charts, _dot_chart(study, reference)]
    scene.spec["tabs"] = [
        {"name": "curves", "title": _("Curves"), "panels": charts},
        table_tab([("w", "{w}"), ("b", "{b}")]),
        errors_tab(scene, study, progress),
    ]
    return scene


def angle_chart(study: Study, reference: Reference) -> Spec:
    title = _("Angle to the best line found") if reference.kind == "best" else _("Angle to w_f")
    curve = Curve(angles(study.run.weights, reference.unit), "{angle}°")
    return chart(title, reference_help(reference), [curve], ticksuffix="°")


def _dot_chart(study: Study, reference: Reference) -> Spec:
    curves = [Curve(study.run.weights @ reference.unit, "{dot}", "reference")]
    if reference.kind == "best":
        return chart(_("w·w_best"), _("How far (w₀, w) reaches along the best weights found."), curves)
    return chart("w·w_f", _("How far (w₀, w) reaches along w_f. Every update adds at least η·ρ."), curves)
