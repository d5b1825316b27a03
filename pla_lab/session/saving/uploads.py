"""Uploads in format version 2: the files, and beside them the data as it was read."""

import base64
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pla_core import InputError
from pla_core.checks import check_points
from pla_lab.data.dataset import Dataset
from pla_lab.data.files import File, Reading, Upload
from pla_lab.data.progress import counted, watcher
from pla_lab.data.tables import MAX_BYTES, MAX_CELLS, ColumnChoices, ReadOptions
from pla_lab.session.setup import Uploaded
from pla_lab.text.i18n import LANGUAGES

Document = dict[str, Any]

PACKED_AT_ONCE = 2**22  # bytes, between two reports of progress


def _texts(values: list[Any]) -> tuple[str, ...]:
    return tuple(map(str, values))


# The keys of "options" and of "columns", each with what reads its value.
OPTIONS: Document = {"sheet": str, "header": bool, "separator": str, "decimal": str, "encoding": str}
COLUMNS: Document = {
    "label": str,
    "features": _texts,
    "positive": str,
    "negative": str,
    "one_hot": _texts,
    "first_rows": int,
}
PROPOSED = ("label", "features", "positive", "negative")


def _remembered(write: Callable[[Reading], Document]) -> Callable[[Reading], Document]:
    """A tab stores its set-up after every edit, and packing a table each time would show in the wait."""
    written: WeakKeyDictionary[Reading, Document] = WeakKeyDictionary()
    return lambda reading: written.get(reading) or written.setdefault(reading, write(reading))


def write_fields(group: ReadOptions | ColumnChoices, keys: Document) -> Document:
    return {key: value for key in keys if (value := getattr(group, key)) not in (None, ())}


def read_fields(document: Document, keys: Document) -> Document:
    return {key: keys[key](value) for key, value in document.items()}


def write_uploaded(uploaded: Uploaded, *, brief: bool, every_class: bool = False) -> Document:
    """With `every_class`, also the rows of the classes on neither side, which a run on all classes needs."""

    def write(reading: Reading) -> Document:
        if brief:
            return _write_table(reading)
        with suppress(InputError):  # then there is no such run
            if every_class and reading.of_every_class is not reading:
                return _write_reading(reading) | {"every_class": _write_rows(reading.of_every_class)}
        return _write_reading(reading)

    return {"train": write(uploaded.train), **({"test": write(uploaded.test)} if uploaded.test else {})}


def read_uploaded(document: Document) -> Uploaded:
    train = _read_reading(document["train"], None)
    test = _read_reading(document["test"], train) if "test" in document else None
    if "every_class" in document["train"]:
        train.of_every_class = _read_rows(document["train"]["every_class"], train.upload, None)
    if test and "every_class" in document["test"]:
        test.of_every_class = _read_rows(document["test"]["every_class"], test.upload, train.of_every_class)
    return Uploaded(train, test)


def _names(reading: Reading) -> Document:
    dataset = reading.dataset
    return {
        "columns": write_fields(reading.choices, COLUMNS),
        "features": dataset.features,
        "classes": dataset.classes,
        "positive": dataset.positive,
        "negative": dataset.negative,
    }


def _write_table(reading: Reading) -> Document:
    """For a link, in which short decimals take less room as text."""
    return _names(reading) | {"X": reading.dataset.X.tolist(), "class_of": reading.dataset.class_of.tolist()}


@_remembered
def _write_rows(reading: Reading) -> Document:
    dataset = reading.dataset
    return _names(reading) | {
        "sheet": reading.sheet,
        "proposed": [key for key in PROPOSED if getattr(reading.asked, key) is None],
        "X": _packed(dataset.X.astype("<f8").tobytes()),
        "class_of": _packed(dataset.class_of.astype("<i8").tobytes()),
        "ids": _packed(dataset.ids.astype("<i8").tobytes()),
    }


@_remembered
def _write_reading(reading: Reading) -> Document:
    upload = reading.upload
    return _write_rows(reading) | {
        "files": [{"name": file.name, "content": _packed(file.content)} for file in upload.files],
        "options": write_fields(upload.options, OPTIONS),
        "has_labels": upload.has_labels,
        "language": upload.language,
    }


def _read_reading(document: Document, training: Reading | None) -> Reading:
    files = tuple(
        File(str(each["name"]), _unpacked(each["content"], MAX_BYTES)) for each in document.get("files", ())
    )
    options = ReadOptions(**read_fields(document.get("options", {}), OPTIONS))
    language = next((code for code in LANGUAGES if code == document.get("language")), "en")
    upload = Upload(files, options, bool(document.get("has_labels")), language) if files else None
    reading = _read_rows(document, upload, training)
    if training:
        reading.upload = replace(reading.upload.read_like(training, "test"), options=reading.upload.options)
    return reading


def _read_rows(document: Document, upload: Upload | None, training: Reading | None) -> Reading:
    """A link has no `upload`, so its rows become one."""
    choices = ColumnChoices(**read_fields(document["columns"], COLUMNS))
    features, classes = _texts(document["features"]), _texts(document["classes"])
    X = check_points(_numbers(document["X"], "<f8").reshape(-1, len(features)))
    class_of = _numbers(document["class_of"], "<i8").reshape(len(X))
    ids = _numbers(document["ids"], "<i8").reshape(len(X)) if "ids" in document else np.arange(len(X)) + 2
    sides = str(document["positive"]), str(document["negative"])
    dataset = Dataset(X, class_of, classes, features, str(choices.label), *sides, ids)
    if class_of.min(initial=0) < 0 or ids.min(initial=0) < 0 or not dataset.y.all():
        raise ValueError("a row has no class or no id")
    if training and features != training.dataset.features:
        raise ValueError("the test set has other features")
    proposed: Document = {key: None for key in PROPOSED if key in document.get("proposed", ())}
    asked, sheet = replace(choices, **proposed), document.get("sheet") and str(document["sheet"])
    return Reading(upload or Upload.of_dataset(dataset), asked, choices, dataset, sheet, training)


def _packed(content: bytes) -> str:
    packer, starts = zlib.compressobj(1), range(0, len(content), PACKED_AT_ONCE)
    parts = [packer.compress(content[at : at + PACKED_AT_ONCE]) for at in counted(starts, len(starts))]
    return base64.b64encode(b"".join([*parts, packer.flush()])).decode()


def _unpacked(text: str, most: int) -> bytes:
    watcher.get()(0)  # Cancel is heard between the parts of a large file
    unpacker = zlib.decompressobj()
    content = unpacker.decompress(base64.b64decode(text, validate=True), most + 1)
    if not unpacker.eof:
        raise ValueError("cut short, or past the limit")
    return content


def _numbers(written: str | list[Any], kind: str) -> NDArray[Any]:
    if isinstance(written, str):
        return np.frombuffer(_unpacked(written, 8 * MAX_CELLS), kind)
    return np.array(written, kind)
