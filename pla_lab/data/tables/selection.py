"""A Table and a user's choices to a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.dataset import REST, Dataset
from pla_lab.data.tables.cells import clip
from pla_lab.data.tables.classes import Classes, Sides, class_key, column_classes, find_classes
from pla_lab.data.tables.features import FEW_ROWS, counts_up, one_hot_partners, propose_features, why_left_out
from pla_lab.data.tables.labels import propose_label
from pla_lab.data.tables.table import (
    LINES_PER_FILE,
    USE_LESS,
    ColumnChoices,
    Table,
    check_shape,
    unique_names,
)

# Of more features than this, those that are zero in every row in use are left out.
MANY_FEATURES = 1_000


@dataclass(frozen=True, eq=False)
class Features:
    """Some of a table's columns as numbers. `categories` has the values of each column that is one-hot."""

    table: Table
    columns: Sequence[str]
    categories: dict[str, list[str]]

    def _coded(self, name: str) -> range:
        """The places of a category's values that get a feature. Of two, the later is enough."""
        count = len(self.categories[name])
        return range(1 if count == 2 else 0, count)

    @cached_property
    def names(self) -> list[str]:
        names = []
        for name in self.columns:
            values = self.categories.get(name)
            names += [f"{name}={values[place]}" for place in self._coded(name)] if values else [name]
        return names

    @cached_property
    def _codes(self) -> dict[str, Ints]:
        """For each category, each row's place among its values, or −1."""
        codes = {}
        for name, values in self.categories.items():
            own = find_classes(self.table.column(name)) or Classes([], np.full(len(self.table), -1))
            place = {class_key(value): index for index, value in enumerate(values)}
            codes[name] = np.array([*(place.get(class_key(each), -1) for each in own.names), -1])[own.of_row]
        return codes

    @cached_property
    def lacking(self) -> Ints:
        """For each row, the place of the first column without a value. −1 if it has all."""
        lacking = np.full(len(self.table), -1)
        for place, name in reversed(list(enumerate(self.columns))):
            if name in self.categories:
                lacking[self._codes[name] < 0] = place
            elif name in self.table.columns:
                lacking[~self.table.feature(name).has_number] = place
        lacking[self.table.misshapen] = 0
        return lacking

    def matrix(self, rows: Ints) -> Floats:
        check_shape(len(rows), len(self.names), USE_LESS)
        X = self.table.matrix(self.columns, rows)
        if not self.categories:
            return X
        blocks = [
            self._codes[name][rows, None] == self._coded(name) if name in self.categories else X[:, [j]]
            for j, name in enumerate(self.columns)
        ]
        return np.hstack(blocks, dtype=np.float64)

    def why_unusable(self, row: int, otherwise: str = "") -> Message:
        if row in self.table.misshapen:
            return Message("Its cells do not line up with the columns.")
        name = self.columns[self.lacking[row]] if self.lacking[row] >= 0 else otherwise
        column = self.table.column(name)
        text = clip(column.cell(row))
        if name in self.categories and (column.has_word[row] or column.has_number[row]):
            return Message("{name} is {text}, which is none of its categories.", name=clip(name), text=text)
        if column.has_word[row] and self.table.feature(name).is_numeric:
            return Message("{name} is {text}, which is not a number.", name=clip(name), text=text)
        if column.has_word[row] or column.has_number[row]:
            return Message("{name} is {text}, which cannot be used.", name=clip(name), text=text)
        return Message("{name} is missing or not finite.", name=clip(name))


@dataclass(frozen=True, eq=False)
class Selection:
    dataset: Dataset
    choices: ColumnChoices  # settled: they select the same rows again
    classes: dict[str, int]  # counting every row with a label, also one that is dropped or not chosen
    notes: tuple[Message, ...]
    features: Features
    dropped_rows: Ints

    @property
    def table(self) -> Table:
        return self.features.table

    @property
    def dropped(self) -> int:
        return len(self.dropped_rows)

    @property
    def all_notes(self) -> tuple[Message, ...]:
        return *self.table.notes, *self.notes

    @cached_property
    def zero_columns(self) -> list[str]:
        """The columns of a wide table that are not in use, and are zero in every row that is."""
        unused = set(self.table.names) - {self.choices.label, *self.features.columns}
        if len(self.table.names) <= MANY_FEATURES:
            return []
        zero = unused - _not_zero(self.table, np.searchsorted(self.table.lines, self.dataset.ids))
        return [name for name in self.table.names if name in zero]

    @property
    def with_zero_columns(self) -> tuple[str, ...]:
        return tuple(sorted([*self.features.columns, *self.zero_columns], key=self.table.place.__getitem__))

    @cached_property
    def left_out(self) -> dict[str, Message]:
        table, label = self.table, self.choices.label or ""
        partners, in_use = one_hot_partners(table, label), {label, *self.features.columns, *self.zero_columns}
        gives_away = Message("With the label it makes one one-hot code, so it would give the class away.")
        not_chosen = Message("It was not chosen.")
        unused = (name for name in table.names if name not in in_use)
        return {n: gives_away if n in partners else why_left_out(table, n) or not_chosen for n in unused}

    def dropped_lines(self, limit: int) -> list[tuple[int, Message]]:
        return _explained(self.features, self.choices.label or "", self.dropped_rows[:limit])


def select(table: Table, choices: ColumnChoices = ColumnChoices()) -> Selection:  # noqa: B008 (frozen)
    if choices.first_rows is not None and choices.first_rows < 1:
        raise InputError("The number of first rows must be at least 1.")
    one_hot = tuple(dict.fromkeys(map(table.resolve, choices.one_hot)))
    columns = tuple(dict.fromkeys([*map(table.resolve, choices.features or ()), *one_hot]))
    label, notes = (
        propose_label(table, columns) if choices.label is None else (table.resolve(choices.label), [])
    )
    if label in columns:
        raise InputError("Column {name} cannot be both the label and a feature.", name=clip(label))
    classes = column_classes(table, label, choices.first_rows)
    if choices.features is None:
        columns, one_hot = propose_features(table, label, one_hot)
    if not columns:
        raise InputError("Choose at least one feature column.")
    one_hot = tuple(name for name in columns if name in one_hot or table.holds_text(name))
    features = Features(table, columns, {name: column_classes(table, name).names for name in one_hot})
    classes = classes.without_strays(features.lacking[: choices.first_rows] < 0)
    notes += _cautions(table, () if choices.features else columns, classes)
    sides, shown = _sides(table, label, classes, choices)
    settled = ColumnChoices(label, columns, *sides, one_hot, choices.first_rows)
    return build(features, settled, classes, shown, notes, drops_zeros=choices.features is None)


def _cautions(table: Table, proposed: Sequence[str], classes: Classes) -> list[Message]:
    """Features that may only number the rows, and slips in a label that make a class of their own."""
    suspects = proposed if len(table) >= FEW_ROWS and not table.is_own_download else ()
    counters = [name for name in suspects if name in table.columns and counts_up(table.columns[name])]
    counts = Message(
        "Column {name} counts upwards and is a feature. If it only numbers the rows, leave it out."
    )
    notes, rows_of = [counts.filled(name=clip(name)) for name in counters[:3]], classes.counts()
    rare = [name for name, count in rows_of.items() if count == 1]
    if len(rows_of) > 2 and len(rare) <= 3 and max(rows_of.values()) > 1:
        notes += [Message("Only one row has the class {name}. Is it mistyped?", name=clip(n)) for n in rare]
    return notes


def build(
    features: Features,
    choices: ColumnChoices,
    classes: Classes,
    shown: tuple[str, str],
    notes: list[Message],
    drops_zeros: bool = False,
) -> Selection:
    """The selection for settled choices. `shown` names the two sides."""
    table, label = features.table, choices.label or ""
    rest = 1 if choices.positive is None else -1 if choices.negative is None else 0
    named = {class_key(name): sign for name, sign in ((choices.positive, 1), (choices.negative, -1)) if name}
    # For each row: ±1, or 0 if its class is not chosen, or NaN if it has none.
    signs = np.array([*(named.get(class_key(name), rest) for name in classes.names), np.nan])[classes.of_row]
    used: Bools = (features.lacking[: len(signs)] < 0) & (np.abs(signs) == 1)
    rows, dropped = np.flatnonzero(used), np.flatnonzero(~used & (signs != 0))
    if not len(rows):
        for line, why in _explained(features, label, dropped[:1]):
            raise InputError("No row can be used. Line {line}: {why}", line=line, why=why)
        raise InputError("No row is of the chosen classes.")
    for name, sign in zip(shown, (1, -1), strict=True):
        if len(dropped) and sign in signs[dropped] and sign not in signs[rows]:
            notes.append(Message("Every row of the class {name} was dropped.", name=clip(name)))
    if drops_zeros and len(features.columns) > MANY_FEATURES:
        needed = _not_zero(table, rows) | set(features.categories)
        columns = tuple(name for name in features.columns if name in needed) or tuple(features.columns[:1])
        if zeros := len(features.columns) - len(columns):
            note = Message("Features that are zero in every row in use, and keep the weight 0: {count:,}.")
            notes.append(note.filled(count=zeros))
        features, choices = replace(features, columns=columns), replace(choices, features=columns)
    spelt = {class_key(name): name for name in shown}
    known = tuple(spelt.get(class_key(name), name) for name in classes.names)
    names = unique_names([label, *features.names])[1:]
    X, class_of = features.matrix(rows), classes.of_row[rows]
    dataset = Dataset(X, class_of, known, names, label, *shown, table.lines[rows])
    return Selection(dataset, choices, classes.counts(), tuple(notes), features, dropped)


def _explained(features: Features, label: str, rows: Ints) -> list[tuple[int, Message]]:
    explained = []
    for row in rows.tolist():
        file, line = divmod(int(features.table.lines[row]), LINES_PER_FILE)
        why = features.why_unusable(row, label)
        if file:
            stem = features.table.column(features.table.names[-1]).cell(row)
            why = Message("In {file}: {why}", file=clip(stem), why=why)
        explained.append((line, why))
    return explained


def _not_zero(table: Table, rows: Ints) -> set[str]:
    names = {name for name in table.columns if table.feature(name).numbers[rows].any()}
    if table.sparse is not None:
        names.update(table.names[place] for place in np.unique(table.sparse[rows].nonzero()[1]).tolist())
    return names


def _sides(
    table: Table, label: str, classes: Classes, choices: ColumnChoices
) -> tuple[Sides, tuple[str, str]]:
    """The class on each side, and the names to show for them."""
    stated = table.declared.positive or "", table.declared.negative or ""
    as_stated = classes.find(stated[0]), classes.find(stated[1])
    unchanged = (choices.positive, choices.negative) in ((None, None), as_stated)
    if all(stated) and label == table.declared.label and unchanged and set(as_stated) >= set(classes.names):
        return as_stated, stated
    positive, negative = classes.sides(choices.positive, choices.negative)
    if len(classes.names) == 1 and (positive == "1" or negative in ("-1", "0")):
        # A file of +1 alone still has −1 as its other side.
        return (positive, negative), ("1", negative or "-1")
    return (positive, negative), (positive or REST, negative or REST)
