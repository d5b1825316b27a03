"""A file's bytes to a Table. The contents tell the format, since names often mislead."""

import codecs
import gzip
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from zipfile import ZipFile

import numpy as np

from pla_core.messages import InputError, Message
from pla_lab.data.progress import watcher
from pla_lab.data.tables.arrays import array_sheets
from pla_lab.data.tables.cells import clip, listing
from pla_lab.data.tables.isolated import run_isolated
from pla_lab.data.tables.sheets import Role, Sheet, Sheets, read_sheet
from pla_lab.data.tables.table import MAX_BYTES, MAX_UNPACKED_BYTES, SEPARATORS, ReadOptions, Table

GUESSED_BYTES = 2**21  # the encoding is told from the start of a long file
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel and Windows write, for each of our languages. The first is taken if none is likely.
_CODE_PAGES = {
    "en": ("cp1252", "gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251"),
    "zh_CN": ("gb18030",),
}
_COMMON_HANZI = re.compile(rb"[\xb0-\xd7][\xa1-\xfe]")  # in GBK
_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_WORKBOOK_PART = re.compile(r"(?i)xl/workbook|content\.xml$")
_NOT_A_TABLE = re.compile(r"(?i)(^|/)(\.|__MACOSX|readme|licen[sc]e|index$)|(/|\.(names|md|pdf|docx?))$")


def read_table(
    content: bytes,
    options: ReadOptions = ReadOptions(),  # noqa: B008 (frozen)
    role: Role = "train",
    taken: str | None = None,
    language: str = "en",
) -> Table:
    """`role` picks the default sheet, and `taken` is the one that training uses if this is the same file.

    The user's `language` narrows the guess of an encoding.
    """
    if options.separator not in (None, *SEPARATORS):
        raise InputError("The separator must be one of: {names}.", names=listing(list(SEPARATORS)))
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    return read_sheet(_open(content, language), options, role, taken)


def sheet_names(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if none holds a table."""
    try:
        return tuple(filter(None, _open(content, "en")))
    except InputError:
        return ()


def _open(content: bytes, language: str) -> Sheets:
    with _damage_as_input_error():
        _check_size(len(content), MAX_BYTES)
        content = _unpacked(content)
        _check_size(len(content), MAX_BYTES)
        for signature, open_format in _FORMATS.items():
            if content.startswith(signature):
                return open_format(content)
    return {"": Sheet(partial(_read_encoded, content, language))}


def _unpacked(content: bytes) -> bytes:
    """The file inside a .gz, or inside a zip of one table, as far as it takes to pass the limit."""
    if content.startswith(_GZIP):
        return gzip.open(io.BytesIO(content)).read(MAX_BYTES + 1)
    if content.startswith(_ZIP):
        archive = ZipFile(io.BytesIO(content))
        tables = [part for part in archive.namelist() if not _NOT_A_TABLE.search(part)]
        if len(tables) == 1 and not tables[0].endswith(".npy"):
            return archive.open(tables[0]).read(MAX_BYTES + 1)
    return content


def _open_zip(content: bytes) -> Sheets:
    archive = ZipFile(io.BytesIO(content))
    # zipfile gives no more of a part than the size that it states.
    parts, size = archive.namelist(), sum(part.file_size for part in archive.infolist())
    _check_size(size, MAX_UNPACKED_BYTES)
    if any(map(_WORKBOOK_PART.match, parts)):
        return _open_workbook(content, size)
    if all(part.endswith(".npy") for part in parts):
        return array_sheets(dict(np.load(io.BytesIO(content))))
    raise InputError(
        "The archive is not one table. Unpack it, and choose from: {names}.", names=listing(parts)
    )


def _open_workbook(content: bytes, unpacked_size: int = 0) -> Sheets:
    from pla_lab.data.tables.text import read_rows

    book = json.loads(run_isolated("workbook", content, unpacked_size or len(content), watcher.get()))
    return {name: Sheet(partial(read_rows, rows), is_visible) for name, (is_visible, rows) in book.items()}


def _open_matlab(content: bytes) -> Sheets:
    if content.startswith(b"MATLAB 7.3"):
        raise InputError("The file is in MATLAB's format 7.3. Save it again with the option -v7.")
    npz = run_isolated("matlab", content, min(20 * len(content), MAX_BYTES), watcher.get())
    return array_sheets(dict(np.load(io.BytesIO(npz))))


# By the bytes that a file starts with. Any other file is text.
_FORMATS: dict[bytes | tuple[bytes, ...], Callable[[bytes], Sheets]] = {
    _ZIP: _open_zip,
    b"\xd0\xcf\x11\xe0": _open_workbook,  # .xls
    (b"MATLAB 5", b"MATLAB 7.3"): _open_matlab,
    b"\x93NUMPY": lambda content: array_sheets({"": np.load(io.BytesIO(content))}),
}


def _check_size(size: int, most: int) -> None:
    if size > most:
        raise InputError(
            "The file is, or unpacks to, more than the limit of {limit} MB.", limit=most // 2**20
        )


@contextmanager
def _damage_as_input_error() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except MemoryError as error:
        raise InputError(
            "The file claims far more cells than it holds, and passes the limit on memory. "
            "Delete any stray cell far from the table, or save the table as CSV."
        ) from error
    except Exception as error:  # each library has many kinds
        if "allow_pickle" in str(error):
            raise InputError(
                "The file holds Python objects, which are never loaded. Save arrays of numbers."
            ) from error
        raise InputError(
            "The file is damaged, or has a password. Save the table again, or as CSV."
        ) from error


def _read_encoded(content: bytes, language: str, options: ReadOptions) -> Table:
    from pla_lab.data.tables.text import read_text

    content = content.removesuffix(b"\x1a")  # DOS ended its files with this
    is_ascii = content.isascii()
    encoding = options.encoding or _guess_encoding(content, language)
    if encoding == "ascii" and not (is_ascii or options.encoding):  # its other characters come later
        encoding = "utf-8"
    try:
        if not (encoding == "ascii" and is_ascii):
            content = content.decode(encoding).removeprefix("\ufeff").encode(errors="replace")
    except (LookupError, ValueError):
        raise InputError(
            "The file cannot be read as {encoding} text. Set the encoding, such as utf-8 or gbk.",
            encoding=clip(encoding),
        ) from None
    table = read_text(content, replace(options, encoding=encoding))
    if options.encoding or codecs.lookup(encoding).name in _UNICODE:
        return table
    note = Message("The text was read as {encoding}. If names look garbled, set the encoding, such as gbk.")
    return table.with_note(note.filled(encoding=encoding))


def _guess_encoding(content: bytes, language: str) -> str:
    import chardet

    # chardet rules Chinese out if a file has only a few different characters, as two class names have.
    start = content[:GUESSED_BYTES]
    characters = set() if start.isascii() else set(re.findall(rb"(?s)[\x80-\xff].", start))
    is_chinese = 0 < len(characters) <= 8 and all(map(_COMMON_HANZI.fullmatch, characters))
    pages = _CODE_PAGES["zh_CN" if is_chinese else language]
    guess = chardet.detect(
        content, max_bytes=GUESSED_BYTES, include_encodings=_UNICODE + pages, no_match_encoding=pages[0]
    )
    if guess["encoding"] is None:
        raise InputError(
            "The file is not text, a workbook or an array, so it holds no table. Save it as CSV."
        )
    return guess["encoding"]
