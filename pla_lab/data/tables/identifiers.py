"""Columns that number or name the rows. Used as a feature, one makes sorted classes look separable."""

import numpy as np

from pla_core.messages import Message
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.vocabulary import COUNTER_WORDS, IDENTIFIER_WORDS, name_words

# Without a name to go by, a short run of 1, 2, 3 is as likely a coordinate.
FEWEST_UNNAMED_ROWS = 10
SMALLEST_UNNAMED_IDENTIFIER = 100_000


def why_identifier(table: Table, name: str) -> Message | None:
    """Counting upwards is never enough: the name, or the lack of one in first place, must agree."""
    column = table.columns[name]
    if not column.is_numeric or not column.is_whole:
        return None
    if name in table.unnamed:
        return _why_unnamed_identifier(table, name) if name == table.names[0] else None
    words = name_words(name) or [""]
    if (
        words[-1] in IDENTIFIER_WORDS
        or words[0] == "id"
        or words[-1].endswith(("编号", "序号", "学号", "工号"))
    ):
        return Message("Its name marks it as an identifier.")
    # What pandas and R call an index that was saved and read again.
    if words == ["unnamed"] or name in ("...1", "level_0") or _is_r_index(table, name):
        return Message("It numbers the rows.")
    if words[-1] in COUNTER_WORDS and counts_up(column) and (len(words) == 1 or name == table.names[0]):
        return Message("It numbers the rows.")
    if (words[-1].endswith("id") or "code" in words) and (counts_up(column) or _is_serial(column)):
        return Message("Its name marks it as an identifier.")
    if set(words) <= COUNTER_WORDS and name == table.names[0] and _never_repeats(column):
        return Message("It numbers the rows.")
    return None


def counts_up(column: Column) -> bool:
    """Whether the values rise in every row, and nearly always by one."""
    if not column.is_whole or column.number_count < 2:
        return False
    steps = np.diff(column.numbers[column.has_number])
    return bool((steps > 0).all() and (steps == 1).mean() >= 0.8)


def _is_r_index(table: Table, name: str) -> bool:
    """R's read.csv calls a column of row names X. Beside a Y, or a lone feature, it is a coordinate."""
    if name != "X" or name not in table.names[:2] or table.find("Y") or len(table.names) < 4:
        return False
    return len(table) >= FEWEST_UNNAMED_ROWS and counts_up(table.columns[name])


def _why_unnamed_identifier(table: Table, name: str) -> Message | None:
    column = table.columns[name]
    if table.options.header:
        return Message("It numbers the rows.")
    # Two features and a label should remain.
    if len(table) < FEWEST_UNNAMED_ROWS or len(table.names) < 4:
        return None
    if counts_up(column) and np.nanmin(column.numbers) in (0, 1):
        return Message("It stands first, has no name and counts the rows.")
    if _is_serial(column):
        return Message(
            "It stands first, has no name and holds long numbers that hardly repeat, like identifiers."
        )
    return None


def _is_serial(column: Column) -> bool:
    """Long, nearly all different, and not rounded as prices are."""
    values = column.numbers[column.has_number]
    return bool(
        np.median(values) >= SMALLEST_UNNAMED_IDENTIFIER
        and (values % 10 == 0).mean() < 0.4
        and len(np.unique(values)) >= 0.8 * len(values)
    )


def _never_repeats(column: Column) -> bool:
    return FEWEST_UNNAMED_ROWS <= column.number_count == len(np.unique(column.numbers[column.has_number]))
