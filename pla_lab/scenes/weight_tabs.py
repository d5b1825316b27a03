"""Weights that can be read: ranked by name, and as images where the features are pixels."""

from math import isqrt

import numpy as np

from pla_core import MulticlassRun
from pla_core.arrays import Floats
from pla_lab.scenes.captions import text_panel
from pla_lab.scenes.contract import Image, Panel, Tab
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say, template
from pla_lab.text.notation import in_notation

FEWEST_RANKED = 4  # fewer weights are read at a glance where they stand, beside the plane
SMALLEST_IMAGE = 5
MOST_ANSWER_CELLS = 300_000


def _current(subject: Subject) -> list[str]:
    """The series of (w₀, w) for each class. They share their numbers with those that ring the mistakes."""
    plane = subject.scene.spec["plane"]
    return plane["rivals"]["weights"] if "rivals" in plane else [plane["margins"]["weights"]]


def ranking_tabs(subject: Subject) -> list[Tab]:
    report, settings, many = subject.report, subject.settings, subject.settings.multiclass
    if len(report.features) < FEWEST_RANKED and settings.space.straight and not many:
        return []
    titles = [_("class: feature") if many else _("feature"), _("weight")]
    weights, notes = [_current(subject)], []
    if subject.answer and (captions := settings.answer.captions):
        values, via = subject.answer
        if values.size > MOST_ANSWER_CELLS and via is None:
            via = "ranked"
            values = values[subject.scene.thinned(via, MOST_ANSWER_CELLS // values[0].size)]
            notes.append(template("The last column is that of update {rankedStep}."))
        by_class = values.reshape(len(values), -1, values.shape[-1]).swapaxes(0, 1)
        titles.append(say(captions.legend))
        weights.append(
            [
                subject.scene.series(f"answers{k}", each, via=via, digits=subject.digits)
                for k, each in enumerate(by_class)
            ]
        )
    if report.prepared.scaling.changes_units:
        notes.append(_("These are the weights of the scaled features."))
    panels: list[Panel] = [
        {
            "type": "ranking",
            "titles": titles,
            "features": [in_notation("b" if settings.x0 == 1 else "w₀"), *report.features],
            "classes": list(report.classes) if many else [],
            "weights": weights,
        }
    ]
    for note in notes:
        panels.append(text_panel(note))
    return [{"name": "weights", "title": _("Weights"), "panels": panels}]


def are_pixels(X: Floats) -> bool:
    """Whether the features make a square in which each is more like the one below it than like others."""
    side = isqrt(X.shape[1])
    if side < SMALLEST_IMAGE or side * side != X.shape[1]:
        return False
    images = X[:: 1 + len(X) // 200].reshape(-1, side, side)
    below, far = (np.abs(images - np.roll(images, rows, axis=1)).mean() for rows in (1, side // 2))
    return bool(below < 0.9 * far)


def image_tabs(subject: Subject) -> list[Tab]:
    scene, run = subject.scene, subject.run
    if not (subject.settings.space.straight and are_pixels(subject.data.X)):
        return []
    if isinstance(run, MulticlassRun):
        titles = [
            f"{{{scene.names(f'class{k}', [name[:12]], [0])}}}"
            for k, name in enumerate(subject.report.classes)
        ]
        gains = [(run.gained == k) * 1.0 - (run.lost == k) for k in range(len(titles))]
        points = run.points(subject.picked)
    else:
        titles, gains = [in_notation("w")], [np.sign(run.step_sizes) * subject.data.y[run.picks]]
        points = subject.report.linear_run.points(subject.picked)
    weights: list[Image] = [
        {"title": title, "pixels": pixels, "gains": scene.series(f"gains{k}", np.append(0, gains[k]))}
        for k, (title, pixels) in enumerate(zip(titles, _current(subject), strict=True))
    ]
    example: Image = {
        "title": template("x: row {row}"),
        "pixels": scene.series("example", points, via="slot"),
    }
    panels: list[Panel] = [
        {"type": "images", "title": _("The weights as images"), "example": example, "weights": weights},
        text_panel(_("Blue weights are above zero, and orange ones below.")),
    ]
    return [{"name": "images", "title": _("Images"), "panels": panels}]
