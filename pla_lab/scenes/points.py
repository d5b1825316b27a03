"""Which points a plane draws, and over what range."""

import html
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from pla_core import draws
from pla_core.arrays import Floats, Ints
from pla_lab.analysis.report import RunReport
from pla_lab.data.dataset import Dataset, class_name
from pla_lab.scenes.contract import Layer, LegendEntry, Plane, Projection
from pla_lab.scenes.scene import Scene
from pla_lab.text.i18n import _

MOST_DRAWN = 5_000
MOST_CELLS_DRAWN = 400_000
LATEST_DRAWN = 300
MOST_CLASSES_IN_LEGEND = 12


@dataclass(frozen=True, eq=False)
class Drawn:
    """Training points first, then test points."""

    X: Floats
    labels: Ints  # −1 and +1, or places in `classes`
    classes: list[str] | None  # with many classes, their names
    train: Ints  # the place of each drawn training point among the training rows
    rows: Ints  # counted from 1 in the data set; 0 for a row of a test file
    total: int


def _sample(X: Floats, most: int) -> Ints:
    """Chosen by position, so that an edit leaves the rest as they were. The latest rows always show."""
    if len(X) <= most:
        return np.arange(len(X))
    fingerprints = np.ascontiguousarray(X[:, :4]).view(np.int64) @ np.arange(1, 8, 2)[: X.shape[1]]
    keys = draws.draw(draws.streams([0], draws.SPLIT)[0], fingerprints)
    if len(np.unique(keys[:: len(X) // most])) < most // 2:  # few distinct points would crowd out the rest
        keys = draws.draw(draws.streams([0], draws.SPLIT)[0], np.arange(len(X)))
    keys[-min(LATEST_DRAWN, most // 10 + 1) :] = 0
    return np.sort(np.argpartition(keys, most)[:most])


def class_names(data: Dataset) -> list[str]:
    """The last is for rows of a test file whose class the data does not have."""
    return [*(name[:40] for name in data.classes), _("another class")]


def labels_among(report: RunReport, data: Dataset) -> Ints:
    labels = report.labels(data).astype(np.intp)
    return labels % (len(report.prepared.train.classes) + 1) if report.settings.multiclass else labels


def choose(report: RunReport, *, every_training_row: bool = False) -> Drawn:
    prepared = report.prepared
    train, test = prepared.train, prepared.test or prepared.train.take(np.empty(0, np.intp))
    total = len(train.X) + len(test.X)
    # The player multiplies each drawn row by the weights of every class, in every frame.
    classes = len(report.classes) if report.settings.multiclass else 1
    most = max(20, min(MOST_DRAWN, MOST_CELLS_DRAWN // len(report.features) // (1 + classes // 4)))
    from_test = _sample(test.X, max(1, most * len(test.X) // total))
    from_train = _sample(train.X, len(train.X) if every_training_row else max(1, most - len(from_test)))
    held_out = np.delete(np.arange(len(prepared.dataset.X)), prepared.rows)
    test_rows = held_out[from_test] + 1 if len(held_out) else np.zeros(len(from_test), np.intp)
    return Drawn(
        np.vstack([train.X[from_train], test.X[from_test]]),
        np.append(labels_among(report, train)[from_train], labels_among(report, test)[from_test]),
        class_names(train) if report.settings.multiclass else None,
        from_train,
        np.append(prepared.rows[from_train] + 1, test_rows),
        total,
    )


def untrained(data: Dataset, many_classes: bool) -> Drawn:
    shown = _sample(data.X, MOST_DRAWN)
    labels, classes = (data.class_of, class_names(data)) if many_classes else (data.y.astype(np.intp), None)
    return Drawn(data.X[shown], labels[shown], classes, shown, shown + 1, len(data.X))


def bounds(X: Floats) -> list[list[float]]:
    """A padded range for each column, which takes in the origin when that is near."""
    if len(X) == 0:
        return [[-5.0, 5.0]] * X.shape[1]
    low, high = X.min(axis=0), X.max(axis=0)
    span = np.where(high > low, high - low, np.maximum((high - low).max() or 2.0, np.abs(high) * 1e-6))
    low = np.where((low > 0) & (low <= span / 2), 0, low)
    high = np.where((high < 0) & (high >= -span / 2), 0, high)
    pad = np.where(high > low, (0.22 if len(X) < 10 else 0.07) * span, span / 2)
    return np.column_stack([low - pad, high + pad]).tolist()


def plane_of(
    scene: Scene, drawn: Drawn, data: Dataset, at: Floats, titles: list[str], projection: Projection
) -> Plane:
    """`at` is where the points stand. Where they move, the player works out the first coordinate."""
    ranges, count = bounds(at), len(drawn.X)
    spans = [high - low for low, high in ranges]
    plane: Plane = {
        "projection": projection,
        "titles": titles,
        "axisTitles": [as_plotly_text(title[:80]) for title in titles],
        "bounds": ranges,
        "equal": projection == "flat" and max(spans) < 4 * min(spans),
        "points": {
            "at": scene.columns(at),
            "label": scene.column(drawn.labels),
            "row": scene.column(drawn.rows),
            "training": len(drawn.train),
        },
        "count": drawn.total,
        "sampled": _("{count} drawn; counts cover all", count=count) if count < drawn.total else "",
        "layers": [],
        "legend": _class_keys(drawn, data),
    }
    if drawn.classes:
        plane["classes"] = drawn.classes
    if len(drawn.train) < count:
        add_key(plane, "test", _("test point"), _("Hollow points are not trained on."))
    return plane


def as_plotly_text(text: str) -> str:
    return html.escape(text, quote=False)


def add_key(plane: Plane, mark: str, text: str, about: str) -> None:
    plane["legend"].append({"mark": mark, "text": text, "help": about})


def add_layer(plane: Plane, layer: Layer, text: str = "", about: str = "") -> None:
    plane["layers"].append(layer)
    if text:
        add_key(plane, layer["style"], text, about)


def _class_keys(drawn: Drawn, data: Dataset) -> list[LegendEntry]:
    if drawn.classes:
        present = np.unique(drawn.labels).tolist()[:MOST_CLASSES_IN_LEGEND]
        return [{"mark": f"class{label}", "text": drawn.classes[label]} for label in present]
    return [
        {"mark": "positive", "text": _side_key("+1", data.positive)},
        {"mark": "negative", "text": _side_key("−1", data.negative)},
    ]


def _side_key(sign: str, name: str) -> str:
    plain = name.replace("-", "−").lstrip("+") == sign.lstrip("+")
    return sign if plain else f"{sign}: {class_name(name)[:40]}"


def still_plane(scene: Scene, drawn: Drawn, data: Dataset) -> Plane:
    """One feature is a number line, two are a plane, and three a box that turns."""
    if len(data.features) == 1:
        plane = plane_of(
            scene, drawn, data, placed(drawn.X, drawn.labels, drawn.classes), [*data.features, ""], "line"
        )
        plane["bounds"][1] = [-1, 1]
        return plane
    return plane_of(
        scene, drawn, data, drawn.X, list(data.features), "flat" if len(data.features) == 2 else "space"
    )


def placed(X: Floats, labels: ArrayLike = 0, classes: list[str] | None = None) -> Floats:
    """Where points stand on a still plane. On a number line each class has a height, so that none hides another."""
    if X.shape[1] > 1:
        return X
    heights = np.broadcast_to(labels, len(X)) * 0.06
    if classes:
        heights = (heights - 0.03 * (len(classes) - 2)) * min(2, 25 / len(classes))
    return np.column_stack([X[:, 0], heights])
