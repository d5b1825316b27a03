"""The classes in a label column."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from pla_core.arrays import Bools, Ints
from pla_core.messages import InputError
from pla_lab.data.dataset import REST
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.quoting import clip, listing
from pla_lab.data.tables.spelling import NO_NUMBER, NO_VALUE, folded, shortest, to_number
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.vocabulary import PLUS_WORDS

NO_CLASS = -1
MAX_CLASSES = 1_000
# Among numbers, a word is a class ("3+", "other") if this share of the rows has it. Rarer, it is a slip.
WORD_CLASS_SHARE = 0.1

ClassKey = tuple[int, float, str]


@dataclass(frozen=True, eq=False)
class Classes:
    """`names` are in sort order. `of_row` points into them, or is NO_CLASS."""

    names: list[str]
    of_row: Ints

    def counts(self) -> dict[str, int]:
        counts = np.bincount(self.of_row + 1, minlength=len(self.names) + 1)[1:]
        return dict(zip(self.names, counts.tolist(), strict=True))

    def without_strays(self, usable: Bools) -> "Classes":
        """Without any class whose only row is unusable: a row of totals must not make a third class."""
        if usable.all() or len(self.names) <= 2:
            return self
        strays = np.array(list(self.counts().values())) == 1
        strays[self.of_row[usable & (self.of_row != NO_CLASS)]] = False
        if strays.all():
            return self
        place = np.append(np.where(strays, NO_CLASS, np.cumsum(~strays) - 1), NO_CLASS)
        return Classes(list(compress(self.names, ~strays)), place[self.of_row])

    def find(self, choice: str) -> str | None:
        key = class_key(choice)
        return next((name for name in self.names if class_key(name) == key), None)

    def resolve(self, choice: str) -> str:
        name = self.find(choice)
        if name is None:
            raise InputError(
                "There is no class {name}. The classes are: {names}.",
                name=clip(choice),
                names=listing(self.names),
            )
        return name


def class_key(name: str) -> ClassKey:
    """Equal for the spellings of one class, and in sort order: numbers by value, then words."""
    number = to_number(name.strip(), ".")
    if number is not None:
        return 0, number, ""
    word = folded(name)
    # By code point "+" comes before "-" and 正 before 负, which would make them the negative class.
    return 1, float(word in PLUS_WORDS), word.rstrip(".。") or word


def find_classes(column: Column) -> Classes | None:
    """None if the column has too many values to hold classes."""
    texts = [code for code in np.flatnonzero(column.text_counts).tolist() if _is_class(column, code)]
    values = np.unique(column.numbers[column.has_number])
    measured = not column.is_whole and len(values) > max(10, column.number_count / 2)
    if measured or len(values) + len(texts) > MAX_CLASSES:
        return None
    name_of = {class_key(name): name for name in map(shortest, values)}
    # The commonest spelling names the class.
    for code in sorted(texts, key=lambda code: -column.text_counts[code]):
        name_of.setdefault(class_key(column.texts[code]), column.texts[code])
    place = {key: index for index, key in enumerate(sorted(name_of))}

    of_text = np.full(len(column.texts) + 1, NO_CLASS)
    of_text[texts] = [place[class_key(column.texts[code])] for code in texts]
    of_value = np.array([*(place[0, value, ""] for value in values.tolist()), NO_CLASS])
    of_row = of_value[np.searchsorted(values, column.numbers)]
    if texts:
        of_row = np.maximum(of_row, of_text[column.codes])
    return Classes([name_of[key] for key in place], of_row)


def label_classes(table: Table, label: str) -> Classes:
    classes = find_classes(table.columns[label])
    if classes is None:
        raise InputError(
            "Column {name} has too many different values to be the label. Choose another label column.",
            name=clip(label),
        )
    if not classes.names:
        raise InputError("Column {name} has no values. Choose another label column.", name=clip(label))
    return classes


def class_counts(table: Table, label: str) -> dict[str, int]:
    """The rows of each class, in sort order. Empty if the column cannot be a label."""
    classes = find_classes(table.columns[table.resolve(label)])
    return classes.counts() if classes else {}


def _is_class(column: Column, code: int) -> bool:
    text = column.texts[code]
    if text == REST or not column.is_numeric:
        return text.casefold() not in NO_VALUE
    common = column.text_counts[code] >= max(2, WORD_CLASS_SHARE * len(column.numbers))
    # One number and one word are two classes, however few the rows.
    sole_number = len(column.texts) == 1 and np.nanmin(column.numbers) == np.nanmax(column.numbers)
    return text.casefold() not in NO_NUMBER and bool(common or sole_number)
