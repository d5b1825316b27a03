"""A second file, read the way the training file was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pla_core.arrays import Bools, Floats
from pla_core.messages import InputError, Message
from pla_lab.data.tables.classes import Classes, class_key, find_classes, label_classes
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.features import why_left_out
from pla_lab.data.tables.labels import label_candidates
from pla_lab.data.tables.limits import check_shape
from pla_lab.data.tables.quoting import clip, listing
from pla_lab.data.tables.selection import Selection, build, complete_rows, feature_matrix
from pla_lab.data.tables.table import Table


def select_like(table: Table, training: Selection) -> Selection:
    """A test file with the training file's columns, and its classes on the same sides."""
    label, features = training.dataset.label, training.dataset.features
    table = _renamed(table, (*features, label), training)
    classes = label_classes(table, label).without_strays(complete_rows(table, features))
    names = training.dataset.positive, training.dataset.negative
    return build(table, training.choices, classes, names, _check_classes(classes, training))


def unlabelled_rows(
    table: Table, features: tuple[str, ...], training: Selection | None
) -> tuple[Floats, Bools]:
    """The features of every row, and which rows have them all. The others hold NaN."""
    if training is None:
        return feature_matrix(table, _find_features(table, features))
    return feature_matrix(_renamed(table, features, training), features)


def _renamed(table: Table, wanted: Sequence[str], training: Selection) -> Table:
    """The table with just the wanted columns, under the names that they have in the training file."""
    source = training.table
    if table.sparse and source.sparse:
        check_shape(len(table), len(wanted))
        zeros = Column.of_numbers(np.zeros(len(table)))
        return replace(table, columns={name: table.columns.get(name, zeros) for name in wanted})
    if table.options.header and source.options.header:
        own = {name: _by_name(table, name) for name in wanted}
    else:
        own = _by_position(table, wanted, training)
    return replace(table, columns={name: table.columns[own[name]] for name in wanted})


def _by_name(table: Table, name: str) -> str:
    found = table.find(name)
    if found is None:
        raise InputError(
            "The file lacks the column {name} of the training data. Its columns are: {names}.",
            name=clip(name),
            names=listing(table.names),
        )
    return found


def _by_position(table: Table, wanted: Sequence[str], training: Selection) -> dict[str, str]:
    label = training.dataset.label
    fitting = [
        dict(zip(names, table.names, strict=True))
        for names in _arrangements(table, wanted, training)
        if len(names) == len(table.names) and set(wanted) <= set(names)
    ]
    if not fitting:
        raise InputError(
            "The file has {count} columns and the training data has {expected}. "
            "Give both the same columns, or the same names in a header.",
            count=len(table.names),
            expected=len(training.table.names),
        )
    # "id, a, b" and "a, b, label" are equally wide. Only the values tell them apart.
    labelled = (
        own for own in fitting if label in own and _holds_classes(table.columns[own[label]], training)
    )
    return next(labelled, next((own for own in fitting if label not in own), fitting[0]))


def _arrangements(table: Table, wanted: Sequence[str], training: Selection) -> Iterator[list[str]]:
    """The file may have all the training file's columns or only those in use, with or without the label."""
    source, label = training.table, training.dataset.label
    filled = [name for name in source.names if not source.columns[name].is_empty]
    in_use = {*wanted, label}
    for names in (list(source.names), filled, [name for name in filled if name in in_use]):
        unlabelled = [name for name in names if name != label]
        if table.sparse:
            yield [label, *unlabelled]
        else:
            yield names
            yield unlabelled
            if source.sparse:
                yield [*unlabelled, label]


def _holds_classes(column: Column, training: Selection) -> bool:
    classes = find_classes(column)
    return classes is not None and bool(classes.names) and not _unknown(classes, training)


def _unknown(classes: Classes, training: Selection) -> list[str]:
    known = {*map(class_key, (*training.classes, training.dataset.positive, training.dataset.negative))}
    return [name for name in classes.names if class_key(name) not in known]


def _find_features(table: Table, features: Sequence[str]) -> Sequence[str]:
    """For data that came from no file: by name, or else the columns of numbers in order."""
    if table.options.header and any(map(table.find, features)):
        return [_by_name(table, name) for name in features]
    names = [name for name in table.names if why_left_out(table, name) is None]
    if len(names) == len(features) + 1:
        label = next(iter(label_candidates(table)), None)
        names = [name for name in names if name != label]
    if len(names) != len(features):
        raise InputError(
            "The file has {count} columns of numbers, but needs one for each of: {names}.",
            count=len(names),
            names=listing(features),
        )
    return names


def _check_classes(classes: Classes, training: Selection) -> list[Message]:
    unknown = _unknown(classes, training)
    if not unknown:
        return []
    # Most likely the two files code their classes differently, as 0/1 and ±1.
    if len(training.classes) <= 2 or len(unknown) == len(classes.names):
        raise InputError(
            "The test file has classes that the training data lacks: {unknown}. "
            "The training classes are: {names}.",
            unknown=listing(unknown),
            names=listing(list(training.classes)),
        )
    if None in (training.choices.positive, training.choices.negative):
        return [
            Message(
                "Classes that the training data lacks count as the rest: {names}.", names=listing(unknown)
            )
        ]
    return [Message("Classes that the training data lacks are not used: {names}.", names=listing(unknown))]
