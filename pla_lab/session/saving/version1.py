"""Reads format version 1, which left out defaults and counted edited rows among those that the reader had kept."""

import base64
import json
from dataclasses import replace
from typing import Any

from pla_core import InputError
from pla_lab.data.dataset import Dataset
from pla_lab.data.edits import Edits
from pla_lab.data.files import File, Reading, Upload
from pla_lab.data.samples import SAMPLES, read_sample
from pla_lab.data.tables import AmbiguousLabelError, ColumnChoices, ReadOptions
from pla_lab.data.tables.cells import name_words
from pla_lab.data.tables.features import EARLIEST_DATE, counts_up, is_serial, why_left_out
from pla_lab.data.tables.table import AmbiguousTextError
from pla_lab.session.gestures import Canvas
from pla_lab.session.handwork import EditHistory, Handwork, Picks
from pla_lab.session.results import Results
from pla_lab.session.saving.schema import WHEN_ABSENT, read_source, setup_of
from pla_lab.session.saving.uploads import COLUMNS, OPTIONS, Document, read_fields
from pla_lab.session.setup import Setup, Uploaded

GROUPS = ("source", "recipe", "preparation", "settings", "view", "plan")
RENAMED = {("source", "kind"): "source", ("plan", "kind"): "experiment", ("plan", "seed"): "experiment_seed"}


def read(document: Document, page: str) -> Setup:
    setup = setup_of(_settings(document, page), page)
    choices = {
        name: ColumnChoices(**read_fields(each, COLUMNS))
        for name, each in document.get("choices", {}).items()
    }
    for name in choices.keys() & SAMPLES.keys():
        setup.readings[name] = ReadOptions(), read_sample(name, choices[name]).choices
    if "upload" in document:
        train = _reading(_upload(document["upload"]), choices.get("upload", ColumnChoices()))
        test = (
            train.test_set(replace(_upload(document["test_upload"]), language=train.upload.language))
            if "test_upload" in document
            else None
        )
        setup.uploaded = Uploaded(train, test)
    for key, edits in document.get("edits", {}).items():
        _add_edits(setup, key, edits)
    if (picks := document.get("own_picks")) and (setup.source != "upload" or setup.uploaded):
        ids = (
            Results(setup).prepared().train.ids[[int(row) for row in picks["rows"]]] if picks["rows"] else ()
        )
        setup.history.picks = Picks(tuple(map(int, ids)), "finishing" if picks["finish"] else "choosing")
    return setup


def _settings(document: Document, page: str) -> Document:
    settings = WHEN_ABSENT | {"probe": document.get("probe")}
    for group in GROUPS:
        settings |= {
            RENAMED.get((group, name), name): value for name, value in document.get(group, {}).items()
        }
    if (page, settings["algorithm"], settings["order"]) == ("Dual_form", "pocket", None):
        settings["order"] = "random"  # the dual form then took Pocket's order
    return settings


def _upload(document: Document) -> Upload:
    file = File(str(document["name"]), base64.b64decode(document["content"], validate=True))
    return _with_doubts_settled(
        Upload((file,), ReadOptions(**read_fields(document["options"], OPTIONS)), language="en")
    )


def _with_doubts_settled(upload: Upload) -> Upload:
    """Text that can be read in two ways was read in the likelier one."""
    try:
        upload.table  # noqa: B018 (reads the file)
    except AmbiguousTextError as doubt:
        return _with_doubts_settled(replace(upload, options=replace(upload.options, **doubt.likeliest)))
    except InputError:
        pass  # it may read in another language
    return upload


def _reading(upload: Upload, choices: ColumnChoices) -> Reading:
    """Version 1 names neither the language that tells an encoding, nor the columns that were proposed."""
    try:
        return _as_proposed_then(upload, choices)
    except InputError:
        return _as_proposed_then(replace(upload, language="zh_CN"), choices)


def _as_proposed_then(upload: Upload, choices: ColumnChoices) -> Reading:
    """A toss-up went to the likeliest label. Zero columns and the rest of a one-hot label were features,
    and large numbers named like amount_paid or sales_to_date were not.
    """
    table = upload.table
    try:
        today = Reading.of(upload, choices)
    except AmbiguousLabelError as toss_up:
        today = Reading.of(upload, replace(choices, label=toss_up.candidates[0]))

    def was_feature(name: str) -> bool:
        words = name_words(name) or [""]
        if name in table.columns and not table.declared.positive:
            column = table.columns[name]
            if (
                words[-1].endswith("id")
                and column.is_numeric
                and column.is_whole
                and (counts_up(column) or is_serial(column))
            ):
                return False
            if "date" in words and not (column.numbers < EARLIEST_DATE).any():
                return False
        return name != today.choices.label and why_left_out(table, name) is None

    features = choices.features or tuple(filter(was_feature, table.names))
    same = choices.features or features == today.choices.features
    return today if same else Reading.of(upload, replace(today.asked, features=features))


def _add_edits(setup: Setup, key: str, written: Document) -> None:
    """Each choice of columns and classes had edits of its own. Those of other choices are now set aside."""
    source, _, about = key.partition(" ")
    details: Document = json.loads(about)
    options, choices = (
        {name: details[name] for name in keys if name in details} for keys in (OPTIONS, COLUMNS)
    )
    asked, reading, current = ColumnChoices(**read_fields(choices, COLUMNS)), None, None
    if source == "sample":
        reading = read_sample(list(SAMPLES)[list(SAMPLES).index(details["file"])], asked)
        current = read_sample(
            details["file"], setup.readings.get(details["file"], (None, ColumnChoices()))[1]
        )
        history = setup.history_of(read_source({"sample": details["file"]}, setup))
    elif source == "upload":
        if setup.uploaded is None or details["file"] != setup.uploaded.train.upload.digest:
            return  # without their file, these rows cannot be told
        current = setup.uploaded.train
        upload = replace(current.upload, options=ReadOptions(**read_fields(options, OPTIONS)))
        reading = _reading(_with_doubts_settled(upload), asked)
        history = setup.history_of(Uploaded(reading).key)
        current = current if reading.sheet == current.sheet else reading
    else:
        history = setup.history_of(read_source({"source": source, **details}, setup))

    handwork = Handwork(_edits(written, reading.dataset if reading else None))
    if (
        reading
        and current
        and (reading.choices, reading.upload.options) != (current.choices, current.upload.options)
    ):
        history.keep_aside(handwork)
    else:
        history.switch_to(handwork)


def _edits(written: Document, original: Dataset | None) -> Edits:
    """Without a file, a row's id is its place and the columns are x1, x2, …"""

    def canvas(point: list[float]) -> Canvas:
        plain = Dataset.empty(tuple(f"x{place}" for place in range(1, len(point))))
        return Canvas(original or plain, EditHistory())

    changed: dict[int, Any] = {}
    for row, point in written["changed"]:
        if original is None:
            changed[int(row)] = point and canvas(point).cells(point)
        elif 0 <= row < len(original.ids):
            before = [*original.X[row], original.y[row]]
            changed[int(original.ids[row])] = point and canvas(point).differences(before, point)
        else:
            raise InputError("The drawn points do not fit this data.")
    return Edits(
        bool(written["cleared"]), changed, tuple(canvas(point).cells(point) for point in written["added"])
    )
