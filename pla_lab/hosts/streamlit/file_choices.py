"""The Data page's controls for which of a file's columns and classes are used."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st

from pla_core import InputError
from pla_lab.data.files import Upload
from pla_lab.data.tables import REST, ColumnChoices, class_counts, number_columns
from pla_lab.hosts.streamlit.uploads import try_upload
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import NONE, bound, choice
from pla_lab.text.i18n import _

MOST_FEATURES_LISTED = 300


def column_controls(visit: Visit, upload: Upload, asked: ColumnChoices, settled: ColumnChoices) -> None:
    table, key = upload.table, f"{upload.digest}-{hash(upload.options)}"

    def choose_label(label: str) -> None:
        try_upload(visit, upload, ColumnChoices(label or None))

    def choose_classes(positive: str | None, negative: str | None) -> None:
        try_upload(visit, upload, replace(asked, label=settled.label, positive=positive, negative=negative))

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


def feature_control(visit: Visit, upload: Upload, asked: ColumnChoices, settled: ColumnChoices) -> None:
    usable = [name for name in number_columns(upload.table) if name != settled.label]
    chosen = [name for name in settled.features or () if name in usable]
    about = _("Two features can be drawn on and edited. Any number can be played.")

    def apply(names: list[str]) -> None:
        try_upload(visit, upload, replace(asked, label=settled.label, features=tuple(names)))

    if len(chosen) > MOST_FEATURES_LISTED:
        about, chosen = _("All {count:,} are in use. Choose some to use only those.", count=len(chosen)), []
    how = bound(f"features-{upload.digest}-{hash(upload.options)}-{settled.label}", chosen, apply)
    st.multiselect(_("Features"), usable, chosen, help=about, placeholder=about, **how)
