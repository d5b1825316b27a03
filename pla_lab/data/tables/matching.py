"""Several files: test rows read the way the training file was, labels in a file of their own, a file a class."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, listing, name_words, words
from pla_lab.data.tables.classes import Classes, class_key, column_classes, find_classes
from pla_lab.data.tables.features import FEWEST_FOR_A_PATTERN, names_rows, why_left_out
from pla_lab.data.tables.labels import label_candidates
from pla_lab.data.tables.selection import Features, Selection, build
from pla_lab.data.tables.table import LINES_PER_FILE, Column, ColumnChoices, Table, check_shape, unique_names

LABEL_STEMS = words("y label labels target targets 标签")
_CLASS_CODES = [[-1], [1]], [[0], [1]], [[1], [2]]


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
        is_known = np.array([*(name not in unknown for name in classes.names), False])
        place = np.where(is_known, np.cumsum(is_known) - 1, -1)
        classes = Classes([name for name in classes.names if name not in unknown], place[classes.of_row])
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
        labels = [table.declared.label, *(candidate.name for candidate in label_candidates(table)[:1])]
        names = [name for name in names if name != (labels[0] or labels[-1])]
    if len(names) != len(features):
        raise InputError(
            "The file has {count} columns of numbers, but needs one for each of: {names}.",
            count=len(names),
            names=listing(features),
        )
    return Features(table, names, {})


def _renamed(table: Table, wanted: Sequence[str], training: Selection) -> Table:
    """The table with just the wanted columns, under the names that they have in the training file."""
    source = training.table
    if table.entries and source.entries and not table.options.header:
        own = {name: name for name in wanted}  # a LIBSVM feature that the file never mentions is 0
    elif table.options.header and source.options.header:
        own = {name: _by_name(table, name) for name in wanted}
    else:
        own = _by_position(table, wanted, training)
    entries = table.entries
    if entries:
        place = {own[name]: index for index, name in enumerate(wanted)}
        places = np.array([place.get(name, -1) for name in table.names])[entries.places]
        entries = replace(
            entries,
            rows=entries.rows[places >= 0],
            places=places[places >= 0],
            values=entries.values[places >= 0],
        )
    columns = {name: table.columns[own[name]] for name in wanted if own[name] in table.columns}
    return replace(table, names=tuple(wanted), columns=columns, entries=entries)


def _by_name(table: Table, name: str) -> str:
    if found := table.find(name):
        return found
    raise InputError(
        "The file lacks the column {name} of the training data. Its columns are: {names}.",
        name=clip(name),
        names=listing(table.names),
    )


def _by_position(table: Table, wanted: Sequence[str], training: Selection) -> dict[str, str]:
    source, label = training.table, training.dataset.label

    def arrangements() -> Iterator[list[str]]:
        """All the training file's columns or only those in use, with or without the label."""
        empty = {
            name for name, column in source.columns.items() if not (column.has_number | column.has_word).any()
        }
        for unused in (set(), empty, set(source.names) - {*wanted, label}):
            names = [name for name in source.names if name not in unused]
            rest = [name for name in names if name != label]
            yield from (
                [[label, *rest]] if table.entries else [names, rest, *[[*rest, label]] * bool(source.entries)]
            )

    def holds_classes(name: str) -> bool:
        classes = find_classes(table.column(name))
        return bool(classes and classes.names and not _unknown(classes, training))

    fitting = [
        dict(zip(names, table.names, strict=True))
        for names in arrangements()
        if len(names) == len(table.names) and set(wanted) <= set(names)
    ]
    if not fitting:
        raise InputError(
            "The file has {count} columns and the training data has {expected}. "
            "Give both the same columns, or the same names in a header.",
            count=len(table.names),
            expected=len(source.names),
        )
    # "id, a, b" and "a, b, label" are equally wide. Only the values tell them apart.
    return min(fitting, key=lambda own: 1 if label not in own else 0 if holds_classes(own[label]) else 2)


def _unknown(classes: Classes, training: Selection) -> list[str]:
    known = {*map(class_key, (*training.classes, training.dataset.positive, training.dataset.negative))}
    return [name for name in classes.names if class_key(name) not in known]


def join_tables(tables: Mapping[str, Table]) -> Table:
    """Two files of which one holds only labels, or else one file for each class, by its name."""
    if len(tables) == 2:
        named = [table for stem, table in tables.items() if _is_named_labels(stem, table)]
        labels, features = sorted(
            tables.values(), key=lambda table: (table not in named, len(table) * len(table.names))
        )
        if len(named) == 1 or len(labels.names) != len(features.names):
            return join_labels(features, labels)
    return join_classes(tables)


def _is_named_labels(stem: str, table: Table) -> bool:
    """The name alone is not enough, since x and y may be two classes."""
    is_code = all(np.isin(column.numbers, (0, 1)).all() for column in table.columns.values())
    return bool(LABEL_STEMS.intersection(name_words(stem))) and (
        is_code or 1 in (len(table), len(table.names))
    )


def join_labels(features: Table, labels: Table) -> Table:
    """`labels` has a label for each row of `features`: as a column, one line, or a one-hot code."""
    shared = [
        name
        for name in labels.columns
        if labels.options.header and name in features.columns and names_rows(labels, name)
    ]
    names = [
        name
        for name in labels.columns
        if name not in shared and not (len(labels.names) > 1 and len(labels) > 1 and names_rows(labels, name))
    ]
    given = names[0] if len(names) == 1 and labels.options.header else "label"
    X = labels.matrix(names, np.arange(len(labels)))
    if len(labels) == 1 < len(features):
        column = Column.of_cells([column.cell(0) for column in labels.columns.values()])
    elif len(names) == 1:
        column = labels.columns[names[0]]
    elif names and np.isin(X, (0, 1)).all() and (X.sum(axis=1) == 1).all():
        column = Column.of_numbers(X.argmax(axis=1).astype(np.float64))
    else:
        raise InputError(
            "The labels must be one column, but their file has: {names}.", names=listing(labels.names)
        )
    if len(column.numbers) == len(features) + 1 and features.options.header and column.cell(0) == "0":
        column = column.take(slice(1, None))  # pandas names an unnamed column 0
    if len(column.numbers) != len(features):
        raise InputError(
            "There are {labels:,} labels for {rows:,} rows of {columns:,} columns. Give one label for each row.",
            labels=len(column.numbers),
            rows=len(features),
            columns=len(features.names),
        )
    for name in shared:
        if any(
            labels.columns[name].cell(row) != features.columns[name].cell(row) for row in range(len(features))
        ):
            raise InputError(
                "Column {name} differs between the two files. Sort both in the same order.", name=clip(name)
            )
    return _with_label(replace(features, notes=features.notes + labels.notes), given, column)


def join_classes(tables: Mapping[str, Table]) -> Table:
    """Each table holds the rows of the class that names it."""
    first = next(iter(tables.values()))
    check_shape(sum(map(len, tables.values())), len(first.names))
    parts: dict[str, list[Column]] = {name: [] for name in first.names}
    all_labelled = all(map(_has_labels, tables.values()))
    for stem, table in tables.items():
        if (
            table.declared.label
            or all_labelled
            or (
                {"train", "training", "test", "testing"} & set(name_words(stem))
                and len({*map(_without_role, tables)}) == 1
            )
        ):
            raise InputError(
                "{file} is a data set of its own, not one class. Give one file, and any other as the test file.",
                file=clip(stem),
            )
        own = (
            [table.find(name) for name in first.names]
            if table.options.header and first.options.header
            else list(table.names)
        )
        if len(table.names) != len(first.names) or None in own:
            raise InputError(
                "The files have different columns: {first} and {other}.",
                first=listing(first.names),
                other=listing(table.names),
            )
        for name, own_name in zip(first.names, own, strict=True):
            parts[name].append(table.column(own_name or ""))
    lengths = [len(table) for table in tables.values()]
    joined = replace(
        first,
        columns={name: _stacked(columns) for name, columns in parts.items()},
        lines=np.concatenate(
            [table.lines + k * LINES_PER_FILE for k, table in enumerate(tables.values(), 1)]
        ),
        misshapen=np.concatenate(
            [table.misshapen + sum(lengths[:k]) for k, table in enumerate(tables.values())]
        ),
        notes=tuple(
            Message("In {file}: {why}", file=clip(stem), why=note)
            for stem, table in tables.items()
            for note in table.notes
        ),
        # A row counter starts again in each file, so only the files one by one show it.
        row_names=tuple(name for name in first.columns if names_rows(first, name)),
        entries=None,
        typed=None,
    )
    # A column that repeats each file's class would give it away as a feature.
    for name in (first.names[-1], first.names[0]):
        values = [np.unique(part.numbers).tolist() for part in parts[name]]
        if sum(lengths) >= FEWEST_FOR_A_PATTERN and len(parts) > 2 and sorted(values) in _CLASS_CODES:
            return replace(joined, declared=ColumnChoices(name))
    return _with_label(
        joined, "class", Column.of_cells(list(tables)).take(np.repeat(np.arange(len(tables)), lengths))
    )


def _has_labels(table: Table) -> bool:
    """Whether a column holds several classes, and its name or its values leave no doubt."""
    best = label_candidates(table)[:1] if len(table) >= FEWEST_FOR_A_PATTERN else []
    return any({"±1", "last"} <= each.traits or {"named", "two classes"} <= each.traits for each in best)


def _without_role(stem: str) -> str:
    return " ".join(word for word in name_words(stem) if not word.startswith(("train", "test")))


def _stacked(columns: list[Column]) -> Column:
    place = {
        text: code
        for code, text in enumerate(dict.fromkeys(text for column in columns for text in column.texts))
    }
    codes = [np.array([*map(place.__getitem__, column.texts), -1])[column.codes] for column in columns]
    return Column(np.concatenate([column.numbers for column in columns]), np.concatenate(codes), tuple(place))


def _with_label(table: Table, name: str, column: Column) -> Table:
    names = unique_names([*table.names, name])
    return replace(
        table, names=names, columns=table.columns | {names[-1]: column}, declared=ColumnChoices(names[-1])
    )
