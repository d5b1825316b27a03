"""An Excel workbook to a Table."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from pla_core.messages import InputError, Message
from pla_lab.data.tables.assembly import assemble
from pla_lab.data.tables.body import gather
from pla_lab.data.tables.labels import label_candidates
from pla_lab.data.tables.layout import find_layout, take_head
from pla_lab.data.tables.options import ReadOptions
from pla_lab.data.tables.quoting import clip, listing
from pla_lab.data.tables.records import Record
from pla_lab.data.tables.spelling import folded, shortest
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.text import read_text
from pla_lab.data.tables.workbook_size import check_archive


def read_workbook(content: bytes, options: ReadOptions) -> Table:
    book = open_workbook(content)
    names = worksheet_names(book)
    if options.sheet is not None:
        return replace(_read_sheet(book, _find_sheet(options.sheet, names), options), sheets=names)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    visible = [name for name in names if name not in hidden]
    table = _first_with_data(book, visible, options)
    if len(visible) > 1:
        note = Message(
            "Read the sheet {name}. The sheets are: {names}.",
            name=clip(table.options.sheet or ""),
            names=listing(names),
        )
        table = replace(table, notes=(note, *table.notes))
    return replace(table, sheets=names)


def open_workbook(content: bytes) -> CalamineWorkbook:
    with _damage_as_input_error():
        check_archive(content)
        return CalamineWorkbook.from_filelike(io.BytesIO(content))


def worksheet_names(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # A panic in the Rust reader is no Exception, and its class cannot be imported.
    except BaseException as error:
        raise InputError("The workbook is damaged. Save it again as .xlsx or CSV.") from error


def _find_sheet(choice: str, names: tuple[str, ...]) -> str:
    by_choice = {str(number): name for number, name in enumerate(names, 1)}
    by_choice |= {folded(name): name for name in names}
    if folded(choice) not in by_choice:
        raise InputError(
            "There is no sheet {name}. The sheets are: {names}.", name=clip(choice), names=listing(names)
        )
    return choice if choice in names else by_choice[folded(choice)]


def _first_with_data(book: CalamineWorkbook, names: list[str], options: ReadOptions) -> Table:
    """Passes over covers and notes: the first sheet with classes, or else the longest."""
    tables, errors = [], []
    for name in names:
        try:
            tables.append(_read_sheet(book, name, options))
        except InputError as error:
            errors.append(error)
            continue
        if len(names) == 1 or (len(tables[-1]) > 3 and label_candidates(tables[-1])):
            return tables[-1]
    if not tables:
        raise errors[0] if errors else InputError("The file is empty: it has no rows.")
    return max(tables, key=len)


def _read_sheet(book: CalamineWorkbook, name: str, options: ReadOptions) -> Table:
    with _damage_as_input_error():
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    options = replace(options, sheet=name, encoding=None)
    records = _records(sheet, options.decimal or ".")
    if sheet.width == 1:
        # A CSV that Excel opened without splitting it.
        cell_on = {line: " ".join(cells[0].splitlines()) for line, cells in records}
        return read_text(
            "\n".join(cell_on.get(line, "") for line in range(1, max(cell_on, default=0) + 1)), options
        )
    options = replace(options, separator=None)
    head = take_head(records)
    layout = find_layout(head, options)
    return assemble(layout, gather(chain(head, records), layout), options)


def _records(sheet: CalamineSheet, decimal: str) -> Iterator[Record]:
    if sheet.start is None:
        return
    with _damage_as_input_error():
        rows = sheet.iter_rows()
    for line, values in enumerate(rows, 1):
        cells = [_spelled(value, decimal) if isinstance(value, float) else str(value) for value in values]
        if any(map(str.strip, cells)):
            yield line, cells


def _spelled(number: float, decimal: str) -> str:
    text = shortest(number)
    # A fourth decimal keeps 1.234 from being read as thousands beside numbers typed with commas.
    return (text + "0" if text[-4:-3] == "." and "e" not in text else text).replace(".", decimal)
