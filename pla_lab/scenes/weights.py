"""The weights as numbers beside the plane, and their angle to a reference."""

import numpy as np

from pla_core.arrays import Floats
from pla_core.messages import Message
from pla_core.theory.proof import angles
from pla_lab.analysis.digits import faithful_digits, line_digits
from pla_lab.analysis.report import Reference
from pla_lab.scenes.captions import add_fact, add_readout
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say, template
from pla_lab.text.notation import in_notation

MOST_LISTED = 4  # classes, and features; more are in the Weights tab

REFERENCES = {
    "target": Message("w_f is the true target that labelled the points, scaled to length 1."),
    "widest": Message("w_f is the unit vector (w₀, w) that separates the data with the largest margin."),
    "best": Message(
        "With no w_f, the angle is measured to the weights with the fewest mistakes in this run."
    ),
}


def reference_help(reference: Reference) -> str:
    return say(REFERENCES[reference.kind])


def _add_line(
    subject: Subject, name: str, lines: Floats, digits: int, via: str | None = None
) -> dict[str, str]:
    """The series of (b, w) whose names have `name` in place of the star, as fields for a text."""
    w, b = name.replace("*", "w"), name.replace("*", "b")
    subject.scene.series(w, lines[:, 1:], "vector", via, digits=digits)
    subject.scene.series(b, lines[:, 0], via=via, digits=digits)
    return {"w": f"{{{w}}}", "b": f"{{{b}}}"}


def add_weights(subject: Subject, formula: str = "w = {w}   b = {b}") -> None:
    scene, report, captions = subject.scene, subject.report, subject.settings.answer.captions
    _add_line(subject, "*", subject.with_bias(subject.weights), subject.digits)
    add_fact(scene, in_notation(formula), _("The weights and the bias: a point's score is w·x + b."))
    shown, via = subject.answer or (subject.weights, None)
    if subject.answer and captions and captions.weights:
        fields = _add_line(subject, "*Answer", subject.with_bias(shown), subject.digits, via)
        add_fact(scene, say(captions.weights.filled(**fields)), say(captions.about))
    if report.prepared.scaling.changes_units:
        lines = report.lines(shown)
        fields = _add_line(subject, "*Own", lines, line_digits(report, lines), via)
        about = _("The weights just above, for points that have not been scaled.")
        add_fact(scene, _("In the data's units: w = {w}   b = {b}", **fields), about)
    for other in subject.others:
        if other.lines is None:
            continue
        straight = subject.is_straight(other.lines)
        digits = (
            faithful_digits(other.lines, subject.data.X) if straight else line_digits(report, other.lines)
        )
        fields = _add_line(subject, f"{other.name}.*", other.lines, digits)
        label = scene.names(f"{other.name}.label", [other.label], [0])
        text = f"{{{label}}}: " + in_notation("w = {w}   b = {b}").format(**fields)
        add_fact(scene, text, _("Another run, in the data's own units."))


def add_class_weights(subject: Subject) -> None:
    scene, classes = subject.scene, subject.report.classes
    about = _("Each class has its own weights, and the highest score w·x + b wins.")
    add_readout(scene, "classes", _("Classes"), str(len(classes)), "", about)
    if max(len(classes), len(subject.report.features)) > MOST_LISTED:
        return
    for place, name in enumerate(classes):
        fields = _add_line(subject, f"*{place}", subject.with_bias(subject.weights[:, place]), subject.digits)
        label = scene.names(f"class{place}", [name[:40]], [0])
        add_fact(scene, f"{{{label}}}: " + in_notation("w = {w}   b = {b}").format(**fields), about)


def add_angle(subject: Subject) -> None:
    scene, reference = subject.scene, subject.reference
    label = _("Angle to w_f")
    about = _(
        "The angle between (w₀, w) and w_f. It counts the bias, so it is not the angle between the lines."
    )
    if reference and reference.kind == "best":
        label, about = _("Angle to best"), reference_help(reference)
    elif reference:
        about = f"{reference_help(reference)} {about}"
    scene.series("angle", angles(subject.weights, reference.unit) if reference else [np.nan], "angle")
    add_readout(scene, "angle", label, "{angle}", "°", about, foretells=True)
    target = subject.display.target(subject.report)
    if target is not None and not (reference and reference.kind == "target"):
        used = template("w_f is the widest separator: {cause}")
        if not reference or reference.kind == "best":
            used = template("There is no w_f: {cause}")
        about = _("Only a vector that puts every point on its own side can serve as w_f.")
        add_fact(scene, used.format(cause=_why_not(subject, target)), about, foretells=True)


def _why_not(subject: Subject, target: Floats) -> str:
    if not subject.settings.space.straight:
        return _("the true target is a line, and this run has polynomial features.")
    if subject.report.prepared.scaling.weights(target, subject.settings.x0) is None:
        return _("the true target needs a bias.")
    return _("the true target gets a point wrong.")
