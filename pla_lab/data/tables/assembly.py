"""A layout and its body to a Table."""

from dataclasses import replace

import numpy as np

from pla_core.arrays import Bools
from pla_core.messages import InputError
from pla_lab.data.tables.body import Body
from pla_lab.data.tables.column import Column
from pla_lab.data.tables.decimals import settle_numbers
from pla_lab.data.tables.layout import Layout
from pla_lab.data.tables.limits import check_shape
from pla_lab.data.tables.options import ReadOptions
from pla_lab.data.tables.quoting import skipped_notes
from pla_lab.data.tables.spelling import folded
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.vocabulary import SUMMARY_WORDS

SUMMARY_ROWS = 3


def assemble(layout: Layout, body: Body, options: ReadOptions) -> Table:
    kept = _without_margins(list(zip(layout.names, body.columns, strict=True)))
    given_names = [given for given, _ in kept]
    names = _unique_names(given_names)
    columns = {name: column for name, (_, column) in zip(names, kept, strict=True)}
    mark_is_known = options.decimal is not None or layout.declared.label is not None
    columns, decimal, notes = settle_numbers(columns, body.lines, layout.decimal, mark_is_known)

    rows = np.ones(len(body.lines), dtype=bool)
    if layout.declared.label is None:
        rows = ~_remarks(columns, len(body.lines))
    skipped = layout.skipped | body.skipped
    for row in np.flatnonzero(~rows).tolist():
        skipped[int(body.lines[row])] = " ".join(column.cell(row) for column in columns.values()).strip()
    if not rows.all():
        columns = {name: column.take(rows) for name, column in columns.items()}
    if not rows.any() or not columns:
        raise InputError("The file has no rows with numbers. Check the separator and the decimal mark.")
    check_shape(int(np.count_nonzero(rows)), len(columns))
    return Table(
        columns,
        body.lines[rows],
        body.misshapen[rows],
        replace(options, header=any(given_names), decimal=decimal),
        notes=(*layout.notes, *skipped_notes(skipped), *notes),
        unnamed=frozenset(name for name, given in zip(names, given_names, strict=True) if not given),
        declared=replace(layout.declared, label=names[-1]) if layout.declared.label else layout.declared,
    )


def _without_margins(named: list[tuple[str, Column]]) -> list[tuple[str, Column]]:
    """Trailing separators and a sheet's margins make columns with neither a name nor a value."""
    filled = [
        place for place, (name, column) in enumerate(named) if name or column.number_count or column.texts
    ]
    if not filled:
        return []
    # In a lone row, an empty first cell is a missing value.
    first = filled[0] if len(named[0][1].numbers) > 1 else 0
    return named[first : filled[-1] + 1]


def _unique_names(given: list[str]) -> list[str]:
    taken = set(given)
    seen: set[str] = set()
    copies: dict[str, int] = {}
    names = []
    for number, name in enumerate(given, 1):
        if not name or name in seen:
            stem = name = name or f"x{number}"
            while name in taken:
                copies[stem] = copies.get(stem, 1) + 1
                name = f"{stem}_{copies[stem]}"
        seen.add(name)
        taken.add(name)
        names.append(name)
    return names


def _remarks(columns: dict[str, Column], length: int) -> Bools:
    """Rows of the table's own width that are no data: prose, a repeated header, or totals at the end."""
    remarks = np.zeros(length, dtype=bool)
    numeric = [column for column in columns.values() if column.is_numeric]
    if any(column.word_count for column in numeric):
        words = sum(column.has_word.astype(np.int32) for column in numeric)
        numbers = sum(column.has_number.astype(np.int32) for column in numeric)
        all_words = sum(column.has_word.astype(np.int32) for column in columns.values())
        remarks |= (numbers == 0) & (words > 0) & ((words > 1) | (all_words == 1))
        # "Source: UCI 2020" has a number, but unlike a spoiled row's label it is in no other row.
        wordy = np.logical_and(words > 1, words > numbers)
        if wordy.any():
            recurs = [np.isin(column.numbers[wordy], column.numbers[~wordy]) for column in numeric]
            remarks[wordy] |= ~np.any(recurs, axis=0)
    for row in range(length - 1, max(length - 1 - SUMMARY_ROWS, SUMMARY_ROWS), -1):
        first = next((column for column in columns.values() if column.cell(row)), None)
        if first and first.has_word[row] and first.text_counts[first.codes[row]] == 1:
            remarks[row] |= folded(first.cell(row)).rstrip(":") in SUMMARY_WORDS
    return remarks
