"""Several files: test rows read the way the training file was, labels in a file of their own, a file a class."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, listing, name_words, to_number, words
from pla_lab.data.tables.classes import Classes, class_key, column_classes, find_classes
from pla_lab.data.tables.proposals import (
    FEWEST_FOR_A_PATTERN,
    TOOK_AS_LABEL,
    label_candidates,
    names_rows,
    why_left_out,
)
from pla_lab.data.tables.selection import Features, Selection, build
from pla_lab.data.tables.table import LINES_PER_FILE, Column, ColumnChoices, Table, check_shape, unique_names

LABEL_STEMS = words("y label labels target targets 标签")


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
        orders += [[*rest, label]] * (source.sparse is not None)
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
    holds_labels = is_code or 1 in (len(table), len(table.names))
    return holds_labels and not LABEL_STEMS.isdisjoint(name_words(stem))


def join_labels(features: Table, labels: Table) -> Table:
    """`labels` has a label for each row of `features`: as a column, one line, or a one-hot code."""
    is_table = len(labels.names) > 1 and len(labels) > 1
    ids = [name for name in labels.columns if is_table and names_rows(labels, name)]
    names = [name for name in labels.columns if name not in ids]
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
    for name in (name for name in ids if labels.options.header and name in features.columns):
        own, other = labels.columns[name], features.columns[name]
        if any(own.cell(row) != other.cell(row) for row in range(len(features))):
            raise InputError(
                "Column {name} differs between the two files. Sort both in the same order.", name=clip(name)
            )
    return _with_label(replace(features, notes=features.notes + labels.notes), given, column)


def join_classes(tables: Mapping[str, Table]) -> Table:
    """Each table holds the rows of the class that names it."""
    first, lengths = next(iter(tables.values())), [len(table) for table in tables.values()]
    check_shape(sum(lengths), len(first.names))
    # Names such as hw_train and hw_test differ only in the files' roles.
    topics = {re.sub("(train|test)(ing)?", "", stem.casefold()) for stem in tables}
    are_splits = len(topics) == 1 and len({*map(str.casefold, tables)}) > 1
    are_labelled = all(len(table) >= FEWEST_FOR_A_PATTERN and _has_label(table) for table in tables.values())
    parts, notes = [], list[Message]()
    for stem, table in tables.items():
        if table.declared.label or are_labelled or are_splits:
            raise InputError(
                "{file} is a data set of its own, not one class. Give one file, and any other as the test file.",
                file=clip(stem),
            )
        by_name = table.options.header and first.options.header
        own = list(map(table.find, first.names)) if by_name else table.names
        if len(table.names) != len(first.names) or None in own:
            raise InputError(
                "The files have different columns: {first} and {other}.",
                first=listing(first.names),
                other=listing(table.names),
            )
        parts.append([table.column(name) for name in own if name])
        notes += [Message("In {file}: {why}", file=clip(stem), why=note) for note in table.notes]
    joined = Table(
        first.names,
        dict(zip(first.names, map(_stacked, zip(*parts, strict=True)), strict=True)),
        np.concatenate([table.lines + k * LINES_PER_FILE for k, table in enumerate(tables.values(), 1)]),
        first.options,
        np.concatenate([table.misshapen + sum(lengths[:k]) for k, table in enumerate(tables.values())]),
        tuple(notes),
        first.sheets,
        # A row counter starts again in each file, so only the files one by one show it.
        row_names=tuple(name for name in first.columns if names_rows(first, name)),
    )
    file_of_row = np.repeat(np.arange(len(tables)), lengths)
    return _with_classes(joined, Column.of_texts(list(tables)).take(file_of_row))


def with_blocks(table: Table, headings: Mapping[int, str]) -> Table:
    """With the classes that headings such as "Class 1" give the rows below, unless the rows have their own."""
    lines = sorted(headings)
    if len(set(headings.values())) < 2 or lines[0] > table.lines[0] or _has_label(table, "words"):
        return table
    note = Message("Headings such as {name} give the classes of the rows below.")
    table = replace(table, notes=(note.filled(name=clip(headings[lines[0]])), *table.notes))
    classes = Column.of_texts([headings[line] for line in lines])
    return _with_classes(table, classes.take(np.searchsorted(lines, table.lines) - 1))


def _has_label(table: Table, *also: str) -> bool:
    """Whether a column holds several classes, and its name or its values leave no doubt."""
    return any(
        (best.place == "last" and best.values in ("±1", *also)) or (best.called, best.classes) == ("label", 2)
        for best in label_candidates(table)[:1]
    )


def _with_classes(table: Table, classes: Column) -> Table:
    """A column that repeats the classes as codes is the label. As a feature it would give them away."""
    count = len(classes.texts)
    for name in (table.names[-1], table.names[0]) if len(table.names) > 2 else ():
        codes = table.columns[name].numbers
        is_code = set(np.unique(codes)) in ({-1, 1}, set(range(count)), set(range(1, count + 1)))
        if len(table) >= 2 * count and is_code and len(set(zip(codes, classes.codes, strict=True))) == count:
            notes = (*table.notes, TOOK_AS_LABEL.filled(name=clip(name)))
            return replace(table, notes=notes, declared=ColumnChoices(name))
    return _with_label(table, "class", classes.with_numbers(map(to_number, classes.texts)))


def _stacked(columns: Sequence[Column]) -> Column:
    texts = Column.of_texts([text for column in columns for text in (*column.texts, "")])
    ends = np.cumsum([len(column.texts) + 1 for column in columns])[:-1]
    codes = [own[column.codes] for own, column in zip(np.split(texts.codes, ends), columns, strict=True)]
    return Column(np.concatenate([column.numbers for column in columns]), np.concatenate(codes), texts.texts)


def _with_label(table: Table, name: str, column: Column) -> Table:
    names = unique_names([*table.names, name])
    columns = table.columns | {names[-1]: column}
    return replace(table, names=names, columns=columns, declared=ColumnChoices(names[-1]))
