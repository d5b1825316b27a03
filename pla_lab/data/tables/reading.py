"""A file's bytes to a Table. The contents tell the format, since names often mislead."""

import codecs
import re
from dataclasses import replace

from pla_core.messages import InputError, Message
from pla_lab.data.tables.decoding import UNICODE_ENCODINGS, decode
from pla_lab.data.tables.limits import check_bytes
from pla_lab.data.tables.options import SEPARATORS, ReadOptions
from pla_lab.data.tables.quoting import listing
from pla_lab.data.tables.table import Table
from pla_lab.data.tables.text import read_text

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_JSON_OR_MARKUP = re.compile(r"""\s*+(?:\[?\s*+\{\s*"|<(?:!doctype|html|\?xml|table)\b)""", re.IGNORECASE)


def read_table(content: bytes, options: ReadOptions = ReadOptions()) -> Table:  # noqa: B008 (frozen)
    if options.separator not in (None, *SEPARATORS):
        raise InputError("The separator must be one of: {names}.", names=listing(SEPARATORS))
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if not content:
        raise InputError("The file is empty: it has no rows.")
    check_bytes(len(content))
    if content.startswith(_OLD_OFFICE):
        raise InputError("The file is an old .xls workbook or has a password. Save it as .xlsx or CSV.")
    if content.startswith(_ZIP):
        from pla_lab.data.tables.workbook import read_workbook

        return read_workbook(content, options)

    text, encoding = decode(content, options.encoding)
    if _JSON_OR_MARKUP.match(text):
        raise InputError("The file is JSON, XML or a web page, not a table. Save the table as CSV or .xlsx.")
    codec = codecs.lookup(encoding).name
    utf8 = content if codec in ("ascii", "utf-8", "utf-8-sig") else None
    table = read_text(text, replace(options, sheet=None, encoding=encoding), utf8)
    if options.encoding is None and codec not in UNICODE_ENCODINGS:
        note = Message(
            "The text was read as {encoding}. If names look garbled, set the encoding, such as gbk.",
            encoding=encoding,
        )
        return replace(table, notes=(note, *table.notes))
    return table


def sheet_names(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if none holds a table. Empty unless a workbook can be opened."""
    if not content.startswith(_ZIP):
        return ()
    from pla_lab.data.tables.workbook import open_workbook, worksheet_names

    try:
        check_bytes(len(content))
        return worksheet_names(open_workbook(content))
    except InputError:
        return ()
