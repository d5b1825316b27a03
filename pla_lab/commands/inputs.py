"""From parsed options to a session."""

import csv
import locale
import os
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from pla_core import GeneratorSettings, InputError
from pla_lab.analysis.limits import COMMAND, Limits
from pla_lab.commands.outputs import check_outputs
from pla_lab.data.files import File, Upload
from pla_lab.data.tables import MAX_BYTES, AmbiguousLabelError, ColumnChoices, ReadOptions
from pla_lab.data.tables.sheets import Role
from pla_lab.scenes.display import DisplaySettings
from pla_lab.session.pages import PAGES
from pla_lab.session.saving import LARGEST_SAVED_BYTES, open_file_or_link
from pla_lab.session.session import Session
from pla_lab.session.settings import GROUP_OF, SETTINGS
from pla_lab.session.setup import Setup
from pla_lab.text.notation import symbols


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def load(arguments: Namespace, limits: Limits = COMMAND, *, one_run: bool = True) -> Session:
    check_outputs(arguments)
    given = _given(arguments, SETTINGS)
    generates = any(GROUP_OF[name] is GeneratorSettings for name in given) and not arguments.open
    if sum(map(bool, (arguments.file, arguments.sample, arguments.open, generates))) != 1:
        raise InputError(
            "Give one source of data: a FILE, a --sample, a --shape to generate, or a set-up to --open."
        )
    setup = (
        _opened(arguments.open)
        if arguments.open
        else Setup({"source": "generate" if generates else "sample"})
    )
    if not PAGES[setup.page].shows_one_run:  # saved on the Experiments page
        setup.end_replay()
        setup.page = "Playground" if one_run else setup.page
        given["experiment_seed"] = given.get("seed", setup.value("experiment_seed"))
    _choose_settings(setup, given)
    _choose_data(setup, arguments)
    if setup.test and given.get("holdout"):
        raise InputError("--test takes the place of --holdout. Give one of them.")
    symbols.set(setup.get(DisplaySettings).symbols)
    return Session(setup, limits)


def read_bytes(path: Path, most: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most + 1)  # enough for its reader to refuse
    except OSError as error:
        raise InputError("Cannot read {path}: {reason}.", path=path, reason=error.strerror) from error


def second_file(arguments: Namespace, role: Role, setup: Setup) -> Upload | None:
    """The "test" or the "predict" file: read as the training file was, unless it has options of its own."""
    path, own = getattr(arguments, role), _reading_options(arguments, f"{role}_")
    labels = _given(arguments, ["labels"], f"{role}_")
    if path is None:
        _refuse_any([f"{role}_{name}" for name in own | labels], flag(role))
        return None
    upload = _upload(arguments, [path], labels.get("labels")).read_like(setup.reading, role)
    return replace(upload, options=replace(upload.options, **own))


def _upload(arguments: Namespace, paths: list[Path], labels: Path | None) -> Upload:
    if labels and len(paths) > 1:
        _refuse_any(["labels"], "one FILE")
    files = tuple(File(path.name, read_bytes(path)) for path in [*paths, *filter(None, [labels])])
    spoken = getattr(arguments, "language", None), os.environ.get("LANG"), locale.setlocale(locale.LC_CTYPE)
    chinese = any(each and each.startswith(("zh_CN", "Chinese (Simplified)")) for each in spoken)
    return Upload(files, has_labels=bool(labels), language="zh_CN" if chinese else "en")


def _given(arguments: Namespace, names: Iterable[str], prefix: str = "") -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, prefix + name, None)) is not None}


def _reading_options(arguments: Namespace, prefix: str = "") -> dict[str, Any]:
    given = _given(arguments, [each.name for each in fields(ReadOptions)], prefix)
    return given | ({"header": given["header"] == "yes"} if "header" in given else {})


def _refuse_any(names: Iterable[str], partner: str) -> None:
    """An option that would be passed over in silence is more likely a misunderstanding."""
    for name in names:
        raise InputError("{option} goes with {partner}.", option=flag(name), partner=partner)


def _opened(path: Path) -> Setup:
    content = read_bytes(path, LARGEST_SAVED_BYTES)
    try:
        setup = open_file_or_link(content).setup
    except InputError as error:
        raise InputError("Cannot open {path}. {cause}", path=path, cause=error.message) from error
    if setup.awaits_upload:
        raise InputError(
            "{path} has settings for an uploaded table, but not the table. Use a saved set-up.", path=path
        )
    return setup


def _choose_settings(setup: Setup, given: dict[str, Any]) -> None:
    if "algorithm" in given:  # which may have a page of its own
        pages = (name for name, page in PAGES.items() if page.fixes.get("algorithm") == given["algorithm"])
        setup.page = next(pages, "Playground" if "algorithm" in PAGES[setup.page].fixes else setup.page)
    setup.change(**given)
    for name, value in given.items():
        setting, group = SETTINGS[name], setup.get(GROUP_OF[name])
        if GROUP_OF[name] is GeneratorSettings and setup.source != "generate":
            _refuse_any([name], "generated data")
        if value != setting.default and not setting.when.holds(group):
            _refuse_any([name], setting.when.needs())
        if value != setting.default and not setting.takes(value, group):
            _refuse_any([f"{name} {value}"], setting.choices[value].when.needs())


def _choose_data(setup: Setup, arguments: Namespace) -> None:
    options = _reading_options(arguments)
    columns = _given(arguments, [each.name for each in fields(ColumnChoices)])
    for name, unset in (("features", None), ("one_hot", ())):
        if name in columns:
            columns[name] = tuple(next(csv.reader([columns[name]], skipinitialspace=True), ())) or unset
    if setup.settings.multiclass:
        _refuse_any(_given(arguments, ["positive", "negative"]), "two classes, not --multiclass")
    if arguments.file:
        upload = replace(_upload(arguments, arguments.file, arguments.labels), options=ReadOptions(**options))
        try:
            setup.use_upload(upload, ColumnChoices(**columns))
        except AmbiguousLabelError as error:
            raise InputError("{cause} Use --label.", cause=error.message) from error
        _keep_zero_columns(setup, bool(getattr(arguments, "weights", None)))
    else:
        _refuse_any(options | _given(arguments, ["labels"]), "a FILE")
        if setup.reading is None:
            _refuse_any(columns, "a FILE or a --sample")
        elif columns:
            setup.choose_columns(replace(setup.reading.asked, **columns))
    if test := second_file(arguments, "test", setup):
        if setup.source != "upload":
            _refuse_any(["test"], "a FILE")
        setup.use_test(test)


def _keep_zero_columns(setup: Setup, weights_given: bool) -> None:
    """A column of zeros does count where it has a weight from the start, or in a kernel's γ."""
    reading, settings = setup.reading, setup.settings
    counts = weights_given or not (settings.starts_at_zero and settings.space.straight)
    if counts and reading and reading.asked.features is None and reading.selection.zero_columns:
        with suppress(InputError):  # too many cells
            setup.choose_columns(replace(reading.asked, features=reading.selection.with_zero_columns))
