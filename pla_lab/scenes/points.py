"""Which points a plane draws, and over what range."""

import html
from dataclasses import dataclass

import numpy as np

from pla_core import draws
from pla_core.arrays import Floats, Ints
from pla_lab.data.dataset import Dataset, class_name
from pla_lab.data.preparation import PreparedData
from pla_lab.scenes.scene import Scene, Spec
from pla_lab.text.i18n import _

MOST_DRAWN = 5_000
MOST_CELLS_DRAWN = 400_000
LATEST_DRAWN = 300


@dataclass(frozen=True, eq=False)
class Drawn:
    """Training points first, then test points."""

    X: Floats
    y: Floats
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


def choose(prepared: PreparedData, *, every_training_row: bool = False) -> Drawn:
    train, test = prepared.train, prepared.test or prepared.train.take(np.empty(0, np.int64))
    total = len(train.y) + len(test.y)
    most = max(20, min(MOST_DRAWN, MOST_CELLS_DRAWN // len(train.features)))
    from_test = _sample(test.X, max(1, most * len(test.y) // total))
    from_train = _sample(train.X, len(train.y) if every_training_row else max(1, most - len(from_test)))
    held_out = np.delete(np.arange(len(prepared.dataset.y)), prepared.rows)
    test_rows = held_out[from_test] + 1 if len(held_out) else np.zeros(len(from_test), np.int64)
    return Drawn(
        np.vstack([train.X[from_train], test.X[from_test]]),
        np.append(train.y[from_train], test.y[from_test]),
        from_train,
        np.append(prepared.rows[from_train] + 1, test_rows),
        total,
    )


def untrained(dataset: Dataset) -> Drawn:
    shown = _sample(dataset.X, MOST_DRAWN if len(dataset.features) <= 3 else 1)[: len(dataset.y)]
    return Drawn(dataset.X[shown], dataset.y[shown], shown, shown + 1, len(dataset.y))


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
    scene: Scene, drawn: Drawn, data: Dataset, at: Floats, titles: list[str], projection: str
) -> Spec:
    """`at` is where the points stand; a "moving" plane has its first coordinate worked out at each step."""
    ranges = bounds(at)
    spans = [high - low for low, high in ranges]
    legend = [
        {"mark": "positive", "text": _class_key("+1", data.positive)},
        {"mark": "negative", "text": _class_key("−1", data.negative)},
    ]
    if len(drawn.train) < len(drawn.y):
        legend.append(
            {"mark": "test", "text": _("test point"), "help": _("Hollow points are not trained on.")}
        )
    return {
        "projection": projection,
        "titles": titles,
        "axisTitles": [html.escape(title[:80], quote=False) for title in titles],
        "bounds": ranges,
        "equal": projection == "flat" and max(spans) < 4 * min(spans),
        "points": {
            "at": scene.columns(at),
            "label": scene.column(drawn.y),
            "row": scene.column(drawn.rows),
            "training": len(drawn.train),
        },
        "count": drawn.total,
        "sampled": _("{count} drawn; counts cover all", count=len(drawn.y))
        if len(drawn.y) < drawn.total
        else "",
        "layers": [],
        "legend": legend,
    }


def _class_key(sign: str, name: str) -> str:
    plain = name.replace("-", "−").lstrip("+") == sign.lstrip("+")
    return sign if plain else f"{sign}: {class_name(name)[:40]}"


def still_plane(scene: Scene, drawn: Drawn, data: Dataset) -> Spec:
    """One feature is a number line, two are a plane, and three a box that turns."""
    if len(data.features) == 1:
        plane = plane_of(scene, drawn, data, on_number_line(drawn.X, drawn.y), [*data.features, ""], "line")
        return plane | {"bounds": [plane["bounds"][0], [-1, 1]]}
    projection = "flat" if len(data.features) == 2 else "space"
    return plane_of(scene, drawn, data, drawn.X, list(data.features), projection)


def on_number_line(X: Floats, y: Floats) -> Floats:
    """Each class sits a little to one side of the line, so that neither hides the other."""
    return np.column_stack([X[:, 0], 0.06 * y]) if X.shape[1] == 1 else X
