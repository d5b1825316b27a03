"""Which columns are features, and why the others are not."""

from collections.abc import Sequence

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.tables.identifiers import FEWEST_UNNAMED_ROWS, counts_up, why_identifier
from pla_lab.data.tables.quoting import clip
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.vocabulary import DATE_WORDS, name_words

# More different words than this, in more than this share of the cells, are codes rather than slips.
MOST_SLIPS, SLIP_SHARE = 5, 0.2
# Excel's day counts, 20240131 and Unix times all lie above this.
EARLIEST_DATE_NUMBER = 20_000


def number_columns(table: Table) -> tuple[str, ...]:
    """The columns that can be chosen as features."""
    return tuple(name for name in table.names if table.feature(name).is_numeric)


def why_left_out(table: Table, name: str) -> Message | None:
    column = table.feature(name)
    if column.is_empty:
        return Message("It is empty.")
    if not column.is_numeric:
        return Message(
            "It holds text, such as {text}.", text=clip(column.cell(int(column.has_word.argmax())))
        )
    if table.declared.label is not None:
        return None
    if column.word_count > SLIP_SHARE * len(table) and np.count_nonzero(column.text_counts) > MOST_SLIPS:
        return Message(
            "It mixes numbers with text, such as {text}.",
            text=clip(column.cell(int(column.has_word.argmax()))),
        )
    if 2 * column.number_count < np.count_nonzero(~table.misshapen):
        return Message("Most of its cells are empty.")
    if DATE_WORDS.intersection(name_words(name)) and np.nanmin(column.numbers) >= EARLIEST_DATE_NUMBER:
        return Message("It holds dates.")
    return why_identifier(table, name)


def resolve_features(table: Table, choices: Sequence[str]) -> tuple[str, ...]:
    features = tuple(dict.fromkeys(map(table.resolve, choices)))
    if not features:
        raise InputError("Choose at least one feature column.")
    for name in features:
        if not table.feature(name).is_numeric:
            raise InputError(
                "Column {name} cannot be a feature. {why}", name=clip(name), why=why_left_out(table, name)
            )
    return features


def counter_notes(table: Table, features: Sequence[str]) -> list[Message]:
    if len(table) < FEWEST_UNNAMED_ROWS:
        return []
    return [
        Message(
            "Column {name} counts upwards and is a feature. If it only numbers the rows, leave it out.",
            name=clip(name),
        )
        for name in features
        if counts_up(table.columns[name])
    ]
