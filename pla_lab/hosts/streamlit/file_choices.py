"""The Data page's controls: how a file is read, and which of its columns and classes are used."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_lab.data.files import File
from pla_lab.data.tables import REST, ColumnChoices, Table, class_counts, number_columns, sheet_names
from pla_lab.hosts.streamlit.uploads import try_file
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import NONE, bound, choice
from pla_lab.text.i18n import _

MOST_FEATURES_LISTED = 300
ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "cp1251", "cp1252", "utf-16")


def reading_controls(visit: Visit, file: File, table: Table | None) -> None:
    """Each is automatic until it is set, and then says what it found."""
    separators = {
        "comma": _("Comma"),
        "semicolon": _("Semicolon"),
        "tab": _("Tab"),
        "space": _("Spaces"),
        "pipe": "|",
    }
    controls: dict[str, tuple[str, dict[Any, str]]] = {
        "header": (_("First row"), {True: _("Names"), False: _("Data")}),
        "separator": (_("Separator"), separators),
        "decimal": (_("Decimal mark"), {".": _("Point (1.5)"), ",": _("Comma (1,5)")}),
        "encoding": (_("Encoding"), {name: name for name in ENCODINGS}),
    }
    if sheets := table.sheets if table is not None else sheet_names(file.content):
        controls = {"sheet": (_("Sheet"), {name: name for name in sheets}), "header": controls["header"]}
    for name, (label, options) in controls.items():
        chosen, found = (
            getattr(file.options, name),
            getattr(table.options, name) if table is not None else None,
        )
        automatic = (
            _("Automatic")
            if found is None or chosen is not None
            else _("Automatic: {found}", found=options.get(found, found))
        )

        def apply(value: Any, name: str = name) -> None:
            options = replace(file.options, **{name: None if value == NONE else value})
            try_file(visit, replace(file, options=options), ColumnChoices())

        options = {NONE: automatic, **options}
        choice(
            f"read-{name}-{automatic}",
            label,
            options,
            chosen if chosen in options else NONE,
            apply,
            width=190,
        )


def column_controls(visit: Visit, file: File, settled: ColumnChoices) -> None:
    table, key = file.table, f"{file.digest}-{hash(file.options)}"

    def choose_label(label: str) -> None:
        try_file(visit, file, ColumnChoices(label or None))

    def choose_classes(positive: str | None, negative: str | None) -> None:
        try_file(visit, file, replace(settled, positive=positive, negative=negative))

    names = ({} if settled.label in table.names else {NONE: _("Choose…")}) | {
        name: name for name in table.names
    }
    choice(
        f"label-{key}",
        _("Label column"),
        names,
        settled.label if settled.label in names else NONE,
        choose_label,
        width=190,
    )
    classes: dict[str, int] = {}
    with suppress(InputError):
        classes = class_counts(table, settled.label) if settled.label else {}
    if classes:
        options = {name: name for name in classes} | {REST: _("the rest")}
        positive, negative = (
            each if each in classes else REST for each in (settled.positive, settled.negative)
        )

        def side(new: str, old: str, other: str) -> tuple[str | None, str | None]:
            pair = (new, old) if new == other else (new, other)  # taking the other side's class swaps them
            return (None if pair[0] == REST else pair[0]), (None if pair[1] == REST else pair[1])

        key += f"-{settled.label}"
        choice(
            f"positive-{key}",
            _("Class +1"),
            options,
            positive,
            lambda new: choose_classes(*side(new, positive, negative)),
            width=190,
        )
        choice(
            f"negative-{key}",
            _("Class −1"),
            options,
            negative,
            lambda new: choose_classes(*side(new, negative, positive)[::-1]),
            width=190,
        )


def feature_control(visit: Visit, file: File, settled: ColumnChoices) -> None:
    usable = [name for name in number_columns(file.table) if name != settled.label]
    chosen = [name for name in settled.features or () if name in usable]
    about = _("Two features can be drawn on and edited. Any number can be played.")

    def apply(names: list[str]) -> None:
        try_file(visit, file, replace(settled, features=tuple(names)))

    if len(chosen) > MOST_FEATURES_LISTED:
        about, chosen = _("All {count:,} are in use. Choose some to use only those.", count=len(chosen)), []
    how = bound(f"features-{file.digest}-{hash(file.options)}-{settled.label}", chosen, apply)
    st.multiselect(_("Features"), usable, chosen, help=about, placeholder=about, **how)
