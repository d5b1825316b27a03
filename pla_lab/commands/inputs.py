"""From parsed options to data and settings."""

import csv
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from pla_core import GeneratorSettings, InputError, Settings
from pla_core.declare import declared
from pla_core.generators import SHAPE_SETTINGS
from pla_lab.data.files import File
from pla_lab.data.preparation import PreparationSettings
from pla_lab.data.tables import MAX_BYTES, ColumnChoices, ReadOptions
from pla_lab.session.session import Session
from pla_lab.session.setup import Setup, SourceSettings


def given(arguments: Namespace, group: type) -> dict[str, Any]:
    return {name: value for name in declared(group) if (value := getattr(arguments, name, None)) is not None}


def read_file(path: Path) -> File:
    try:
        with path.open("rb") as file:
            return File(path.name, file.read(MAX_BYTES + 1))  # enough for the reader to refuse
    except OSError as error:
        raise InputError("Cannot read {path}: {reason}.", path=path, reason=error.strerror) from error


def write_file(path: Path, content: bytes, arguments: Namespace) -> None:
    inputs = [getattr(arguments, name, None) for name in ("file", "test", "predict")]
    if path.exists() and any(each and path.samefile(each) for each in inputs):
        raise InputError("{path} is one of the input files. Choose another name.", path=path)
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError("Cannot write {path}: {reason}.", path=path, reason=error.strerror) from error


def _refuse_unused(arguments: Namespace, settings: Settings, shape: str | None) -> None:
    """An option that would be passed over in silence is more likely a misunderstanding."""
    unused = {
        "--order sampled": ["patience"] * (settings.visiting_order != "sampled"),
        "--kernel poly": ["degree"] * (settings.kernel != "poly"),
        "--kernel poly or rbf": ["gamma"] * (settings.kernel == "linear"),
        "a FILE": ["test", "sheet", "header", "separator", "decimal", "encoding"] * (not arguments.file),
        "a FILE or a --sample": ["label", "features", "positive", "negative"] * bool(shape),
        "another --shape": sorted(set(sum(SHAPE_SETTINGS.values(), ())) - set(SHAPE_SETTINGS[shape]))
        if shape
        else [],
    }
    for partner, names in unused.items():
        for name in names:
            if getattr(arguments, name) is not None:
                raise InputError("--{name} goes with {partner}.", name=name, partner=partner)


def load(arguments: Namespace) -> tuple[Session, Settings]:
    settings, recipe = Settings(**given(arguments, Settings)), given(arguments, GeneratorSettings)
    if [bool(arguments.file), bool(arguments.sample), bool(recipe)].count(True) != 1:
        raise InputError("Give one source of data: a FILE, a --sample, or a --shape to generate.")
    if arguments.test and arguments.holdout:
        raise InputError("--test takes the place of --holdout. Give one of them.")
    _refuse_unused(arguments, settings, GeneratorSettings(**recipe).shape if recipe else None)

    setup = Setup(
        source=SourceSettings(kind="generate")
        if recipe
        else SourceSettings(sample=arguments.sample or "data1"),
        recipe=GeneratorSettings(**recipe),
        preparation=PreparationSettings(
            **{"split_seed": settings.seed, **given(arguments, PreparationSettings)}
        ),
    )
    if arguments.file:
        header = None if arguments.header is None else arguments.header == "yes"
        options = ReadOptions(
            sheet=arguments.sheet,
            header=header,
            separator=arguments.separator,
            decimal=arguments.decimal,
            encoding=arguments.encoding,
        )
        setup.source, setup.upload = (
            SourceSettings(kind="upload"),
            replace(read_file(arguments.file), options=options),
        )
        setup.test_upload = read_file(arguments.test).read_like(setup.upload) if arguments.test else None
    features = (
        tuple(next(csv.reader([arguments.features], skipinitialspace=True))) if arguments.features else None
    )
    setup.file_choices = ColumnChoices(
        label=arguments.label, features=features, positive=arguments.positive, negative=arguments.negative
    )
    return Session(setup), settings
