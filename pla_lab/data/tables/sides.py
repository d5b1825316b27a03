"""Which class is +1 and which is −1."""

from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Floats
from pla_core.messages import InputError, Message
from pla_lab.data.dataset import REST
from pla_lab.data.tables.classes import Classes, class_key
from pla_lab.data.tables.quoting import clip
from pla_lab.data.tables.vocabulary import NEGATIVE_WORDS


@dataclass(frozen=True)
class Sides:
    """The class on each side. None is every class that the other side does not name."""

    positive: str | None
    negative: str | None

    def signs(self, classes: Classes) -> Floats:
        """For each row +1 or −1, 0 if its class is on neither side, and NaN if it has none."""
        rest = 1.0 if self.positive is None else -1.0 if self.negative is None else 0.0
        named = {
            class_key(name): sign for name, sign in ((self.positive, 1.0), (self.negative, -1.0)) if name
        }
        return np.array([*(named.get(class_key(name), rest) for name in classes.names), np.nan])[
            classes.of_row
        ]

    def names(self, class_count: int) -> tuple[str, str]:
        """The positive and the negative name to show. A file of +1 alone still has −1 as its other side."""
        if class_count == 1 and self.positive == "1":
            return "1", "-1"
        if class_count == 1 and self.negative in ("-1", "0"):
            return "1", self.negative
        return self.positive or REST, self.negative or REST


def choose_sides(classes: Classes, positive: str | None, negative: str | None) -> Sides:
    positive, negative = (
        None if choice is None or (choice == REST and REST not in classes.names) else classes.resolve(choice)
        for choice in (positive, negative)
    )
    names = classes.names
    if positive is None and negative is None:
        if len(names) == 1:
            return Sides(None, names[0]) if _sounds_negative(names[0]) else Sides(names[0], None)
        positive = names[1] if len(names) == 2 and names[1] != REST else names[0]
    if positive == negative:
        raise InputError("The positive and the negative class are both {name}.", name=clip(positive or ""))
    others = [name for name in names if name not in (positive, negative)]
    if len(others) == 1:
        return Sides(positive or others[0], negative or others[0])
    return Sides(positive, negative)


def rare_class_notes(counts: dict[str, int]) -> list[Message]:
    """A slip in one label makes a class of its own, which may change the default sides."""
    rare = [name for name, count in counts.items() if count == 1]
    if len(counts) < 3 or len(rare) > 3 or max(counts.values()) < 5:
        return []
    return [Message("Only one row has the class {name}. Is it mistyped?", name=clip(name)) for name in rare]


def _sounds_negative(name: str) -> bool:
    is_word, number, word = class_key(name)
    return word in NEGATIVE_WORDS if is_word else number <= 0
