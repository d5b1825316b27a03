"""Labelled points with the names that people know them by."""

from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from pla_core.arrays import Bools, Floats, Ints
from pla_core.generators import Generated
from pla_lab.text.i18n import _

MOST_DRAWN_CLASSES = 10
REST = "(rest)"  # as a side's name: every class that the other side does not name


def class_name(name: str) -> str:
    return _("the rest") if name == REST else name


@dataclass(frozen=True, eq=False)
class Dataset:
    """Each row keeps its own class. Which of them are +1 and −1 follows from `positive` and `negative`."""

    X: Floats  # (N, d), finite, in the source's own units
    class_of: Ints  # (N,) each row's place in `classes`
    classes: tuple[str, ...]  # in sort order; some may have no row
    features: tuple[str, ...]
    label: str
    positive: str
    negative: str
    ids: Ints  # (N,) a row keeps its id under any choice of columns and classes
    target: Floats | None = None  # the true line (b, w), where a generator knows it

    def sign_of(self, name: str) -> int:
        """+1 or −1, or 0 for a class that is on neither side."""
        signs = {self.positive: 1, self.negative: -1}
        return signs.get(name, signs.get(REST, 0))

    @cached_property
    def y(self) -> Floats:
        """(N,) of −1.0 and +1.0."""
        return np.array([self.sign_of(name) for name in self.classes], np.float64)[self.class_of]

    def with_classes_to_draw(self) -> "Dataset":
        """For points that no file names."""
        names = (
            ascii_uppercase
            if self.classes[0] == "A"
            else [str(number) for number in range(1, 1 + MOST_DRAWN_CLASSES)]
        )
        return replace(self, classes=(*self.classes, *names[len(self.classes) : MOST_DRAWN_CLASSES]))

    def with_the_rest(self) -> "Dataset":
        """No class is off both sides, so a row of any class that is drawn stays."""
        return self if REST in (self.positive, self.negative) else replace(self, negative=REST)

    def class_counts(self) -> dict[str, int]:
        """The rows of each class that has any."""
        counts = np.bincount(self.class_of, minlength=len(self.classes)).tolist()
        return {name: count for name, count in zip(self.classes, counts, strict=True) if count}

    def take(self, rows: Ints | Bools) -> "Dataset":
        return replace(self, X=self.X[rows], class_of=self.class_of[rows], ids=self.ids[rows])

    @staticmethod
    def of_signs(
        X: Floats,
        y: Floats,
        features: tuple[str, ...] | None = None,
        label: str = "label",
        positive: str = "+1",
        negative: str = "-1",
    ) -> "Dataset":
        features = features or tuple(f"x{column + 1}" for column in range(X.shape[1]))
        class_of = (y > 0).astype(np.int64)
        return Dataset(
            X, class_of, (negative, positive), features, label, positive, negative, np.arange(len(y))
        )

    @staticmethod
    def generated(data: Generated) -> "Dataset":
        dataset = replace(Dataset.of_signs(data.X, data.y), target=data.target)
        if data.classes == 2:
            return dataset
        names = tuple(ascii_uppercase[: data.classes])
        return replace(dataset, class_of=data.y.astype(np.int64), classes=names, positive="A", negative=REST)

    @staticmethod
    def empty(features: tuple[str, ...] = ("x1", "x2")) -> "Dataset":
        return Dataset.of_signs(np.empty((0, len(features))), np.empty(0), features)
