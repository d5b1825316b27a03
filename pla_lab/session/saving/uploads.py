"""Uploads in format version 2: the files, and beside them the data as it was read."""

import base64
import zlib
from dataclasses import replace
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from pla_core.checks import check_points
from pla_lab.data.dataset import Dataset
from pla_lab.data.files import File, Reading, Upload
from pla_lab.data.tables import MAX_BYTES, MAX_CELLS, ColumnChoices, ReadOptions
from pla_lab.session.setup import Uploaded
from pla_lab.text.i18n import LANGUAGES

Document = dict[str, Any]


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

# A tab stores its set-up after every edit, and packing a table each time would show in the wait.
_written: WeakKeyDictionary[Reading, Document] = WeakKeyDictionary()


def write_fields(group: ReadOptions | ColumnChoices, keys: Document) -> Document:
    return {key: value for key in keys if (value := getattr(group, key)) not in (None, ())}


def read_fields(document: Document, keys: Document) -> Document:
    return {key: keys[key](value) for key, value in document.items()}


def write_uploaded(uploaded: Uploaded, *, brief: bool) -> Document:
    write = _write_table if brief else _write_reading
    return {"train": write(uploaded.train), **({"test": write(uploaded.test)} if uploaded.test else {})}


def read_uploaded(document: Document) -> Uploaded:
    train = _read_reading(document["train"], None)
    test = _read_reading(document["test"], train) if "test" in document else None
    if test and test.dataset.features != train.dataset.features:
        raise ValueError("the test set has other features")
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


def _write_reading(reading: Reading) -> Document:
    if reading not in _written:
        dataset, upload = reading.dataset, reading.upload
        _written[reading] = _names(reading) | {
            "files": [{"name": file.name, "content": _packed(file.content)} for file in upload.files],
            "options": write_fields(upload.options, OPTIONS),
            "has_labels": upload.has_labels,
            "language": upload.language,
            "sheet": reading.sheet,
            "proposed": [key for key in PROPOSED if getattr(reading.asked, key) is None],
            "X": _packed(dataset.X.astype("<f8").tobytes()),
            "class_of": _packed(dataset.class_of.astype("<i8").tobytes()),
            "ids": _packed(dataset.ids.astype("<i8").tobytes()),
        }
    return _written[reading]


def _read_reading(document: Document, training: Reading | None) -> Reading:
    choices = ColumnChoices(**read_fields(document["columns"], COLUMNS))
    features, classes = _texts(document["features"]), _texts(document["classes"])
    X = check_points(_numbers(document["X"], "<f8").reshape(-1, len(features)))
    class_of = _numbers(document["class_of"], "<i8").reshape(len(X))
    ids = _numbers(document["ids"], "<i8").reshape(len(X)) if "ids" in document else np.arange(len(X)) + 2
    sides = str(document["positive"]), str(document["negative"])
    dataset = Dataset(X, class_of, classes, features, str(choices.label), *sides, ids)
    if class_of.min(initial=0) < 0 or ids.min(initial=0) < 0 or not dataset.y.all():
        raise ValueError("a row has no class or no id")

    files = tuple(
        File(str(each["name"]), _unpacked(each["content"], MAX_BYTES)) for each in document.get("files", ())
    )
    options = ReadOptions(**read_fields(document.get("options", {}), OPTIONS))
    language = next((code for code in LANGUAGES if code == document.get("language")), "en")
    upload = (
        Upload(files, options, bool(document.get("has_labels")), language)
        if files
        else Upload.of_dataset(dataset)
    )
    if training:
        upload = replace(upload.read_like(training, "test"), options=upload.options)
    proposed: Document = {key: None for key in PROPOSED if key in document.get("proposed", ())}
    asked = replace(choices, **proposed)
    return Reading(
        upload, asked, choices, dataset, document.get("sheet") and str(document["sheet"]), training
    )


def _packed(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 1)).decode()


def _unpacked(text: str, most: int) -> bytes:
    unpacker = zlib.decompressobj()
    content = unpacker.decompress(base64.b64decode(text, validate=True), most + 1)
    if not unpacker.eof:
        raise ValueError("cut short, or past the limit")
    return content


def _numbers(written: str | list[Any], kind: str) -> NDArray[Any]:
    if isinstance(written, str):
        return np.frombuffer(_unpacked(written, 8 * MAX_CELLS), kind)
    return np.array(written, kind)
