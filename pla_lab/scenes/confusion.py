"""The confusion matrix of the answer, which follows the playhead."""

import numpy as np

from pla_core.arrays import Ints
from pla_core.predictors import Weights
from pla_lab.data.dataset import Dataset
from pla_lab.scenes.captions import text_panel
from pla_lab.scenes.contract import Panel
from pla_lab.scenes.points import class_names, labels_among
from pla_lab.scenes.subject import Subject
from pla_lab.text.i18n import _, say, template

MOST_CLASSES = 20
# Past these the matrix is worked out for evenly spaced updates only. Its title says which one it shows.
MOST_PRODUCTS_COUNTED = 300_000_000
MOST_SCORES_KEPT = 4_000_000


def confusion_panels(subject: Subject) -> list[Panel]:
    scene, report, captions = subject.scene, subject.report, subject.settings.answer.captions
    sets = {"train": subject.data} | ({"test": report.prepared.test} if report.prepared.test else {})
    rows, many = sum(len(each.X) for each in sets.values()), subject.settings.multiclass
    labels, tops, lefts = [1, -1], [_("said +1"), _("said −1")], [_("is +1"), _("is −1")]
    if many:
        labels = np.unique(np.concatenate([labels_among(report, each) for each in sets.values()])).tolist()
        tops = lefts = [class_names(subject.data)[label] for label in labels]
    if len(labels) > MOST_CLASSES:
        return [text_panel(_("A confusion matrix is shown for up to {limit} classes.", limit=MOST_CLASSES))]

    products = rows * len(report.features) * subject.run.updates
    quick = isinstance(subject.run.answer, Weights) and not many and products <= MOST_PRODUCTS_COUNTED
    steps = scene.thinned("matrix", products + 1 if quick else MOST_SCORES_KEPT // rows // len(labels))
    grids, counts = [], {}
    for name, data in sets.items():
        counts[name] = _counted(subject, data) if quick else _predicted(subject, data, labels, steps)
        grid = [[_("training") if name == "train" else _("test"), *tops]]
        for i, left in enumerate(lefts):
            cells = [
                scene.series(f"{name}Is{i}Said{j}", counts[name][:, i, j], "whole", "matrix")
                for j in range(len(tops))
            ]
            grid.append([left, *(f"{{{cell}}}" for cell in cells)])
        grids.append(grid)

    owner = say(captions.title) if captions else _("Current weights")
    title = _("{owner}, at update {step}", owner=owner, step="{matrixStep}")
    panels: list[Panel] = [{"type": "grids", "title": title, "grids": grids}]
    if many:
        panels.append(text_panel(_("Each row is a true class, and each column a guess.")))
    if captions:
        panels.append(text_panel(_("The Mistakes readout counts for the current weights instead.")))
    wrong = len(subject.data.X) - np.trace(counts["train"], axis1=1, axis2=2)
    on_line = subject.run.answer.mistakes[steps] - wrong
    if on_line.any():
        text = template(
            "A +1 point that scores zero is predicted right, yet is a mistake in training. Such points: {onLine}."
        )
        panels.append(
            {"type": "text", "text": text, "when": scene.series("onLine", on_line, "whole", "matrix")}
        )
    return panels


def _counted(subject: Subject, data: Dataset) -> Ints:
    """(T+1, 2, 2), from the core's quick count of the errors within each class."""
    counts = np.zeros((subject.run.updates + 1, 2, 2), np.int64)
    for place, label in enumerate((1, -1)):
        X = subject.report.prepared.scaling(data.X[data.y == label])
        if len(X):
            wrong = np.rint(subject.run.answer.errors(X, np.full(len(X), label)) * len(X))
            counts[:, place, place], counts[:, place, 1 - place] = len(X) - wrong, wrong
    return counts


def _predicted(subject: Subject, data: Dataset, labels: list[int], steps: Ints) -> Ints:
    """(steps, classes, classes)"""
    prepared = subject.report.prepared
    X = prepared.scaling(data.X)
    said = subject.run.answer.predict(X, steps, subject.progress)
    truths = labels_among(subject.report, data)
    of_class = [said[:, truths == truth] for truth in labels]
    counts = [[(each == guess).sum(axis=1) for guess in labels] for each in of_class]
    return np.transpose(counts, (2, 0, 1))
