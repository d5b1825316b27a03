"""One table from several: labels in a file of their own, a file for each class, or a heading for each."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, listing, name_words, to_number, word_set
from pla_lab.data.tables.features import FEWEST_FOR_A_PATTERN, identifies_rows
from pla_lab.data.tables.labels import TOOK_AS_LABEL, label_candidates
from pla_lab.data.tables.table import LINES_PER_FILE, Column, ColumnChoices, Table, check_shape, unique_names

LABEL_STEMS = word_set("y label labels target targets 标签")


def join_tables(tables: Mapping[str, Table]) -> Table:
    """Two files of which one holds only labels, or else one file for each class, by its name."""
    if len(tables) == 2:
        named = [table for stem, table in tables.items() if _is_named_labels(stem, table)]
        labels, features = sorted(tables.values(), key=lambda t: (t not in named, len(t) * len(t.names)))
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
    ids = [name for name in labels.columns if is_table and identifies_rows(labels, name)]
    names = [name for name in labels.columns if name not in ids]
    column = _one_column(labels, names, len(features))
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
    name = names[0] if len(names) == 1 and labels.options.header else "label"
    return _with_label(replace(features, notes=features.notes + labels.notes), name, column)


def _one_column(labels: Table, names: list[str], rows: int) -> Column:
    if len(labels) == 1 < rows:
        return Column.of_cells([column.cell(0) for column in labels.columns.values()])
    if len(names) == 1:
        return labels.columns[names[0]]
    code = labels.matrix(names, np.arange(len(labels)))
    if names and np.isin(code, (0, 1)).all() and (code.sum(axis=1) == 1).all():
        return Column.of_numbers(code.argmax(axis=1).astype(np.float64))
    raise InputError(
        "The labels must be one column, but their file has: {names}.", names=listing(labels.names)
    )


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
        row_names=tuple(name for name in first.columns if identifies_rows(first, name)),
    )
    file_of_row = np.repeat(np.arange(len(tables)), lengths)
    return _with_classes(joined, Column.of_texts(list(tables)).take(file_of_row))


def with_headed_classes(table: Table, headings: Mapping[int, str]) -> Table:
    """With the classes that headings such as "Class 1" give the rows below, unless the rows have their own."""
    lines = sorted(headings)
    if len(set(headings.values())) < 2 or lines[0] > table.lines[0] or _has_label(table, or_words=True):
        return table
    note = Message("Headings such as {name} give the classes of the rows below.")
    table = table.with_note(note.filled(name=clip(headings[lines[0]])))
    classes = Column.of_texts([headings[line] for line in lines])
    return _with_classes(table, classes.take(np.searchsorted(lines, table.lines) - 1))


def _has_label(table: Table, *, or_words: bool = False) -> bool:
    """Whether a column holds several classes, and its name or its values leave no doubt."""
    return any(
        best.has("±1", "last")
        or (or_words and best.has("words", "last"))
        or (best.naming, best.classes) == ("label", 2)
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
