"""The first line of a download whose columns or classes the reader would otherwise take differently."""

from collections.abc import Sequence

from pla_lab.data.tables.options import ColumnChoices
from pla_lab.data.tables.records import Record

DECLARATION = "# Perceptron Lab: the last column is the label. Positive and negative class:"


def declared_choices(head: Sequence[Record]) -> ColumnChoices | None:
    if len(head) < 3:
        return None
    first, names = head[0][1], head[1][1]
    if first[0] != DECLARATION or len(first) < 3 or len({len(cells) for _, cells in head[1:]}) > 1:
        return None
    return ColumnChoices(label=names[-1], positive=first[1], negative=first[2])
