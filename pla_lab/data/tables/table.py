"""A file as it was read, before any column is chosen."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from pla_core.arrays import Bools, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.options import ColumnChoices, ReadOptions
from pla_lab.data.tables.quoting import clip, listing
from pla_lab.data.tables.spelling import folded

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Column]
    lines: Ints
    # Rows whose cells do not line up with the columns. They are held as empty.
    misshapen: Bools
    options: ReadOptions
    notes: tuple[Message, ...] = ()
    sheets: tuple[str, ...] = ()
    # Columns whose names were made up, since the file gives none.
    unnamed: frozenset[str] = frozenset()
    # LIBSVM: a column that the file never mentions is all zeros.
    sparse: bool = False
    # What the file itself says. If it names the label, every other column is a feature.
    declared: ColumnChoices = ColumnChoices()  # noqa: RUF009 (frozen)

    def __len__(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    def feature(self, name: str) -> Column:
        """A column as the learner would see it, with True and False as 1 and 0."""
        return self.columns[name].truths or self.columns[name]

    def find(self, choice: str) -> str | None:
        """The name that equals `choice`, or else the only one that does but for case and spacing."""
        if choice in self.columns:
            return choice
        alike = [name for name in self.names if folded(name) == folded(choice)]
        return alike[0] if len(alike) == 1 else None

    def resolve(self, choice: str) -> str:
        """The column that a user means by a name or by a number from 1."""
        name = self.find(choice)
        if name is None:
            name = {str(number): name for number, name in enumerate(self.names, 1)}.get(choice.strip())
        if name is None:
            raise InputError(
                "There is no column {name}. The columns are: {names}.",
                name=clip(choice),
                names=listing(self.names),
            )
        return name

    def preview(self, limit: int) -> "pd.DataFrame":
        """The first rows by line number. A column with any word in it is shown as text."""
        import pandas as pd

        rows = range(min(limit, len(self)))
        cells = {
            name: [column.cell(row) for row in rows]
            if column.word_count or not column.number_count
            else np.array(column.numbers[: len(rows)])
            for name, column in self.columns.items()
        }
        return pd.DataFrame(cells, index=self.lines[: len(rows)])
