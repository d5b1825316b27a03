"""A Table and a user's choices to a Dataset."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.dataset import Dataset
from pla_lab.data.tables.classes import Classes, class_key, label_classes
from pla_lab.data.tables.features import counter_notes, resolve_features, why_left_out
from pla_lab.data.tables.labels import propose_label
from pla_lab.data.tables.options import ColumnChoices
from pla_lab.data.tables.quoting import clip
from pla_lab.data.tables.sides import Sides, choose_sides, rare_class_notes
from pla_lab.data.tables.table import Table

STACKED_CELLS = 50_000


@dataclass(frozen=True, eq=False)
class Selection:
    dataset: Dataset
    choices: ColumnChoices
    # Every row with a label counts here, also one that is dropped or of a class that was not chosen.
    classes: dict[str, int]
    left_out: dict[str, Message]
    notes: tuple[Message, ...]
    lines: Ints
    table: Table
    dropped_rows: Ints

    @property
    def dropped(self) -> int:
        return len(self.dropped_rows)

    def dropped_lines(self, limit: int) -> list[tuple[int, Message]]:
        return [
            (int(self.table.lines[row]), _why_dropped(self.table, self.choices, row))
            for row in self.dropped_rows[:limit].tolist()
        ]


def select(table: Table, choices: ColumnChoices = ColumnChoices()) -> Selection:  # noqa: B008 (frozen)
    chosen = None if choices.features is None else resolve_features(table, choices.features)
    if choices.label is None:
        label, notes = propose_label(table, chosen or ())
    else:
        label, notes = table.resolve(choices.label), []
    if chosen and label in chosen:
        raise InputError("Column {name} cannot be both the label and a feature.", name=clip(label))
    classes = label_classes(table, label)
    features = chosen or _propose_features(table, label)
    classes = classes.without_strays(complete_rows(table, features))
    if chosen is None and table.declared.label is None:
        notes += counter_notes(table, features)
    notes += rare_class_notes(classes.counts())

    stated = _declared_names(table, label, classes)
    if stated and choices.positive is None and choices.negative is None:
        sides, names = Sides(*map(classes.find, stated)), stated
    else:
        sides = choose_sides(classes, choices.positive, choices.negative)
        names = sides.names(len(classes.names))
    return build(table, ColumnChoices(label, features, sides.positive, sides.negative), classes, names, notes)


def build(
    table: Table, choices: ColumnChoices, classes: Classes, names: tuple[str, str], notes: list[Message]
) -> Selection:
    """The selection for choices that are settled. `names` are shown for the positive and negative side."""
    label, features = choices.label or "", choices.features or ()
    signs = Sides(choices.positive, choices.negative).signs(classes)
    X, complete = feature_matrix(table, features)
    used = complete & (np.abs(signs) == 1)
    dropped = np.flatnonzero(~used & (signs != 0))
    if not used.any():
        if not len(dropped):
            raise InputError("No row is of the chosen classes.")
        raise InputError(
            "No row can be used. Line {line}: {why}",
            line=int(table.lines[dropped[0]]),
            why=_why_dropped(table, choices, int(dropped[0])),
        )
    for name, sign in zip(names, (1, -1), strict=True):
        if (signs == sign).any() and not (signs[used] == sign).any():
            notes = [*notes, Message("Every row of the class {name} was dropped.", name=clip(name))]
    in_use = {label, *features}
    left_out = {
        name: why_left_out(table, name) or Message("It was not chosen.")
        for name in table.names
        if name not in in_use
    }
    spelt = {class_key(name): name for name in names}
    known = tuple(spelt.get(class_key(name), name) for name in classes.names)
    dataset = Dataset(
        X if used.all() else X[used], classes.of_row[used], known, features, label, *names, table.lines[used]
    )
    return Selection(
        dataset, choices, classes.counts(), left_out, tuple(notes), table.lines[used], table, dropped
    )


def feature_matrix(table: Table, features: Sequence[str]) -> tuple[Floats, Bools]:
    """These columns for every row, and which rows have a number in each."""
    columns = [table.feature(name) for name in features]
    X = np.empty((len(table), len(columns)))
    # In blocks that stay in the cache, which is quicker for a large table.
    block = max(STACKED_CELLS // len(columns), 1_000)
    for start in range(0, len(table), block):
        for index, column in enumerate(columns):
            X[start : start + block, index] = column.numbers[start : start + block]
    return X, complete_rows(table, features)


def complete_rows(table: Table, features: Sequence[str]) -> Bools:
    complete = ~table.misshapen
    for name in features:
        complete &= table.feature(name).has_number
    return complete


def _propose_features(table: Table, label: str) -> tuple[str, ...]:
    features = tuple(name for name in table.names if name != label and why_left_out(table, name) is None)
    if not features:
        raise InputError(
            "Beside the label {name}, no column of numbers is left to be a feature. "
            "Choose the features, or check the separator and the decimal mark.",
            name=clip(label),
        )
    return features


def _declared_names(table: Table, label: str, classes: Classes) -> tuple[str, str] | None:
    """The positive and negative class that the file states, unless it has since been given others."""
    declared = table.declared
    if label != declared.label or not declared.positive or not declared.negative:
        return None
    names = declared.positive, declared.negative
    return names if set(map(classes.find, names)) >= set(classes.names) else None


def _why_dropped(table: Table, choices: ColumnChoices, row: int) -> Message:
    if table.misshapen[row]:
        return Message("Its cells do not line up with the columns.")
    lacking = (name for name in choices.features or () if not table.feature(name).has_number[row])
    name = next(lacking, choices.label or "")
    column = table.feature(name)
    if not column.has_word[row]:
        return Message("{name} is missing or not finite.", name=clip(name))
    return Message("{name} is {text}, which is not a number.", name=clip(name), text=clip(column.cell(row)))
