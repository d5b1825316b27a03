"""A test file, or a file to predict, read the way the training file was."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, listing
from pla_lab.data.tables.classes import Classes, class_key, column_classes, find_classes
from pla_lab.data.tables.features import why_left_out
from pla_lab.data.tables.labels import label_candidates
from pla_lab.data.tables.selection import Features, Selection, build
from pla_lab.data.tables.table import Table, unique_names


def select_like(table: Table, training: Selection) -> Selection:
    """A test file with the training file's columns, and its classes on the same sides."""
    data = training.dataset
    table = _renamed(table, (*training.features.columns, data.label), training)
    features = replace(training.features, table=table)
    classes, notes = column_classes(table, data.label).without_strays(features.lacking < 0), []
    if unknown := _unknown(classes, training):
        # With two classes, most likely the files code them differently, as 0/1 and ±1.
        if len(training.classes) <= 2 or unknown == classes.names:
            raise InputError(
                "The test file has classes that the training data lacks: {unknown}. The training classes are: {names}.",
                unknown=listing(unknown),
                names=listing(list(training.classes)),
            )
        notes.append(
            Message("Classes that the training data lacks are not used: {names}.", names=listing(unknown))
        )
        classes = classes.only(np.array([name not in unknown for name in classes.names]))
    choices = replace(training.choices, first_rows=None)
    return build(features, choices, classes, (data.positive, data.negative), notes)


def unlabelled_rows(table: Table, features: Sequence[str], training: Selection | None) -> Features:
    """The training data's features in a file to predict. `features` names them if they came from no file."""
    if training:
        return replace(training.features, table=_renamed(table, training.features.columns, training))
    if table.options.header and any(map(table.find, features)):
        return Features(table, [_by_name(table, name) for name in features], {})
    names = [name for name in table.names if why_left_out(table, name) is None]
    if len(names) == len(features) + 1:
        label = table.declared.label or next((each.name for each in label_candidates(table)), None)
        names = [name for name in names if name != label]
    if len(names) != len(features):
        raise InputError(
            "The file has {count} columns of numbers, but needs one for each of: {names}.",
            count=len(names),
            names=listing(features),
        )
    return Features(table, names, {})


def _renamed(table: Table, wanted: Sequence[str], training: Selection) -> Table:
    """The table with the wanted columns under the names that they have in the training file."""
    if table.options.header and training.table.options.header:
        new = {_by_name(table, name): name for name in wanted}
    elif table.sparse is not None and training.table.sparse is not None and not table.options.header:
        return table  # in LIBSVM, an index is a name
    else:
        new = _by_position(table, wanted, training)
    names = unique_names([new.get(name, "") for name in table.names])
    new = dict(zip(table.names, names, strict=True))
    return replace(table, names=names, columns={new[old]: each for old, each in table.columns.items()})


def _by_name(table: Table, name: str) -> str:
    if found := table.find(name):
        return found
    raise InputError(
        "The file lacks the column {name} of the training data. Its columns are: {names}.",
        name=clip(name),
        names=listing(table.names),
    )


def _by_position(table: Table, wanted: Sequence[str], training: Selection) -> dict[str, str]:
    """The file may have all the training file's columns or only those in use, with or without the label."""
    source, label, fitting = training.table, training.dataset.label, list[list[str]]()
    empty = {name for name, column in source.columns.items() if column.is_empty}
    for unused in (set(), empty, set(source.names) - {*wanted, label}):
        names = [name for name in source.names if name not in unused]
        rest = [name for name in names if name != label]
        orders = [[label, *rest]] if table.sparse is not None else [names, rest]
        if source.sparse is not None:  # LIBSVM has its label first, and other files last
            orders.append([*rest, label])
        fitting += [order for order in orders if len(order) == len(table.names) and set(wanted) <= set(order)]
    if not fitting:
        raise InputError(
            "The file has {count} columns and the training data has {expected}. "
            "Give both the same columns, or the same names in a header.",
            count=len(table.names),
            expected=len(source.names),
        )

    def misfit(order: list[str]) -> int:
        """The columns "id, a, b" and "a, b, label" are equally wide. Only the values tell them apart."""
        if label not in order:
            return 1
        classes = find_classes(table.column(table.names[order.index(label)]))
        return 0 if classes and classes.names and not _unknown(classes, training) else 2

    return dict(zip(table.names, min(fitting, key=misfit), strict=True))


def _unknown(classes: Classes, training: Selection) -> list[str]:
    known = {*map(class_key, (*training.classes, training.dataset.positive, training.dataset.negative))}
    return [name for name in classes.names if class_key(name) not in known]
