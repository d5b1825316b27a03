"""The named arrays of a .npy, .npz or .mat file, as tables."""

import re
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pla_core.messages import InputError
from pla_lab.data.tables.cells import clip
from pla_lab.data.tables.joining import join_classes, join_labels
from pla_lab.data.tables.sheets import TEST_NAME, Sheet, Sheets
from pla_lab.data.tables.table import Column, ReadOptions, Table, check_shape, unique_names

Arrays = dict[str, NDArray[Any]]

_SIDE_NAMES = r"(?i)pos(itives?)?(_|$)", r"(?i)neg(atives?)?(_|$)"
_POINTS_NAME, _LABELS_NAME = "x|data|features?|images?|inputs?", "y|labels?|targets?|class(es)?"


def array_sheets(arrays: Arrays) -> Sheets:
    """Vectors alone are a table's columns, and matrices named pos and neg its classes. Other matrices are sheets."""
    arrays = {name: a.ravel() if a.size in a.shape else a for name, a in arrays.items() if a.size > 1}
    matrices = [name for name, array in arrays.items() if array.ndim > 1]
    if not matrices and len({*map(len, arrays.values())}) == 1:
        return {"": Sheet(lambda _: _side_by_side(arrays))}
    sides = [[name for name in matrices if re.match(side, name)] for side in _SIDE_NAMES]
    if all(len(names) == 1 for names in sides):
        return {
            "": Sheet(lambda _: join_classes({name: _side_by_side({"": arrays[name]}) for (name,) in sides}))
        }
    matrices.sort(key=lambda name: (name.casefold().startswith("y"), bool(re.search(TEST_NAME, name))))
    return {name: Sheet(partial(_with_its_labels, name, arrays)) for name in matrices}


def _with_its_labels(name: str, arrays: Arrays, _: ReadOptions) -> Table:
    """They are the array that is named to match, as y_train is to X_train, or else the one vector that is as long."""
    matrix, suffix = arrays[name], re.sub(_POINTS_NAME, "", name.casefold())
    fitting = [key for key, array in arrays.items() if key != name and len(array) in matrix.shape[:2]]
    named = [key for key in fitting if re.sub(_LABELS_NAME, "", key.casefold()) == suffix]
    found = named or [key for key in fitting if arrays[key].shape == (max(matrix.shape),)]
    if len(found) != 1:
        return _side_by_side({"": matrix})
    labels = arrays[found[0]]
    points = matrix if len(matrix) == len(labels) else matrix.T  # some courses keep a point in each column
    return join_labels(_side_by_side({"": points}), _side_by_side({found[0]: labels}))


def _side_by_side(arrays: Arrays) -> Table:
    """Only a single column is named after its array."""
    given, columns = [], list[Column]()
    for name, array in arrays.items():
        if array.dtype.names:
            return _side_by_side({field: array[field] for field in array.dtype.names})
        if array.dtype.kind not in "biufSU":
            raise InputError("The array holds {kind}, not real numbers or text.", kind=clip(str(array.dtype)))
        parts = array.reshape(len(array), -1).T
        check_shape(len(array), len(columns) + len(parts))
        given += [name if len(parts) == 1 else ""] * len(parts)
        if array.dtype.kind in "SU":
            texts = np.char.decode(parts, errors="replace") if array.dtype.kind == "S" else parts
            columns += map(Column.of_cells, np.char.strip(texts).tolist())
        else:
            columns += map(Column.of_numbers, parts.astype(np.float64))
    names, lines = unique_names(given), np.arange(len(columns[0].numbers)) + 1
    return Table(names, dict(zip(names, columns, strict=True)), lines, ReadOptions(header=any(given)))
