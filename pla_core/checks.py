"""What is refused before any arithmetic starts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pla_core.arrays import Floats
from pla_core.messages import InputError
from pla_core.numerals import plain

# Squares of weights that have grown for millions of updates must stay inside float64.
LARGEST = 1e100
SMALLEST = 1e-100


def as_floats(values: ArrayLike, name: str) -> Floats:
    try:
        return np.asarray(values).astype(np.float64, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError("{name} must be a rectangular array of real numbers.", name=name) from error


def check_points(X: ArrayLike, features: int | None = None) -> Floats:
    points = as_floats(X, "X")
    if points.ndim != 2 or points.shape[1] == 0:
        raise InputError("X must have the shape (rows, features), not {shape}.", shape=points.shape)
    if features not in (None, points.shape[1]):
        raise InputError(
            "X has {got} features, but {wanted} were trained on.", got=points.shape[1], wanted=features
        )
    if points.size and not -LARGEST <= points.min() <= points.max() <= LARGEST:
        row, column = np.argwhere(~(np.abs(points) <= LARGEST))[0]
        value = points[row, column]
        if np.isfinite(value):
            raise InputError(
                "Row {row} holds {value}, which would overflow. Rescale the data to below {limit}.",
                row=row + 1,
                value=plain(value),
                limit=plain(LARGEST),
            )
        raise InputError(
            "Row {row} holds {value}: NaN and infinity cannot be used.", row=row + 1, value=value
        )
    return points


def check_data(X: ArrayLike, y: ArrayLike, features: int | None = None) -> tuple[Floats, Floats]:
    points, labels = check_points(X, features), as_floats(y, "y")
    check_one_for_each_row(labels, len(points))
    strays = (labels != 1) & (labels != -1)
    if strays.any():
        row = strays.argmax()
        raise InputError(
            "Labels must be −1 or +1, but row {row} has {value}.", row=row + 1, value=plain(labels[row], 17)
        )
    return points, labels


def check_no_underflow(points: Floats, degree: int = 1) -> None:
    smallest = SMALLEST ** (1 / degree)
    # A column with one ordinary value near its top is fine, which spares a pass over nearly all data.
    if np.abs(points[0]).min() >= smallest:
        return
    suspects = np.flatnonzero(np.abs(points[:8]).max(axis=0) < smallest)
    if len(suspects) == 0:
        return
    sizes = np.abs(points[:, suspects]).max(axis=0)
    tiny = (sizes > 0) & (sizes < smallest)
    if tiny.any():
        raise InputError(
            "Feature {feature} stays below {limit}, so its products would underflow. Rescale it.",
            feature=suspects[tiny.argmax()] + 1,
            limit=plain(smallest),
        )


def check_labels(y: ArrayLike, rows: int) -> NDArray[Any]:
    """The names of classes, as numbers or as text."""
    labels = np.asarray(y)
    if labels.dtype == object:
        labels = np.array(labels.tolist())
    check_one_for_each_row(labels, rows)
    if labels.dtype.kind not in "biufUS" or (labels != labels).any():
        raise InputError("Every row needs a class, as a number or as text.")
    return labels


def check_one_for_each_row(labels: NDArray[Any], rows: int) -> None:
    if labels.shape != (rows,):
        raise InputError(
            "y must hold one label for each of the {rows} rows, but has the shape {shape}.",
            rows=rows,
            shape=labels.shape,
        )
    if rows == 0:
        raise InputError("There are no rows to learn from.")
