"""Numbers that need their neighbours to be read: 1,5 and 1,234 and 12 kg."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from pla_core.arrays import Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.quoting import clip
from pla_lab.data.tables.spelling import is_quantity, split_unit, to_number

# "1st", "2nd" and "3rd" are words. A unit is what nearly every cell of a column shares.
UNIT_SHARE = 0.9
TEXTS_TRIED = 1_000
_OTHER_MARK = {".": ",", ",": "."}


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that can be read in one way only."""
    marked = [cell for cell in cells if "." in cell or "," in cell]
    if not any("," in cell for cell in marked):
        return "." if any(_only_mark(cell) for cell in marked) else None
    votes = Counter(filter(None, map(_only_mark, marked)))
    return max(".,", key=votes.__getitem__) if votes else None


def settle_numbers(
    columns: dict[str, Column], lines: Ints, mark: str | None, chosen: bool
) -> tuple[dict[str, Column], str, list[Message]]:
    """Read what is left as text. Unless the user has `chosen` the mark, a column may have its own."""
    if mark is None:
        fractions = any(not column.is_whole for column in columns.values())
        some_texts = (text for column in columns.values() for text in column.texts[:TEXTS_TRIED])
        mark = "." if fractions else evident_mark(some_texts)
    settled, notes = dict(columns), []
    for name, column in columns.items():
        if not any(map(is_quantity, column.texts[: None if column.number_count else TEXTS_TRIED])):
            continue
        texts, unit = _without_unit(column)
        own_mark = mark if chosen or not column.is_whole else evident_mark(texts) or mark
        used_mark = own_mark or "."
        numbers = [to_number(text, used_mark) for text in texts]
        twofold = [
            code
            for code, text in enumerate(texts)
            if not chosen and column.text_counts[code] and _is_twofold(text, used_mark)
        ]
        if twofold and _is_slip(column, texts, twofold, used_mark):
            for code in twofold:
                numbers[code] = None
            twofold = []
        settled[name] = column.with_numbers(numbers)
        if not settled[name].is_numeric:
            continue
        if unit:
            notes.append(
                Message("Column {name} was read without its unit, {unit}.", name=clip(name), unit=unit)
            )
        if twofold:
            line = int(lines[np.argmax(column.codes == twofold[0])])
            notes.append(_thousands_note(texts[twofold[0]], line, own_mark))
    return settled, mark or ".", notes


def _only_mark(cell: str) -> str | None:
    digits = split_unit(cell)[0]
    marks = [mark for mark in ".," if to_number(digits, mark) is not None]
    return marks[0] if len(marks) == 1 else None


def _is_twofold(text: str, mark: str) -> bool:
    """Whether `mark` reads thousands where the other mark would read decimals."""
    return _OTHER_MARK[mark] in text and all(to_number(text, either) is not None for either in ".,")


def _is_slip(column: Column, texts: Sequence[str], twofold: list[int], mark: str) -> bool:
    """Among 4.712 and 5.308, a rare 5,123 is more likely mistyped than in the thousands."""
    surely_grouped = any(_OTHER_MARK[mark] in text and _only_mark(text) == mark for text in texts)
    rare = column.text_counts[twofold].sum() <= column.number_count
    return bool(rare and not column.is_whole and not surely_grouped)


def _thousands_note(text: str, line: int, mark: str | None) -> Message:
    if mark is None:
        raise InputError(
            "In {text} on line {line}, the comma may mark decimals or thousands. Set the decimal mark.",
            text=clip(text),
            line=line,
        )
    return Message(
        "{text} on line {line} was read as thousands. If it has decimals, set the decimal mark.",
        text=clip(text),
        line=line,
    )


def _without_unit(column: Column) -> tuple[Sequence[str], str]:
    parts = [split_unit(text) for text in column.texts]
    cells_with: Counter[str] = Counter()
    for (_, unit), count in zip(parts, column.text_counts.tolist(), strict=True):
        cells_with[unit] += count
    unit, count = cells_with.most_common(1)[0]
    filled = column.number_count + column.word_count
    # "1类" and "2类" name classes.
    like_classes = len(parts) <= 3 and len(parts) < filled
    if not unit or like_classes or count < min(UNIT_SHARE * filled, max(filled - 1, 2)):
        return column.texts, ""
    return [
        digits if own == unit else text for (digits, own), text in zip(parts, column.texts, strict=True)
    ], unit
