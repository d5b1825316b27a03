"""Columns of cells to numbers, also those that need their neighbours to be read: 1,5 and 1,234 and 12 kg."""

from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import numpy as np
import pyarrow as pa
from pyarrow import compute as pc

from pla_core.arrays import Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, is_quantity, split_unit, to_number, trimmed
from pla_lab.data.tables.table import Column

PLAIN_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
CELLS_AT_ONCE = 20_000
TEXTS_TRIED = 1_000


def to_columns(cells: list[pa.ChunkedArray], mark: str | None) -> list[Column]:
    """The plain numbers, each as the double nearest to its text. Every other cell stays text."""
    rows = len(cells[0])
    # A call to Arrow has its price, so short columns go through it together and long ones side by side.
    together = max(CELLS_AT_ONCE // max(rows, 1), 1)
    batches = [cells[start : start + together] for start in range(0, len(cells), together)]
    with ThreadPoolExecutor(4) as pool:
        return [column for batch in pool.map(partial(_converted, mark=mark), batches) for column in batch]


def _converted(batch: list[pa.ChunkedArray], mark: str | None) -> list[Column]:
    cells = spelt = pa.chunked_array([chunk for column in batch for chunk in column.chunks])
    if mark == ",":
        spelt = pc.replace_substring(pc.replace_substring(cells, ".", "_"), ",", ".")
    with suppress(pa.ArrowInvalid):
        spelt[:100].cast(pa.float64())  # fails at once on a column of words
        return list(map(Column.of_numbers, spelt.cast(pa.float64()).to_numpy().reshape(len(batch), -1)))
    spelt = pc.ascii_trim_whitespace(spelt)
    plain = pc.match_substring_regex(spelt, f"(?i)^({PLAIN_NUMBER}|[-+]?(nan|inf|infinity))$")
    numbers = pc.if_else(plain, spelt, None).cast(pa.float64()).to_numpy().reshape(len(batch), -1)
    coded = pc.if_else(plain, "", cells).combine_chunks().dictionary_encode()
    texts, columns = list(map(trimmed, coded.dictionary.to_pylist())), []
    own_code = np.empty(len(texts), np.intp)
    for own_numbers, codes in zip(numbers, coded.indices.to_numpy().reshape(len(batch), -1), strict=True):
        place: dict[str, int] = {}
        for code in dict.fromkeys(codes.tolist()):
            own_code[code] = place.setdefault(texts[code], len(place)) if texts[code] else -1
        columns.append(Column(Column.of_numbers(own_numbers).numbers, own_code[codes], tuple(place)))
    return columns


def evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that can be read in one way only."""
    votes = Counter(_only_mark(cell) for cell in cells if "." in cell or "," in cell)
    return max(".,", key=votes.__getitem__) if votes["."] or votes[","] else None


def settle_columns(
    names: Sequence[str], columns: list[Column], lines: Ints, mark: str | None, chosen: bool
) -> tuple[list[Column], str, list[Message]]:
    """Read what `to_columns` left as text. Also gives the file's decimal mark, and notes."""
    if mark is None:
        texts = (text for column in columns for text in column.texts[:TEXTS_TRIED])
        mark = evident_mark(texts) if all(column.is_whole for column in columns) else "."
    settled = [
        _settle(name, column, lines, mark, chosen) for name, column in zip(names, columns, strict=True)
    ]
    return [column for column, _ in settled], mark or ".", [note for _, notes in settled for note in notes]


def _settle(
    name: str, column: Column, lines: Ints, mark: str | None, chosen: bool
) -> tuple[Column, list[Message]]:
    """Unless the user has `chosen` the mark, a column may have its own."""
    if not any(map(is_quantity, column.texts[: None if column.has_number.any() else TEXTS_TRIED])):
        return column, []
    texts, unit = _without_unit(column)
    own_mark = mark if chosen or not column.is_whole else evident_mark(texts) or mark
    numbers = [to_number(text, own_mark or ".") for text in texts]
    grouped = [
        code for code, text in enumerate(texts) if ("." if own_mark == "," else ",") in text and numbers[code]
    ]
    twofold = [] if chosen else [code for code in grouped if not _only_mark(texts[code])]
    # Among 4.712 and 5.308, a rare 5,123 is more likely mistyped than in the thousands.
    if (
        twofold == grouped
        and not column.is_whole
        and column.text_counts[twofold].sum() <= column.has_number.sum()
    ):
        for code in twofold:
            numbers[code] = None
        twofold = []
    column, notes = column.with_numbers(numbers), []
    if unit and column.is_numeric:
        notes.append(Message("Column {name} was read without its unit, {unit}.", name=clip(name), unit=unit))
    if twofold and column.is_numeric:
        text, line = clip(texts[twofold[0]]), int(lines[np.argmax(column.numbers == numbers[twofold[0]])])
        if own_mark is None:
            raise InputError(
                "In {text} on line {line}, the comma may mark decimals or thousands. Set the decimal mark.",
                text=text,
                line=line,
            )
        notes.append(
            Message(
                "{text} on line {line} was read as thousands. If it has decimals, set the decimal mark.",
                text=text,
                line=line,
            )
        )
    return column, notes


def _only_mark(cell: str) -> str | None:
    marks = [mark for mark in ".," if to_number(split_unit(cell)[0], mark) is not None]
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
    return [
        digits if own == unit else text for (digits, own), text in zip(parts, column.texts, strict=True)
    ], unit
