"""A notebook's X and y as a table, so that its labels are read as the page reads a file's."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError
from pla_core.arrays import Floats
from pla_core.checks import check_one_for_each_row, check_points
from pla_lab.data.files import File, Reading, Upload
from pla_lab.data.tables import ColumnChoices, ReadOptions, Table, columns_csv
from pla_lab.data.tables.cells import clip
from pla_lab.data.tables.classes import find_classes
from pla_lab.data.tables.table import Column, check_shape, unique_names
from pla_lab.session.session import new_id

AS_WRITTEN = ReadOptions(None, True, "comma", ".", "utf-8")


class _Unwritten(File):
    """Only a saved set-up needs the CSV, which takes seconds to write for a large table."""

    def __init__(self, write: Callable[[], bytes]) -> None:
        object.__setattr__(self, "name", "table.csv")
        self._write = write

    @cached_property
    def content(self) -> bytes:
        return self._write()


@dataclass(frozen=True, eq=False)
class _Arrays(Upload):
    """Nothing here needs parsing, or looks at its file."""

    given: Table = field(kw_only=True)

    @property
    def size(self) -> int:
        """Size decides what a browser can store. These rows are in the kernel, where they can always be kept."""
        return 0

    @cached_property
    def digest(self) -> str:
        return new_id()

    @cached_property
    def table(self) -> Table:
        return self.given


def read_arrays(X: Any, y: Any) -> Reading:
    """Where the page would drop a row or a column with a note, this refuses, so that X stays as it was given."""
    if X is None or y is None:
        raise InputError("Give both X and y, or neither for an empty plane.")
    if hasattr(X, "columns") and np.isscalar(y):
        if y not in list(X.columns):
            raise InputError("X has no column {name} to take the labels from.", name=clip(repr(y)))
        X, y = X[[name for name in X.columns if name != y]], X[y]
    points = _points(X)
    check_shape(*points.shape)
    cells = _labels(y, len(points))
    named = [_name(each) for each in getattr(X, "columns", [None] * points.shape[1])]
    *features, label = names = unique_names([*named, _name(getattr(y, "name", None)) or "label"])
    columns = {**dict(zip(features, map(Column.of_numbers, points.T), strict=True)), label: _classes(cells)}
    table = Table(names, columns, np.arange(len(points)) + 2, AS_WRITTEN)
    file = _Unwritten(lambda: columns_csv({**dict(zip(features, points.T, strict=True)), label: cells}))
    upload = _Arrays((file,), AS_WRITTEN, given=table)
    return Reading.of(upload, ColumnChoices(label, tuple(features)))


def _name(given: object) -> str:
    """A DataFrame that was given no names has numbers for them."""
    return given.strip() if isinstance(given, str) else ""


def _plain(values: Any) -> NDArray[Any]:
    """Columns of several types, such as floats and booleans, arrive as objects."""
    if np.ma.is_masked(values):
        raise InputError("Some values are masked. Leave their rows out first.")
    try:
        array = np.asarray(values)
        return np.array(array.tolist()) if array.dtype == object else array
    except ValueError as error:
        raise InputError("{name} must be a rectangular array of real numbers.", name="X") from error


def _points(X: Any) -> Floats:
    if hasattr(X, "toarray"):  # a sparse matrix, as from scikit-learn's vectorizers
        check_shape(X.shape[0], X.shape[-1])
        X = X.toarray()
    array = _plain(X)
    if array.dtype.kind not in "biuf":
        for name in getattr(X, "columns", ()):
            if _plain(X[name]).dtype.kind not in "biuf":
                raise InputError(
                    "Column {name} holds text or gaps. Leave it out, or code it with pandas.get_dummies.",
                    name=clip(repr(name)),
                )
    # A copy, so that what the notebook later does to its array changes nothing here.
    return check_points(array[:, None] if array.ndim == 1 else array).copy()


def _labels(y: Any, rows: int) -> list[str]:
    labels = np.asarray(y, dtype=object)
    check_one_for_each_row(labels.ravel() if labels.shape == (rows, 1) else labels, rows)
    return [_text(each) for each in labels.ravel().tolist()]


def _text(label: object) -> str:
    text = label.decode(errors="replace") if isinstance(label, bytes) else str(label)
    # None, and pandas' NA and NaT, print as words.
    return "" if not isinstance(label, str) and text in ("None", "<NA>", "NaT") else text.strip()


def _classes(cells: list[str]) -> Column:
    column = Column.of_cells(cells)
    classes = find_classes(column)
    if classes is None:
        raise InputError("y has too many different values to be classes.")
    if (missing := np.flatnonzero(classes.of_row < 0)).size:
        raise InputError(
            "Row {row} has no class: its label is {label}.",
            row=int(missing[0]) + 1,
            label=clip(repr(cells[missing[0]] or None)),
        )
    _point_out_merged(cells, classes.of_row.tolist())
    return column


def _point_out_merged(cells: list[str], class_of: list[int]) -> None:
    """In a file, Cat and cat are one class carelessly typed. A program's labels may differ on purpose."""
    first: dict[int, str] = {}
    for cell, place in zip(cells, class_of, strict=True):
        if first.setdefault(place, cell) != cell:
            text = f"The labels {clip(first[place])} and {clip(cell)} count as one class. To keep them apart, rename one."
            return warnings.warn(text, stacklevel=7)
