"""The Playground's scene."""

from pla_core import MulticlassRun
from pla_core.theory.proof import angles
from pla_lab.analysis.report import Reference
from pla_lab.scenes.class_plane import class_plane
from pla_lab.scenes.contract import ChartPanel, Panel
from pla_lab.scenes.curves import Curve, chart
from pla_lab.scenes.epochs import add_epochs
from pla_lab.scenes.errors import errors_tab, mistakes_chart
from pla_lab.scenes.narration import narrate_classes, narrate_rule
from pla_lab.scenes.plane import linear_plane
from pla_lab.scenes.probe import add_probe
from pla_lab.scenes.subject import Subject
from pla_lab.scenes.table import primal_table_tab
from pla_lab.scenes.weight_space import weight_space_tabs
from pla_lab.scenes.weight_tabs import image_tabs, ranking_tabs
from pla_lab.scenes.weights import add_angle, add_class_weights, add_weights, reference_help
from pla_lab.text.i18n import _
from pla_lab.text.notation import in_notation


def playground(subject: Subject) -> None:
    show_weights(subject)
    add_probe(subject)
    epochs, reference = add_epochs(subject), subject.reference
    charts: list[Panel] = [angle_chart(subject, reference)] if reference else []
    charts.append(mistakes_chart(subject))
    if epochs and (subject.settings.epochs or not reference):
        charts.append(epochs)
        epochs = None
    elif reference:
        charts.append(_dot_chart(subject, reference))
    subject.scene.spec["tabs"] = [
        *image_tabs(subject),
        {"name": "curves", "title": _("Curves"), "panels": charts},
        *weight_space_tabs(subject),
        primal_table_tab(subject),
        errors_tab(subject, epochs),
        *ranking_tabs(subject),
    ]


def show_weights(subject: Subject) -> None:
    """The plane, the sentence and the numbers of a run that keeps weights."""
    if isinstance(subject.run, MulticlassRun):
        subject.scene.spec["plane"] = class_plane(subject, subject.run)
        narrate_classes(subject, subject.run)
        add_class_weights(subject)
    else:
        subject.scene.spec["plane"] = linear_plane(subject)
        narrate_rule(subject)
        add_weights(subject)
        add_angle(subject)


def angle_chart(subject: Subject, reference: Reference) -> ChartPanel:
    title = _("Angle to the best line found") if reference.kind == "best" else _("Angle to w_f")
    # Rounded, or an angle of 0 would get an axis that magnifies its rounding error.
    curves = [Curve(angles(subject.weights, reference.unit).round(6), "{angle}°")]
    for other in subject.others:
        if other.angles is not None and reference.rho:
            name = subject.scene.series(f"{other.name}.angle", other.angles, "angle")
            curves.append(Curve(other.angles.round(6), f"{{{name}}}°", "ink", dashed=True))
    last = subject.scene.spec["steps"]
    return chart(title, reference_help(reference), curves, last=last, foretells=True, ticksuffix="°")


def _dot_chart(subject: Subject, reference: Reference) -> ChartPanel:
    products = subject.weights @ reference.unit
    curves = [Curve(products, f"{{{subject.scene.series('dot', products)}}}", "reference")]
    title = in_notation("w·w_f")
    about = _("How far (w₀, w) reaches along w_f. Every update adds at least η·ρ.")
    if reference.kind == "best":
        title, about = in_notation("w·w_best"), _("How far (w₀, w) reaches along the best weights found.")
    elif not subject.settings.update_rule.constant:
        about = _("How far (w₀, w) reaches along w_f.")
    return chart(title, about, curves, last=subject.scene.spec["steps"], foretells=True)
