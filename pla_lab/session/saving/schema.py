"""Format version 2. Every key is spelt out here, so that no renaming or new default changes what opens."""

import json
from typing import Any, get_args

from pla_core.checks import check_points
from pla_lab.data.edits import Cells, Edits
from pla_lab.data.samples import SAMPLES, read_sample
from pla_lab.data.tables import ColumnChoices, ReadOptions
from pla_lab.session.handwork import EditHistory, Handwork, Picks, Stage
from pla_lab.session.saving.uploads import (
    COLUMNS,
    OPTIONS,
    Document,
    read_fields,
    read_uploaded,
    write_fields,
    write_uploaded,
)
from pla_lab.session.settings import SETTINGS, checked
from pla_lab.session.setup import Replay, Setup, source_key

# What a setting is when a document leaves it out. A new setting joins with the value that changes nothing,
# and no value here ever changes, whatever becomes of the app's own defaults.
WHEN_ABSENT: Document = {
    "source": "sample",
    "sample": "data1",
    # The generator
    "shape": "line",
    "points": 100,
    "dimension": 2,
    "classes": 2,
    "margin": 0.05,
    "separation": 5.0,
    "noise": 0.0,
    "target": None,
    "data_seed": 1,
    # Training
    "algorithm": "pla",
    "order": None,
    "zero": "mistake",
    "rate": 1.0,
    "x0": 1.0,
    "init": "zero",
    "max_updates": None,
    "patience": None,
    "keep_correcting": False,
    "unit_rows": False,
    "seed": 0,
    "kernel": "linear",
    "degree": 2,
    "gamma": 1.0,
    "multiclass": False,
    "rule": "perceptron",
    "threshold": None,
    "cap": None,
    "lift": 1,
    "row_order": None,
    "epochs": None,
    "start": None,
    "arithmetic": "exact",
    # Preparation
    "standardize": False,
    "multiply": 1.0,
    "holdout": 0.0,
    "folds": None,
    "split_seed": 0,
    # Display
    "course": None,
    "reference": "widest",
    "curve": "mistakes",
    "probe": None,
    "table": "updates",
    "by_hand": False,
    "hidden": "",
    "hide_future": False,
    # Experiments
    "experiment": "repeat",
    "runs": 1000,
    "experiment_seed": 0,
    "fresh": False,
    "measure": "updates",
    "quantity": "x0",
    "values": None,
    "contrast": "algorithm",
    "one_algorithm": "pla",
    "other_algorithm": "pocket",
    "other_order": "random",
    # Check my answer
    "printed": "",
    "updates": None,
    "thorough": False,
}


def write(setup: Setup, *, brief: bool = False) -> Document:
    """`brief` is for links: it leaves out the settings that are as when absent, and an upload's files."""
    settings = {name: setup.chosen.get(name, setting.default) for name, setting in SETTINGS.items()}
    readings = {name: each for name, each in setup.readings.items() if name not in SAMPLES}
    for name in SAMPLES:
        if name in setup.readings or (setup.source, settings["sample"]) == ("sample", name):
            asked = setup.readings[name][1] if name in setup.readings else ColumnChoices()
            readings[name] = ReadOptions(), read_sample(name, asked).choices
    document = {
        "settings": _unusual(settings) if brief else settings,
        "upload": setup.uploaded
        and write_uploaded(setup.uploaded, brief=brief, every_class=settings["multiclass"]),
        "earlier_uploads": [write_uploaded(each, brief=brief) for each in setup.earlier_uploads],
        "earlier_printed": setup.earlier_printed,
        "readings": {
            name: {"options": write_fields(options, OPTIONS), "columns": write_fields(choices, COLUMNS)}
            for name, (options, choices) in readings.items()
        },
        "handwork": [
            {"on": _write_source(key, setup), **_write_history(history)}
            for key, history in setup.histories.items()
            if history
        ],
        "replay": setup.replay
        and {
            "run": setup.replay.run,
            "settings": setup.replay.settings,
            **_write_history(setup.replay.history),
        },
    }
    if setup.pinned is not None:
        document["pinned"] = {"settings": _unusual(setup.pinned) if brief else setup.pinned}
    return {key: value for key, value in document.items() if value}


def read(document: Document, page: str) -> Setup:
    setup = setup_of(WHEN_ABSENT | document.get("settings", {}), page)
    setup.uploaded = read_uploaded(document["upload"]) if "upload" in document else None
    setup.earlier_printed = checked({"printed": document.get("earlier_printed", "")})["printed"]
    setup.earlier_uploads = [read_uploaded(each) for each in document.get("earlier_uploads", ())]
    for name, each in document.get("readings", {}).items():
        choices = ColumnChoices(**read_fields(each["columns"], COLUMNS))
        setup.readings[name] = ReadOptions(**read_fields(each["options"], OPTIONS)), choices
        if name in SAMPLES:
            read_sample(name, choices)
    for each in document.get("handwork", ()):
        setup.histories[read_source(each["on"], setup)] = _read_history(each)
    if "pinned" in document:
        setup.pinned = checked(WHEN_ABSENT | document["pinned"]["settings"])
    if replay := document.get("replay"):
        values = checked(setup.chosen | replay["settings"])
        settings = {name: values[name] for name in replay["settings"]}
        setup.replay = Replay(int(replay["run"]), settings, _read_history(replay))
    return setup


def setup_of(settings: Document, page: str) -> Setup:
    """The Check page has taken the place of the experiment "conventions"."""
    if settings["experiment"] == "conventions":
        return Setup(settings | {"experiment": "repeat"}, "Check" if page == "Experiments" else page)
    return Setup(settings, page)


def _unusual(settings: Document) -> Document:
    return {name: value for name, value in settings.items() if value != WHEN_ABSENT.get(name, ...)}


def _write_source(key: str, setup: Setup) -> Document:
    """The settings that make the rows; for an upload, its digest and sheet unless it is the document's own."""
    on = json.loads(key)
    if on["source"] == "upload":
        return {"source": "upload"} if setup.uploaded and key == setup.uploaded.key else on
    return _unusual(on)


def read_source(on: Document, setup: Setup) -> str:
    if on.get("source") != "upload":
        return Setup(WHEN_ABSENT | on).source_key
    if "file" not in on and setup.uploaded:
        return setup.uploaded.key
    return source_key("upload", file=str(on["file"]), sheet=on["sheet"] and str(on["sheet"]))


def _write_history(history: EditHistory) -> Document:
    aside = {"aside": [_write_handwork(each) for each in history.aside]} if history.aside else {}
    return _write_handwork(history.present) | aside


def _read_history(document: Document) -> EditHistory:
    return EditHistory(_read_handwork(document), map(_read_handwork, document.get("aside", ())))


def _write_handwork(handwork: Handwork) -> Document:
    edits, picks = handwork.edits, handwork.picks
    columns = list(
        dict.fromkeys(name for cells in (*edits.changed.values(), *edits.added) for name in cells or ())
    )

    def row(cells: Cells | None) -> list[float | str | None] | None:
        return None if cells is None else [cells.get(name) for name in columns]

    document = {
        "cleared": edits.cleared,
        "columns": columns,
        "changed": [[row_id, row(cells)] for row_id, cells in edits.changed.items()],
        "added": [row(cells) for cells in edits.added],
        "picks": picks and {"rows": picks.rows, "stage": picks.stage},
    }
    return {key: value for key, value in document.items() if value}


def _read_handwork(document: Document) -> Handwork:
    columns = [str(name) for name in document.get("columns", ())]

    def cells(row: list[Any] | None) -> Cells | None:
        if row is None:
            return None
        check_points([[0, *(value for value in row if not isinstance(value, str | None))]])
        pairs = zip(columns, row, strict=True)
        return {
            name: value if isinstance(value, str) else float(value)
            for name, value in pairs
            if value is not None
        }

    changed = {_row_id(row_id): cells(row) for row_id, row in document.get("changed", ())}
    edits = Edits(bool(document.get("cleared")), changed, tuple(map(cells, document.get("added", ()))))
    if "picks" not in document:
        return Handwork(edits)
    stage = {each: each for each in get_args(Stage)}[document["picks"]["stage"]]
    return Handwork(edits, Picks(tuple(map(_row_id, document["picks"]["rows"])), stage))


def _row_id(value: Any) -> int:
    if not abs(int(value)) < 2**62:
        raise ValueError("no row has such an id")
    return int(value)
