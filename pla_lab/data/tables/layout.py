"""The plan of a table, from its first rows: names, width, and where the data starts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pla_core.messages import InputError, Message
from pla_lab.data.tables.decimals import evident_mark
from pla_lab.data.tables.declaration import declared_choices
from pla_lab.data.tables.header import Pattern, find_header
from pla_lab.data.tables.limits import SPARE_ROWS, check_shape
from pla_lab.data.tables.options import ColumnChoices, ReadOptions
from pla_lab.data.tables.quoting import clip
from pla_lab.data.tables.records import Record, filled_width
from pla_lab.data.tables.spelling import TRUTHS, is_comment, is_number, is_quantity, is_word, trimmed
from pla_lab.data.tables.vocabulary import is_unit

HEAD_ROWS, HEAD_CELLS = 20, 600
# A very wide table is judged by fewer rows.
FEWEST_HEAD_ROWS, MOST_HEAD_CELLS = 8, 20_000
_ARFF_NAME = re.compile(r"""@attribute\s+(?:'([^']*)'|"([^"]*)"|([^\s{]+))""", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    # One for each column, and empty where the file gives none.
    names: list[str]
    pattern: Pattern
    first_line: int
    skipped: dict[int, str]
    decimal: str | None
    declared: ColumnChoices
    notes: list[Message]


def take_head(records: Iterator[Record]) -> list[Record]:
    """The first records, with trimmed cells: whatever stands above the data, and a sample of it."""
    head: list[Record] = []
    rows = cells_seen = 0
    for line, raw in records:
        check_shape(1, len(raw))
        cells = [trimmed(cell) for cell in raw]
        head.append((line, cells))
        if not _is_remark(cells) or len(head) > SPARE_ROWS:
            rows += 1
            cells_seen += len(cells)
        enough = rows >= HEAD_ROWS and cells_seen >= HEAD_CELLS
        if enough or (rows >= FEWEST_HEAD_ROWS and cells_seen >= MOST_HEAD_CELLS):
            break
    return head


def find_layout(head: Sequence[Record], options: ReadOptions) -> Layout:
    if not head:
        raise InputError("The file is empty: it has no rows.")
    if declared := declared_choices(head):
        names = head[1][1]
        pattern = Pattern([cells for _, cells in head[2:]])
        return Layout(names, pattern, head[2][0], {}, options.decimal or ".", declared, [])

    rows = [cells for _, cells in head if any(map(_is_value, cells)) and not _is_remark(cells)]
    if not rows and len(head) == 1 and len(head[0][1]) > 1:
        raise InputError("The file has a header but no rows of data.")
    if not rows:
        raise InputError("The file has no rows with numbers. Check the separator and the decimal mark.")
    pattern = Pattern(rows)
    header = _choose_header(head, pattern, options)
    below = [record for record in head if header is None or record[0] > header[0]]
    first_line = next((line for line, cells in below if _starts_data(cells, pattern)), None)
    if first_line is None:
        raise InputError("The file has no rows with numbers. Check the separator and the decimal mark.")

    above = [record for record in head if record[0] < first_line and (not header or record[0] != header[0])]
    skipped = {line: " ".join(filter(None, cells)) for line, cells in above}
    names = _aligned(header[1], pattern) if header else _arff_names(skipped, pattern)
    notes = []
    if options.header is None:
        _check_split_decimals([*above, *filter(None, [header])], first_line, pattern, options)
        if header and any(map(is_number, header[1])):
            notes.append(
                Message(
                    "Line {line} was read as column names. If it is data, turn the header off.",
                    line=header[0],
                )
            )
    names += [""] * (pattern.width - len(names))
    data = (cell for line, cells in below if line >= first_line for cell in cells)
    decimal = options.decimal or evident_mark(data)
    # Nothing else tells "3,3 1" from a point and its label.
    if decimal == "," and options.decimal is None and options.separator in ("space", "tab") and not header:
        notes.append(
            Message("Commas were read as decimal marks. If they separate cells, use commas throughout.")
        )
    return Layout(names, pattern, first_line, skipped, decimal, ColumnChoices(), notes)


def _is_value(cell: str) -> bool:
    return is_quantity(cell) or cell.casefold() in TRUTHS


def _is_remark(cells: list[str]) -> bool:
    return is_comment(cells[0]) or bool(
        re.match(r"@(attribute|relation|data|inputs?|outputs?)\b", cells[0], re.I)
    )


def _choose_header(head: Sequence[Record], pattern: Pattern, options: ReadOptions) -> Record | None:
    if options.header is False:
        return None
    rows = [record for record in head if not (record[1][0].startswith("@") and _is_remark(record[1]))]
    header = find_header(rows, pattern, spaced=options.separator == "space")
    if header is None and options.header:
        return next((record for record in rows if len(record[1]) == pattern.width), None)
    return header


def _starts_data(cells: list[str], pattern: Pattern) -> bool:
    """A first row with bad cells is still a row, to be dropped and counted like any other."""
    only_units = all(is_unit(cell) for cell in cells if cell) and not any(map(is_quantity, cells))
    if only_units or _is_remark(cells):
        return False
    if len(cells) == pattern.width and not any(map(is_word, cells)) and any(cells):
        return True
    complete = filled_width(cells) >= pattern.filled_width
    spoiled = complete and any(is_quantity(cell) for cell in cells) and len(cells) == pattern.width
    return spoiled or (
        pattern.is_data(cells) and (complete or not is_word(cells[0]) or not pattern.numeric[0])
    )


def _aligned(names: list[str], pattern: Pattern) -> list[str]:
    """R's write.table gives the column of row names no cell in the header."""
    if len(names) == pattern.width - 1 == pattern.filled_width - 1 and pattern.has_row_names:
        return ["", *names]
    return names[: filled_width(names)]


def _arff_names(skipped: dict[int, str], pattern: Pattern) -> list[str]:
    names = ["".join(found.groups("")) for text in skipped.values() if (found := _ARFF_NAME.match(text))]
    return names if len(names) == pattern.width else []


def _check_split_decimals(
    above: list[Record], first_line: int, pattern: Pattern, options: ReadOptions
) -> None:
    """In "5,1,3,5" below two names, the commas are both separators and decimal marks."""
    if options.separator != "comma" or any("." in cell for cells in pattern.rows for cell in cells):
        return
    for line, cells in above:
        fewer = pattern.filled_width - len(cells)
        names_only = len(cells) > 1 and all(map(is_word, cells)) and not _is_remark(cells)
        if line == first_line - 1 and names_only and int(pattern.has_row_names) < fewer <= len(cells):
            raise InputError(
                "Line {line} has {names} names ({text}) but the rows have {cells} cells. If commas are also "
                "decimal marks, save the file with semicolons. Otherwise turn the header off.",
                line=line,
                names=len(cells),
                text=clip(",".join(cells)),
                cells=pattern.filled_width,
            )
