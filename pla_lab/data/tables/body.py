"""The rows below the header, gathered into columns."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pla_core.arrays import Bools, Ints
from pla_lab.data.tables.column import Column, ColumnBuilder
from pla_lab.data.tables.layout import Layout
from pla_lab.data.tables.limits import SPARE_ROWS, check_shape, check_skipped
from pla_lab.data.tables.records import Record, filled_width
from pla_lab.data.tables.spelling import is_comment, is_quantity, is_word

BATCH_CELLS = 100_000
FEWEST_BATCH_ROWS = 50


@dataclass(frozen=True)
class Body:
    columns: list[Column]
    lines: Ints
    misshapen: Bools
    skipped: dict[int, str]


def gather(records: Iterable[Record], layout: Layout) -> Body:
    width = len(layout.names)
    builders = [ColumnBuilder(layout.decimal or ".") for _ in range(width)]
    batch_rows = max(BATCH_CELLS // width, FEWEST_BATCH_ROWS)
    batch: list[list[str]] = []
    lines: list[int] = []
    misshapen: list[int] = []
    skipped: dict[int, str] = {}

    def flush() -> None:
        check_shape(len(lines) - SPARE_ROWS, width)
        for index, builder in enumerate(builders):
            builder.extend([cells[index] for cells in batch])
        batch.clear()

    for line, cells in records:
        if line < layout.first_line:
            continue
        regular = len(cells) == layout.pattern.width == width
        if is_comment(cells[0]) or (not regular and _is_prose(cells, layout)):
            skipped[line] = " ".join(cells)
            check_skipped(len(skipped))
            continue
        if not regular:
            if not _lines_up(cells, layout):
                misshapen.append(len(lines))
                cells = []
            cells = (cells + [""] * width)[:width]
        lines.append(line)
        batch.append(cells)
        if len(batch) == batch_rows:
            flush()
    flush()
    is_misshapen = np.zeros(len(lines), dtype=bool)
    is_misshapen[misshapen] = True
    return Body([builder.column() for builder in builders], np.array(lines, np.int64), is_misshapen, skipped)


def _lines_up(cells: list[str], layout: Layout) -> bool:
    """Only empty cells at the end may come and go. Any other difference may have shifted the values."""
    usual = layout.pattern
    if len(cells) in (usual.width, len(layout.names)):
        return True
    return filled_width(cells) <= usual.filled_width <= len(cells)


def _is_prose(cells: list[str], layout: Layout) -> bool:
    if len(cells) == layout.pattern.width:
        return False
    cells = [cell.strip() for cell in cells]
    if not any(map(is_quantity, cells)):
        return any(map(is_word, cells))
    in_number_columns = [
        cell for cell, numeric in zip(cells, layout.pattern.numeric, strict=False) if numeric
    ]
    return sum(map(is_word, in_number_columns)) >= max(sum(map(is_quantity, in_number_columns)), 1)
