"""The numbers that can only be read beside their neighbours, such as 1,5 and 1,234 and 12 kg."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np

from pla_core.arrays import Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, is_number, is_quantity, split_unit, to_number
from pla_lab.data.tables.table import Column

TEXTS_TRIED = 1_000


def with_spelt_numbers(
    name: str, column: Column, lines: Ints, mark: str | None, is_chosen: bool, notes: list[Message]
) -> Column:
    """`mark` is the file's decimal mark, if it is evident or `is_chosen` by the user. Adds to `notes`."""
    if not any(map(is_quantity, column.texts[: None if column.has_number.any() else TEXTS_TRIED])):
        return column
    texts, unit = _without_unit(column)
    if column.is_whole and not is_chosen:  # a column may have a mark of its own
        mark = evident_mark(texts) or mark
    numbers, grouping = [to_number(text, mark or ".") for text in texts], "." if mark == "," else ","
    grouped = [code for code, text in enumerate(texts) if grouping in text and numbers[code]]
    doubtful = [] if is_chosen else [code for code in grouped if not _only_mark(texts[code])]
    # Among 4.712 and 5.308, a rare 5,123 is more likely mistyped than in the thousands.
    are_rare = column.text_counts[doubtful].sum() <= column.has_number.sum()
    if doubtful == grouped and are_rare and not column.is_whole:
        while doubtful:
            numbers[doubtful.pop()] = None
    read = column.with_numbers(numbers)
    if unit and read.is_numeric:
        notes.append(Message("Column {name} was read without its unit, {unit}.", name=clip(name), unit=unit))
    if doubtful and read.is_numeric:
        where = {"text": clip(texts[doubtful[0]]), "line": int(lines[np.argmax(column.codes == doubtful[0])])}
        if mark is None:
            raise InputError(
                "In {text} on line {line}, the comma may mark decimals or thousands. Set the decimal mark.",
                **where,
            )
        note = Message(
            "{text} on line {line} was read as thousands. If it has decimals, set the decimal mark."
        )
        notes.append(note.filled(**where))
    return read


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that can be read in one way only."""
    votes = Counter(
        islice(filter(None, (_only_mark(cell) for cell in cells if "." in cell or "," in cell)), 50)
    )
    return max(".,", key=votes.__getitem__) if votes else None


def _only_mark(cell: str) -> str | None:
    digits = cell if is_number(cell) else split_unit(cell)[0]
    marks = [mark for mark in ".," if to_number(digits, mark) is not None]
    return marks[0] if len(marks) == 1 else None


def _without_unit(column: Column) -> tuple[Sequence[str], str]:
    """A unit is what nearly every cell of a column shares. "1st" and "2nd" are words, "1类" and "2类" classes."""
    parts = [split_unit(text) for text in column.texts]
    cells_with: Counter[str] = Counter()
    for (_, unit), count in zip(parts, column.text_counts.tolist(), strict=True):
        cells_with[unit] += count
    unit, count = cells_with.most_common(1)[0]
    filled = int((column.has_number | column.has_word).sum())
    if not unit or len(parts) <= min(3, filled - 1) or count < min(0.9 * filled, max(filled - 1, 2)):
        return column.texts, ""
    bare = [digits if own == unit else text for (digits, own), text in zip(parts, column.texts, strict=True)]
    return bare, unit
