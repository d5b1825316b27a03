"""Changes made by hand, kept apart from the data beneath them so that they are small to undo and save."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from pla_core import InputError
from pla_core.checks import check_data
from pla_lab.data.dataset import Dataset

Point = tuple[float, ...]  # the coordinates, then the label

MOST_EDITED_POINTS = 10_000
UNDO_DEPTH = 100


def as_points(rows: Iterable[Iterable[float]], features: int | None = None) -> tuple[Point, ...]:
    points = tuple(tuple(map(float, row)) for row in rows)
    if points:
        check_data([point[:-1] for point in points], [point[-1] for point in points], features)
    return points


@dataclass(frozen=True, eq=False)
class Edits:
    cleared: bool = False  # none of the original rows is left
    changed: Mapping[int, Point | None] = field(default_factory=dict)  # by original row; None is erased
    added: tuple[Point, ...] = ()

    def __post_init__(self) -> None:
        if len(self.added) + len(self.changed) > MOST_EDITED_POINTS:
            raise InputError("The limit is {limit:,} points edited by hand.", limit=MOST_EDITED_POINTS)

    def __bool__(self) -> bool:
        return bool(self.cleared or self.changed or self.added)

    def apply(self, original: Dataset) -> Dataset:
        if not self:
            return original
        table = np.column_stack([original.X, original.y])
        kept = np.full(len(table), not self.cleared)
        for row, point in self.changed.items():
            if point is None:
                kept[row] = False
            else:
                table[row] = point
        table = np.vstack([table[kept], np.reshape(self.added, (len(self.added), table.shape[1]))])
        return Dataset.of_signs(
            table[:, :-1].copy(),
            table[:, -1],
            original.features,
            original.label,
            original.positive,
            original.negative,
        )

    def with_classes_swapped(self) -> "Edits":
        def flipped(point: Point) -> Point:
            return (*point[:-1], -point[-1])

        changed = {row: point and flipped(point) for row, point in self.changed.items()}
        return Edits(self.cleared, changed, tuple(map(flipped, self.added)))

    def adding(self, points: tuple[Point, ...]) -> "Edits":
        return replace(self, added=self.added + points)

    def replacing(self, original: Dataset, pairs: Iterable[tuple[Point, Point | None]]) -> "Edits":
        """Points are named by where they are, since row numbers shift while gestures are on their way."""
        added, changed = list(self.added), dict(self.changed)
        for old, new in pairs:
            if old in added:
                place = added.index(old)
                added[place : place + 1] = [new] if new else []
                continue
            rows = [row for row, point in changed.items() if point == old]
            if not rows and not self.cleared:
                near = np.flatnonzero(original.X[:, 0] == old[0])
                same = (original.X[near] == old[:-1]).all(axis=1) & (original.y[near] == old[-1])
                rows = [row for row in near[same].tolist() if row not in changed]
            if rows:
                changed[rows[0]] = new
        return Edits(self.cleared, changed, tuple(added))


class History:
    """The edits of one data source, with undo and redo."""

    def __init__(self, present: Edits | None = None) -> None:
        self.present = present or Edits()
        self.past: deque[Edits] = deque(maxlen=UNDO_DEPTH)
        self.future: list[Edits] = []

    def record(self, edits: Edits) -> None:
        self.past.append(self.present)
        self.present, self.future = edits, []

    def set_aside(self) -> None:
        """Show the data as it came. Undo brings the edits back."""
        if self.present:
            self.record(Edits())

    def undo(self) -> None:
        if self.past:
            self.future.append(self.present)
            self.present = self.past.pop()

    def redo(self) -> None:
        if self.future:
            self.past.append(self.present)
            self.present = self.future.pop()
