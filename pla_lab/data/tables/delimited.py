"""Lines of cells to a Table. pandas reads the rows, and only the lines that look odd are judged one by one."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from pla_core.arrays import Floats, Ints
from pla_core.messages import InputError, Message
from pla_lab.data.tables.cells import clip, is_comment, is_number, is_quantity, split_unit, to_number, trimmed
from pla_lab.data.tables.layout import Layout, filled_width
from pla_lab.data.tables.lines import Lines, split
from pla_lab.data.tables.matching import with_blocks
from pla_lab.data.tables.table import Column, ReadOptions, Record, Table, check_shape, unique_names

MAX_ODD_LINES = 100_000
CELLS_IN_A_BLOCK, FEWEST_ROWS_IN_A_BLOCK = 400_000, 5_000
TEXTS_TRIED = 1_000
_COMMA_TO_POINT = str.maketrans(",.", "._")
_MISSING = ["", "?", "NA", "NaN", "nan", "#N/A"]  # the commonest, so that their columns stay numbers

CellsByLine = dict[int, list[str]]


def read_delimited(lines: Lines, options: ReadOptions, given: list[str] | None = None) -> Table:
    """Without a separator in `options` the lines are a sheet's, written with commas and decimal points."""
    layout = Layout(lines, options, given)
    mark = options.decimal or _evident_mark(cell for cells in layout.rows for cell in cells)
    plain_mark = mark if mark and options.separator else "."
    frame, skipped, misshapen = _rows(lines, layout, plain_mark)
    columns = [_column(cells.to_numpy(), plain_mark) for _, cells in frame.items()]
    rows = frame.index.to_numpy()

    # Trailing separators and a sheet's margins make columns with neither a name nor a value.
    filled = [j for j, each in enumerate(columns) if layout.names[j] or each.texts or each.has_number.any()]
    kept = slice(min(filled, default=0) if len(rows) > 1 else 0, max(filled, default=0) + 1)
    names, notes = unique_names(layout.names[kept]), skipped_notes(skipped)
    check_shape(len(rows), len(names))
    if layout.header and options.header is None and any(map(is_number, layout.names)):
        doubt = Message("Line {line} was read as column names. If it is data, turn the header off.")
        notes.append(doubt.filled(line=layout.header))
    if mark is None:
        texts = (text for column in columns for text in column.texts[:TEXTS_TRIED])
        mark = _evident_mark(texts) if all(column.is_whole for column in columns) else "."
    may_separate = options.separator in ("space", "tab") or (options.separator and len(names) == 2)  # "3,3;1"
    if mark == "," and may_separate and not (options.decimal or layout.header):
        notes.append(
            Message("Commas were read as decimal marks. If they separate cells, use commas throughout.")
        )
    named = {
        name: _with_spelt_numbers(name, column, rows, mark, options.decimal is not None, notes)
        for name, column in zip(names, columns[kept], strict=True)
    }

    def typed() -> Iterator[Record]:
        below = lines.records(lines.filled[lines.filled > (layout.header or layout.first - 1)], layout.mark)
        wanted = ((line, cells) for line, cells in below if not (line in skipped and is_comment(cells[0])))
        return ((line, cells[kept.start : filled_width(cells)]) for line, cells in wanted)

    options = replace(options, header=any(layout.names), decimal=mark or ".")
    row_names = names[:1] if options.header and not layout.names[kept][0] else ()
    table = Table(names, named, rows, options, misshapen, tuple(notes), row_names=row_names, typed=typed)
    return with_blocks(
        table, {n: name for n, cells in skipped.items() if (name := layout.class_named(cells))}
    )


def skipped_notes(skipped: CellsByLine) -> list[Message]:
    note = Message("Skipped line {line}, which is not a row of data: {text}")
    notes = [
        note.filled(line=line, text=clip(" ".join(skipped[line]).strip())) for line in sorted(skipped)[:5]
    ]
    return notes + [Message("Further lines skipped: {count}.", count=len(skipped) - 5)] * (len(skipped) > 5)


def _rows(lines: Lines, layout: Layout, decimal: str) -> tuple[pd.DataFrame, CellsByLine, Ints]:
    """The rows by their lines, the lines that are none, and the places of the rows that do not line up."""
    is_row, skipped, misshapen = lines.lengths > 0, CellsByLine(), CellsByLine()

    def judge(suspects: Ints) -> None:
        for line in suspects[is_row[suspects]].tolist():
            cells = split(lines[line], layout.mark)
            if any(cells) and layout.is_remark(line, cells):
                skipped[line] = cells
            elif any(cells) and not layout.lines_up(cells):
                misshapen[line] = cells
            is_row[line] = any(cells) and line not in skipped and line not in misshapen
            if len(skipped) + len(misshapen) > MAX_ODD_LINES:
                raise InputError("Over {limit:,} lines are not rows. Remove them.", limit=MAX_ODD_LINES)

    # A remark would turn its columns into text, which is slow, so those that are easy to find go first.
    judge(np.array([*range(layout.first + 1), *[*layout.sample][-5:]]))
    judge(np.flatnonzero(np.isin(lines.initials, list(b"#%/`")) | (lines.lengths < layout.filled_width - 1)))
    skipped.pop(layout.header, None)
    rows = np.flatnonzero(is_row)
    check_shape(len(rows), layout.filled_width, spare_rows=1_000)  # more remarks may be found
    frame = _parse(lines, rows, layout, decimal)
    judge(_looks_odd(frame, lines, layout, decimal))
    if layout.first and layout.starts_with_counts(int(is_row.sum()) + len(misshapen) - 1):
        skipped[layout.first], is_row[layout.first] = layout.sample[layout.first], False
        misshapen.pop(layout.first, None)
    layout.check_is_table(int(is_row.sum()), [*skipped.values()], [*misshapen.values()])
    frame = frame.iloc[is_row[rows], :-1]
    if misshapen:  # they come back empty
        frame = frame.reindex(frame.index.union(list(misshapen)))
    return frame, skipped, frame.index.searchsorted(sorted(misshapen))


def _parse(lines: Lines, rows: Ints, layout: Layout, decimal: str) -> pd.DataFrame:
    """With one column to spare, which shows the rows that are too long. Blocks are read side by side."""
    names = list(map(str, range(len(layout.names) + 1)))
    is_numeric = dict(zip(names, layout.numeric, strict=False))

    def read(block: Ints) -> pd.DataFrame:
        text = b"".join([layout.mark.join(names).encode() + b"\n", *lines.runs(block)])
        return pd.read_csv(
            io.BytesIO(text),
            sep=layout.mark,
            decimal=decimal,
            usecols=range(len(names)),
            index_col=False,
            dtype={name: object for name, numeric in is_numeric.items() if not numeric},
            na_values={name: _MISSING if is_numeric.get(name) else [""] for name in names},
            keep_default_na=False,
            skipinitialspace=b" " in text,  # it slows the parser by a fifth
            skip_blank_lines=False,
            low_memory=False,
        )

    blocks = 1 + len(rows) // max(CELLS_IN_A_BLOCK // len(names), FEWEST_ROWS_IN_A_BLOCK)
    try:
        with ThreadPoolExecutor(4) as pool:
            return pd.concat(pool.map(read, np.array_split(rows, blocks))).set_axis(rows)
    except ValueError:  # it ended inside a cell, or has fewer rows than lines
        raise InputError("A quote is never closed, so the rows cannot be told apart. Remove it.") from None


def _looks_odd(frame: pd.DataFrame, lines: Lines, layout: Layout, decimal: str) -> Ints:
    """The lines that may be too short or too long, have text where numbers belong, or repeat a name."""
    rows, ends = frame.index.to_numpy(), frame.iloc[:, layout.filled_width - 1 :].notna().to_numpy()
    odd = ~ends[:, 0] | ends[:, 1:].any(axis=1)
    texts = (lines[line] for line in rows[odd].tolist())
    odd[odd] = [text.count(layout.mark) != layout.width - 1 or not text[0].isalnum() for text in texts]
    worded = frame.select_dtypes(exclude="number")
    for place, cells in zip(map(int, worded.columns), worded.to_numpy(object).T, strict=True):
        if place < layout.width and layout.numeric[place]:
            odd |= pd.notna(cells) & np.isnan(_plain_numbers(cells, decimal))
        elif place == 0:
            odd |= cells == layout.names[0]
    return rows[odd]


def _plain_numbers(cells: NDArray[Any], decimal: str) -> Floats:
    if decimal == ",":
        cells = np.array([c.translate(_COMMA_TO_POINT) if isinstance(c, str) else c for c in cells], object)
    return pd.to_numeric(cells, errors="coerce").astype(np.float64)


def _column(cells: NDArray[Any], decimal: str) -> Column:
    """The plain numbers, each as the double nearest to its text. Every other cell stays text."""
    if cells.dtype.kind in "iuf":
        return Column.of_numbers(cells.astype(np.float64, copy=False))
    codes, values = pd.factorize(cells.astype(str).astype(object) if cells.dtype.kind == "b" else cells)
    numbers = _plain_numbers(values, decimal)
    texts = map(trimmed, map(str, np.where(np.isnan(numbers), values, "")))
    numbers = Column.of_numbers(np.append(numbers, np.nan)).numbers  # the last is for a blank cell
    return replace(Column.of_texts([*texts, ""]), numbers=numbers).take(codes)


def _with_spelt_numbers(
    name: str, column: Column, lines: Ints, mark: str | None, is_chosen: bool, notes: list[Message]
) -> Column:
    """Reads the cells that need their neighbours, such as 1,5 and 1,234 and 12 kg, and adds to `notes`."""
    if not any(map(is_quantity, column.texts[: None if column.has_number.any() else TEXTS_TRIED])):
        return column
    texts, unit = _without_unit(column)
    if column.is_whole and not is_chosen:  # a column may have a mark of its own
        mark = _evident_mark(texts) or mark
    numbers = [to_number(text, mark or ".") for text in texts]
    grouped = [
        code for code, text in enumerate(texts) if ("." if mark == "," else ",") in text and numbers[code]
    ]
    twofold = [] if is_chosen else [code for code in grouped if not _only_mark(texts[code])]
    # Among 4.712 and 5.308, a rare 5,123 is more likely mistyped than in the thousands.
    if (
        twofold == grouped
        and not column.is_whole
        and column.text_counts[twofold].sum() <= column.has_number.sum()
    ):
        for code in twofold:
            numbers[code] = None
        twofold = []
    read = column.with_numbers(numbers)
    if unit and read.is_numeric:
        notes.append(Message("Column {name} was read without its unit, {unit}.", name=clip(name), unit=unit))
    if twofold and read.is_numeric:
        where = {"text": clip(texts[twofold[0]]), "line": int(lines[np.argmax(column.codes == twofold[0])])}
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


def _evident_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark of most of the cells that can be read in one way only."""
    votes = Counter(
        islice(filter(None, (_only_mark(cell) for cell in cells if "." in cell or "," in cell)), 50)
    )
    return max(".,", key=votes.__getitem__) if votes else None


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
