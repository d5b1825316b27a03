"""How a file is read: its sheet, header, separator, decimal mark and encoding."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from pla_core import InputError
from pla_lab.data.files import Upload
from pla_lab.data.tables import sheet_names
from pla_lab.hosts.streamlit.widgets import NONE, choice
from pla_lab.text.i18n import _

ENCODINGS = ("utf-8", "gb18030", "big5", "shift_jis", "euc-kr", "cp1250", "cp1251", "cp1252", "utf-16")


def reading_popover(role: str, upload: Upload, use: Callable[[Upload], None]) -> None:
    box = st.popover(_("How it is read"), width="stretch", key=f"reading-{role}", on_change="rerun")
    if box.open:
        with box:
            reading_controls(role, upload, use)


def reading_controls(role: str, upload: Upload, use: Callable[[Upload], None], only: str = "") -> None:
    """Each is automatic until it is set, and then says what it found."""
    table = None
    with suppress(InputError):  # its cause is on show beside these controls
        table = upload.table
    separators = {
        "comma": _("Comma"),
        "semicolon": _("Semicolon"),
        "tab": _("Tab"),
        "space": _("Spaces"),
        "pipe": "|",
    }
    controls: dict[str, tuple[str, dict[Any, str]]] = {
        "header": (_("First line"), {True: _("Names"), False: _("Data")}),
        "separator": (_("Separator"), separators),
        "decimal": (_("Decimal mark"), {".": _("Point (1.5)"), ",": _("Comma (1,5)")}),
        "encoding": (_("Encoding"), {name: name for name in ENCODINGS}),
    }
    if sheets := table.sheets if table is not None else sheet_names(upload.files[0].content):
        controls = {"sheet": (_("Sheet"), {name: name for name in sheets}), "header": controls["header"]}
    elif table is not None and table.options.encoding is None:  # an array
        return
    for name, (label, options) in controls.items():
        if only not in ("", name):
            continue
        chosen = getattr(upload.options, name)
        found = getattr(table.options, name) if table is not None and chosen is None else None
        automatic = (
            _("Automatic") if found is None else _("Automatic: {found}", found=options.get(found, found))
        )

        def apply(value: Any, name: str = name) -> None:
            use(replace(upload, options=replace(upload.options, **{name: None if value == NONE else value})))

        offered = {NONE: automatic, **options} | ({} if chosen in (None, *options) else {chosen: chosen})
        choice(
            f"read-{role}-{name}-{automatic}",
            label,
            offered,
            NONE if chosen is None else chosen,
            apply,
            width="stretch" if only else 190,
        )
