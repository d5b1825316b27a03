"""Changes made by hand, kept apart from the data beneath them.

They name rows by id, and columns and classes by name, so they outlive any choice of features or sides.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pla_core import InputError
from pla_lab.data.dataset import Dataset

# By column: a feature's number, or the class in the label column.
Cells = Mapping[str, float | str]

MOST_EDITED_POINTS = 10_000


def cells_of(dataset: Dataset, x: Iterable[float], class_name: str) -> Cells:
    return {**dict(zip(dataset.features, x, strict=True)), dataset.label: class_name}


@dataclass(frozen=True)
class Edits:
    """None stands for an erased row. The added rows have the ids −1, −2, …"""

    cleared: bool = False  # none of the original rows is left
    changed: Mapping[int, Cells | None] = field(default_factory=dict)  # by id; only the cells that differ
    added: tuple[Cells | None, ...] = ()

    def __post_init__(self) -> None:
        if len(self.added) + len(self.changed) > MOST_EDITED_POINTS:
            raise InputError("The limit is {limit:,} points edited by hand.", limit=MOST_EDITED_POINTS)

    def __bool__(self) -> bool:
        return bool(self.cleared or self.changed or any(self.added))

    def apply(self, original: Dataset) -> Dataset:
        if not self:
            return original
        base = original.take(np.zeros(0, np.intp)) if self.cleared else original
        placed = self._placed(original)
        ids = np.append(base.ids, np.array(list(placed), np.int64))
        X = np.vstack([base.X, np.zeros((len(placed), len(base.features)))])
        class_of = np.append(base.class_of, np.zeros(len(placed), np.int64))
        kept = np.ones(len(ids), bool)

        touched = np.flatnonzero(np.isin(base.ids, list(self.changed))).tolist()
        rows = [(row, self.changed[int(ids[row])]) for row in touched]
        columns = {name: place for place, name in enumerate(base.features)}
        classes = {name: place for place, name in enumerate(base.classes)}
        for row, cells in [*rows, *enumerate(placed.values(), len(base.ids))]:
            kept[row] = cells is not None
            for name, value in (cells or {}).items():
                if name == base.label and isinstance(value, str):
                    class_of[row] = classes.setdefault(value, len(classes))
                elif name in columns and not isinstance(value, str):
                    X[row, columns[name]] = value
        edited = replace(original, X=X, class_of=class_of, classes=tuple(classes), ids=ids)
        return edited.take(kept & (edited.y != 0))

    def _placed(self, original: Dataset) -> dict[int, Cells]:
        """By id, the added rows that have every feature in use, and a class that is in use."""
        return {
            -place: cells
            for place, cells in enumerate(self.added, 1)
            if cells
            and all(isinstance(cells.get(name), float) for name in original.features)
            and isinstance(name := cells.get(original.label), str)
            and original.sign_of(name)
        }

    def waiting(self, original: Dataset) -> int:
        """How many added rows belong to other features or classes, and return with them."""
        return sum(map(bool, self.added)) - len(self._placed(original))

    def adding(self, rows: Iterable[Cells]) -> "Edits":
        return replace(self, added=(*self.added, *rows))

    def changing(self, rows: Mapping[int, Cells | None]) -> "Edits":
        """`rows` gives by id the cells to change, or None to erase the row."""
        changed, added = dict(self.changed), list(self.added)
        for row, cells in rows.items():
            before = added[-row - 1] if row < 0 else changed.get(row)
            after = None if cells is None else {**(before or {}), **cells}
            if row < 0:
                added[-row - 1] = after
            else:
                changed[row] = after
        return Edits(self.cleared, changed, tuple(added))

    def renamed(self, columns: Mapping[str, str], classes: Mapping[str, str]) -> "Edits":
        def spelt(cells: Cells | None) -> Cells | None:
            return cells and {
                columns.get(name, name): classes.get(value, value) if isinstance(value, str) else value
                for name, value in cells.items()
            }

        changed = {row: spelt(cells) for row, cells in self.changed.items()}
        return Edits(self.cleared, changed, tuple(map(spelt, self.added)))
