"""A file's bytes to a Table. The contents tell the format, since names often mislead."""

import codecs
import gzip
import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from pla_core.messages import InputError, Message
from pla_lab.data.progress import watcher
from pla_lab.data.tables.cells import clip, folded, listing
from pla_lab.data.tables.matching import join_classes, join_labels
from pla_lab.data.tables.proposals import label_candidates
from pla_lab.data.tables.table import (
    MAX_BYTES,
    MAX_UNPACKED_BYTES,
    SEPARATORS,
    Column,
    ReadOptions,
    Table,
    check_shape,
    unique_names,
)

Role = Literal["train", "test", "predict"]
# For each sheet, whether it is visible and how to read it. A file without sheets has one, named "".
Sheets = dict[str, tuple[bool, Callable[[], Table]]]

GUESSED_BYTES = 2**21  # the encoding is told from the start of a long file
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Excel and Windows write, for each of our languages. The first is taken if none is likely.
_CODE_PAGES = {
    "en": ("cp1252", "gb18030", "big5", "cp932", "cp949", "cp1250", "cp1251"),
    "zh_CN": ("gb18030",),
}
_COMMON_HANZI = re.compile(rb"[\xb0-\xd7][\xa1-\xfe]")  # in GBK
_TEST, _TRAIN = "test|val|dev|测试|測試|验证", "train|训练|訓練"
_SIDES = r"pos(itives?)?(_|$)", r"neg(atives?)?(_|$)"
_SHEETS_FOR = {"train": (), "test": (_TEST,), "predict": ("predict|new|unlabel|unknown|预测|預測", _TEST)}
_WORKBOOK_PART = re.compile(r"(?i)xl/workbook|content\.xml$")
_NOT_DATA = re.compile(r"(?i)(^|/)(\.|__MACOSX|readme|licen[sc]e|index$)|(/|\.(names|md|pdf|docx?))$")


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
    sheets = _open(content, replace(options, sheet=None), language)
    if "" in sheets:
        return sheets[""][1]()
    names, notes = tuple(sheets), []
    if options.sheet is None:
        visible = [name for name in names if sheets[name][0]]
        name, table = _default_sheet({name: sheets[name][1] for name in visible}, role, taken)
        if len(visible) > 1:
            note = Message("Read the sheet {name}. The sheets are: {names}.")
            notes.append(note.filled(name=clip(name), names=listing(names)))
    else:
        meant = {str(n): name for n, name in enumerate(names, 1)} | {folded(name): name for name in names}
        name = options.sheet if options.sheet in sheets else meant.get(folded(options.sheet), "")
        if not name:
            raise InputError(
                "There is no sheet {name}. The sheets are: {names}.",
                name=clip(options.sheet),
                names=listing(names),
            )
        table = sheets[name][1]()
    if name == taken:
        notes.append(Message("The sheet {name} is the one that is trained on.", name=clip(name)))
    options = replace(table.options, sheet=name)
    return replace(table, options=options, sheets=names, notes=(*notes, *table.notes))


def sheet_names(content: bytes) -> tuple[str, ...]:
    """The sheets to choose from, even if none holds a table."""
    try:
        return tuple(filter(None, _open(content, ReadOptions(), "en")))
    except InputError:
        return ()


def _default_sheet(
    readers: dict[str, Callable[[], Table]], role: Role, taken: str | None
) -> tuple[str, Table]:
    """The first that is named for the role or has classes, or else the longest. So covers are passed over."""

    def misfit(name: str) -> tuple[bool, ...]:
        for_training = role != "train" and bool(re.search(_TRAIN, name.casefold()))
        return name == taken, for_training, *(not re.search(p, name.casefold()) for p in _SHEETS_FOR[role])

    tables, errors = dict[str, Table](), []
    for name in sorted(readers, key=misfit):
        if tables and any(misfit(name)[:2]):
            break
        try:
            tables[name] = table = readers[name]()
        except InputError as error:
            errors.append(error)
            continue
        if len(readers) == 1 or not all(misfit(name)[2:]) or (len(table) > 3 and label_candidates(table)):
            return name, table
    if not tables:
        raise errors[0] if errors else InputError("The file holds no table.")
    return max(tables.items(), key=lambda named: len(named[1]))


def _open(content: bytes, options: ReadOptions, language: str, packed: bool = False) -> Sheets:
    from pla_lab.data.tables.isolated import run_isolated
    from pla_lab.data.tables.text import read_rows

    _check_size(len(content), MAX_BYTES)
    file, parts, unpacked = io.BytesIO(content), [], len(content)
    with _damage_as_input_error():
        if content.startswith(b"PK\x03\x04"):
            # zipfile gives no more of a part than the size that it states.
            archive = zipfile.ZipFile(file)
            parts, unpacked = archive.namelist(), sum(part.file_size for part in archive.infolist())
            _check_size(unpacked, MAX_UNPACKED_BYTES)
        if content.startswith(b"\xd0\xcf\x11\xe0") or any(map(_WORKBOOK_PART.match, parts)):
            book = json.loads(run_isolated("workbook", content, unpacked, watcher.get()))
            return {name: (shown, partial(read_rows, rows, options)) for name, (shown, rows) in book.items()}
        if content.startswith(b"MATLAB 7.3"):
            raise InputError("The file is in MATLAB's format 7.3. Save it again with the option -v7.")
        if content.startswith(b"MATLAB 5"):
            arrays = run_isolated("matlab", content, min(20 * unpacked, MAX_BYTES), watcher.get())
            return _array_sheets(dict(np.load(io.BytesIO(arrays))))
        if content.startswith(b"\x93NUMPY"):
            return _array_sheets({"": np.load(file)})
        if parts and all(part.endswith(".npy") for part in parts):
            return _array_sheets(dict(np.load(io.BytesIO(content))))
        if content.startswith(b"\x1f\x8b") and not packed:
            return _open(gzip.GzipFile(fileobj=file).read(MAX_BYTES + 1), options, language, packed=True)
        if parts and not packed:
            tables = [part for part in parts if not _NOT_DATA.search(part)]
            if len(tables) != 1:
                raise InputError(
                    "The archive is not one table. Unpack it, and choose from: {names}.", names=listing(parts)
                )
            return _open(archive.open(tables[0]).read(MAX_BYTES + 1), options, language, packed=True)
    return {"": (True, partial(_read_encoded, content, options, language))}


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


def _read_encoded(content: bytes, options: ReadOptions, language: str) -> Table:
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
    return replace(table, notes=(note.filled(encoding=encoding), *table.notes))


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


def _array_sheets(arrays: dict[str, NDArray[Any]]) -> Sheets:
    """Each matrix is a sheet, with its labels if there are any: X_train goes with y_train."""
    arrays = {name: array for name, array in arrays.items() if array.size > 1}
    vectors = {name: array.ravel() for name, array in arrays.items() if array.size in array.shape}
    if len(vectors) == len(arrays) and len({len(vector) for vector in vectors.values()}) == 1:
        return {"": (True, partial(_array_table, vectors))}

    sides = [[name for name in arrays if re.match(word, name, re.IGNORECASE)] for word in _SIDES]
    if all(len(names) == 1 and names[0] not in vectors for names in sides):
        return {
            "": (True, lambda: join_classes({name: _array_table({"": arrays[name]}) for (name,) in sides}))
        }

    def read(name: str) -> Table:
        matrix = arrays[name]
        fitting = [
            key for key in arrays if key != name and set(arrays[key].shape) & set(matrix.shape[:2]) - {1}
        ]
        partner = re.sub("x|data|features?|images?|inputs?", "", name.casefold())
        named = [
            key for key in fitting if re.sub("y|labels?|targets?|class(es)?", "", key.casefold()) == partner
        ]
        found = named or [key for key in fitting if len(vectors.get(key, ())) == max(matrix.shape)]
        if len(found) != 1:
            return _array_table({"": matrix})
        labels = vectors.get(found[0], arrays[found[0]])
        # Some courses keep one point in each column.
        matrix = matrix if len(matrix) == len(labels) else matrix.T
        return join_labels(_array_table({"": matrix}), _array_table({found[0]: labels}))

    matrices = [name for name in arrays if name not in vectors]
    matrices.sort(key=lambda name: (name.casefold().startswith("y"), bool(re.search(_TEST, name.casefold()))))
    return {name: (True, partial(read, name)) for name in matrices}


def _array_table(arrays: dict[str, NDArray[Any]]) -> Table:
    """The arrays side by side. Only a single column is named after its array."""
    given, columns = [], list[Column]()
    for name, array in arrays.items():
        if array.dtype.names:
            return _array_table({field: array[field] for field in array.dtype.names})
        if array.dtype.kind not in "biufSU":
            raise InputError("The array holds {kind}, not real numbers or text.", kind=clip(str(array.dtype)))
        parts = array.reshape(len(array), -1).T
        check_shape(len(array), len(columns) + len(parts))
        given += [name if len(parts) == 1 else ""] * len(parts)
        if array.dtype.kind in "SU":
            texts = np.char.decode(parts, errors="replace") if array.dtype.kind == "S" else parts
            columns += map(Column.of_cells, np.char.strip(texts).tolist())
        else:
            columns += map(Column.of_numbers, parts.astype(np.float64))
    names, lines = unique_names(given), np.arange(len(columns[0].numbers)) + 1
    return Table(names, dict(zip(names, columns, strict=True)), lines, ReadOptions(header=any(given)))
