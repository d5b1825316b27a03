"""The Data page's controls for which of a file's columns and classes are used."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_lab.data.files import Upload
from pla_lab.data.tables import REST, ColumnChoices, class_counts
from pla_lab.hosts.streamlit.uploads import try_upload
from pla_lab.hosts.streamlit.visit import Visit
from pla_lab.hosts.streamlit.widgets import NONE, bound, choice, setting
from pla_lab.session.panel import SIDES, with_side
from pla_lab.text.i18n import _, say

MOST_FEATURES_LISTED = 300
MOST_COLUMNS_OFFERED = 5_000


def column_controls(visit: Visit, upload: Upload, asked: ColumnChoices, settled: ColumnChoices) -> None:
    table, key = upload.table, f"{upload.digest}-{hash(upload.options)}"

    def choose_label(label: str) -> None:
        try_upload(visit, upload, ColumnChoices(label or None, first_rows=asked.first_rows))

    names = ({} if settled.label in table.columns else {NONE: _("Choose…")}) | {
        name: name for name in table.columns
    }
    choice(
        f"label-{key}",
        _("Label column"),
        names,
        settled.label if settled.label in names else NONE,
        choose_label,
        width=172,
    )
    classes: dict[str, int] = {}
    with suppress(InputError):
        classes = class_counts(table, settled.label) if settled.label else {}
    if classes and not visit.setup.settings.multiclass:
        options = {name: name for name in classes} | {REST: _("the rest")}
        sides = {side: name if (name := getattr(settled, side)) in classes else REST for side in SIDES}

        def choose_class(side: str, name: str) -> None:
            try_upload(visit, upload, with_side(replace(asked, label=settled.label), sides, side, name))

        for side, label in SIDES.items():
            place = f"{side}-{key}-{settled.label}"
            choice(place, say(label), options, sides[side], partial(choose_class, side), width=172)
    if len(classes) > 2 or visit.setup.settings.multiclass:
        setting(visit, "multiclass", key="multiclass-of-file")


def feature_controls(visit: Visit, upload: Upload, asked: ColumnChoices, settled: ColumnChoices) -> None:
    table, key = upload.table, f"{upload.digest}-{hash(upload.options)}-{settled.label}"
    usable = [name for name in table.names if name != settled.label]
    chosen = [name for name in settled.features or () if name in table.place and name != settled.label]
    about = _("Two features can be drawn on and edited. Any number can be played.")

    def change(**changes: Any) -> None:
        try_upload(visit, upload, replace(asked, label=settled.label, **changes))

    def use_features(names: list[str]) -> None:
        change(features=tuple(names), one_hot=tuple(name for name in settled.one_hot if name in names))

    if len(usable) > MOST_COLUMNS_OFFERED:
        usable = list(dict.fromkeys([*chosen, *usable]))[:MOST_COLUMNS_OFFERED]
    if len(chosen) > MOST_FEATURES_LISTED:
        about, chosen = _("All {count:,} are in use. Choose some to use only those.", count=len(chosen)), []
    how = bound(f"features-{key}", chosen, use_features)
    st.multiselect(
        _("Features"), usable, chosen, help=about, placeholder=about, width="stretch", wrap=True, **how
    )

    codes = [
        name
        for name in chosen
        if ((column := table.column(name)).is_numeric and column.is_whole) or name in settled.one_hot
    ]
    if codes:
        coded = [name for name in codes if name in settled.one_hot]
        st.multiselect(
            _("One-hot"),
            codes,
            coded,
            help=_("These columns are categories: each value becomes a feature of 0 and 1. Text always is."),
            placeholder=_("None"),
            width=250,
            select_all=False,
            **bound(f"one-hot-{key}", coded, lambda names: change(one_hot=tuple(names))),
        )
    how = bound(f"first-rows-{upload.digest}", asked.first_rows, lambda count: change(first_rows=count), None)
    st.number_input(_("First rows"), value=None, step=1, placeholder=_("All"), width=130, **how)
