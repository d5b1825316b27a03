"""A set-up written down: as a JSON file, or squeezed into a link. `docs/formats.md` describes both."""

import base64
import json
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

from pla_core import InputError
from pla_core.checks import check_points
from pla_lab.data.edits import Edits, History, as_points
from pla_lab.data.files import File
from pla_lab.data.tables import ColumnChoices, ReadOptions
from pla_lab.session.setup import GROUPS, Setup, SourceSettings, changes_in

FORMAT, VERSION = "perceptron-lab", 1
PAGES = ("Playground", "Data", "Proof", "Dual_form", "Experiments")
LONGEST_LINK = 7_500  # common proxies refuse a request line past 8 KB
LONGEST_LINK_TEXT = 1_000_000

Document = dict[str, Any]


@dataclass(frozen=True)
class Opened:
    setup: Setup
    step: int = 0
    page: str = "Playground"


def _write(setup: Setup) -> Document:
    document: Document = {group: changes_in(getattr(setup, group)) for group in GROUPS}
    document["choices"] = {name: changes_in(choices) for name, choices in setup.choices.items()}
    document["edits"] = {
        key: {"cleared": edits.cleared, "changed": list(edits.changed.items()), "added": edits.added}
        for key, history in setup.histories.items()
        if (edits := history.present)
    }
    for name in ("upload", "test_upload"):
        if file := getattr(setup, name):
            content = base64.b64encode(file.content).decode()
            document[name] = {"name": file.name, "options": changes_in(file.options), "content": content}
    if setup.own_picks is not None:
        document["own_picks"] = {"rows": setup.own_picks, "finish": setup.algorithm_finishes}
    document["probe"] = setup.probe
    return {name: value for name, value in document.items() if value}


def _read(document: Document) -> Setup:
    json.dumps(document, ensure_ascii=False).encode()  # half a surrogate pair could never be shown or saved
    setup = Setup()
    for group in GROUPS:
        setup.change(group, **document.get(group, {}))
    for name, choices in document.get("choices", {}).items():
        texts = {
            key: tuple(map(str, value)) if key == "features" else str(value) for key, value in choices.items()
        }
        setup.choices[name] = replace(ColumnChoices(), **texts)  # type: ignore[arg-type]
    for key, edits in document.get("edits", {}).items():
        if not isinstance(json.loads(key.partition(" ")[2]), dict):
            raise ValueError("not a data key")
        changed = {int(row): as_points([point])[0] if point else None for row, point in edits["changed"]}
        setup.histories[key] = History(Edits(bool(edits["cleared"]), changed, as_points(edits["added"])))
    for name in ("upload", "test_upload"):
        if file := document.get(name):
            content = base64.b64decode(file["content"], validate=True)
            options: Document = {
                key: bool(value) if key == "header" else str(value) for key, value in file["options"].items()
            }
            setattr(setup, name, File(str(file["name"]), content, ReadOptions(**options)))
    if picks := document.get("own_picks"):
        setup.own_picks, setup.algorithm_finishes = tuple(map(int, picks["rows"])), bool(picks["finish"])
    if probe := document.get("probe"):
        setup.probe = tuple(check_points([probe])[0].tolist())
    return setup


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        OverflowError,
        RecursionError,
        zlib.error,
    ) as error:
        raise InputError("It is damaged or cut short.") from error


def _check_version(version: object) -> None:
    if str(version) != str(VERSION):
        raise InputError(
            "It has format version {version}, and this release reads version {known}.",
            version=str(version)[:20],
            known=VERSION,
        )


def save(setup: Setup, step: int = 0, page: str = "Playground") -> str:
    document = {"format": FORMAT, "version": VERSION, "page": page, "step": step, **_write(setup)}
    return json.dumps(document, ensure_ascii=False)


def open_saved(text: str | bytes) -> Opened:
    with _damage_reported():
        document = json.loads(text)
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise InputError("It was not saved by Perceptron Lab.")
        _check_version(document["version"])
        page = PAGES[PAGES.index(document["page"])]
        return Opened(_read(document), max(0, int(document["step"])), page)


def without_uploads(setup: Setup) -> Setup:
    """Nothing that came from an uploaded file is left: no rows, no edits of rows, no column names."""
    public = replace(
        setup,
        upload=None,
        test_upload=None,
        choices={name: choices for name, choices in setup.choices.items() if name != "upload"},
        histories={key: each for key, each in setup.histories.items() if not key.startswith("upload")},
    )
    return replace(public, own_picks=None, probe=None) if setup.source.kind == "upload" else public


def link_query(setup: Setup, step: int) -> str:
    """The part of a link after the "?". It holds the edits of the current data and of the blank canvas."""
    public = without_uploads(setup)
    keys = public.data_key, Setup(SourceSettings(kind="draw")).data_key
    public.histories = {key: history for key, history in public.histories.items() if key in keys}
    text = json.dumps(_write(public), separators=(",", ":"))
    packed = base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")
    if len(packed) > LONGEST_LINK:
        raise InputError("There are too many drawn points for a link. Save the set-up as a file instead.")
    return urlencode({"v": VERSION, "s": packed, "t": step})


def open_link(query: Mapping[str, str]) -> Opened:
    with _damage_reported():
        _check_version(query["v"])
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(base64.urlsafe_b64decode(query["s"] + "=="), LONGEST_LINK_TEXT)
        if not unpacker.eof:
            raise ValueError("the checksum was not reached")
        return Opened(_read(json.loads(text)), max(0, int(query.get("t", 0))))
