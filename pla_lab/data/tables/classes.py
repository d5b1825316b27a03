"""The classes in a column, and which of them are +1 and −1."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pla_core.arrays import Bools, Ints
from pla_core.messages import InputError
from pla_lab.data.dataset import REST
from pla_lab.data.tables.cells import (
    NO_NUMBER,
    NO_VALUE,
    clip,
    folded,
    listing,
    shortest,
    to_number,
    word_set,
)
from pla_lab.data.tables.table import Column, Table

MAX_CLASSES = 1_000
# By code point "+" comes before "-" and 正 before 负, which would make them the negative class.
PLUS_WORDS = word_set("+ 正 正类 正類 正例 正样本 正樣本 阳性")
NEGATIVE_WORDS = word_set("- no n false f neg negative 否 负 负类 反例")

# The positive and the negative class. None is every class that the other side does not name.
Sides = tuple[str | None, str | None]


@dataclass(frozen=True, eq=False)
class Classes:
    """`names` are in sort order. `of_row` points into them, or is −1 where a row has no class."""

    names: list[str]
    of_row: Ints

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.of_row + 1, minlength=len(self.names) + 1)[1:]
        return dict(zip(self.names, counts.tolist(), strict=True))

    def only(self, kept: Bools) -> "Classes":
        """The rows of the other classes have none."""
        place = np.append(np.where(kept, np.cumsum(kept) - 1, -1), -1)
        return Classes(list(compress(self.names, kept)), place[self.of_row])

    def without_strays(self, usable: Bools) -> "Classes":
        """Without any class whose only row is unusable: a row of totals must not make a third class."""
        if usable.all() or len(self.names) <= 2:
            return self
        kept = np.array(list(self.counts().values())) > 1
        kept[self.of_row[usable & (self.of_row >= 0)]] = True
        return self.only(kept) if kept.any() else self

    def find(self, choice: str) -> str | None:
        return {class_key(name): name for name in self.names}.get(class_key(choice))

    def _chosen(self, choice: str | None) -> str | None:
        if choice is not None and choice != REST and not self.find(choice):
            raise InputError(
                "There is no class {name}. The classes are: {names}.",
                name=clip(choice),
                names=listing(self.names),
            )
        return choice and self.find(choice)

    def sides(self, positive: str | None, negative: str | None) -> Sides:
        """What a user chose, completed by the defaults."""
        names, (positive, negative) = self.names, map(self._chosen, (positive, negative))
        if positive is None and negative is None:
            is_word, number, word = class_key(names[0])
            if len(names) == 1 and (word in NEGATIVE_WORDS if is_word else number <= 0):
                return None, names[0]
            positive = names[1] if len(names) == 2 and names[1] != REST else names[0]
        if positive == negative:
            raise InputError(
                "The positive and the negative class are both {name}.", name=clip(positive or "")
            )
        others = [name for name in names if name not in (positive, negative)]
        return (positive or others[0], negative or others[0]) if len(others) == 1 else (positive, negative)


def class_key(name: str) -> tuple[int, float, str]:
    """Equal for the spellings of one class, and in sort order: numbers by value, then words."""
    if (number := to_number(name.strip())) is not None:
        return 0, number, ""
    word = folded(name)
    return 1, float(word in PLUS_WORDS), word.rstrip(".。") or word


def _class_words(column: Column) -> list[int]:
    """The places in `column.texts` of those that name a class, the commonest first."""
    counts = column.text_counts
    present = np.flatnonzero(counts).tolist()
    if column.is_numeric:
        # A word among numbers is a slip, unless a tenth of the rows have it ("3+") or it is the only other value.
        fewest = 1 if len(column.distinct) == len(present) == 1 else max(2, len(column.numbers) / 10)
        present = [code for code in present if counts[code] >= fewest or column.texts[code] == REST]
    missing = NO_NUMBER if column.is_numeric else NO_VALUE
    return sorted((c for c in present if column.texts[c].casefold() not in missing), key=lambda c: -counts[c])


def class_names(column: Column) -> list[str] | None:
    """In sort order, each in its commonest spelling. None if the column has too many values to hold classes."""
    numbers, words = column.distinct, _class_words(column)
    is_measured = not column.is_whole and len(numbers) > max(10, column.has_number.sum() / 2)
    if is_measured or len(numbers) + len(words) > MAX_CLASSES:
        return None
    spellings = [*map(shortest, numbers), *(column.texts[code] for code in words)]
    name_of = {class_key(name): name for name in reversed(spellings)}
    return [name_of[key] for key in sorted(name_of)]


def find_classes(column: Column) -> Classes | None:
    if (names := class_names(column)) is None:
        return None
    place = {class_key(name): index for index, name in enumerate(names)}
    of_number = np.array([*(place[0, number, ""] for number in column.distinct.tolist()), -1])
    of_row = of_number[np.searchsorted(column.distinct, column.numbers)]  # NaN sorts last, and so gets the −1
    if words := _class_words(column):
        of_text = np.full(len(column.texts) + 1, -1)
        of_text[words] = [place[class_key(column.texts[code])] for code in words]
        of_row = np.maximum(of_row, of_text[column.codes])
    return Classes(names, of_row)


def column_classes(table: Table, name: str, first_rows: int | None = None) -> Classes:
    column = table.column(name)
    classes = find_classes(column.take(slice(first_rows)) if first_rows else column)
    if classes is None:
        raise InputError(
            "Column {name} has too many different values to hold classes. Choose another column.",
            name=clip(name),
        )
    if not classes.names:
        raise InputError("Column {name} has no values. Choose another column.", name=clip(name))
    return classes


def class_counts(table: Table, label: str) -> dict[str, int]:
    """The rows of each class, in sort order. Empty if the column cannot be a label."""
    classes = find_classes(table.column(table.resolve(label)))
    return classes.counts() if classes else {}
